#include "graph/scan/header_search.hpp"

#include "graph/support/paths.hpp"

namespace includelens::scan {
namespace {

std::uint64_t pairOf(std::uint32_t high, std::uint32_t low) { return std::uint64_t{high} << 32 | low; }

}  // namespace

void HeaderSearch::use(const PreprocessorSetup& setup) {
  std::vector<FileId> folders;
  folders.reserve(setup.searchPath.size());
  for (const SearchFolder& folder : setup.searchPath) folders.push_back(folderAt(folder.path));
  if (folders != folders_ || firstAngled_ != setup.firstAngled ||
      searchesBesideIncluder_ != setup.searchesBesideIncluder ||
      family_ != setup.toolchain->dialect().family) {
    searched_.clear();
    filters_.assign(folders.size(), nullptr);
    ++searchPathNumber_;
  }
  if (family_ != setup.toolchain->dialect().family) inFolder_.clear();
  folders_ = std::move(folders);
  firstAngled_ = static_cast<std::uint32_t>(setup.firstAngled);
  searchesBesideIncluder_ = setup.searchesBesideIncluder;
  family_ = setup.toolchain->dialect().family;

  constexpr std::size_t maxCached = 50'000;  // Each thread has a cache of its own.
  if (inFolder_.size() > maxCached) inFolder_.clear();
}

FileId HeaderSearch::folderAt(const std::string& path) {
  if (const auto found = anchors_.find(path); found != anchors_.end()) return found->second;
  const Place place = disk_.anchor(path);
  return anchors_[path] = place.kind == FileKind::folder ? place.path : noFile;
}

FoundFile HeaderSearch::find(HeaderName header, bool next, const FoundFile& includer) {
  if (next && includer.nextSearch != FoundFile::notOnSearchPath)
    return search(header.name, includer.nextSearch);
  if (header.angled) return search(header.name, firstAngled_);
  const FoundFile found = searchesBesideIncluder_ ? beside(header.name, includer) : FoundFile{};
  return found ? found : search(header.name, 0);
}

FoundFile HeaderSearch::beside(NameId name, const FoundFile& includer) {
  FoundFile found = inFolder(includer.folder, name);
  // From such a file, GCC's `#include_next` starts over and Clang's goes on from the includer's place.
  found.nextSearch = family_ == CompilerFamily::gcc ? 0 : includer.nextSearch;
  return found;
}

FoundFile HeaderSearch::findForSite(HeaderName header, const FoundFile& includer, std::uint32_t& site) {
  if (!disk_.takesShortcuts()) return find(header, false, includer);
  if (site == 0) {
    site = static_cast<std::uint32_t>(sites_.size());
    sites_.emplace_back();
  }
  Site& last = sites_[site];
  FoundFile found;
  const bool knownMissing = last.missingBeside && last.includerFolder == includer.folder;
  const bool looksBeside = !header.angled && searchesBesideIncluder_;
  if (looksBeside && !knownMissing) found = beside(header.name, includer);
  const bool missingBeside = looksBeside && !found;
  if (!found) found = search(header.name, header.angled ? firstAngled_ : 0);
  last = {found, header.name, searchPathNumber_, includer.folder, includer.nextSearch, missingBeside};
  return found;
}

FoundFile HeaderSearch::findForced(NameId name, const std::string& directory) {
  FoundFile found = inFolder(folderAt(directory), name);
  if (!found) return search(name, 0);
  if (family_ == CompilerFamily::gcc) found.nextSearch = 0;
  return found;
}

FoundFile HeaderSearch::findResource(HeaderName resource, const FoundFile& includer,
                                     std::span<const std::string> folders) {
  const std::string& path = disk_.tables().names.text(resource.name);
  if (isAbsolutePath(path)) return findAbsolute(path);
  FoundFile found = resource.angled ? FoundFile{} : inFolder(includer.folder, resource.name);
  for (const std::string& folder : folders) {
    if (!found) found = inFolder(folderAt(folder), resource.name);
  }
  return found;
}

FoundFile HeaderSearch::findAbsolute(std::string_view path) {
  return walk(folderAt(std::string(folderOf(path))), baseNameOf(path));
}

FoundFile HeaderSearch::search(NameId name, std::uint32_t start) {
  if (const auto cached = searched_.find(pairOf(start, name)); cached != searched_.end())
    return cached->second;
  FoundFile found;
  if (const std::string& path = disk_.tables().names.text(name); isAbsolutePath(path)) {
    found = findAbsolute(path);
  } else {
    const NameFilter::Key key = NameFilter::keyOf(path);
    for (std::uint32_t at = start; at < folders_.size() && !found; ++at) {
      if (filters_[at] == nullptr) filters_[at] = &namesIn(folders_[at]);
      if (!filters_[at]->mayHold(key)) continue;
      found = inFolder(folders_[at], name);
      found.nextSearch = at + 1;
    }
  }
  if (disk_.takesShortcuts()) searched_.emplace(pairOf(start, name), found);
  return found;
}

const NameFilter& HeaderSearch::namesIn(FileId folder) {
  const auto [names, isNew] = namesByFolder_.try_emplace(folder);
  if (isNew && folder != noFile) names->second = disk_.namesIn(folder);
  return names->second;
}

FoundFile HeaderSearch::inFolder(FileId folder, NameId name) {
  if (folder == noFile) return {};
  if (const auto cached = inFolder_.find(pairOf(folder, name)); cached != inFolder_.end())
    return cached->second;
  const std::string& path = disk_.tables().names.text(name);
  const FoundFile found = isAbsolutePath(path) ? FoundFile{} : walk(folder, path);
  if (disk_.takesShortcuts()) inFolder_.emplace(pairOf(folder, name), found);
  return found;
}

FoundFile HeaderSearch::walk(FileId folder, std::string_view path) {
  if (folder == noFile) return {};
  // Windows builds write their paths either way.
  const std::string_view separators = family_ == CompilerFamily::msvc ? "/\\" : "/";
  while (true) {
    const std::size_t end = path.find_first_of(separators);
    const Place place = disk_.child(folder, path.substr(0, end));
    if (end == std::string_view::npos) {
      const bool isFile = place.kind != FileKind::missing && place.kind != FileKind::folder;
      return isFile ? FoundFile{place.path, folder} : FoundFile{};
    }
    if (place.kind != FileKind::folder) return {};
    folder = place.path;
    path.remove_prefix(end + 1);
  }
}

}  // namespace includelens::scan
