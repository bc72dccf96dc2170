// The build as advice sees it: one graph of the project's files, and an index of what every file declares.
//
// Unlike the scan, this merges all units, so that an edit can be tried in microseconds. It only proposes:
// each figure that users see comes from a rescan. It also holds the unbuilt files that an edit can break,
// with ids that follow the scan's. It is immutable once built.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "graph/model/id_set.hpp"
#include "graph/model/line_graph.hpp"
#include "graph/names/name_index.hpp"
#include "graph/names/visibility.hpp"
#include "graph/project/advice_settings.hpp"
#include "graph/project/edit_policy.hpp"
#include "graph/project/snapshot.hpp"
#include "graph/support/pool.hpp"

namespace includelens::advice {

inline constexpr std::uint32_t anyLine = UINT32_MAX;

struct Link {
  FileId target{};
  std::uint32_t line = 0;  ///< It is 0 for a forced include.
  bool conditional = false;
  bool forced = false;
};

/// A file refers to a name without declaring it.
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

struct ProjectFile {
  bool own = false;        ///< It is a project file, a generated file or a source.
  bool editable = false;   ///< It is a project file, and is not generated, ignored or in UTF-16.
  bool isIgnored = false;  ///< The settings say to leave it alone.
  bool isPublic = false;   ///< It is a header that code outside the project may include.
  /// Another file may include it: a guarded header of the project, a standard header, or a library's that
  /// the project includes unconditionally.
  bool includable = false;
  bool indexed = false;   ///< Its names are known. So are those of all that it reaches.
  bool unbuilt = false;   ///< No unit reads it.
  bool isSource = false;  ///< It is a unit's source, or an own file with a source extension.
  bool isReadAsC = false;
  bool isStandard = false;  ///< It is a header of the C or C++ standard library.
  bool definesObjects = false;
  bool definesSymbols = false;
  bool usesNamespace = false;
  LastingPragmas codePragmas;  ///< They include those of the files that it includes.
  LastingPragmas warningPragmas;
  std::uint32_t units = 0;      ///< It is the source of this many units.
  std::int64_t ownBytes = 0;    ///< Its code bytes are averaged over the units that read it.
  std::int64_t reachBytes = 0;  ///< This sums `ownBytes` over `reach`.
  /// A file's rank is greater than that of each file that it reaches, except within a cycle.
  std::size_t rank = 0;
  /// These files all reach each other through their links. It has only the file itself, unless in a cycle.
  std::span<const FileId> tangle;
  std::uint32_t placeInTangle = 0;
  FileSet reach;  ///< It has the file itself. Own files, their includes and standard headers have one.
  FileSet unconditionalReach;  ///< Only an own file has this reach without conditional includes.
  FileSet possibleReach;       ///< It has `inactiveLinks` too, and is empty unless that matters.
  /// A standard header has this second id. It is in the reach of a file only if an own file includes the
  /// header, and not if a library leaks it.
  FileId asWritten = noFile;
  std::vector<Link> inactiveLinks;  ///< These includes of own files are active in no unit.
  std::vector<FileLine> inactivelyIncludedAt;
  /// An unbuilt file gets these names, by line, from libraries that no unit reads.
  std::map<std::uint32_t, std::shared_ptr<const std::vector<NameKey>>> libraryNames;
  std::vector<Link> links;           ///< Only an own file has links. They are in line order.
  std::vector<FileLine> includedAt;  ///< These are the lines of own files that include it.
  std::vector<FileLine> includedByLibrariesAt;
  std::shared_ptr<const FileNames> names;  ///< An indexed file has them.
  Layout layout;                           ///< Indexed own files have one, and so do a few others.
  /// These configurations read it. It is empty unless there are several.
  std::set<std::string_view> configurations;
  std::span<const Extension> extensions;  ///< These and `macros` are empty unless `mayExtend`.
  std::span<const MacroSetting> macros;
  FileStamp stamp;

  /// A library's headers belong together, so only those that the project includes are judged one by one.
  bool mayExtend() const { return !isSource && !isStandard && (own || !includedAt.empty()); }
};

/// Whether the names of all files take only a moment to index, and little memory to keep.
bool affordsWholeIndex(const Scan& scan);
/// This is the same for the files of the units that read `file`.
bool affordsIndexAround(const Scan& scan, FileId file);

class Project {
public:
  /// With a `focus`, names are indexed only in the files that matter to advice on that file. Throws
  /// InputError if the settings for advice have a mistake.
  Project(const Snapshot& snapshot, std::optional<FileId> focus, const TaskControl& control);

  const Scan& scan() const { return *scan_; }
  const Ownership& ownership() const { return ownership_; }
  const AdviceSettings& settings() const { return settings_; }
  const std::string& root() const { return ownership_.root; }
  /// The capacity is greater than every FileId.
  std::size_t capacity() const { return files_.size(); }
  const ProjectFile& operator[](FileId file) const { return files_[file]; }
  /// The scan's files come first, and then the unbuilt ones.
  const std::vector<FileId>& files() const { return ids_; }
  std::optional<FileId> find(std::string_view path) const;
  const std::string& pathOf(FileId file) const;
  const FileSet& unconditionalReachOf(FileId file) const {
    return files_[file].own ? files_[file].unconditionalReach : files_[file].reach;
  }
  /// Returns what the file may reach in any configuration.
  const FileSet& possibleReachOf(FileId file) const {
    return files_[file].possibleReach.has(file) ? files_[file].possibleReach : files_[file].reach;
  }
  /// Returns the files that reach `focus` and all that they reach, or without a focus every file.
  FileSet filesBearingOn(std::optional<FileId> focus) const;
  std::int64_t codeBytes() const { return codeBytes_; }
  /// A computed include can have several.
  std::span<const Link> linksAt(FileLine line) const;
  /// Returns `noFile` if the line includes no file in any unit.
  FileId targetAt(FileLine line) const;
  /// Returns the first line of `source` that pulls in `file`, or `anyLine`.
  std::uint32_t lineBringing(FileId source, FileId file) const;
  /// Returns one unit for each search path with which the file is read.
  std::set<UnitIndex> searchContextsOf(FileId file) const;
  /// Whether only different configurations read the two, as they do their own copies of a generated header.
  bool areConfiguredApart(FileId one, FileId other) const;
  std::string shownPath(FileId file) const;

  /// Throws InputError, naming the file, if the disk no longer has the text that the scan read.
  void requireUnchanged(FileId file) const;
  /// Returns the text that the scan read, which is empty if it could not. Throws as `requireUnchanged` does.
  std::string textOf(FileId file) const;
  /// This is like `textOf`, but does not decode the bytes or drop a byte-order mark.
  std::string bytesOf(FileId file) const;

  const DeclarationTable& declarations() const { return declarations_; }
  /// Members are left out, except for nested classes that have bases.
  std::span<const DeclarationTable::Entry> declarationsNamed(NameKey name) const {
    return declarations_.find(name).others;
  }
  const std::vector<std::string>& scopeOf(const Declaration& declaration) const {
    return files_[declaration.file].names->scopeOf(declaration);
  }
  /// Each toolchain has its own, and `#include_next` can make it several.
  std::span<const FileId> standardHeadersNamed(std::string_view name) const;
  /// The smallest is first.
  const std::vector<FileId>& includableHeaders() const { return includable_; }
  /// The file must be indexed.
  VisibleFile visibleFile(FileId file) const;
  std::span<const NameMention> mentionsOf(NameKey name) const;

  /// Each returns a copy that lasts as long as the project.
  std::span<const FileId> keep(FileId file) const {
    return files_[file].tangle.subspan(files_[file].placeInTangle, 1);
  }
  std::span<const FileId> keep(const std::vector<FileId>& files) const {
    return files.size() == 1 ? keep(files[0]) : keptFiles_.keep(files);
  }
  std::span<const std::string> keep(const std::vector<std::string>& names) const {
    return keptNames_.keep(names);
  }
  std::string_view keep(const std::string& text) const { return keptTexts_.keep(text); }

private:
  void classifyFiles();
  void classify(FileId id);
  void applyPolicy(EditPolicy& policy);
  void weighFiles(const TaskControl& control);
  void linkFiles();
  void addWrittenIds();
  void addUnbuiltFiles(const Snapshot& snapshot, std::optional<FileId> focus, const TaskControl& control);
  void findReach(const TaskControl& control);
  void readFiles(const NameIndex& index, std::optional<FileId> focus, const TaskControl& control);
  void readFile(const NameIndex& index, FileId id, NameIndex::Retention retention);
  void gatherMentions(FileId id);
  void inheritPragmas();
  enum class Links : std::uint8_t { unconditional, active, possible };
  LineGraph graphOfLinks(Links links) const;
  FileSet externalReach(FileId file) const;
  void findTangles();
  void findOwnReach(bool unconditional, const TaskControl& control);
  void findPossibleReach(const TaskControl& control);
  void findIncludable();
  bool isPlainInclude(FileLine at, bool ofOwnFile);

  std::shared_ptr<const Scan> scan_;
  Ownership ownership_;
  AdviceSettings settings_;
  std::map<std::string_view, std::vector<FileId>> standardHeaders_;
  std::vector<ProjectFile> files_;
  std::vector<FileId> ids_;
  std::vector<std::string> unbuiltPaths_;  ///< They are sorted, and have the last ids.
  std::vector<FileId> writtenHeaders_;     ///< Their `asWritten` ids precede those of the unbuilt files.
  std::vector<FileId> byTangle_;
  DeclarationTable declarations_;
  std::vector<NameMention> mentions_;    ///< They are sorted by name.
  std::vector<FileId> includable_;       ///< The smallest is first.
  std::vector<UnitIndex> searchesLike_;  ///< It maps a unit to the first with the same search path.
  std::int64_t codeBytes_ = 0;
  mutable Pool<std::vector<FileId>> keptFiles_;
  mutable Pool<std::vector<std::string>> keptNames_;
  mutable Pool<std::string> keptTexts_;
};

}  // namespace includelens::advice
