#include "graph/scan/header_search.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens::scan {
namespace {

std::uint64_t pairOf(std::uint32_t high, std::uint32_t low) { return std::uint64_t{high} << 32 | low; }

}  // namespace

void HeaderSearch::use(const PreprocessorSetup& setup) {
  std::vector<FileId> folders;
  folders.reserve(setup.searchPath.size());
  for (const SearchFolder& folder : setup.searchPath) folders.push_back(folderAt(folder.path));
  const auto isUnusual = [](const SearchFolder& folder) { return folder.holdsFrameworks || folder.map; };
  auto unusualPath =
      std::ranges::any_of(setup.searchPath, isUnusual) ? setup.searchPath : std::vector<SearchFolder>();
  const auto firstAngled = static_cast<std::uint32_t>(setup.firstAngled);
  auto current = std::tie(folders_, unusualPath_, firstAngled_, searchesBesideIncluder_,
                          searchesOpenIncluders_, takesMicrosoftNames_, ignoresCase_, family_);
  const auto wanted =
      std::tie(folders, unusualPath, firstAngled, setup.searchesBesideIncluder, setup.searchesOpenIncluders,
               setup.takesMicrosoftNames, setup.ignoresCase, setup.toolchain->dialect().family);
  if (ignoresCase_ != setup.ignoresCase) inFolder_.clear();
  if (current != wanted) {
    current = wanted;
    searched_.clear();
    filters_.assign(folders.size(), nullptr);
    ++searchPathNumber_;
  }
  followsOpenFiles_ = searchesOpenIncluders_ || !unusualPath_.empty();

  constexpr std::size_t maxCached = 50'000;  // Each thread has a cache of its own.
  if (inFolder_.size() > maxCached) inFolder_.clear();
}

FileId HeaderSearch::folderAt(const std::string& path) {
  if (const auto found = anchors_.find(path); found != anchors_.end()) return found->second;
  const Place place = disk_.anchor(path);
  return anchors_[path] = place.kind == FileKind::folder ? place.path : noFile;
}

void HeaderSearch::startUnit() {
  openFiles_.clear();
  if (!std::exchange(aliases_, {}).empty()) ++searchPathNumber_;
}

// Compilers ignore a malformed one, with a warning.
void HeaderSearch::defineAlias(std::string_view operands) {
  if (!takesMicrosoftNames_) return;
  const auto takeName = [&](char before) -> HeaderName {
    if (operands = withoutBlanks(operands); !operands.starts_with(before)) return {};
    operands = withoutBlanks(operands.substr(1));
    const bool angled = operands.starts_with('<');
    const std::size_t end =
        angled || operands.starts_with('"') ? operands.find(angled ? '>' : '"', 1) : operands.npos;
    if (end == operands.npos) return {};
    return {disk_.tables().names.intern(std::exchange(operands, operands.substr(end + 1)).substr(1, end - 1)),
            angled};
  };
  const HeaderName alias = takeName('(');
  const HeaderName target = takeName(',');
  if (alias.name == noName || target.name == noName || alias.angled != target.angled) return;
  aliases_[{alias.name, alias.angled}] = target.name;
  ++searchPathNumber_;
}

HeaderName HeaderSearch::asMicrosoftName(HeaderName header) {
  if (const auto alias = aliases_.find({header.name, header.angled}); alias != aliases_.end())
    header.name = alias->second;
  NameTable& names = disk_.tables().names;
  if (names.text(header.name).find('\\') == std::string::npos) return header;
  std::string name = names.text(header.name);
  std::ranges::replace(name, '\\', '/');
  return {names.intern(name), header.angled};
}

FoundFile HeaderSearch::find(HeaderName header, bool next, const FoundFile& includer) {
  const bool goesOn = next && includer.nextSearch != FoundFile::notOnSearchPath;
  FoundFile found;
  if (!goesOn && !header.angled && searchesBesideIncluder_) {
    found = beside(header.name, includer);
    if (!found && searchesOpenIncluders_) found = besideOpenIncluders(header.name, includer);
  }
  if (!found) found = search(header.name, goesOn ? includer.nextSearch : header.angled ? firstAngled_ : 0);
  return found || unusualPath_.empty() ? found : inSubframework(header.name);
}

FoundFile HeaderSearch::besideOpenIncluders(NameId name, const FoundFile& includer) {
  for (std::size_t level = openFiles_.size(); level-- > 0;) {
    if (const FoundFile found =
            beside(name, {.folder = openFiles_[level].folder, .nextSearch = includer.nextSearch}))
      return found;
  }
  return {};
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
  if (!found && !(looksBeside && searchesOpenIncluders_))
    found = search(header.name, header.angled ? firstAngled_ : 0);
  last = {found, header.name, searchPathNumber_, includer.folder, includer.nextSearch, missingBeside};
  // What else can be found depends on the open files, and so is not remembered.
  return found || !followsOpenFiles_ ? found : find(header, false, includer);
}

FoundFile HeaderSearch::findForced(NameId name, const std::string& directory) {
  name = respelled({name}).name;
  FoundFile found = family_ == CompilerFamily::msvc ? FoundFile{} : inFolder(folderAt(directory), name);
  if (!found && searchesOpenIncluders_) found = besideOpenIncluders(name, {});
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
  } else if (!unusualPath_.empty()) {
    found = searchWithFrameworks(name, start);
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
  while (true) {
    const std::size_t end = path.find_first_of(pathSeparators);
    const Place place = disk_.child(folder, path.substr(0, end), ignoresCase_);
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
