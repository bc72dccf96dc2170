// The index of names: what each scanned file declares, and on which lines.
//
// A file is indexed when it is first asked for, and again only once its text has changed. So a question costs
// what its own files cost, however large the project is. Any thread may use an index.
#pragma once

#include <memory>
#include <span>

#include "graph/model/file_kinds.hpp"
#include "graph/names/text/file_names.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

class NameIndex {
public:
  /// The indexes of successive scans share one store.
  class Store;
  static std::shared_ptr<Store> makeStore();

  /// All three must outlive the index.
  NameIndex(const Scan& scan, const Ownership& ownership, Store& store)
      : scan_(scan), ownership_(ownership), store_(store) {}

  const Scan& scan() const { return scan_; }
  const Ownership& ownership() const { return ownership_; }
  /// Whether it is a project file, a generated file or a unit's source, as opposed to a library's.
  bool isOwn(FileId file) const;

  enum class Retention : std::uint8_t { lasting, whileInUse };

  /// Returns null unless the file's present text has been indexed.
  std::shared_ptr<const FileNames> peek(FileId file) const;
  /// An unreadable file declares nothing. Throws InputError if the file has changed since the scan.
  std::shared_ptr<const FileNames> namesOf(FileId file, Retention retention = Retention::lasting) const;
  void add(std::span<const FileId> files, const TaskControl& control) const;
  /// Returns the size of those of the files that `add` would have to read.
  std::uint64_t unindexedBytes(std::span<const FileId> files) const;

private:
  const Scan& scan_;
  const Ownership& ownership_;
  Store& store_;
};

}  // namespace includelens
