// One scanned unit, as it is stored: shared visits, and the few numbers that join them into its graph.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graph/scan/visit.hpp"

namespace includelens::scan {

/// A file that `#embed` or `__has_embed` found. It is never read.
struct Resource {
  FileId file{};
  bool empty = false;
  bool embedded = false;  ///< It is false if the unit only asked about the file.

  auto operator<=>(const Resource&) const = default;
};

struct UnitRecord {
  /// An edge that no directive made.
  struct Link {
    EntryIndex from = 0;
    EntryIndex to = 0;
    UnitGraph::EdgeKind kind = UnitGraph::EdgeKind::forced;

    auto operator<=>(const Link&) const = default;
  };

  struct Target {
    EntryIndex entry : 31;
    EntryIndex entered : 1;
  };

  /// An active import, or the declaration that makes the unit implement a module, which imports that.
  struct Import {
    EntryIndex entry = 0;
    std::uint32_t directive = 0;
    NameId name = noName;  ///< A header unit's name has its delimiters.
    bool isHeaderUnit = false;
    FileId header = noFile;  ///< The header unit's file, if it was found.
  };

  FileId source{};
  bool exact = true;
  bool skipsToPrecompiledHeader = false;
  LexRules rules = 0;  ///< The lexing rules of the unit's dialect.
  std::vector<const Visit*> entries;
  std::vector<FileId> files;  ///< Distinct, in the order of first reading.
  /// Where each include that led somewhere leads: entry after entry, and within one in line order.
  std::vector<Target> targets;
  std::vector<Link> links;  ///< Sorted.

  /// The entries from the first up to the second are precompiled, and cost only this much to load.
  EntryIndex firstPrecompiled = 0;
  EntryIndex endPrecompiled = 0;
  std::uint8_t percentToLoad = 0;
  NameId providedModule = noName;
  std::vector<Import> imports;
  std::vector<Resource> resources;

  std::vector<FileId> systemFolders;  ///< The system folders of its search path that exist.
  /// The names that no directive looked up: the source and the forced includes.
  std::vector<NameId> lookedUpNames;
  /// The files in which a directive read `__LINE__`, so that moving their lines can change the unit.
  std::vector<FileId> lineDependentFiles;
  /// What is wrong with the command, which many units tend to share.
  std::vector<NameId> commandFaults;
  /// Other faults that belong to no line.
  std::vector<std::string> faults;

  std::shared_ptr<const void> visitStorage;
};

}  // namespace includelens::scan
