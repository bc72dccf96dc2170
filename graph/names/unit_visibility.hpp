// What a scanned file sees in one translation unit.
#pragma once

#include <map>
#include <unordered_map>

#include "graph/names/name_index.hpp"
#include "graph/names/visibility.hpp"

namespace includelens {

/// Returns the files whose names `file` can use in the unit. For a header, they include what was read before
/// it.
std::vector<FileId> filesVisibleFrom(const Scan& scan, FileId file, UnitIndex unit);

/// The index must outlive it.
class UnitVisibility final : public Visibility {
public:
  /// Indexes the visible files, and throws as the index does.
  UnitVisibility(const NameIndex& index, FileId viewer, UnitIndex unit, const TaskControl& control);

  NodeId viewer() const override { return viewer_; }
  const Ownership& ownership() const override { return index_.ownership(); }
  VisibleFile operator[](NodeId file) const override;
  NameLookup lookup() const override { return {table_, reached_, {&readEarlier_}}; }
  std::vector<NodeLine> includersOf(NodeId file) const override;
  std::vector<NodeId> standardHeadersNamed(std::string_view name) const override;
  const NodeSet& reached() const override { return reached_; }
  bool isAlwaysReached(NodeId /*file*/) const override { return true; }
  std::vector<NodeId> includedBy(NodeId file) const override { return files_.at(file).included; }
  std::vector<const PlacedInclude*> unreadIncludesOf(NodeId file) const override;

  /// Every file that a unit sees is a scanned one.
  FileId scanned(NodeId file) const { return files_.at(file).id; }

private:
  struct File {
    FileId id{};
    std::shared_ptr<const FileNames> names;
    bool isOwn = false;
    bool isStandard = false;
    std::vector<NodeLine> includers;
    std::vector<NodeId> included;  ///< Only an own file has these and `activeLines`.
    std::vector<std::uint32_t> activeLines;
  };

  const NameIndex& index_;
  NodeId viewer_;
  std::unordered_map<std::uint32_t, File> files_;
  DeclarationTable table_;
  NodeSet reached_;
  NodeSet readEarlier_;  ///< The viewer does not reach these, but may rely on them.
  std::map<std::string_view, std::vector<NodeId>> standardHeaders_;
};

}  // namespace includelens
