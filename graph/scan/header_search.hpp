// Finds the file that an include names, along one unit's search path.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include <tsl/robin_map.h>

#include "graph/scan/disk_view.hpp"
#include "graph/scan/expander.hpp"

namespace includelens::scan {

struct FoundFile {
  static constexpr std::uint32_t notOnSearchPath = ~std::uint32_t{0};

  FileId file = noFile;
  /// The folder that it was reached through, which is not the real file's when its name is a link.
  FileId folder = noFile;
  /// Where an `#include_next` in it starts to look.
  std::uint32_t nextSearch = notOnSearchPath;

  explicit operator bool() const { return file != noFile; }
};

/// Each thread needs its own.
class HeaderSearch {
public:
  explicit HeaderSearch(DiskView& disk) : disk_(disk) {}

  void use(const PreprocessorSetup& setup);
  /// The folder at this position of the search path, or `noFile` if it does not exist.
  FileId searchFolder(std::size_t position) const { return folders_[position]; }

  /// Forgets the aliases and open files of the last unit.
  void startUnit();
  /// These two must bracket the reading of each file.
  void noteEntered(const FoundFile& file) {
    if (followsOpenFiles_) openFiles_.push_back(file);
  }
  void noteLeft() {
    if (followsOpenFiles_) openFiles_.pop_back();
  }
  /// Obeys `#pragma include_alias`, given what follows its name.
  void defineAlias(std::string_view operands);
  /// The name that an `#include` of this one looks for.
  HeaderName respelled(HeaderName header) { return takesMicrosoftNames_ ? asMicrosoftName(header) : header; }

  FoundFile find(HeaderName header, bool next, const FoundFile& includer);
  /// What a plain `#include` of a fixed name found, and in which circumstances.
  struct Site {
    FoundFile found;
    NameId name = noName;
    std::uint32_t searchPath = 0;
    FileId includerFolder = noFile;
    std::uint32_t includerNextSearch = 0;
    bool missingBeside = false;
  };
  /// Like `find`, for such an include. `site` starts as 0 and is kept with the directive. Neighbouring
  /// directives then have adjacent results, which saves a hash table's two cache misses.
  FoundFile findForSite(HeaderName header, const FoundFile& includer, std::uint32_t& site);
  /// Returns null unless the search would find the same file again.
  const Site* recall(std::uint32_t site, const FoundFile& includer) const {
    const Site& last = sites_[site];
    const bool holds = last.searchPath == searchPathNumber_ && last.includerFolder == includer.folder &&
                       last.includerNextSearch == includer.nextSearch && last.found;
    return holds ? &last : nullptr;
  }
  /// Searches as `-include` does: in `directory`, and then as a quoted include. cl starts beside the source.
  FoundFile findForced(NameId name, const std::string& directory);
  /// Searches as `#embed` does: beside the includer for a quoted name, and then in `folders`.
  FoundFile findResource(HeaderName resource, const FoundFile& includer,
                         std::span<const std::string> folders);
  FoundFile findAbsolute(std::string_view path);

private:
  struct PairHash {
    std::size_t operator()(std::uint64_t pair) const { return (pair * 0x9E3779B97F4A7C15U) >> 32; }
  };
  using Cache = tsl::robin_map<std::uint64_t, FoundFile, PairHash>;

  HeaderName asMicrosoftName(HeaderName header);
  FoundFile beside(NameId name, const FoundFile& includer);
  FoundFile besideOpenIncluders(NameId name, const FoundFile& includer);
  FoundFile searchWithFrameworks(NameId name, std::uint32_t start);
  FoundFile inFramework(const std::string& framework, std::string_view header);
  FoundFile inSubframework(NameId name);
  FoundFile search(NameId name, std::uint32_t start);
  const NameFilter& namesIn(FileId folder);
  FoundFile inFolder(FileId folder, NameId name);
  FoundFile walk(FileId folder, std::string_view path);
  FileId folderAt(const std::string& path);

  DiskView& disk_;
  std::vector<FileId> folders_;             ///< `noFile` for those that do not exist.
  std::vector<const NameFilter*> filters_;  ///< One for each folder, filled when a search reaches it.
  std::uint32_t firstAngled_ = 0;
  bool searchesBesideIncluder_ = true;
  CompilerFamily family_ = CompilerFamily::gcc;
  bool searchesOpenIncluders_ = false;
  bool takesMicrosoftNames_ = false;
  bool ignoresCase_ = false;
  /// The whole search path if it has frameworks or header maps, and otherwise nothing.
  std::vector<SearchFolder> unusualPath_;
  std::uint32_t searchPathNumber_ = 1;  ///< Goes up when anything above changes.
  bool followsOpenFiles_ = false;
  std::vector<FoundFile> openFiles_;  ///< Outermost first. They are kept only if a search can depend on them.
  std::map<std::pair<NameId, bool>, NameId> aliases_;  ///< By name, and whether that is angled.
  tsl::robin_map<std::string, FileId> anchors_;
  std::unordered_map<FileId, NameFilter> namesByFolder_;
  std::vector<Site> sites_{1};
  Cache inFolder_;  ///< By folder and name.
  Cache searched_;  ///< By start and name, for as long as the search path stays the same.
};

}  // namespace includelens::scan
