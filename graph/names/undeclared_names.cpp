#include "graph/names/undeclared_names.hpp"

#include <algorithm>

#include "graph/names/text/standard_names.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

class SourceFinder {
public:
  explicit SourceFinder(GuardContext& context) : context_(context), visible_(context.visible) {
    for (const NodeId file : context.ownFiles) {
      for (const PlacedInclude* include : visible_.unreadIncludesOf(file))
        unread_.emplace_back(file, include);
    }
  }

  std::vector<Doubt> run(std::vector<UncheckedName> names) {
    std::erase_if(names,
                  [&](const UncheckedName& name) { return placeIfStandard(name) || placeIfInLibrary(name); });
    if (!names.empty()) addGenerators(names);
    for (const UncheckedName& name : names) addLibrariesIfInTheirNamespace(name);
    // If a compiler has found the name, it is in a file that this build reads.
    std::erase_if(names, [](const UncheckedName& name) { return !name.isUnseen; });
    if (names.empty()) return std::move(doubts_);
    const std::string_view cause = names[0].name;
    const bool isAnyInStd = std::ranges::count(names, "std", &UncheckedName::qualifier) > 0;
    for (const auto& [file, include] : unread_) {
      if (!visible_.namesBehind(file, *include) && (isAnyInStd || !isStandardHeaderName(include->name)))
        add(file, cause);
    }
    addSystemHeaders(cause);
    return std::move(doubts_);
  }

private:
  void add(NodeId file, std::string_view cause) { doubts_.push_back({{file}, std::string(cause)}); }

  bool placeIfStandard(const UncheckedName& name) {
    const bool isGlobal = name.qualifier.empty() || name.qualifier == "::";
    if (!isGlobal && name.qualifier != "std") return false;
    const std::vector<std::string_view> headers =
        standardHeadersOf(name.name, !isGlobal || context_.opens("std"));
    for (const auto& [file, include] : unread_) {
      const auto isNamed = [&](std::string_view header) {
        return include->name == header || include->name == cNameOf(header);
      };
      if (std::ranges::any_of(headers, isNamed)) add(file, name.name);
    }
    return !headers.empty();
  }

  bool placeIfInLibrary(const UncheckedName& name) {
    return std::ranges::any_of(unread_, [&](const auto& unread) {
      const std::vector<NameKey>* declared = visible_.namesBehind(unread.first, *unread.second);
      if (declared == nullptr || !holds(*declared, keyOf(name.name))) return false;
      add(unread.first, name.name);
      return true;
    });
  }

  // A library's macros can declare a name that its text does not show.
  void addLibrariesIfInTheirNamespace(const UncheckedName& name) {
    const auto mayBeLibrarys = [&](const Declaration* one) {
      return one->kind == Declaration::Kind::spaceAlias ||
             (one->kind == Declaration::Kind::space && !context_.isOwn(*one));
    };
    if (name.qualifier == "std" ||
        std::ranges::none_of(context_.lookup.named(keyOf(name.qualifier)), mayBeLibrarys))
      return;
    for (const NodeId file : visible_.includedBy(visible_.viewer())) {
      if (!visible_[file].isOwn && !visible_[file].isStandard) add(file, name.name);
    }
  }

  // `<unistd.h>` has `getpeereid` on some systems only.
  void addSystemHeaders(std::string_view cause) {
    const std::vector<NodeId> direct = visible_.includedBy(visible_.viewer());
    for (const NodeId file : context_.includedLibraryFiles) {
      const VisibleFile header = visible_[file];
      const bool isOfC = header.names.declared.scopes.size() == 1 && extensionOf(header.path) == ".h";
      const bool isDirect = std::ranges::count(direct, file) > 0;
      if (header.isStandard ? isOfC && isDirect : isOfC || isDirect) add(file, cause);
    }
  }

  /// `OPS(AS_ENUM)` may declare `OP_LOAD` if `LOAD` is in it, or in a macro that it names.
  void addGenerators(const std::vector<UncheckedName>& names) {
    constexpr std::size_t shortestPiece = 2;
    constexpr std::size_t longestName = 80;
    tsl::robin_map<NameKey, std::string_view> wholeNames;
    tsl::robin_map<NameKey, std::string_view> pieces;
    for (const UncheckedName& undeclared : names) {
      const std::string_view name = undeclared.name.substr(0, longestName);
      wholeNames.emplace(keyOf(undeclared.name), undeclared.name);
      for (std::size_t start = 0; start < name.size(); ++start) {
        for (std::size_t size = shortestPiece; start + size <= name.size(); ++size)
          pieces.emplace(keyOf(name.substr(start, size)), undeclared.name);
      }
    }
    for (const NodeId file : context_.ownFiles) {
      std::vector<NameKey> words = visible_[file].names.declared.macroWords;
      const auto& candidates = expandWords(words) ? pieces : wholeNames;
      const auto word = std::ranges::find_if(words, [&](NameKey one) { return candidates.contains(one); });
      if (word == words.end()) continue;
      add(file, candidates.at(*word));
      if (hasHeaderName(visible_[file].path)) continue;
      // A table declares what the macros of its includer make of it.
      for (const NodeLine at : visible_.includersOf(file)) add(at.file, candidates.at(*word));
    }
  }

  /// Adds the words of the macros among them. Returns whether one of those may paste.
  bool expandWords(std::vector<NameKey>& words) {
    if (words.empty()) return false;
    ClassNames seen(words.begin(), words.end());
    bool pastes = false;
    for (std::size_t next = 0; next < words.size(); ++next) {
      for (const Declaration* one : context_.lookup.named(words[next])) {
        if (one->kind != Declaration::Kind::macro) continue;
        pastes |= one->pastes || (!context_.isOwn(*one) && one->takesArguments);
        for (const NameKey word : visible_[one->file].names.declared.relatedTo(*one)) {
          if (seen.insert(word).second) words.push_back(word);
        }
      }
    }
    return pastes;
  }

  GuardContext& context_;
  const Visibility& visible_;
  std::vector<std::pair<NodeId, const PlacedInclude*>> unread_;
  std::vector<Doubt> doubts_;
};

}  // namespace

std::vector<Doubt> possibleSourcesOf(std::vector<UncheckedName> names, GuardContext& context) {
  return names.empty() ? std::vector<Doubt>() : SourceFinder(context).run(std::move(names));
}

}  // namespace includelens
