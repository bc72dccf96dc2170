// The build as one graph of the project's files, in which an edit can be tried in microseconds.
//
// Unlike the scan, this merges all units, so it only proposes: each figure that users see comes from a
// rescan. It also holds the unbuilt files that an edit can break. It is immutable once built.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/merged/unread_libraries.hpp"
#include "graph/model/cost.hpp"
#include "graph/model/id_set.hpp"
#include "graph/model/line_graph.hpp"
#include "graph/names/text/layout.hpp"
#include "graph/project/snapshot.hpp"

namespace includelens {

inline constexpr std::uint32_t anyLine = UINT32_MAX;

struct NodeLink {
  NodeId target;
  std::uint32_t line = 0;  ///< It is 0 for a forced include.
  bool conditional = false;
  bool forced = false;
};

struct Node {
  bool own = false;       ///< It is a project file, a generated file or a source.
  bool unbuilt = false;   ///< No unit reads it.
  bool isSource = false;  ///< It is a unit's source, or an own file with a source extension.
  bool isReadAsC = false;
  bool isStandard = false;      ///< It is a header of the C or C++ standard library.
  std::uint32_t units = 0;      ///< It is the source of this many units.
  std::int64_t ownBytes = 0;    ///< Its code bytes are averaged over the units that read it.
  Seconds ownSeconds;           ///< So is its time, if that is measured.
  std::int64_t reachBytes = 0;  ///< This sums `ownBytes` over `reach`.
  /// A file's rank is greater than that of each file that it reaches, except within a cycle.
  std::size_t rank = 0;
  /// These files all reach each other through their links. It has only the file itself, unless in a cycle.
  std::span<const NodeId> tangle;
  std::uint32_t placeInTangle = 0;
  NodeSet reach;  ///< It has the file itself. Own files, and all that they may include, have one.
  /// A standard header has this second id. `#include <map>` in an own file reaches both of <map>'s ids, but a
  /// library's header that happens to include <map> reaches only the first.
  NodeId asWritten = noFile;
  std::vector<NodeLink> links;          ///< Only an own file has links. They are in line order.
  std::vector<NodeLink> inactiveLinks;  ///< These includes of own files are active in no unit.
  std::vector<NodeLine> includedAt;     ///< These are the lines of own files that include it.
  std::vector<NodeLine> inactivelyIncludedAt;
  std::vector<NodeLine> includedByLibrariesAt;

  /// A library's headers belong together, so only those that the project includes are judged one by one.
  bool mayExtend() const { return !isSource && !isStandard && (own || !includedAt.empty()); }
};

/// Says which unbuilt files a graph has, besides those that the build includes in inactive branches.
struct GraphScope {
  std::optional<FileId> focus;  ///< If it is set, it has only those that an edit of this file can break.
  bool hasUnbuiltIncluders = true;
};

class MergedGraph {
public:
  MergedGraph(const Snapshot& snapshot, const GraphScope& scope, const TaskControl& control);

  const Scan& scan() const { return *scan_; }
  const Ownership& ownership() const { return ownership_; }
  const std::string& root() const { return ownership_.root; }
  std::int64_t codeBytes() const { return total_.codeBytes; }
  Seconds seconds() const { return total_.seconds; }

  /// The capacity is greater than every id.
  std::size_t capacity() const { return nodes_.size(); }
  const Node& operator[](NodeId file) const { return nodes_[file]; }
  /// The scan's files come first, and then the unbuilt ones.
  const std::vector<NodeId>& files() const { return ids_; }
  std::optional<NodeId> find(std::string_view path) const;
  const std::string& pathOf(NodeId file) const;
  std::string shownPath(NodeId file) const;

  /// Returns the scan's id for the file, or `noFile` if it has none.
  FileId scanned(NodeId file) const { return file < firstAddedId_ ? FileId{file.value()} : noFile; }
  std::span<const UnitIndex> readersOf(NodeId file) const { return scan_->readersOf(scanned(file)); }
  bool isGuarded(NodeId file) const { return scan_->isGuarded(scanned(file)); }
  /// Returns one unit for each search path with which the file is read.
  std::set<UnitIndex> searchContextsOf(NodeId file) const;
  /// Whether only different configurations read the two, as they do their own copies of a generated header.
  bool areConfiguredApart(NodeId one, NodeId other) const;

  /// Only an indexed file has this reach without conditional includes.
  const NodeSet& unconditionalReachOf(NodeId file) const {
    return nodes_[file].own ? unconditionalReach_[file] : nodes_[file].reach;
  }
  /// Returns what the file may reach in any configuration.
  const NodeSet& possibleReachOf(NodeId file) const {
    return possibleReach_[file].has(file) ? possibleReach_[file] : nodes_[file].reach;
  }
  /// Returns the files that reach `focus` and all that they reach, or without a focus every file.
  NodeSet filesBearingOn(std::optional<NodeId> focus) const;

  /// A computed include can have several.
  std::span<const NodeLink> linksAt(NodeLine line) const;
  /// Returns `noFile` if the line includes no file in any unit.
  NodeId targetAt(NodeLine line) const;
  /// Returns the first line of `source` that pulls in `file`, or `anyLine`.
  std::uint32_t lineBringing(NodeId source, NodeId file) const;
  /// Returns the sorted names that an unbuilt file gets there from a library which no unit reads, or null.
  const std::vector<NameKey>* libraryNamesAt(NodeLine line) const;

  /// Throws InputError, naming the file, if the disk no longer has the text that the scan read.
  void requireUnchanged(NodeId file) const;
  /// Returns the text that the scan read, which is empty if it could not. Throws as `requireUnchanged` does.
  std::string textOf(NodeId file) const;
  /// This is like `textOf`, but does not decode the bytes or drop a byte-order mark.
  std::string bytesOf(NodeId file) const;

protected:
  /// Gives a reach to these headers of libraries, which no own file includes.
  void addReachOf(std::span<const NodeId> headers, const TaskControl& control);
  /// Which includes are conditional is known only from the layouts of the indexed files. Others have null.
  void markConditionalLinks(std::span<const Layout* const> layouts, const TaskControl& control);

private:
  enum class Links : std::uint8_t { unconditional, active, possible };

  void addScannedFiles();
  void classify(NodeId id);
  void linkFiles();
  void addWrittenIds();
  void addUnbuiltFiles(const Snapshot& snapshot, const GraphScope& scope, const TaskControl& control);
  void weighFiles(const TaskControl& control);
  // These are in merged_reach.cpp.
  LineGraph graphOfLinks(Links links) const;
  void findTangles();
  NodeSet externalReach(NodeId file) const;
  template <class ReachOf, class Keep>
  void spreadReach(Links links, ReachOf reachOf, Keep keep, const TaskControl& control);
  void findReach(const TaskControl& control);
  void weighReach(std::span<const NodeId> files, const TaskControl& control);

  std::shared_ptr<const Scan> scan_;
  Ownership ownership_;
  std::vector<NodeId> ids_;
  std::size_t firstAddedId_ = 0;
  std::vector<FileId> writtenHeaders_;     ///< Their `asWritten` ids are the first that are added.
  std::vector<std::string> unbuiltPaths_;  ///< They are sorted, and have the last ids.
  std::vector<Node> nodes_;
  std::vector<FileStamp> stamps_;
  std::vector<NodeSet> unconditionalReach_;
  std::vector<NodeSet> possibleReach_;  ///< Each is empty unless it differs from the reach.
  std::map<NodeLine, UnreadLibraries::Names> libraryNames_;
  std::vector<NodeId> byTangle_;
  std::vector<UnitIndex> searchesLike_;  ///< It maps a unit to the first with the same search path.
  Cost total_;
};

}  // namespace includelens
