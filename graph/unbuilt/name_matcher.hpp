// Which file an include means, when no compile command says.
#pragma once

#include <unordered_map>

#include "graph/scan/scan.hpp"
#include "graph/unbuilt/resolved_doxygen_graph.hpp"

namespace includelens {

/// The inputs from which a snapshot resolves the includes of files that no unit reads.
struct UnbuiltEvidence {
  std::shared_ptr<const SourceTree> tree;
  std::shared_ptr<const ResolvedDoxygenGraph> maps;
  std::shared_ptr<const Scan> scan;  ///< May be null.
  ReplacedTexts replaced;
  bool coversWorkspace = true;  ///< If false, only replaced texts are read.

  OverlayFileSystem fileSystem() const { return {tree->disk(), replaced}; }
  bool isScanned(std::string_view path) const { return scan && scan->find(path); }
};

/// Tries in turn: beside the includer; the includer's map; the search path of the nearest unit; the only or
/// nearest workspace file with that suffix. Remembers look-ups, so each thread needs its own.
class NameMatcher {
public:
  explicit NameMatcher(const UnbuiltEvidence& evidence) : evidence_(evidence) {}

  /// Returns `name` itself if no file matches, or if several match equally well.
  std::string match(const std::string& includer, const std::string& name, IncludeStyle style);

private:
  std::string matchAfresh(const std::string& includer, const std::string& name, IncludeStyle style);
  std::optional<std::string> matchInWorkspace(const std::string& includer, const std::string& name,
                                              std::string_view suffix, IncludeStyle style);
  std::optional<std::string> matchInOwnMap(const std::string& includer, std::string_view suffix) const;
  std::optional<std::string> matchOnSearchPath(const std::string& includer, const std::string& name,
                                               IncludeStyle style);

  const UnbuiltEvidence& evidence_;
  std::vector<std::pair<std::string_view, UnitIndex>> unitsBySource_;
  std::unordered_map<std::string, std::vector<std::string_view>> namesakes_;  ///< By suffix.
  std::string matchedFolder_;
  std::unordered_map<std::string, std::string> matched_;  ///< The results for includers in `matchedFolder_`.
  UnitIndex searchedUnit_{};
  Scan::Resolver resolver_;
  std::unordered_map<std::string, std::optional<std::string>> searched_;  ///< For `searchedUnit_`.
};

}  // namespace includelens
