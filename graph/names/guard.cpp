#include "graph/names/guard.hpp"

#include <algorithm>

#include "graph/names/implicit_uses.hpp"
#include "graph/names/references.hpp"
#include "graph/names/text/conditional_supply.hpp"
#include "graph/names/text/standard_names.hpp"
#include "graph/names/text/uses.hpp"
#include "graph/names/undeclared_names.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

class Guard {
public:
  Guard(std::span<const GuardedText> texts, const Visibility& visible)
      : context_(texts, visible), visible_(visible), lookup_(context_.lookup), handling_(visible, lookup_) {
    if (texts.size() == 1)
      supplied_ = namesSuppliedUnderConditions(texts[0].tokens, visible[visible.viewer()].names.layout);
    // Another file's macro may bring the name in under no condition.
    for (const UncheckedText::Statement& statement : context_.text.statements) {
      if (!statement.isOfMacro || supplied_.empty()) continue;
      for (const std::uint32_t name : statement.names) supplied_.erase(context_.text.names[name].name);
    }
  }

  std::vector<Doubt> findAll() {
    if (context_.text.names.empty()) return {};
    holdExtenders(followNames());
    holdCompletions();
    std::erase_if(undeclared_, [&](const UncheckedName& name) { return isMember(name); });
    for (Doubt& doubt : possibleSourcesOf(std::move(undeclared_), context_))
      hold(std::move(doubt.providers), doubt.cause);
    return std::move(doubts_);
  }

  std::vector<Doubt> findImplicitUses() {
    if (context_.text.names.empty()) return {};
    const std::vector<NodeId> extending = followNames();
    doubts_.clear();
    held_.clear();
    holdExtenders(extending);
    // A function or a class that the text names is the guess's to place.
    std::erase_if(doubts_, [&](const Doubt& doubt) {
      const std::vector<NodeId> declarers =
          filesDeclaring(lookup_.named(keyOf(doubt.cause)), {function, prototype, type});
      return std::ranges::count(context_.text.names, doubt.cause, &UncheckedName::name) > 0 &&
             std::ranges::count(declarers, doubt.providers[0]) > 0;
    });
    return std::move(doubts_);
  }

private:
  using enum Declaration::Kind;
  using HeaderNames = std::vector<std::string_view>;

  /// Returns the files that may extend what the names lead to.
  std::vector<NodeId> followNames() {
    const std::vector<UncheckedName>& names = context_.text.names;
    for (const UncheckedName& name : names) {
      if (!isSupplied(name)) lookUp(name);
    }
    handling_.settle();
    // These come last, so that a class which another name leads to as well has that name as its cause.
    for (const UncheckedName& name : names) {
      for (const Declaration* one : isSupplied(name) ? declarationsFor(name) : Declarations())
        handling_.follow(*one, {});
    }
    handling_.settle();
    for (const UncheckedName& name : names) lookUpStrayMember(name);
    std::vector<NodeId> extending = extendingFiles();
    do {
      for (const UncheckedName& name : names) lookUpByArguments(name);
      for (const NodeId file : extending) followTemplateBodiesIn(file);
    } while (handling_.settle());
    return extending;
  }

  bool isSupplied(const UncheckedName& name) const {
    return name.qualifier == "std" && supplied_.contains(name.name);
  }
  static bool isFunction(const Declaration& one) { return one.kind == function || one.kind == prototype; }
  static bool isGlobal(const UncheckedName& name) { return name.qualifier.empty() || name.qualifier == "::"; }

  void hold(std::vector<NodeId> providers, std::string_view cause, const HeaderNames& standardHeaders = {}) {
    if (providers.empty() || std::ranges::count(providers, visible_.viewer()) > 0) return;
    if (held_.emplace(providers, standardHeaders).second)
      doubts_.push_back({std::move(providers), std::string(cause), standardHeaders});
  }

  // With one of the project's overloads gone, the text may compile and mean something else. A library
  // declares a name in many places, and any that defines it will do.
  void holdDeclarers(const Declarations& found, std::string_view cause) {
    Declarations own;
    Declarations library;
    for (const Declaration* one : found) {
      (context_.isOwn(*one) ? own : library).push_back(one);
      handling_.follow(*one, cause);
    }
    const std::vector<NodeId> definers =
        filesDeclaring(own, {macro, type, specialisation, alias, prototype, function, value, spaceAlias});
    for (const NodeId file : definers) hold({file}, cause);
    if (definers.empty()) hold(filesDeclaring(own, {forward, macroArgument}), cause);
    hold(filesDeclaring(library, {macro}), cause);
    hold(filesDeclaring(library, {function, prototype, value}), cause);
    const std::vector<NodeId> types = filesDeclaring(library, {type});
    hold(types.empty() ? filesDeclaring(library, {alias, spaceAlias}) : types, cause);
  }

  void holdCompletions() {
    for (const auto& [definition, cause] : handling_.mayBeIncomplete()) {
      const bool isOfSupplied = cause.empty() || std::ranges::count(supplied_, definition->name, keyOf) > 0;
      if (isOfSupplied && isStandardLibrarys(*definition, visible_)) continue;
      Declarations same = lookup_.named(definition->name);
      std::erase_if(same, [&](const Declaration* one) {
        return context_.scopeOf(*one) != context_.scopeOf(*definition);
      });
      hold(context_.isOwn(*definition) ? std::vector{definition->file} : filesDeclaring(same, {type}), cause);
    }
  }

  /// Whether ordinary look-up can find the declaration.
  bool isInScope(const UncheckedName& name, const Declaration& one) const {
    const std::vector<std::string>& scope = context_.scopeOf(one);
    if (!isGlobal(name)) return std::ranges::count(scope, name.qualifier) > 0;
    // The standard's library has inline namespaces, such as `__cxx11`.
    return scope.empty() || context_.opens(scope.back()) ||
           (scope.back().starts_with("__") && context_.opens(scope[0]));
  }

  /// Whether an alias, a macro, a using-directive or an inline namespace may lead to another namespace.
  bool mayLeadElsewhere(const UncheckedName& name, const Declaration& one) {
    if (isGlobal(name) || name.qualifier == "std") return isGlobal(name) && context_.isOwn(one);
    const Declarations& qualifiers = lookup_.named(keyOf(name.qualifier));
    const bool isAlias = qualifiers.empty() ? context_.opens(name.qualifier)
                                            : !filesDeclaring(qualifiers, {spaceAlias}).empty();
    if (isAlias || !context_.isOwn(one)) return isAlias;
    // A namespace that nothing declares is a missing library's, unless a macro opens it.
    return qualifiers.empty() ? !visible_[one.file].names.declared.macroWords.empty()
                              : !filesDeclaring(qualifiers, {space, macro}).empty();
  }

  Declarations declarationsFor(const UncheckedName& name) {
    Declarations found;
    Declarations distant;
    // A header's call may find an overload that its includer read first.
    Declarations all = lookup_.named(keyOf(name.name));
    for (const Declaration* one : name.isCalled ? lookup_.namedAnywhere(keyOf(name.name)) : Declarations()) {
      if (isFunction(*one) && context_.isOwn(*one) && std::ranges::count(all, one) == 0) all.push_back(one);
    }
    bool isFoundInScope = false;
    for (const Declaration* one : all) {
      if (name.isDeclaredHere && !isFunction(*one) && !visible_.reached().has(one->file)) continue;
      if (one->kind == macro) {
        if ((name.isCalled || !one->takesArguments) && (context_.isOwn(*one) || name.qualifier != "std"))
          found.push_back(one);
      } else if (name.qualifier == memberAccess || one->kind == member || one->kind == space) {
        continue;
      } else if (isInScope(name, *one)) {
        found.push_back(one);
        isFoundInScope |= one->kind != macroArgument;
      } else if (mayLeadElsewhere(name, *one)) {
        // The arguments can find a function in any namespace.
        (isFunction(*one) && name.qualifier.empty() ? found : distant).push_back(one);
      }
    }
    if (!isFoundInScope) append(found, distant);
    return found;
  }

  void lookUp(const UncheckedName& name) {
    Declarations found = declarationsFor(name);
    if (name.qualifier != "std" && name.qualifier != "::")
      handling_.addMemberName(keyOf(name.name), name.name);
    // A variable called `time` is not the function.
    const bool isVariable = !name.isCalled && name.isDeclaredHere && name.qualifier.empty();
    if (isVariable)
      std::erase_if(found, [&](const Declaration* one) {
        return !context_.isOwn(*one) &&
               (isFunction(*one) || one->kind == macroArgument || one->aliased == one->name);
      });
    const bool isStandard = !(isVariable && found.empty()) && holdStandardHeaders(name);
    // Macros hide the namespaces of some libraries, so that `mpl::assert` seems to be global.
    if ((isStandard || looksLikeMacro(name.name)) && !filesDeclaring(found, {macro}).empty())
      std::erase_if(found, [&](const Declaration* one) {
        return !context_.isOwn(*one) && (isStandard ? one->kind == type : one->kind != macro);
      });
    holdDeclarers(found, name.name);
    const bool isSpace = !filesDeclaring(lookup_.named(keyOf(name.name)), {space}).empty();
    if (!name.isDeclaredHere && found.empty() && !isStandard && !isSpace && !name.name.starts_with("__"))
      undeclared_.push_back(name);
  }

  /// Returns whether it is a standard name whose header is in sight.
  bool holdStandardHeaders(const UncheckedName& name) {
    if (!isGlobal(name) && name.qualifier != "std") return false;
    HeaderNames names = standardHeadersOf(name.name, !isGlobal(name) || context_.opens("std"));
    if (names.empty()) return false;
    append(names, headersAlsoProviding(name.name, names[0]));
    for (const std::string_view header : HeaderNames(names)) names.push_back(cNameOf(header));
    std::vector<NodeId> headers;
    for (const std::string_view header : names) append(headers, visible_.standardHeadersNamed(header));
    hold(headers, name.name, names);
    return !headers.empty();
  }

  /// A class has all its members, whether or not they were recognised.
  bool isMember(const UncheckedName& name) {
    if (name.qualifier == "::" || name.qualifier == "std") return false;
    return name.qualifier == memberAccess ||
           !filesDeclaring(lookup_.named(keyOf(name.qualifier)), {type, alias}).empty() ||
           !lookup_.membersNamed(keyOf(name.name), handling_.names()).empty();
  }

  /// `size(range)` finds a library's function in the namespace of its argument.
  void lookUpByArguments(const UncheckedName& name) {
    if (!name.isCalled || !name.qualifier.empty() || looksLikeMacro(name.name)) return;
    Declarations found = lookup_.named(keyOf(name.name));
    std::erase_if(found, [&](const Declaration* one) {
      const std::vector<std::string>& scope = context_.scopeOf(*one);
      return context_.isOwn(*one) || !isFunction(*one) || scope.empty() ||
             !(name.name.starts_with("operator\"") || handling_.entersNamespace(scope[0]));
    });
    holdDeclarers(found, name.name);
  }

  /// An object may have come by a way that was not followed, so any class with such a member may be its.
  void lookUpStrayMember(const UncheckedName& name) {
    if (name.qualifier != memberAccess || !lookup_.membersNamed(keyOf(name.name), handling_.names()).empty())
      return;
    const Declarations members = lookup_.membersNamed(keyOf(name.name));
    if (std::ranges::any_of(members,
                            [&](const Declaration* one) { return isStandardLibrarys(*one, visible_); }))
      return;
    for (const Declaration* one : members) {
      if (context_.isOwn(*one)) handling_.lead(one->owner, one->file, name.name);
    }
  }

  std::vector<NodeId> extendingFiles() {
    std::vector<NodeId> files = context_.ownFiles;
    std::ranges::copy_if(context_.includedLibraryFiles, std::back_inserter(files),
                         [&](NodeId file) { return !visible_[file].isStandard; });
    // A header's operator may be one that its includer read first.
    std::set<std::string_view> signs;
    for (const UncheckedText::Statement& statement : context_.text.statements)
      signs.insert(statement.signs.begin(), statement.signs.end());
    for (const std::string_view sign : signs) {
      for (const Declaration* one : lookup_.namedAnywhere(keyOf(std::string("operator").append(sign)))) {
        if (!visible_.reached().has(one->file) && context_.isOwn(*one) &&
            std::ranges::count(files, one->file) == 0)
          files.push_back(one->file);
      }
    }
    return files;
  }

  /// These are the members of templates that are defined outside their classes.
  void followTemplateBodiesIn(NodeId file) {
    const auto isHandled = [&](NameKey name) { return handling_.names().contains(name); };
    for (const Extension& body : visible_[file].names.declared.extensions) {
      if (body.related.empty() || !isHandled(keyOf(body.name)) ||
          std::ranges::none_of(body.subjects, isHandled))
        continue;
      for (const NameKey name : body.related) handling_.lead(name, file, body.name);
    }
  }

  void holdExtenders(const std::vector<NodeId>& files) {
    ImplicitUses implicit(context_, handling_);
    for (const NodeId file : files) {
      if (file == visible_.viewer() || held_.contains({{file}, {}})) continue;
      const std::vector<Extension>& extensions = visible_[file].names.declared.extensions;
      const auto used =
          std::ranges::find_if(extensions, [&](const Extension& one) { return implicit.mayUse(file, one); });
      if (used != extensions.end()) hold({file}, used->name);
    }
  }

  GuardContext context_;
  const Visibility& visible_;
  NameLookup& lookup_;
  Handling handling_;
  std::set<std::string_view> supplied_;
  std::vector<UncheckedName> undeclared_;
  std::set<std::pair<std::vector<NodeId>, HeaderNames>> held_;
  std::vector<Doubt> doubts_;
};

}  // namespace

std::vector<Doubt> doubtsAbout(std::span<const GuardedText> texts, const Visibility& visible) {
  return Guard(texts, visible).findAll();
}

std::vector<Doubt> implicitUsesIn(const GuardedText& text, const Visibility& visible) {
  return Guard({&text, 1}, visible).findImplicitUses();
}

}  // namespace includelens
