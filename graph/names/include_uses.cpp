#include "graph/names/include_uses.hpp"

#include <algorithm>
#include <set>

#include "graph/names/guard.hpp"
#include "graph/names/references.hpp"
#include "graph/names/suppliers.hpp"
#include "graph/names/text/standard_names.hpp"
#include "graph/names/unit_visibility.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

class UseCreditor {
public:
  UseCreditor(const NameIndex& index, FileId file, UnitIndex unit, const TaskControl& control)
      : scan_(index.scan()),
        file_(file),
        unit_(unit),
        visible_(index, file, unit, control),
        text_(scan_.textOf(file)),
        tokens_(tokenizeCode(text_)),
        uses_(usesOf(tokens_)) {}

  IncludeUses run() {
    std::vector<FileId> targets;
    for (const IncludeSite& site : scan_.includesOf(file_, unit_)) {
      if (site.targets.empty()) continue;
      result_.includes.push_back({site.line, scan_.pathOf(site.targets[0]), {}, true});
      targets.push_back(site.targets[0]);
    }
    std::vector<Reference> references = referencesOf(uses_, visible_);
    std::ranges::stable_sort(references, {}, [](const Reference& one) { return one.use->line; });
    // A member shows that an include is needed, but its class is the better answer if the file names that.
    for (const bool members : {false, true}) {
      for (const Reference& reference : references) {
        if (members == (reference.kind == Reference::Kind::member)) credit(reference);
      }
    }
    for (std::size_t at = 0; at < targets.size(); ++at) {
      IncludeUse& include = result_.includes[at];
      include.declarationsSuffice &= !include.names.empty();
      if (include.names.empty()) include.names = calledBodiesIn(targets[at]);
      if (include.names.empty() || include.declarationsSuffice)
        include.obstacle = obstacleAt(include.line, targets[at]);
      include.neededBy = declarationsBehind(include, targets[at]);
    }
    keepDoubted();
    return std::move(result_);
  }

private:
  void credit(const Reference& reference) {
    using enum Reference::Kind;
    if (reference.kind == strayMember || reference.kind == space ||
        std::ranges::count(reference.owners, visible_.viewer()) > 0)
      return;
    const std::string name = reference.use->spelling();
    const std::vector<Supplier> suppliers = suppliersOf(reference.owners, visible_);
    if (suppliers.empty()) {
      const bool isListed = !result_.indirect.empty() && result_.indirect.back().name == name;
      if (reference.kind != member && !reference.isDoubtful && !isListed && !credited_.contains(name))
        result_.indirect.push_back({name, reference.use->line, headerFor(reference)});
      return;
    }
    const auto include = std::ranges::lower_bound(result_.includes, suppliers[0].line, {}, &IncludeUse::line);
    if (include == result_.includes.end() || include->line != suppliers[0].line) return;
    if (reference.kind == member && !include->names.empty() && !creditedForMembers_.contains(include->line))
      return;
    if (reference.kind == member) creditedForMembers_.insert(include->line);
    include->declarationsSuffice &= reference.pointee != nullptr &&
                                    suppliers[0].header == reference.pointee->file &&
                                    reference.pointee->classKey != Declaration::ClassKey::none;
    if (std::ranges::count(include->names, name, &UsedName::name) == 0)
      include->names.push_back({name, reference.use->line});
    credited_.insert(name);
    std::erase_if(result_.indirect, [&](const IndirectUse& use) { return use.name == name; });
  }

  std::vector<NeedingDeclaration> declarationsBehind(const IncludeUse& include, FileId header) const {
    constexpr std::size_t maxDeclarations = 3;
    if (include.names.empty() || include.declarationsSuffice ||
        obstacleAt(include.line, header) != Obstacle::none)
      return {};
    std::vector<std::string> names;
    for (const UsedName& name : include.names) names.push_back(name.name);
    return declarationsNeeding(names, tokens_, maxDeclarations);
  }

  std::string headerFor(const Reference& reference) {
    if (reference.kind != Reference::Kind::standard)
      return visible_[publicHeaderOf(reference.owners[0], visible_)].path;
    if (!resolver_) resolver_ = scan_.resolverFor(unit_);
    const std::string_view cName = cNameOf(reference.standardHeader);
    // In C, only the second of these is found.
    for (const std::string_view name : {reference.standardHeader, cName}) {
      if (name.empty()) continue;
      if (auto path = resolver_(name, IncludeStyle::angled, scan_.pathOf(file_))) return *path;
    }
    return std::string(reference.standardHeader);
  }

  /// Returns the members that the file calls, and that the header defines for a class of another file.
  std::vector<UsedName> calledBodiesIn(FileId header) const {
    std::vector<UsedName> names;
    if (visible_[header].isStandard) return names;
    const std::vector<Extension>& extensions = visible_[header].names.declared.extensions;
    for (const Use& use : uses_.uses) {
      if (use.called && use.qualifier != "std" &&
          std::ranges::any_of(extensions,
                              [&](const Extension& body) {
                                return body.kind == Extension::Kind::body && body.name == use.name;
                              }) &&
          std::ranges::count(names, use.spelling(), &UsedName::name) == 0)
        names.push_back({use.spelling(), use.line});
    }
    return names;
  }

  Obstacle obstacleAt(std::uint32_t line, FileId header) const {
    const VisibleFile viewer = visible_[file_];
    const VisibleFile target = visible_[header];
    const PlacedInclude* include = viewer.names.layout.includeAt(line);
    const Obstacle obstacle = include ? obstacleToRemoving(viewer, *include, target) : Obstacle::none;
    const FileDeclarations& declared = target.names.declared;
    const bool defines =
        !target.isStandard && (declared.definesSymbols || (target.isOwn && declared.definesObjects));
    return obstacle == Obstacle::none && defines ? Obstacle::definitions : obstacle;
  }

  /// `file` is the viewer, or a fragment that it inserts.
  std::vector<Doubt> doubtsIn(FileId file, const TokenizedText& tokens) const {
    const bool isC = !scan_.setups().setupFor(scan_.database().entries[unit_]).toolchain->dialect().cplusplus;
    const GuardedText text{tokens, GuardedText::Extent::allCode, scan_.skippedBranches(file, unit_),
                           file != visible_.viewer(), isC};
    std::vector<Doubt> doubts = doubtsAbout({&text, 1}, visible_);
    const auto keepsItself = [&](const Doubt& doubt) {
      return std::ranges::count(doubt.providers, file) > 0;
    };
    if (text.isFragment) std::erase_if(doubts, keepsItself);
    return doubts;
  }

  /// A fragment, such as a table in a `.def` file, relies on the includes before it.
  std::vector<Doubt> findDoubts() const {
    std::vector<Doubt> doubts = doubtsIn(file_, tokens_);
    for (const NodeId included : sortedUnique(visible_.includedBy(file_))) {
      const FileId file = visible_.scanned(included);
      if (!visible_[file].isOwn || (hasHeaderName(visible_[file].path) && scan_.isGuarded(file))) continue;
      append(doubts, doubtsIn(file, tokenizeCode(scan_.textOf(file))));
    }
    return doubts;
  }

  /// Returns the includes through which one of the files arrives, nearest first.
  std::vector<IncludeUse*> includesBringing(const Doubt& doubt) {
    std::vector<IncludeUse*> includes;
    std::vector<NodeId> files = doubt.providers;
    std::set<NodeId> seen(files.begin(), files.end());
    for (std::size_t next = 0; next < files.size(); ++next) {
      for (const NodeLine at : visible_.includersOf(files[next])) {
        if (at.file == visible_.viewer()) {
          const auto include = std::ranges::find(result_.includes, at.line, &IncludeUse::line);
          if (include != result_.includes.end()) includes.push_back(&*include);
        } else if ((doubt.standardHeaders.empty() || visible_[at.file].isOwn) &&
                   seen.insert(at.file).second) {
          files.push_back(at.file);
        }
      }
    }
    return includes;
  }

  /// All the includes that are called unneeded can go together, as far as the guard can tell.
  void keepDoubted() {
    if (std::ranges::all_of(result_.includes, isNeeded)) return;
    for (const Doubt& doubt : findDoubts()) {
      const std::vector<IncludeUse*> includes = includesBringing(doubt);
      if (includes.empty() ||
          std::ranges::any_of(includes, [](const IncludeUse* one) { return isNeeded(*one); }))
        continue;
      includes[0]->doubtedName = doubt.cause;
    }
  }

  const Scan& scan_;
  FileId file_;
  UnitIndex unit_;
  UnitVisibility visible_;
  std::string text_;
  TokenizedText tokens_;
  FileUses uses_;
  Scan::Resolver resolver_;
  std::set<std::string> credited_;
  std::set<std::uint32_t> creditedForMembers_;  ///< The file uses nothing but members from these lines.
  IncludeUses result_;
};

}  // namespace

IncludeUses includeUsesOf(const NameIndex& index, FileId file, UnitIndex unit, const TaskControl& control) {
  return UseCreditor(index, file, unit, control).run();
}

}  // namespace includelens
