// Choosing the name by which an include or a probe will find its header after a move.
#pragma once

#include <optional>
#include <set>

#include "graph/moves/header_names.hpp"
#include "graph/moves/moved_tree.hpp"
#include "graph/unbuilt/source_tree.hpp"

namespace includelens {

/// Replaces these bytes of a file's text.
struct IncludeRewrite {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

/// For one thread.
class Respeller {
public:
  /// `searchClasses` are the scan's, if there is one. `projectFiles` has the paths from before the move.
  Respeller(const Snapshot& snapshot, const MovedTree& tree, std::span<const UnitIndex> searchClasses,
            const SuffixIndex& projectFiles)
      : snapshot_(snapshot), tree_(tree), searchClasses_(searchClasses), projectFiles_(projectFiles) {}

  /// Nothing if the name will do as it is, or if no one name serves every unit that reads `includer`.
  std::optional<IncludeRewrite> respell(const std::string& includer, const NamedHeader& header);

private:
  /// One search path, before and after the move.
  struct Search {
    Scan::Resolver before;
    Scan::Resolver after;
    PreprocessorSetup setupAfter;
  };
  /// What a name found with one search path, and so has to go on finding.
  struct Finding {
    std::optional<UnitIndex> unit;  ///< Nothing without a database.
    std::string target;             ///< Empty for a probe that found nothing.
    bool borrowed = false;  ///< The unit does not read the includer, whose own search path is unknown.
    bool byText = false;    ///< No search path leads there; it is the only file of that name.
  };

  Search& searchOf(UnitIndex unit);
  std::set<UnitIndex> searchesReading(const std::string& path) const;
  bool isFileAfter(const std::string& path) const;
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
};

}  // namespace includelens
