// The indexed graph as advice sees it: with the files that it may edit. It is immutable once built.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/git/change_history.hpp"
#include "graph/merged/indexed_graph.hpp"
#include "graph/project/advice_settings.hpp"
#include "graph/support/pool.hpp"

namespace includelens::advice {

class Project : public IndexedGraph {
public:
  /// Throws InputError if the settings for advice have a mistake.
  Project(const Snapshot& snapshot, const GraphScope& scope, const TaskControl& control,
          const ChangeHistory& history = {});

  const AdviceSettings& settings() const { return settings_; }
  /// Whether it is a project file that is not generated, ignored or in UTF-16.
  bool mayEdit(NodeId file) const { return rights_[file].editable; }
  bool isIgnoredBySettings(NodeId file) const { return rights_[file].isIgnored; }
  /// Whether it is a header that code outside the project may include.
  bool isPublic(NodeId file) const { return rights_[file].isPublic; }

  /// Returns what a unit gains by not reading the file. That is its code bytes, or as many as would take its
  /// measured time, and more if the file's changes often make the unit compile again.
  std::int64_t weightOf(NodeId file) const { return weights_[file]; }

  /// Each returns a copy that lasts as long as the project.
  std::span<const NodeId> keep(NodeId file) const {
    return (*this)[file].tangle.subspan((*this)[file].placeInTangle, 1);
  }
  std::span<const NodeId> keep(const std::vector<NodeId>& files) const {
    return files.size() == 1 ? keep(files[0]) : keptFiles_.keep(files);
  }
  std::span<const std::string> keep(const std::vector<std::string>& names) const {
    return keptNames_.keep(names);
  }
  std::string_view keep(const std::string& text) const { return keptTexts_.keep(text); }

private:
  struct Rights {
    bool editable = false;
    bool isIgnored = false;
    bool isPublic = false;
  };

  void weigh(const ChangeHistory& history);

  AdviceSettings settings_;
  std::vector<Rights> rights_;
  std::vector<std::int64_t> weights_;
  mutable Pool<std::vector<NodeId>> keptFiles_;
  mutable Pool<std::vector<std::string>> keptNames_;
  mutable Pool<std::string> keptTexts_;
};

}  // namespace includelens::advice
