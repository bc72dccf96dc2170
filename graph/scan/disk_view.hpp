// All of the scanner's disk access goes through here. It applies the replaced texts and caches what it reads:
// each folder is listed once in place of many failed opens, and each file is lexed once.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "graph/lex/lexer.hpp"
#include "graph/model/file_table.hpp"
#include "graph/scan/name_filter.hpp"
#include "graph/scan/scan.hpp"

namespace includelens::scan {

using namespace lex;

/// Shared by all the scans that descend from one load.
struct Tables {
  explicit Tables(const FileSystem& disk) : disk(disk) {}

  bool isEmptyFile(FileId file) const {
    const FileStatus status = disk.statusOf(paths.pathOf(file));
    return status.kind == FileKind::regular && status.stamp.size == 0;
  }

  bool ignoresCaseIn(FileId folder);

  const FileSystem& disk;
  NameTable names{knownSpellings};
  FileTable paths;

private:
  std::mutex caseMutex_;
  std::unordered_map<FileId, bool> ignoresCaseByFolder_;
};

/// A listing has no value if the folder cannot be listed.
using Listing = std::optional<std::vector<FolderItem>>;
/// The items that are in only one of the two listings.
std::vector<FolderItem> differenceOf(const Listing& a, const Listing& b);

/// Where a path leads once its links are followed.
struct Place {
  FileId path = noFile;
  FileKind kind = FileKind::missing;

  bool operator==(const Place&) const = default;
};

/// All that a scan has seen. A copy shares the contents.
struct DiskKnowledge {
  std::map<FileId, std::shared_ptr<const Listing>> listings;
  /// Where the system resolved each search folder, absolute path and link to, keyed by its spelling.
  std::map<std::string, Place, std::less<>> anchors;
  std::vector<std::shared_ptr<const SourceFile>> sources;  ///< By FileId, lexed as modern C++.
  /// The few files that some unit's dialect lexes differently.
  std::map<std::pair<FileId, LexRules>, std::shared_ptr<const SourceFile>> variants;

  const SourceFile* find(FileId file) const { return file < sources.size() ? sources[file].get() : nullptr; }
};

/// Safe to use from any thread, while nothing else touches `known`.
class DiskView {
public:
  DiskView(Tables& tables, const ReplacedTexts& replaced, DiskKnowledge& known, Scan::Shortcuts shortcuts)
      : tables_(tables), files_(tables.disk, replaced), known_(known), shortcuts_(shortcuts) {}

  Tables& tables() const { return tables_; }
  bool takesShortcuts() const { return shortcuts_ == Scan::Shortcuts::all; }

  Place anchor(const std::string& absolutePath);
  /// `name` is one component. It may be in another case if the volume allows that, or `inAnyCase` does.
  Place child(FileId folder, std::string_view name, bool inAnyCase = false);
  /// Holds every name for which `child` can find something.
  NameFilter namesIn(FileId folder);
  /// Lexes the file under `rules`, or under none if they make no difference. Sets `rules` to those used.
  const SourceFile& source(FileId file, LexRules& rules, LexBuffers& buffers);

  /// These two bypass the cache.
  Place resolve(const std::string& absolutePath) const;
  std::shared_ptr<const SourceFile> load(FileId file, LexRules rules, LexBuffers& buffers) const;

private:
  const Listing& listingOf(FileId folder);
  /// Sets `name` to the stored spelling, which lasts as long as the listing.
  FileKind kindOnDisk(FileId folder, std::string_view& name, bool inAnyCase);
  const FolderItem* itemInOtherCase(FileId folder, const std::vector<FolderItem>& items,
                                    std::string_view name, bool inAnyCase) const;
  const SourceFile& sourceUnder(FileId file, LexRules rules, LexBuffers& buffers);

  Tables& tables_;
  OverlayFileSystem files_;
  DiskKnowledge& known_;
  Scan::Shortcuts shortcuts_;
  std::mutex mutex_;  ///< Guards `known_`; never held across a system call.
  /// Held while a path is read, so that threads which want the same one read it once.
  std::array<std::mutex, 256> reading_;
};

}  // namespace includelens::scan
