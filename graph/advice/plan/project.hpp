// The build as advice sees it: one graph of the project's files, and an index of what every file declares.
//
// Unlike the scan, this merges all units, so that an edit can be tried in microseconds. It only proposes:
// each figure that users see comes from a rescan. It also holds the unbuilt files that an edit can break,
// with ids that follow the scan's. Immutable once built.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "graph/model/id_set.hpp"
#include "graph/project/snapshot.hpp"
#include "graph/symbols/declarations.hpp"
#include "graph/symbols/directive_effects.hpp"
#include "graph/symbols/layout.hpp"

namespace includelens::advice {

inline constexpr std::uint32_t anyLine = UINT32_MAX;

struct Link {
  FileId target{};
  std::uint32_t line = 0;  ///< 0 when forced.
  bool conditional = false;
};

/// A file has to do with a name, without declaring it.
struct NameMention {
  enum class Kind : std::uint8_t {
    tested,        ///< A condition reads the macro.
    undefined,     ///< It undefines the macro, or says in a comment that other configurations define it.
    templateCall,  ///< A template calls the function.
  };
  NameKey name = 0;
  FileId file{};
  Kind kind = Kind::tested;
};

struct MacroSetting {
  std::string name;
  bool overrides = false;  ///< It replaces an earlier meaning of the name, if there is one.
  bool isUndefinedFirst = false;
};

struct ProjectFile {
  bool own = false;       ///< Within the root, and in no system folder.
  bool editable = false;  ///< Own, not generated, and not in UTF-16.
  /// Another file may include it: a guarded header of the project, or an external one that the project
  /// includes unconditionally.
  bool includable = false;
  bool indexed = false;     ///< Its names are known. So are those of all that it reaches.
  bool unbuilt = false;     ///< No unit reads it.
  bool isSource = false;    ///< Of a unit, of a unity build, or unbuilt.
  bool isStandard = false;  ///< A header of the C or C++ standard library.
  bool definesObjects = false;
  bool definesSymbols = false;
  bool usesNamespace = false;
  LastingPragmas codePragmas;  ///< With those of the files that it includes.
  LastingPragmas warningPragmas;
  std::uint32_t units = 0;      ///< Of which it is the source.
  std::int64_t ownBytes = 0;    ///< Its code, on average over the units that read it.
  std::int64_t reachBytes = 0;  ///< The same for all of `reach`.
  /// Greater than the rank of each file that it reaches, except within a cycle.
  std::size_t rank = 0;
  FileSet reach;                     ///< Itself included. Known for own files and those that they include.
  FileSet unconditionalReach;        ///< Of an own file: what no conditional include of the project leads to.
  std::vector<Link> links;           ///< Of an own file, in line order.
  std::vector<FileLine> includedAt;  ///< By own files.
  Layout layout;                     ///< Of an own file that is indexed, and of a few others.
  std::vector<std::vector<std::string>> scopes;
  std::vector<Extension> extensions;  ///< Of a header that `mayExtend`.
  std::vector<MacroSetting> macros;   ///< Likewise.
  FileStamp stamp;

  /// Within a library, headers belong together. Only those that the project chose are judged one by one.
  bool mayExtend() const { return !isSource && !isStandard && (own || !includedAt.empty()); }
};

class Project {
public:
  /// With a `focus`, names are indexed only in the files that bear on advice for that one.
  Project(const Snapshot& snapshot, std::optional<FileId> focus, const TaskControl& control);

  const Scan& scan() const { return *scan_; }
  const Ownership& ownership() const { return ownership_; }
  const std::string& root() const { return ownership_.root; }
  /// Greater than every FileId.
  std::size_t capacity() const { return files_.size(); }
  const ProjectFile& operator[](FileId file) const { return files_[file]; }
  /// The scan's files, and then the unbuilt ones.
  const std::vector<FileId>& files() const { return ids_; }
  std::optional<FileId> find(std::string_view path) const;
  const std::string& pathOf(FileId file) const;
  const FileSet& unconditionalReachOf(FileId file) const {
    return files_[file].own ? files_[file].unconditionalReach : files_[file].reach;
  }
  /// The files that can lose something by an edit in `focus`, and all that they reach. Without one, every
  /// file.
  FileSet filesBearingOn(std::optional<FileId> focus) const;
  std::int64_t codeBytes() const { return codeBytes_; }
  /// `noFile` if no unit reads a file through that line.
  FileId targetAt(FileLine line) const;
  /// The line of `source` that is the first to bring `file`, or `anyLine`.
  std::uint32_t lineBringing(FileId source, FileId file) const;
  /// A unit for each search path with which the file is read.
  std::set<UnitIndex> searchContextsOf(FileId file) const;
  std::string shownPath(FileId file) const;

  /// Throws InputError, naming the file, if the disk no longer has the text that the scan read.
  void requireUnchanged(FileId file) const;
  /// The text that the scan read, or nothing if it could not. Throws as `requireUnchanged` does.
  std::string textOf(FileId file) const;
  /// The same with its byte-order mark, and not decoded.
  std::string bytesOf(FileId file) const;

  std::span<const Declaration> declarationsNamed(NameKey name) const;
  std::span<const NameMention> mentionsOf(NameKey name) const;
  /// Whether `file` already gets `header` in every configuration, so that including it is no new dependency.
  bool mayInclude(FileId file, FileId header) const;
  /// The lightest header that `file` may include and that brings one of `providers`, or `noFile`.
  FileId headerFor(std::span<const FileId> providers, FileId file) const;

private:
  void classifyFiles();
  void classify(FileId id);
  void weighFiles(const TaskControl& control);
  void linkFiles();
  void addUnbuiltFiles(const Snapshot& snapshot, std::optional<FileId> focus, const TaskControl& control);
  void findReach(const TaskControl& control);
  void readFiles(std::optional<FileId> focus, const TaskControl& control);
  void readFile(FileId id, std::vector<Declaration>& declarations, std::vector<NameMention>& mentions);
  void inheritPragmas();
  FileSet externalReach(FileId file) const;
  FileSet ownReach(FileId file, bool withConditional) const;
  void findIncludable();
  bool isPlainInclude(FileLine at, bool ofOwnFile);

  std::shared_ptr<const Scan> scan_;
  Ownership ownership_;
  std::vector<ProjectFile> files_;
  std::vector<FileId> ids_;
  std::vector<std::string> unbuiltPaths_;  ///< Sorted. They have the last ids.
  std::vector<Declaration> declarations_;  ///< Sorted by name.
  std::vector<NameMention> mentions_;      ///< Likewise.
  std::vector<FileId> includable_;         ///< Lightest first.
  std::vector<UnitIndex> searchesLike_;    ///< For each unit, the first with its search path.
  std::int64_t codeBytes_ = 0;
};

}  // namespace includelens::advice
