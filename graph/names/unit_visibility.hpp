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

  FileId viewer() const override { return viewer_; }
  const Ownership& ownership() const override { return index_.ownership(); }
  VisibleFile operator[](FileId file) const override;
  NameLookup lookup() const override { return {table_, reached_, {&readEarlier_}}; }
  std::vector<FileLine> includersOf(FileId file) const override;
  std::vector<FileId> standardHeadersNamed(std::string_view name) const override;
  const FileSet& reached() const override { return reached_; }
  bool isAlwaysReached(FileId /*file*/) const override { return true; }
  std::vector<FileId> includedBy(FileId file) const override { return files_.at(file).included; }
  std::vector<const PlacedInclude*> unreadIncludesOf(FileId file) const override;

private:
  struct File {
    std::shared_ptr<const FileNames> names;
    bool isOwn = false;
    bool isStandard = false;
    std::vector<FileLine> includers;
    std::vector<FileId> included;  ///< Only an own file has these and `activeLines`.
    std::vector<std::uint32_t> activeLines;
  };

  const NameIndex& index_;
  FileId viewer_;
  std::unordered_map<FileId, File> files_;
  DeclarationTable table_;
  FileSet reached_;
  FileSet readEarlier_;  ///< The viewer does not reach these, but may rely on them.
  std::map<std::string_view, std::vector<FileId>> standardHeaders_;
};

}  // namespace includelens
