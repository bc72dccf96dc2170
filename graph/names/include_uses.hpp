// What a file uses from each of its includes, and what it uses without including it. This is an estimate.
#pragma once

#include <string>
#include <vector>

#include "graph/names/name_index.hpp"
#include "graph/names/obstacle.hpp"
#include "graph/names/text/needing_declarations.hpp"

namespace includelens {

struct UsedName {
  std::string name;
  std::uint32_t line = 0;  ///< This is where the file first mentions it.
};

struct IncludeUse {
  std::uint32_t line = 0;
  std::string path;
  std::vector<UsedName> names;
  bool declarationsSuffice = false;  ///< The names are all classes that the file only points or refers to.
  /// Either of these says why an include that no name needs may be needed all the same.
  Obstacle obstacle = Obstacle::none;
  std::string doubtedName;
  std::vector<NeedingDeclaration> neededBy;  ///< It is empty unless only a few declarations have the names.
};

inline bool isNeeded(const IncludeUse& use) {
  return (!use.names.empty() && !use.declarationsSuffice) || use.obstacle != Obstacle::none ||
         !use.doubtedName.empty();
}

struct IndirectUse {
  std::string name;
  std::uint32_t line = 0;
  std::string path;  ///< The file should include this header for it.
};

struct IncludeUses {
  std::vector<IncludeUse> includes;  ///< These are the includes that lead to a file in the unit.
  std::vector<IndirectUse> indirect;
};

/// The unit must read the file. Throws InputError if a file has changed since the scan.
IncludeUses includeUsesOf(const NameIndex& index, FileId file, UnitIndex unit, const TaskControl& control);

}  // namespace includelens
