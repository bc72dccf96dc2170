// Works out which units a change can affect, so that no other is scanned again.
#include <algorithm>
#include <set>
#include <unordered_map>

#include "graph/scan/scan_state.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens::scan {
namespace {

class Invalidation {
public:
  Invalidation(const Scan::State& before, Scan::State& after)
      : before_(before),
        after_(after),
        paths_(after.tables->paths),
        disk_(*after.tables, after.replaced, after.disk, after.shortcuts),
        stale_(before.units.size()) {}

  std::vector<bool> apply(const InputChanges& changes) {
    for (const std::string& path : changes.restored) {
      if (after_.replaced.erase(path) != 0) textChanged(path);
    }
    for (const auto& [path, text] : changes.replaced) {
      if (const auto old = after_.replaced.find(path); old != after_.replaced.end() && old->second == text)
        continue;
      after_.replaced[path] = text;
      textChanged(path);
    }
    for (const std::string& path : changes.changedOnDisk) diskChanged(path);
    if (!changes.changedOnDisk.empty()) markUnitsWithChangedResources();
    for (const FileId folder : suspectFolders_) relist(folder);
    for (const FileId file : suspectFiles_) after_.disk.sources[file] = disk_.load(file, 0, buffers_);
    const std::set<FileId> twins = suspectsWithTwins();
    for (const FileId file : suspectFiles_) markReadersOf(file, twins.contains(file));
    if (anchorsAreSuspect_ || !movedNames_.empty()) resolveAnchorsAgain();
    if (!movedNames_.empty()) markLookUpsOfMovedNames();
    return std::move(stale_);
  }

private:
  /// A look-up may have spelled it in another case.
  void noteMoved(std::string_view name) { movedNames_.insert(caselessKeyOf(name)); }

  /// Returns whether the path is a file that was read.
  bool suspect(std::string_view path) {
    const std::optional<FileId> id = paths_.find(path);
    if (id && after_.disk.listings.contains(*id)) suspectFolders_.insert(*id);
    if (!id || before_.disk.find(*id) == nullptr) return false;
    suspectFiles_.insert(*id);
    return true;
  }

  void textChanged(const std::string& path) {
    suspect(path);
    if (before_.fileSystem().ownKindOf(path) != after_.fileSystem().ownKindOf(path))
      noteMoved(baseNameOf(path));
  }

  void diskChanged(const std::string& path) {
    suspect(folderOf(path));
    if (suspect(path)) return;
    anchorsAreSuspect_ = true;
    if (after_.tables->disk.ownKindOf(path) == FileKind::regular && !paths_.find(path)) return;
    // A folder that is moved or swapped brings no events for what it holds.
    for (const auto& [folder, listing] : after_.disk.listings) {
      if (isWithin(path, paths_.pathOf(folder))) suspectFolders_.insert(folder);
    }
    for (FileId file{}; file < before_.disk.sources.size(); ++file) {
      if (before_.disk.sources[file] && isWithin(path, paths_.pathOf(file))) suspectFiles_.insert(file);
    }
  }

  void markUnitsWithChangedResources() {
    for (UnitIndex unit{}; unit < stale_.size(); ++unit) {
      for (const Resource& resource : before_.units[unit]->resources) {
        if (resource.empty != after_.tables->isEmptyFile(resource.file)) stale_[unit] = true;
      }
    }
  }

  void relist(FileId folder) {
    auto fresh = std::make_shared<const Listing>(after_.tables->disk.listFolder(paths_.pathOf(folder)));
    std::shared_ptr<const Listing>& listing = after_.disk.listings.at(folder);
    for (const FolderItem& item : differenceOf(*listing, *fresh)) {
      noteMoved(item.name);
      const std::optional<FileId> id = paths_.find(joinPath(paths_.pathOf(folder), item.name));
      if (id && before_.disk.find(*id) != nullptr) suspectFiles_.insert(*id);
    }
    listing = std::move(fresh);
  }

  void markReadersOf(FileId file, bool hasTwin) {
    const SourceFile& old = *before_.disk.sources[file];
    const SourceFile& fresh = *after_.disk.sources[file];
    const bool hadVariants = std::erase_if(after_.disk.variants, [file](const auto& variant) {
                               return variant.first.first == file;
                             }) != 0;
    const bool identityChanged = old.failure != fresh.failure || hasTwin;
    if (identityChanged) markLookUpsOf(file);
    const bool sameDirectives = !identityChanged && !hadVariants && fresh.preprocessesLike(old) &&
                                !mayLexDifferently(file, old, fresh);

    const FileUse* use = before_.useOf(file);
    if (use == nullptr) return;
    for (const UnitIndex unit : use->readers) {
      if (!sameDirectives || std::ranges::count(before_.units[unit]->lineDependentFiles, file) != 0) {
        stale_[unit] = true;
      }
    }
  }

  /// Whether the edit brought in, say, a first raw string, which some reader's dialect lacks.
  bool mayLexDifferently(FileId file, const SourceFile& old, const SourceFile& fresh) const {
    const FileUse* use = before_.useOf(file);
    const int added = fresh.sensitiveTo & ~old.sensitiveTo;
    return use != nullptr && added != 0 && std::ranges::any_of(use->readers, [&](UnitIndex unit) {
             return (before_.units[unit]->rules & added) != 0;
           });
  }

  /// Calls `body` with each identity by which `#pragma once` knew the file, or knows it now.
  template <class Body>
  void forEachIdentityOf(FileId file, Body body) const {
    for (const SourceFile* source : {before_.disk.find(file), after_.disk.find(file)}) {
      for (const CompilerFamily family : {CompilerFamily::gcc, CompilerFamily::clang}) {
        if (const std::size_t identity = source != nullptr ? source->onceIdentity(family) : 0) body(identity);
      }
    }
  }

  /// The result may hold other files too.
  std::set<FileId> suspectsWithTwins() const {
    std::unordered_map<std::size_t, std::set<FileId>> bearers;
    for (const FileId file : suspectFiles_)
      forEachIdentityOf(file, [&](std::size_t identity) { bearers[identity]; });
    for (FileId file{}; file < after_.disk.sources.size() && !bearers.empty(); ++file) {
      forEachIdentityOf(file, [&](std::size_t identity) {
        if (const auto files = bearers.find(identity); files != bearers.end()) files->second.insert(file);
      });
    }
    std::set<FileId> twins;
    for (auto& [identity, files] : bearers) {
      if (files.size() > 1) twins.merge(files);
    }
    return twins;
  }

  /// Units may have looked the file up without reading it, under its own name or that of a link to it.
  void markLookUpsOf(FileId file) {
    noteMoved(baseNameOf(paths_.pathOf(file)));
    for (const auto& [written, place] : before_.disk.anchors) {
      if (place.path == file) noteMoved(baseNameOf(written));
    }
  }

  // Search folders and links come and go so seldom that tracking which units used which would not pay.
  void resolveAnchorsAgain() {
    for (auto& [written, place] : after_.disk.anchors) {
      const Place fresh = disk_.resolve(written);
      if (fresh == place) continue;
      place = fresh;
      stale_.assign(stale_.size(), true);
    }
  }

  bool hasMovedComponent(NameId name) {
    if (name == noName) return false;
    const auto [answer, isNew] = namesChecked_.try_emplace(name, false);
    if (!isNew) return answer->second;
    for (const std::string_view part : fieldsOf(before_.tables->names.text(name), "/\\")) {
      if (movedNames_.contains(caselessKeyOf(part))) return answer.value() = true;
    }
    return false;
  }

  /// A file that appears or vanishes can alter only the look-ups, failed or not, that spell its name.
  void markLookUpsOfMovedNames() {
    const auto moved = [this](NameId name) { return hasMovedComponent(name); };
    std::set<const Visit*> affectedVisits;
    std::set<FileId> affectedFiles;
    before_.forEachVisit([&](const Visit& visit) {
      if (std::ranges::any_of(visit.includes, moved, &Visit::Include::name) ||
          std::ranges::any_of(visit.probes, moved)) {
        affectedVisits.insert(&visit);
        affectedFiles.insert(visit.file);
      }
    });
    for (const FileId file : affectedFiles) {
      const auto affected = [&](const Visit* visit) {
        return visit->file == file && affectedVisits.contains(visit);
      };
      for (const UnitIndex unit : before_.useOf(file)->readers) {
        if (!stale_[unit]) stale_[unit] = std::ranges::any_of(before_.units[unit]->entries, affected);
      }
    }
    for (UnitIndex unit{}; unit < stale_.size(); ++unit) {
      if (!stale_[unit]) stale_[unit] = std::ranges::any_of(before_.units[unit]->lookedUpNames, moved);
    }
  }

  const Scan::State& before_;
  Scan::State& after_;
  const FileTable& paths_;
  DiskView disk_;
  LexBuffers buffers_;
  std::vector<bool> stale_;
  std::set<FileId> suspectFolders_;
  std::set<FileId> suspectFiles_;
  bool anchorsAreSuspect_ = false;
  std::set<std::string, std::less<>> movedNames_;  ///< The names that appeared or vanished.
  tsl::robin_map<NameId, bool> namesChecked_;
};

}  // namespace

std::vector<bool> applyChanges(const Scan::State& before, const InputChanges& changes, Scan::State& after) {
  return Invalidation(before, after).apply(changes);
}

}  // namespace includelens::scan
