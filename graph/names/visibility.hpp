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
  virtual NodeId viewer() const = 0;
  virtual const Ownership& ownership() const = 0;
  virtual VisibleFile operator[](NodeId file) const = 0;
  /// The result must not outlive this object.
  virtual NameLookup lookup() const = 0;
  /// Returns the lines, in the viewer and in the files that it reaches, that include `file`.
  virtual std::vector<NodeLine> includersOf(NodeId file) const = 0;
  /// Returns the standard headers of this name that the viewer reaches. `#include_next` can make it several.
  virtual std::vector<NodeId> standardHeadersNamed(std::string_view name) const = 0;

  /// Returns the viewer and the files that it reaches.
  virtual const NodeSet& reached() const = 0;
  /// Whether the viewer reaches the file through includes that are under no condition.
  virtual bool isAlwaysReached(NodeId file) const = 0;
  /// Returns the files that an own file includes.
  virtual std::vector<NodeId> includedBy(NodeId file) const = 0;
  /// Returns the includes of an own file that lead to no file which is known here.
  virtual std::vector<const PlacedInclude*> unreadIncludesOf(NodeId file) const = 0;
  /// Returns the sorted names that such an include always brings, or null if that is unknown.
  virtual const std::vector<NameKey>* namesBehind(NodeId /*file*/, const PlacedInclude& /*include*/) const {
    return nullptr;
  }
};

}  // namespace includelens
