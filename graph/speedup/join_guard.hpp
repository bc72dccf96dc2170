// Could reading two things in one translation unit change what either means?
//
// It judges by names, in every branch, and needs no compiler. It may say yes too often. What it misses, as
// an operator that another source's header overloads, is left to the proof.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "graph/model/file_kinds.hpp"
#include "graph/model/id_set.hpp"
#include "graph/speedup/file_traits.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {

/// The files of a unit, or those that a header pulls in.
struct Reading {
  FileId start{};
  std::vector<FileId> files;  ///< They are sorted by path.
  FileSet set;
  std::vector<NameKey> openedSpaces;  ///< They are sorted.
};

struct Clash {
  FileLine at;
  std::string reason;
};

/// Any thread may use it. The scan and the ownership must outlive it.
class JoinGuard {
public:
  /// It can judge only these units, and headers that they read.
  JoinGuard(const Scan& scan, const Ownership& ownership, std::span<const UnitIndex> units,
            const TaskControl& control);

  const Scan& scan() const { return scan_; }
  const Ownership& ownership() const { return ownership_; }
  const FileTraits& operator[](FileId file) const { return traits_[file]; }
  const Reading& readingOf(UnitIndex unit) const { return readings_[unit]; }
  /// The unit must read the header.
  Reading readingOf(FileId header, UnitIndex unit) const;

  /// The order of the two does not matter.
  std::optional<Clash> clashBetween(const Reading& one, const Reading& other) const;

  bool isOwnMacro(std::string_view name) const;
  /// Whether the macro is set within the library that the header is part of.
  bool isMacroOfSameLibrary(std::string_view name, FileId header) const;
  bool isOwnConstant(std::string_view name) const { return holds(constants_, keyOf(name)); }
  /// Whether the C library or POSIX declares it, so that every program can link it.
  bool isOfSystem(std::string_view name) const;
  std::string_view shown(FileId file) const;

private:
  struct Declarer {
    FileId file{};
    const FileTraits::Name* name = nullptr;
  };
  template <class Item>
  using ByName = std::unordered_map<NameKey, std::vector<Item>>;

  Reading readingOf(FileId start, std::vector<FileId> files) const;
  void index(const std::vector<FileId>& files);
  std::optional<Clash> harmOf(const Reading& intruder, const Reading& victim) const;
  std::optional<Clash> harmOfMacros(FileId file, const Reading& intruder, const Reading& victim) const;
  std::optional<Clash> harmOfFile(FileId file, const Reading& intruder, const Reading& victim) const;
  std::optional<Clash> harmOfSource(const Reading& intruder, const Reading& victim) const;

  const Scan& scan_;
  const Ownership& ownership_;
  std::vector<FileTraits> traits_;
  std::vector<Reading> readings_;
  std::vector<std::uint32_t> placeByPath_;
  ByName<FileId> macroDefiners_;
  ByName<FileId> macroUsers_;  ///< A library's file is listed only for the project's macros.
  ByName<Declarer> declarers_;
  /// Each own header has the others that define a class of the same name.
  std::unordered_map<FileId, std::vector<Declarer>> rivals_;
  std::vector<NameKey> constants_;
};

}  // namespace includelens
