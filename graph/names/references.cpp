#include "graph/names/references.hpp"

#include <algorithm>
#include <map>

#include "graph/names/handled_classes.hpp"
#include "graph/names/suppliers.hpp"
#include "graph/names/text/declaration_head.hpp"
#include "graph/names/text/standard_names.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

template <class Test>
Declarations where(const Declarations& all, Test test) {
  Declarations chosen;
  for (const Declaration* one : all) {
    if (test(*one)) chosen.push_back(one);
  }
  return chosen;
}

/// The C library's names are short and global, so only a mention of the right shape means one.
bool looksLikeCName(const Use& use) {
  if (use.declaredHere) return false;
  return use.called || looksLikeMacro(use.name) || use.name.starts_with("PRI") || use.name.ends_with("_t") ||
         isAmong(use.name, "stdin stdout stderr errno tm timespec va_list jmp_buf lconv");
}

class ReferenceFinder {
public:
  ReferenceFinder(const FileUses& uses, const Visibility& visible)
      : uses_(uses),
        visible_(visible),
        declarations_(visible.lookup()),
        classes_(uses, visible, declarations_) {
    for (const Extension& body : visible[visible.viewer()].names.declared.extensions) {
      if (body.kind == Extension::Kind::body) implemented_.insert(body.subjects.begin(), body.subjects.end());
    }
  }

  std::vector<Reference> run() {
    for (const Use& use : uses_.uses) {
      const std::size_t first = references_.size();
      resolve(use);
      for (Reference& reference : std::span(references_).subspan(first))
        reference.isDoubtful = isDoubtful(reference);
    }
    return std::move(references_);
  }

private:
  using enum Declaration::Kind;

  bool isOwn(const Declaration& one) const { return visible_[one.file].isOwn; }
  const std::vector<std::string>& scopeOf(const Declaration& one) const {
    return visible_[one.file].names.scopeOf(one);
  }
  bool opens(std::string_view space) const { return std::ranges::count(uses_.openSpaces, space) > 0; }
  bool mentionsInStd(std::string_view name) const {
    return std::ranges::any_of(uses_.uses,
                               [&](const Use& use) { return use.name == name && use.qualifier == "std"; });
  }

  void add(const Use& use, Reference::Kind kind, std::vector<NodeId> owners, const Declarations& found) {
    if (!owners.empty()) references_.push_back({&use, kind, std::move(owners), found});
  }

  void resolve(const Use& use) {
    const Declarations& all = declarations_.named(keyOf(use.name));
    const Declarations macros = where(all, [&](const Declaration& one) {
      if (one.kind != macro || (one.takesArguments && !use.called && !looksLikeMacro(use.name))) return false;
      return isOwn(one) || (use.qualifier.empty() && (!use.declaredHere || looksLikeMacro(use.name)));
    });
    const Declarations ownMacros = where(macros, [&](const Declaration& one) { return isOwn(one); });
    addOwn(use, ownMacros);
    if (use.qualifier == memberAccess) return addMember(use);

    const Declarations found = use.qualifier.empty() ? unqualified(use, all) : qualified(use, all);
    const Declarations own = where(found, [&](const Declaration& one) { return isOwn(one); });
    Declarations library = where(found, [&](const Declaration& one) { return !isOwn(one); });
    append(library, where(macros, [&](const Declaration& one) { return !isOwn(one); }));
    addOwn(use, own);
    if (opens(use.name)) add(use, Reference::Kind::space, filesDeclaring(all, {space}), {});

    // A project's function may overload a library's, but its other names hide them.
    const bool isHidden =
        !filesDeclaring(own, {type, alias, value}).empty() ||
        (use.qualifier.empty() && !classes_.membersNamed(keyOf(use.name)).empty() && isMemberOfOwnClass(use));
    if (isHidden || (library.empty() && !(own.empty() && ownMacros.empty()))) return;
    if (!addStandard(use, library)) addLibrary(use, library);
  }

  // Any class, known or not, may have a member with a name of one word.
  static bool mayBeOfAnyClass(const Use& member) {
    return member.name.find_first_of("_ABCDEFGHIJKLMNOPQRSTUVWXYZ", 1) == member.name.npos ||
           member.followsTemplate;
  }

  bool isDoubtful(const Reference& reference) {
    const Use& use = *reference.use;
    if (reference.kind == Reference::Kind::strayMember) return mayBeOfAnyClass(use);
    const Declarations& found = reference.declarations;
    if (reference.kind != Reference::Kind::declared || found.empty()) return false;
    // `DECLARE_LAYER(Pad)` may paste its argument into `PadLayer`.
    if (use.onlyPassedToMacros && uses_.pastes) return true;
    // A specialisation matters only to the code that has its arguments.
    if (std::ranges::all_of(found, [](const Declaration* one) { return one->kind == specialisation; }))
      return true;
    if (use.qualifier.empty()) {
      return std::ranges::any_of(classes_.membersNamed(keyOf(use.name)), [&](const Declaration* one) {
        return one->isNestedClass && isOwnClassMember(*one);
      });
    }
    // The namespace may be that of a library which is not installed.
    return declarations_.named(keyOf(use.qualifier)).empty() && !isMemberName(use.qualifier) &&
           !scopeOf(*found[0]).empty() && !isSpaceAlias(use.qualifier);
  }

  bool isMemberName(std::string_view name) { return !declarations_.membersNamed(keyOf(name)).empty(); }

  bool isSpaceAlias(std::string_view name) {
    return std::ranges::count(uses_.spaceAliases, name) > 0 ||
           !filesDeclaring(declarations_.named(keyOf(name)), {spaceAlias}).empty();
  }

  /// Whether the viewer defines the member's class, or any of that class's members.
  bool isOwnClassMember(const Declaration& one) const {
    return one.file == visible_.viewer() || implemented_.contains(one.owner);
  }

  bool isMemberOfOwnClass(const Use& use) const {
    return std::ranges::any_of(classes_.membersNamed(keyOf(use.name)),
                               [&](const Declaration* one) { return isOwnClassMember(*one); });
  }

  static bool isCandidate(const Use& use, const Declaration& one) {
    if (use.onlyQualifies && (one.kind == function || one.kind == prototype || one.kind == value))
      return false;
    return one.kind != macro && one.kind != member && one.kind != space;
  }

  /// Whether the way in which the name is mentioned fits this declaration, rather than a local of that name.
  bool fits(const Use& use, const Declaration& one, bool isDefinedHere) const {
    if (one.kind == function || one.kind == prototype) {
      if (isDefinedHere) return isOwn(one) && one.kind == prototype;
      return (use.called || (isOwn(one) && !use.declaredHere)) && !isMemberOfOwnClass(use);
    }
    if (one.kind == value) return isDefinedHere ? isOwn(one) : !use.declaredHere;
    return !use.declaredHere || use.usedAsType || (use.called && !isMemberOfOwnClass(use));
  }

  Declarations unqualified(const Use& use, const Declarations& all) const {
    const bool isDefinedHere = std::ranges::any_of(all, [&](const Declaration* one) {
      return one->file == visible_.viewer() &&
             (one->kind == function || one->kind == prototype || one->kind == value);
    });
    const Declarations fitting = where(all, [&](const Declaration& one) {
      if (!isCandidate(use, one)) return false;
      // A file may define one overload and call another.
      return one.file == visible_.viewer() || fits(use, one, isDefinedHere) ||
             (use.called && fits(use, one, false));
    });
    Declarations inOpenSpace = where(fitting, [&](const Declaration& one) {
      const std::vector<std::string>& scope = scopeOf(one);
      // `find(v.begin(), v.end(), x)` is found through its arguments.
      return scope.empty() || opens(scope.back()) || (use.takesRange && scope.back() == "std") ||
             (scope.back().starts_with("__") && opens(scope[0]));
    });
    if (!inOpenSpace.empty() || !classes_.membersNamed(keyOf(use.name)).empty()) return inOpenSpace;
    // Another file's using-directive, a macro or the arguments may lead to any of the project's namespaces.
    return where(fitting, [&](const Declaration& one) { return isOwn(one); });
  }

  Declarations qualified(const Use& use, const Declarations& all) {
    const Declarations candidates = where(all, [&](const Declaration& one) { return isCandidate(use, one); });
    Declarations found = where(candidates, [&](const Declaration& one) {
      return !scopeOf(one).empty() && scopeOf(one).back() == use.qualifier;
    });
    if (!found.empty()) return found;
    found = where(candidates, [&](const Declaration& one) {
      return std::ranges::count(scopeOf(one), use.qualifier) > 0;
    });
    if (!found.empty() || use.qualifier == "std") return found;
    const Declarations& qualifiers = declarations_.named(keyOf(use.qualifier));
    if (isSpaceAlias(use.qualifier)) {
      found = where(candidates, [&](const Declaration& one) {
        return !scopeOf(one).empty() && opens(scopeOf(one).back());
      });
      return found.empty() ? candidates : found;
    }
    // The class before `::` is a use of its own, and has the member.
    if (filesDeclaring(qualifiers, {space}).empty() &&
        (!filesDeclaring(qualifiers, {type, alias, forward}).empty() || isMemberName(use.qualifier)))
      return {};
    // A macro may have opened the namespace, or a using-directive may lead on from it.
    return where(candidates, [&](const Declaration& one) { return isOwn(one) || scopeOf(one).empty(); });
  }

  // Each is needed: with an overload or a specialisation gone, the file may compile and mean something else.
  void addOwn(const Use& use, const Declarations& found) {
    const std::initializer_list<Declaration::Kind> complete = {
        macro, type, specialisation, alias, prototype, function, value, spaceAlias};
    // An alias may be repeated, and then means the same everywhere.
    const auto repeatsFirst = [&](const Declaration* one) {
      return one->kind == alias && one->aliased == found[0]->aliased && scopeOf(*one) == scopeOf(*found[0]);
    };
    if (std::ranges::all_of(found, repeatsFirst))
      return add(use, Reference::Kind::declared, filesDeclaring(found, {alias}), found);
    for (const NodeId file : filesDeclaring(found, complete)) {
      const Declarations inFile =
          where(found, [&](const Declaration& one) { return one.file == file && one.kind != forward; });
      add(use, Reference::Kind::declared, {file}, inFile);
      if (inFile.size() != 1 || inFile[0]->kind != type || !mayStayIncomplete(use, *inFile[0], found))
        continue;
      references_.back().pointee = inFile[0];
      append(references_.back().owners, filesDeclaring(found, {forward}));
    }
    // Above its own definition of a class, a file relies on another's declaration of it.
    const Declarations here =
        where(found, [&](const Declaration& one) { return one.file == visible_.viewer(); });
    const bool isDefinedLater = !here.empty() && std::ranges::all_of(here, [&](const Declaration* one) {
      return one->kind == type && one->line > use.line;
    });
    if (isDefinedLater) add(use, Reference::Kind::declared, filesDeclaring(found, {forward}), found);
    if (filesDeclaring(found, {macro, type, alias, prototype, function, value}).empty())
      add(use, Reference::Kind::declared, filesDeclaring(found, {forward, macroArgument}), found);
  }

  // Sources convert pointers to base classes without naming them.
  bool mayStayIncomplete(const Use& use, const Declaration& definition, const Declarations& found) const {
    if (uses_.deletes || classes_.isDereferenced(definition)) return false;
    if (hasSourceExtension(visible_[visible_.viewer()].path)) return use.onlyIndirect && !definition.hasBases;
    // A header that declares the class itself leaves it to its users to destroy what a smart pointer holds.
    return use.onlyIndirect ||
           (use.onlyPointedTo && std::ranges::count(filesDeclaring(found, {forward}), visible_.viewer()) > 0);
  }

  void addMember(const Use& use) {
    Declarations members = classes_.membersNamed(keyOf(use.name));
    const bool isStray = members.empty();
    if (isStray) members = declarations_.membersNamed(keyOf(use.name));
    // A name that a library's class has too, such as `size`, says nothing of which class is meant.
    if (std::ranges::any_of(members, [&](const Declaration* one) { return !isOwn(*one); })) return;
    std::vector<NodeId> owners = filesDeclaring(members, {member});
    if (isStray && (owners.size() > 1 || mayBeOfAnyClass(use)))
      return add(use, Reference::Kind::strayMember, std::move(owners), {});
    add(use, Reference::Kind::member, std::move(owners), members);
  }

  std::vector<std::string_view> standardHeadersFor(const Use& use, const Declarations& library) const {
    const bool isInStd = use.qualifier == "std" ||
                         (isAmong(use.qualifier, "ranges pmr literals") && mentionsInStd(use.qualifier)) ||
                         (use.qualifier.empty() && std::ranges::any_of(library, [&](const Declaration* one) {
                            return !scopeOf(*one).empty() && scopeOf(*one)[0] == "std";
                          }));
    if (!isInStd && !(use.qualifier.empty() && looksLikeCName(use))) return {};
    if (isInStd && use.name == "move") return {use.takesRange ? "algorithm" : "utility"};
    std::vector<std::string_view> headers = standardHeadersOf(use.name, isInStd);
    if (headers.empty()) return headers;
    const std::string_view best = headers[0];
    append(headers, headersAlsoProviding(use.name, best));
    if (use.onlyIndirect && isAmong(best, "ios istream ostream streambuf sstream fstream"))
      headers.emplace_back("iosfwd");
    return headers;
  }

  bool addStandard(const Use& use, const Declarations& library) {
    // The header of such a namespace has all that is in it.
    if (isAmong(use.qualifier, "chrono filesystem this_thread placeholders regex_constants numbers views"))
      return std::ranges::all_of(library, [&](const Declaration* one) {
        return !scopeOf(*one).empty() && scopeOf(*one)[0] == "std";
      });
    const std::vector<std::string_view> headers = standardHeadersFor(use, library);
    if (headers.empty()) return false;
    for (const std::string_view header : headers) {
      // Each header has different overloads of `abs`, and with the wrong ones it truncates.
      if (header == headers[0] || use.name == "abs")
        references_.push_back({&use, Reference::Kind::standard, {}, library, header});
      for (const std::string_view name : {header, cNameOf(header)})
        append(references_.back().owners, visible_.standardHeadersNamed(name));
    }
    return true;
  }

  // Libraries declare a name in many places, and any that defines it will do.
  void addLibrary(const Use& use, const Declarations& found) {
    add(use, Reference::Kind::declared, filesDeclaring(found, {macro}), {});
    for (const std::vector<NodeId>& owners :
         {filesDeclaring(found, {type}), filesDeclaring(found, {function, alias, value}),
          filesDeclaring(found, {prototype, specialisation, forward, spaceAlias})}) {
      if (!owners.empty()) return add(use, Reference::Kind::declared, owners, found);
    }
    if (use.qualifier.empty()) return addIfMadeByMacro(use);
    // `DECLARE_BOX(box)` within `namespace lib` may declare `lib::box`, and so may any macro in <lib/box.h>.
    std::vector<NodeId> owners = filesDeclaring(found, {macroArgument});
    if (owners.empty() && declarations_.membersNamed(keyOf(use.name)).empty()) {
      std::ranges::copy_if(visible_.includedBy(visible_.viewer()), std::back_inserter(owners),
                           [&](NodeId file) {
                             return !visible_[file].isOwn && !visible_[file].isStandard &&
                                    stemOf(visible_[file].path) == use.name;
                           });
    }
    if (owners.empty()) return addIfMadeByMacro(use);
    add(use, Reference::Kind::declared, std::move(owners), found);
  }

  // A macro pastes `Eigen::Vector3d` together, so any header of that library may be the one that has it.
  void addIfMadeByMacro(const Use& use) {
    const NameKey name = keyOf(use.name);
    if (!filesDeclaring(declarations_.named(name), {space, spaceAlias}).empty()) return;
    if (use.qualifier.empty() && (use.declaredHere || !(use.usedAsType || use.called) ||
                                  !declarations_.named(name).empty() || isMemberName(use.name)))
      return;
    const bool isOpen = use.qualifier.empty() || isSpaceAlias(use.qualifier);
    for (const std::string_view within :
         isOpen ? std::span(uses_.openSpaces) : std::span(&use.qualifier, 1)) {
      const std::vector<NodeId>& headers = libraryHeadersOpening(within);
      const std::size_t first = references_.size();
      for (const NodeId header : headers) {
        if (std::ranges::count(visible_.includedBy(visible_.viewer()), header) > 0)
          add(use, Reference::Kind::declared, {header}, {});
      }
      if (references_.size() == first) add(use, Reference::Kind::declared, headers, {});
    }
  }

  /// The standard's headers are left out, since the names in them are known.
  const std::vector<NodeId>& libraryHeadersOpening(std::string_view name) {
    const auto [known, isNew] = headersBySpace_.try_emplace(name);
    if (!isNew) return known->second;
    const Declarations openings = where(declarations_.named(keyOf(name)), [&](const Declaration& one) {
      return !isOwn(one) && (scopeOf(one).empty() ? name : scopeOf(one)[0]) != "std";
    });
    known->second = entriesTo(filesDeclaring(openings, {space}), visible_);
    std::erase_if(known->second, [&](NodeId header) { return visible_[header].isStandard; });
    return known->second;
  }

  const FileUses& uses_;
  const Visibility& visible_;
  NameLookup declarations_;
  HandledClasses classes_;
  ClassNames implemented_;  ///< The viewer defines members of these classes.
  std::map<std::string_view, std::vector<NodeId>> headersBySpace_;
  std::vector<Reference> references_;
};

}  // namespace

std::vector<NodeId> filesDeclaring(const Declarations& found,
                                   std::initializer_list<Declaration::Kind> kinds) {
  std::vector<NodeId> files;
  for (const Declaration* declaration : found) {
    if (std::ranges::find(kinds, declaration->kind) == kinds.end()) continue;
    if (files.empty() || files.back() != declaration->file) files.push_back(declaration->file);
  }
  return files;
}

std::vector<Reference> referencesOf(const FileUses& uses, const Visibility& visible) {
  return ReferenceFinder(uses, visible).run();
}

}  // namespace includelens
