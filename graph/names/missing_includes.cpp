#include "graph/names/missing_includes.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "graph/names/suppliers.hpp"
#include "graph/names/text/conditions.hpp"
#include "graph/names/text/local_names.hpp"
#include "graph/names/text/standard_names.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// A condition may test a macro that only some includers define, so conditions are left out too.
TokenizedText compiledPartOf(TokenizedText text, const std::vector<std::uint32_t>& skippedBranches) {
  const SkippedLines skipped(text, skippedBranches);
  const auto isSkipped = [&](const auto& item) { return skipped.has(item.line); };
  if (!skippedBranches.empty()) {
    std::erase_if(text.code, isSkipped);
    std::erase_if(text.otherCode, isSkipped);
  }
  for (CodeDirective& directive : text.directives) {
    if (directive.name != "define" || isSkipped(directive)) directive.tokens.clear();
  }
  return text;
}

class MissingIncludeFinder {
public:
  MissingIncludeFinder(const CompiledNames& names, const MissingIncludeQuery& query)
      : names_(names),
        query_(query),
        visible_(names.visible),
        viewer_(visible_.viewer()),
        conditions_(names.tokens),
        lookup_(visible_.lookup()) {
    written_.add(viewer_);
    for (std::vector pending{viewer_}; !pending.empty();) {
      const NodeId file = pending.back();
      pending.pop_back();
      for (const NodeId target : visible_.includedBy(file)) {
        if (written_.has(target) || (file == viewer_ && isOnlyForced(target))) continue;
        written_.add(target);
        if (visible_[target].isOwn) pending.push_back(target);
      }
    }
  }

  std::vector<MissingInclude> run() {
    const std::vector<Reference>& references = names_.references;
    std::set<const Use*> supplied;
    for (const Reference& reference : references) {
      if (isSupplied(reference)) supplied.insert(reference.use);
    }
    std::vector<MissingInclude> found;
    for (const Reference& reference : references) {
      if (supplied.contains(reference.use) || !isCertain(reference)) continue;
      MissingInclude missing = describe(reference);
      // An `-inl.h` is a part of the header that includes it.
      if (missing.header != noFile && visible_[missing.header].isOwn &&
          std::ranges::count(visible_.includedBy(missing.header), viewer_) > 0)
        return {};
      if (!isForbidden(missing)) found.push_back(std::move(missing));
    }
    std::ranges::stable_sort(found, {}, &MissingInclude::line);
    std::set<std::pair<NodeId, std::string_view>> headers;
    std::erase_if(found, [&](const MissingInclude& one) {
      return !headers.emplace(one.header, one.standardHeader).second;
    });
    return found;
  }

private:
  bool isOnlyForced(NodeId target) const {
    return std::ranges::none_of(visible_.includersOf(target),
                                [&](NodeLine at) { return at.file == viewer_ && at.line > 0; });
  }

  /// Whether a library's header that the project includes on the way leads to one of the files.
  bool arrivesThroughLibrary(std::vector<NodeId> files) const {
    std::erase_if(files, [&](NodeId file) { return !visible_.reached().has(file); });
    std::set<NodeId> seen(files.begin(), files.end());
    for (std::size_t next = 0; next < files.size(); ++next) {
      if (written_.has(files[next])) return true;
      for (const NodeLine at : visible_.includersOf(files[next])) {
        if (!visible_[at.file].isOwn && seen.insert(at.file).second) files.push_back(at.file);
      }
    }
    return false;
  }

  bool isSupplied(const Reference& reference) const {
    if (std::ranges::count(reference.owners, viewer_) > 0) return true;
    const bool isStandard = reference.kind == Reference::Kind::standard;
    if (!written_.hasAny(reference.owners) && (isStandard || !arrivesThroughLibrary(reference.owners)))
      return false;
    return !query_.isStrict || !suppliersOf(reference.owners, visible_).empty();
  }

  bool isCertain(const Reference& reference) {
    const Use& use = *reference.use;
    if (reference.kind == Reference::Kind::standard) {
      // Nearly every standard header has to declare these.
      return !isAmong(use.name, "size_t ptrdiff_t NULL nullptr_t") && use.name != "operator new" &&
             (use.qualifier == "std" || !reference.declarations.empty());
    }
    // Whether a forward declaration will do, and which of two meanings a name has, only a compiler knows.
    const auto isInSight = [&](const Declaration* one) { return arrivesThroughLibrary({one->file}); };
    const auto isStandards = [&](NodeId owner) {
      return visible_[owner].isStandard || visible_[owner].path.find("/c++/") != std::string::npos;
    };
    if (!visible_[viewer_].names.declarationsNamed(keyOf(use.name)).empty() ||
        std::ranges::any_of(reference.owners, isStandards) ||
        (!arrivesThroughLibrary(reference.owners) &&
         std::ranges::any_of(lookup_.named(keyOf(use.name)), isInSight)))
      return false;
    return reference.kind == Reference::Kind::declared && !reference.isDoubtful && !use.declaredHere &&
           std::ranges::none_of(reference.owners,
                                [&](NodeId owner) { return hasSourceExtension(visible_[owner].path); }) &&
           !isLocal(use.name);
  }

  bool isLocal(std::string_view name) {
    if (!locals_) locals_ = localNamesIn(names_.tokens.code);
    return holds(*locals_, name);
  }

  MissingInclude describe(const Reference& reference) const {
    using enum MissingInclude::Cause;
    const Use& use = *reference.use;
    MissingInclude missing{use.spelling(), use.line, order};
    missing.isConditional = conditions_.surround(use.line);
    std::vector<NodeId> files = reference.owners;
    if (reference.kind == Reference::Kind::standard) {
      const std::string_view cName = cNameOf(reference.standardHeader);
      // Only <string.h> is bound to declare `memcpy` outside `std`.
      missing.standardHeader =
          !cName.empty() && (query_.isC || use.qualifier.empty()) ? cName : reference.standardHeader;
      for (const Declaration* one : reference.declarations) files.push_back(one->file);
    } else {
      missing.header = reference.owners[0];
    }
    if (visible_.reached().hasAny(files)) missing.cause = forcing;
    if (files.empty() || arrivesThroughLibrary(files))
      missing.cause = missing.header == noFile && !written_.hasAny(reference.owners) ? leak : indirect;
    return missing;
  }

  bool isForbidden(const MissingInclude& missing) const {
    const std::string_view path =
        missing.header == noFile ? missing.standardHeader : visible_[missing.header].path;
    return std::ranges::any_of(visible_[viewer_].names.pragmas.noInclude, [&](const std::string& name) {
      return path == name || hasPathSuffix(path, name);
    });
  }

  const CompiledNames& names_;
  const MissingIncludeQuery& query_;
  const Visibility& visible_;
  NodeId viewer_;
  Conditions conditions_;
  NameLookup lookup_;
  std::optional<std::vector<std::string_view>> locals_;
  NodeSet written_;  ///< The viewer, or an own file that it leads to, has an `#include` of each of these.
};

}  // namespace

CompiledNames::CompiledNames(const TokenizedText& text, std::vector<std::uint32_t> skipped,
                             const Visibility& visibility)
    : tokens(text),
      skippedBranches(std::move(skipped)),
      visible(visibility),
      uses(usesOf(compiledPartOf(text, skippedBranches))),
      references(referencesOf(uses, visible)) {}

std::vector<MissingInclude> missingIncludesOf(const CompiledNames& names, const MissingIncludeQuery& query) {
  const VisibleFile file = names.visible[names.visible.viewer()];
  const bool standsAlone =
      hasSourceExtension(file.path) || (hasHeaderName(file.path) && !file.names.pragmas.isPrivate);
  return standsAlone ? MissingIncludeFinder(names, query).run() : std::vector<MissingInclude>();
}

}  // namespace includelens
