// What maps and text say of the files that no unit reads. Immutable.
//
// Where both describe a file, its current lines say which includes exist, and the maps help to resolve them.
// A large workspace has tens of thousands of such files, so edits go to a small layer above the rest.
#pragma once

#include <set>

#include "graph/unbuilt/text_layer.hpp"

namespace includelens {

class UnbuiltFileGraph {
public:
  /// Given `earlier`, only the `touched` files and folders are read again.
  UnbuiltFileGraph(UnbuiltEvidence evidence, const UnbuiltFileGraph* earlier,
                   const std::vector<std::string>& touched, const TaskControl& control);

  const UnbuiltEvidence& evidence() const { return evidence_; }
  const SourceTree& tree() const { return *evidence_.tree; }
  const ResolvedDoxygenGraph& maps() const { return *evidence_.maps; }
  bool coversWorkspace() const { return evidence_.coversWorkspace; }
  bool hasText(std::string_view path) const { return textOf(path) != nullptr; }
  /// Null unless `hasText`.
  const TextLines* linesOf(std::string_view path) const;
  /// Whether the path is only the name in an include that matched no file.
  bool isSpelling(std::string_view path) const;

  /// Includes in line order, or includers by path. No edge leaves a file that a unit reads.
  std::vector<Neighbour> neighbours(std::string_view path, Direction direction) const;
  /// What maps prove to be reached, by whatever route, less what newer evidence overrules.
  std::vector<std::string_view> provedReach(std::string_view path, Direction direction) const;
  /// Text matching can always miss an include, so only an untruncated map is complete.
  bool isReachComplete(std::string_view path, Direction direction) const {
    return !coversWorkspace() && maps().isComplete(path, direction);
  }
  /// Whether a direct include is still possible between two files that `neighbours` does not join.
  bool mayIncludeDirectly(std::string_view includer, std::string_view included) const;
  /// The files that have text or maps and that no unit reads, in no order.
  std::vector<std::string_view> files() const;

  bool hasSameTexts(const UnbuiltFileGraph& other) const {
    return evidence_.tree == other.evidence_.tree && base_ == other.base_ && edits_ == other.edits_;
  }
  std::vector<Problem> problems() const;
  std::vector<std::string> findChangesOnDisk(const FolderFilter& suspect) const;

private:
  const TextLayer::File* entryOf(std::string_view path) const;
  const TextLayer::File* textOf(std::string_view path) const;
  bool mapsApplyTo(std::string_view path) const;

  bool wantsText(const std::string& path) const;
  std::set<std::string> staleFiles(const UnbuiltFileGraph& earlier,
                                   const std::vector<std::string>& touched) const;
  void rebuild(const UnbuiltFileGraph* earlier, const std::set<std::string>& stale,
               const TaskControl& control);
  void patch(const UnbuiltFileGraph& earlier, const std::set<std::string>& stale, const TaskControl& control);

  UnbuiltEvidence evidence_;
  std::shared_ptr<const TextLayer> base_;
  std::shared_ptr<const TextLayer> edits_;  ///< Its files hide those of `base_`.
};

}  // namespace includelens
