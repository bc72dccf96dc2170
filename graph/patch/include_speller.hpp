// Spells an added include as the project does, in a way that finds the header from the includer.
#pragma once

#include <map>
#include <string>

#include "graph/merged/merged_graph.hpp"
#include "graph/names/include_spelling.hpp"

namespace includelens::advice {

/// It is not thread-safe. The project must outlive it.
class IncludeSpeller {
public:
  explicit IncludeSpeller(const Project& project) : project_(project) {}

  /// The result has its quotes or angle brackets.
  const std::string& spellingOf(FileId header, FileId includer);
  /// The spelling for code outside the project, which finds the header only on its search path.
  std::string downstreamSpellingOf(FileId header, FileId publicHeader);

private:
  std::vector<Precedent> precedentsFor(FileId header) const;
  std::vector<Precedent> borrowedPrecedentsFor(FileId header) const;
  std::vector<std::string> candidatesFor(FileId header, FileId includer) const;
  bool findsInUnits(const std::string& spelling, FileId header, FileId includer) const;
  bool findsInUnbuilt(const std::string& spelling, FileId header, FileId includer) const;

  const Project& project_;
  std::map<std::pair<FileId, FileId>, std::string> spellings_;
};

}  // namespace includelens::advice
