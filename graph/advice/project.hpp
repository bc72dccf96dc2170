// The build as advice sees it: one graph of the project's files, and an index of what every file declares.
//
// Unlike the scan, this merges all units, so that an edit can be tried in microseconds. It only proposes:
// each figure that users see comes from a rescan. Immutable once built.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "graph/advice/declarations.hpp"
#include "graph/advice/file_set.hpp"
#include "graph/advice/layout.hpp"
#include "graph/scan/scan.hpp"

namespace includelens::advice {

inline constexpr FileId noFile = ~FileId{0};

struct Link {
  FileId target = 0;
  std::uint32_t line = 0;  ///< 0 when forced.
};

struct ProjectFile {
  bool own = false;       ///< Within the root, and in no system folder.
  bool editable = false;  ///< Own, not generated, and not in UTF-16.
  /// Another file may include it: a guarded header of the project, or an external one that the project
  /// includes unconditionally.
  bool includable = false;
  bool indexed = false;  ///< Its names are known. So are those of all that it reaches.
  bool hasEffects = false;
  std::uint32_t units = 0;      ///< Of which it is the source.
  std::int64_t ownBytes = 0;    ///< Its code, on average over the units that read it.
  std::int64_t reachBytes = 0;  ///< The same for all of `reach`.
  /// Greater than the rank of each file that it reaches, except within a cycle.
  std::size_t rank = 0;
  FileSet reach;                     ///< Itself included. Known for own files and those that they include.
  std::vector<Link> links;           ///< Of an own file, in line order.
  std::vector<FileLine> includedAt;  ///< By own files.
  Layout layout;                     ///< Of an own file that is indexed, and of a few others.
  std::vector<std::vector<std::string>> scopes;
};

class Project {
public:
  /// With a `focus`, names are indexed only in the files that bear on advice for that one.
  Project(std::shared_ptr<const Scan> scan, std::string root, std::optional<FileId> focus,
          const TaskControl& control);

  const Scan& scan() const { return *scan_; }
  const std::string& root() const { return root_; }
  /// Greater than every FileId.
  std::size_t capacity() const { return files_.size(); }
  const ProjectFile& operator[](FileId file) const { return files_[file]; }
  std::int64_t codeBytes() const { return codeBytes_; }
  /// `noFile` if no unit reads a file through that line.
  FileId targetAt(FileLine line) const;
  /// A unit for each search path with which the file is read.
  std::set<UnitIndex> searchContextsOf(FileId file) const;
  std::string shownPath(FileId file) const;
  /// Empty if the file can no longer be read.
  std::string textOf(FileId file) const;

  std::span<const Declaration> declarationsNamed(NameKey name) const;
  /// The lightest includable file within `seen` that brings one of `providers`, or `noFile`.
  FileId headerFor(std::span<const FileId> providers, const FileSet& seen) const;

private:
  std::set<std::string> readSearchPaths();
  void classifyFiles();
  void weighFiles(const TaskControl& control);
  void linkFiles();
  void findReach(const TaskControl& control);
  void chooseFilesToIndex(std::optional<FileId> focus);
  void readFiles(const TaskControl& control);
  FileSet externalReach(FileId file) const;
  FileSet ownReach(FileId file) const;
  void findIncludable();
  bool isPlainInclude(FileLine at, bool ofOwnFile);

  std::shared_ptr<const Scan> scan_;
  std::string root_;
  std::vector<ProjectFile> files_;
  std::vector<Declaration> declarations_;  ///< Sorted by name.
  std::vector<FileId> includable_;         ///< Lightest first.
  std::vector<UnitIndex> searchesLike_;    ///< For each unit, the first with its search path.
  std::int64_t codeBytes_ = 0;
};

/// The text with its byte-order mark, and not decoded. Throws InputError.
std::string bytesOf(const Scan& scan, FileId file);

/// False for sources, and for fragments such as `.inc` and `.def` that make sense only where they stand.
bool hasHeaderName(std::string_view path);

}  // namespace includelens::advice
