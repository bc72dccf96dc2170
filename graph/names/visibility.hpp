// What one file can see through its includes. A unit's graph supplies it, and so does the planner's.
#pragma once

#include <string>
#include <vector>

#include "graph/model/file_kinds.hpp"
#include "graph/names/name_lookup.hpp"

namespace includelens {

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
  /// The result must not outlive this object.
  virtual NameLookup lookup() const = 0;
  /// Returns the lines, in the viewer and in the files that it reaches, that include `file`.
  virtual std::vector<FileLine> includersOf(FileId file) const = 0;
  /// Returns the standard headers of this name that the viewer reaches. `#include_next` can make it several.
  virtual std::vector<FileId> standardHeadersNamed(std::string_view name) const = 0;
};

}  // namespace includelens
