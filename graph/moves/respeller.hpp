// Chooses the name by which an include or a `__has_include` probe will find its header after a move.
#pragma once

#include <optional>
#include <set>
#include <unordered_map>

#include "graph/moves/header_names.hpp"
#include "graph/moves/moved_tree.hpp"
#include "graph/unbuilt/source_tree.hpp"

namespace includelens {

struct IncludeRewrite {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

/// A respeller is not thread-safe.
class Respeller {
public:
  /// `searchClasses` are the scan's, if there is one. `projectFiles` has the paths from before the move.
  Respeller(const Snapshot& snapshot, const MovedTree& tree, std::span<const UnitIndex> searchClasses,
            const SuffixIndex& projectFiles)
      : snapshot_(snapshot), tree_(tree), searchClasses_(searchClasses), projectFiles_(projectFiles) {}

  /// Returns nothing if the name still works, or if no single name works in every unit that reads `includer`.
  std::optional<IncludeRewrite> respell(const std::string& includer, const NamedHeader& header);

private:
  struct Search {
    Scan::Resolver before;
    Scan::Resolver after;
    PreprocessorSetup setupAfter;
  };
  /// A finding is what a name found with one search path, and so must still find.
  struct Finding {
    std::optional<UnitIndex> unit;  ///< It is empty without a database.
    std::string target;             ///< It is empty for a probe that found nothing.
    bool borrowed = false;  ///< The unit does not read the includer, whose own search path is unknown.
    bool byText = false;    ///< No search path leads there; it is the only file of that name.
  };

  const std::string& realPathBeside(const std::string& includer, const std::string& name);
  Search& searchOf(UnitIndex unit);
  std::set<UnitIndex> searchesReading(const std::string& path) const;
  std::vector<Finding> findingsOf(const std::string& includer, const NamedHeader& header);
  std::optional<Finding> guessFor(const std::string& includer, const NamedHeader& header);
  std::vector<std::string> searchedNames(const NamedHeader& header, const Finding& finding, bool wasBeside);
  bool keeps(const Finding& finding, const std::string& includer, const std::string& name,
             IncludeStyle style);

  const Snapshot& snapshot_;
  const MovedTree& tree_;
  std::span<const UnitIndex> searchClasses_;
  const SuffixIndex& projectFiles_;
  std::map<UnitIndex, Search> searches_;
  std::unordered_map<std::string, std::string> realPaths_;
};

}  // namespace includelens
