// Which unit provides each module that a unit imports. No build is needed: the sources say it all.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/scan/scan.hpp"

namespace includelens {

/// One active import of one unit. `module m;` counts as an import of `m`.
struct Import {
  enum class Provider : std::uint8_t {
    unit,
    headerUnit,
    standardLibrary,  ///< The library has its source, but no entry of the database compiles that.
    prebuilt,         ///< The command names it as a compiled file.
    none,
  };

  UnitIndex unit{};
  EntryIndex entry = 0;  ///< The entry of the unit's graph that holds the line.
  FileLine at;
  std::string module;        ///< A header unit's name has its delimiters.
  std::string_view written;  ///< The line after its keywords, as `ModuleLine` has it.
  Provider provider = Provider::none;
  UnitIndex providingUnit{};  ///< This is set only for `Provider::unit`.
  FileId target = noFile;     ///< The module's source or the header, if it is known.
};

class ModuleGraph {
public:
  explicit ModuleGraph(const Scan& scan);

  /// They are sorted by unit.
  const std::vector<Import>& imports() const { return imports_; }
  std::span<const Import> importsOf(UnitIndex unit) const;
  /// What this line imports in some unit, or an empty string.
  std::string moduleImportedAt(FileLine line) const;
  /// The module or partition that the unit provides, or an empty string.
  const std::string& providedBy(UnitIndex unit) const { return provided_[unit]; }

  /// Adds the units that import what these provide, directly or not. The result is sorted.
  std::vector<UnitIndex> withImporters(std::span<const UnitIndex> units) const;
  /// Returns the unit, and then the units that provide what it imports, nearest first.
  std::vector<UnitIndex> withProviders(UnitIndex unit) const;
  /// The units that a change to the file rebuilds: its readers, and their importers. They are sorted.
  std::vector<UnitIndex> dependentsOf(FileId file) const { return withImporters(scan_.readersOf(file)); }
  /// The unit's graph, joined by `imported` edges to the graphs of its providers. Their entries have no size,
  /// since the unit does not pay for them.
  UnitGraph graphWithImports(UnitIndex unit) const;

  /// Each cycle lists imports of which each leads to the unit of the next, and the last to that of the first.
  std::vector<std::vector<const Import*>> cycles() const;
  /// The imports of named modules that nothing provides, once for each line.
  std::vector<const Import*> unresolved() const;

private:
  void resolve(Import& import, std::span<const UnitIndex> candidates) const;

  const Scan& scan_;
  std::vector<Import> imports_;
  std::vector<const Import*> byLine_;
  std::vector<std::string> provided_;              ///< By unit.
  std::vector<std::vector<UnitIndex>> importers_;  ///< By providing unit.
};

/// What to tell the user of an import that nothing provides.
std::string unresolvedImportMessage(const Import& import);

}  // namespace includelens
