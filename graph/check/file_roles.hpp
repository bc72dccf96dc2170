// Applies the check settings to each scanned file once, so that a pass over a unit needs only look-ups.
#pragma once

#include <span>
#include <vector>

#include "graph/model/file_kinds.hpp"
#include "graph/project/check_settings.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

class FileRoles {
public:
  /// Only `files` may be asked about.
  FileRoles(const Scan& scan, std::span<const FileId> files, const Ownership& ownership,
            const CheckSettings& settings);

  /// Findings are reported only in files inside the root that are neither generated nor ignored.
  bool isChecked(FileId file) const { return checked_[file]; }
  bool lacksGuard(FileId file) const { return lacksGuard_[file]; }
  bool isRuledBy(std::size_t rule, FileId file) const { return ruled_[rule][file]; }
  bool isDeniedBy(std::size_t rule, FileId file) const { return denied_[rule][file]; }
  bool hasBudget(std::size_t budget, FileId file) const { return budgeted_[budget][file]; }

private:
  using FileBits = std::vector<bool>;
  FileBits checked_;
  FileBits lacksGuard_;
  std::vector<FileBits> ruled_;
  std::vector<FileBits> denied_;
  std::vector<FileBits> budgeted_;
};

}  // namespace includelens
