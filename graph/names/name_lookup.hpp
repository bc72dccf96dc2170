// Finds the declarations of a name that one file can see, and remembers them.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include <tsl/robin_set.h>

#include "graph/model/id_set.hpp"
#include "graph/names/declaration_table.hpp"

namespace includelens {

using Declarations = std::vector<const Declaration*>;
using ClassNames = tsl::robin_set<NameKey>;

/// Each result has the declarations that the file reaches, its own among them. If none of those defines the
/// name, the file may rely on its includers, so those that its units read elsewhere follow. Those of one file
/// are adjacent.
class NameLookup {
public:
  /// A file is read elsewhere if all of `units` have it. The table and the sets must outlive the look-up.
  NameLookup(const DeclarationTable& table, const NodeSet& reached, std::vector<const NodeSet*> units)
      : table_(table), reached_(reached), units_(std::move(units)) {}

  /// Members are left out, except for nested classes that have bases.
  const Declarations& named(NameKey name) { return find(name).others; }
  /// Whether any file declares the name, visible or not.
  bool isDeclared(NameKey name) const { return !table_.find(name).all().empty(); }
  /// This is like `named`, but has those that its units read elsewhere even if it reaches a definition.
  Declarations namedAnywhere(NameKey name) const;
  Declarations membersNamed(NameKey name);
  /// The same, for a caller that sifts them many times. They last as long as the look-up.
  std::span<const DeclarationTable::Entry> memberEntriesNamed(NameKey name) {
    return visibleMembersOf(find(name));
  }
  Declarations membersNamed(NameKey name, const ClassNames& classes);

private:
  using Entry = DeclarationTable::Entry;
  struct Found {
    Declarations others;
    bool reliesOnIncluders = true;
    std::span<const Entry> members;
    std::optional<std::vector<Entry>> visibleMembers;  ///< They are in the order of the results.
  };

  Found& find(NameKey name);
  bool isReadElsewhere(NodeId file) const;
  void addVisible(std::span<const Entry> entries, const Found& found, std::vector<Entry>& visible) const;
  const std::vector<Entry>& visibleMembersOf(Found& found) const;
  void putInOrder(std::vector<Entry>& entries) const;

  const DeclarationTable& table_;
  const NodeSet& reached_;
  std::vector<const NodeSet*> units_;
  std::unordered_map<NameKey, Found> found_;
};

}  // namespace includelens
