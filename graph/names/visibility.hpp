// What one file can see through its includes. A unit's graph supplies it, and so does the planner's.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "graph/model/file_kinds.hpp"
#include "graph/symbols/file_names.hpp"

namespace includelens {

using Declarations = std::vector<const Declaration*>;

/// Whether a name with these declarations among a file's own includes may mean one that its includers supply.
inline bool mayRelyOnIncluders(const Declarations& reached) {
  return std::ranges::all_of(reached, [](const Declaration* one) {
    return one->kind == Declaration::Kind::forward || one->kind == Declaration::Kind::member;
  });
}

struct VisibleFile {
  const std::string& path;
  const FileNames& names;
  bool isOwn = false;
  bool isStandard = false;
};

class Visibility {
public:
  virtual ~Visibility() = default;

  /// This is the file that looks.
  virtual FileId viewer() const = 0;
  virtual const Ownership& ownership() const = 0;
  virtual VisibleFile operator[](FileId file) const = 0;
  /// The viewer's own declarations are among them. Those of one file are adjacent.
  virtual Declarations declarationsNamed(NameKey name) const = 0;
  /// Returns the lines, in the viewer and in the files that it reaches, that include `file`.
  virtual std::vector<FileLine> includersOf(FileId file) const = 0;
  /// Returns the standard headers of this name that the viewer reaches. `#include_next` can make it several.
  virtual std::vector<FileId> standardHeadersNamed(std::string_view name) const = 0;
};

}  // namespace includelens
