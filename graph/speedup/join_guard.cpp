#include "graph/speedup/join_guard.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/model/unit_walk.hpp"
#include "graph/names/text/standard_names.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

template <class Map>
const Map::mapped_type& listedFor(const Map& map, const typename Map::key_type& key) {
  static const typename Map::mapped_type none;
  const auto found = map.find(key);
  return found == map.end() ? none : found->second;
}

}  // namespace

JoinGuard::JoinGuard(const Scan& scan, const Ownership& ownership, std::span<const UnitIndex> units,
                     const TaskControl& control)
    : scan_(scan), ownership_(ownership), readings_(scan.unitCount()) {
  FileSet read;
  FileId last{};
  for (const UnitIndex unit : units) {
    for (const FileId file : scan.filesOf(unit)) read.add(file);
    // A source that is yet to be generated is not read, and so has no traits.
    last = std::max(last, scan.sourceOf(unit));
  }
  // Ids depend on the order in which threads met the files; the reasons that users see must not.
  std::vector<FileId> files = scan.files();
  std::erase_if(files, [&](FileId file) { return !read.has(file); });
  for (const FileId file : files) last = std::max(last, file);
  traits_.resize(last + std::size_t{1});
  placeByPath_.resize(traits_.size());
  parallelFor(control, "Reading names", files.size(), [&](std::size_t item, unsigned) {
    const FileId file = files[item];
    const Owner owner = ownership.ownerOf(scan.pathOf(file));
    traits_[file] = {scan, file, owner == Owner::project || owner == Owner::generated || scan.isSource(file),
                     scan.isSource(file)};
    placeByPath_[file] = static_cast<std::uint32_t>(item);
  });
  index(files);
  for (const UnitIndex unit : units) readings_[unit] = readingOf(scan.sourceOf(unit), scan.filesOf(unit));
}

void JoinGuard::index(const std::vector<FileId>& files) {
  std::vector<NameKey> ownMacros;
  for (const FileId file : files) {
    for (const FileTraits::Name& macro : traits_[file].macros) {
      macroDefiners_[macro.key].push_back(file);
      if (traits_[file].isOwn) ownMacros.push_back(macro.key);
    }
    for (const FileTraits::Name& name : traits_[file].declarations)
      declarers_[name.key].push_back({file, &name});
    append(constants_, std::exchange(traits_[file].constants, {}));
  }
  sortUnique(ownMacros);
  sortUnique(constants_);
  for (const FileId file : files) {
    FileTraits& traits = traits_[file];
    for (const NameKey name : std::exchange(traits.mentions, {})) {
      if (traits.isOwn ? macroDefiners_.contains(name) : holds(ownMacros, name))
        macroUsers_[name].push_back(file);
    }
    for (const FileTraits::Name& name : traits.declarations) {
      if (!traits.isOwn || traits.isSource || name.kind != Declaration::Kind::type) continue;
      for (const Declarer& other : declarers_[name.key]) {
        if (other.file != file && other.name->kind == name.kind && other.name->scope == name.scope)
          rivals_[file].push_back(other);
      }
    }
  }
  // Most of a library's macros concern nobody.
  for (const FileId file : files) {
    if (!traits_[file].isOwn)
      std::erase_if(traits_[file].macros,
                    [&](const FileTraits::Name& macro) { return !macroUsers_.contains(macro.key); });
  }
}

Reading JoinGuard::readingOf(FileId start, std::vector<FileId> files) const {
  Reading reading{start, std::move(files)};
  std::ranges::sort(reading.files, {}, [this](FileId file) { return placeByPath_[file]; });
  for (const FileId file : reading.files) {
    reading.set.add(file);
    append(reading.openedSpaces, traits_[file].openedSpaces);
  }
  sortUnique(reading.openedSpaces);
  return reading;
}

Reading JoinGuard::readingOf(FileId header, UnitIndex unit) const {
  const UnitGraph graph = scan_.graphOf(unit);
  const UnitWalk walk(graph, entriesOf(graph, header));
  std::vector<FileId> files;
  for (const EntryIndex entry : walk.reached()) files.push_back(graph.entries[entry].file);
  return readingOf(header, sortedUnique(std::move(files)));
}

std::string_view JoinGuard::shown(FileId file) const {
  return displayPath(ownership_.root, scan_.pathOf(file));
}

bool JoinGuard::isOwnMacro(std::string_view name) const {
  return std::ranges::any_of(listedFor(macroDefiners_, keyOf(name)),
                             [this](FileId file) { return traits_[file].isOwn; });
}

bool JoinGuard::isMacroOfSameLibrary(std::string_view name, FileId header) const {
  const std::string& path = scan_.pathOf(header);
  return std::ranges::any_of(listedFor(macroDefiners_, keyOf(name)), [&](FileId definer) {
    // What lies directly in a search folder, as in /usr/include, may be of any library.
    const std::string shared = normalPath(path.substr(0, sharedFolderLength(path, scan_.pathOf(definer))));
    const auto isAbove = [&](const std::string& folder) {
      return folder != shared && isWithin(folder, shared);
    };
    return std::ranges::any_of(ownership_.systemFolders, isAbove);
  });
}

bool JoinGuard::isOfSystem(std::string_view name) const {
  if (!standardHeadersOf(name, false).empty()) return true;
  return std::ranges::any_of(listedFor(declarers_, keyOf(name)), [this](const Declarer& one) {
    const std::string& path = scan_.pathOf(one.file);
    return !traits_[one.file].isOwn && (ownership_.isStandardHeader(path) ||
                                        isAmong(baseNameOf(folderOf(path)), "bits sys arpa netinet") ||
                                        isAmong(baseNameOf(path),
                                                "unistd.h fcntl.h pthread.h sched.h dirent.h strings.h "
                                                "malloc.h poll.h netdb.h pwd.h termios.h"));
  });
}

std::optional<Clash> JoinGuard::clashBetween(const Reading& one, const Reading& other) const {
  std::optional<Clash> clash = harmOf(one, other);
  return clash ? clash : harmOf(other, one);
}

std::optional<Clash> JoinGuard::harmOf(const Reading& intruder, const Reading& victim) const {
  const bool areSources = traits_[intruder.start].isSource && traits_[victim.start].isSource;
  if (traits_[intruder.start].isSource) {
    if (std::optional<Clash> clash = harmOfSource(intruder, victim)) return clash;
  }
  for (const FileId file : intruder.files) {
    const FileTraits& traits = traits_[file];
    if (victim.set.has(file)) {
      if (!areSources || traits.privateVariable.empty()) continue;
      return Clash{{intruder.start, 1},
                   fmt::format("{} and {} would share `{}` of {}", shown(intruder.start), shown(victim.start),
                               traits.privateVariable, shown(file))};
    }
    std::optional<Clash> clash = harmOfMacros(file, intruder, victim);
    if (!clash && traits.isOwn) clash = harmOfFile(file, intruder, victim);
    if (clash) return clash;
  }
  return {};
}

// `#define None 0L` breaks `enum Border { None }`, and `#define LIMIT 99` configures `#ifndef LIMIT`.
std::optional<Clash> JoinGuard::harmOfMacros(FileId file, const Reading& intruder,
                                             const Reading& victim) const {
  const bool isOwn = traits_[file].isOwn;
  const auto isRead = [&](FileId one) { return victim.set.has(one); };
  for (const FileTraits::Name& macro : traits_[file].macros) {
    // Many of a library's headers define `NULL`, and all mean the same.
    if (!isOwn && std::ranges::any_of(listedFor(macroDefiners_, macro.key), isRead)) continue;
    const std::vector<FileId>& users = listedFor(macroUsers_, macro.key);
    const auto user = std::ranges::find_if(users, [&](FileId one) {
      return isRead(one) && (isOwn || (traits_[one].isOwn && !intruder.set.has(one)));
    });
    if (user == users.end()) continue;
    return Clash{{isOwn ? file : *user, isOwn ? macro.line : 1},
                 fmt::format("the macro `{}` of {} would reach {}", macro.text, shown(file), shown(*user))};
  }
  return {};
}

std::optional<Clash> JoinGuard::harmOfFile(FileId file, const Reading& intruder,
                                           const Reading& victim) const {
  const FileTraits& traits = traits_[file];
  for (const FileTraits::Include& include : traits.includes) {
    if (!victim.set.has(include.target)) continue;
    const bool isGuarded = scan_.isGuarded(include.target);
    // Whoever reads it first decides whether it is within `extern "C" { … }`.
    if (include.isInBraces && isGuarded && !ownership_.isStandardHeader(scan_.pathOf(include.target)))
      return Clash{{file, include.line},
                   fmt::format("{} includes {} within braces", shown(file), include.spelling)};
    if (!include.isInBraces && !isGuarded && !traits_[include.target].declarations.empty() &&
        traits_[include.target].isOwn)
      return Clash{{file, include.line},
                   fmt::format("{} has no include guard, and would be read twice", shown(include.target))};
  }
  if (!traits_[victim.start].isSource) return {};
  if (traits.mayImport) return Clash{{file, 1}, fmt::format("{} may import a module", shown(file))};
  if (traits.leavesPragma) return Clash{{file, 1}, fmt::format("{} leaves a pragma in force", shown(file))};
  for (const std::string& space : traits.usedSpaces) {
    if (!holds(victim.openedSpaces, keyOf(space)))
      return Clash{
          {file, 1},
          fmt::format("`using namespace {}` of {} would reach {}", space, shown(file), shown(victim.start))};
  }
  for (const Declarer& rival : listedFor(rivals_, file)) {
    if (victim.set.has(rival.file) && !intruder.set.has(rival.file))
      return Clash{
          {rival.file, rival.name->line},
          fmt::format("{} and {} both define `{}`", shown(file), shown(rival.file), rival.name->text)};
  }
  return {};
}

// With `static int scale(int);` in sight, another source's `scale(1)` no longer calls its `scale(double)`.
std::optional<Clash> JoinGuard::harmOfSource(const Reading& intruder, const Reading& victim) const {
  using enum Declaration::Kind;
  for (const FileTraits::Name& name : traits_[intruder.start].declarations) {
    const std::vector<Declarer>& declarers = declarers_.at(name.key);
    const auto isItsPrototype = [&](const Declarer& one) {
      return one.file != intruder.start && intruder.set.has(one.file) && one.name->scope == name.scope &&
             name.kind != specialisation && name.kind != type;
    };
    const auto isRepeated = [&](const Declarer& one) {
      return one.file == victim.start && one.name->isUsingDeclaration && name.isUsingDeclaration;
    };
    if (std::ranges::any_of(declarers, isItsPrototype) || std::ranges::any_of(declarers, isRepeated))
      continue;
    const auto rival = std::ranges::find_if(declarers, [&](const Declarer& one) {
      return victim.set.has(one.file) && !intruder.set.has(one.file) &&
             (one.name->scope == name.scope || one.name->scope == 0 || name.scope == 0);
    });
    const bool isMentioned = holds(traits_[victim.start].lookups, name.key);
    if (rival == declarers.end() && !isMentioned) continue;
    return Clash{{intruder.start, name.line},
                 fmt::format("`{}` of {} would clash with that name in {}", name.text, shown(intruder.start),
                             shown(isMentioned ? victim.start : rival->file))};
  }
  return {};
}

}  // namespace includelens
