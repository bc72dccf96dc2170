#include "graph/names/providers.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "graph/names/include_spelling.hpp"
#include "graph/names/suppliers.hpp"
#include "graph/names/text/standard_names.hpp"
#include "graph/names/unit_visibility.hpp"
#include "graph/scan/limits.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

constexpr std::size_t maxProviders = 20;

std::vector<std::string_view> partsOfName(std::string_view name) {
  std::vector<std::string_view> parts;
  const std::vector<CodeToken> tokens = tokenizeCode(name).code;
  for (std::size_t at = !tokens.empty() && tokens[0].is("::") ? 1 : 0; at < tokens.size(); at += 2) {
    if (!tokens[at].isName()) break;
    parts.push_back(tokens[at].text);
    if (at + 1 == tokens.size()) return parts;
    if (!tokens[at + 1].is("::")) break;
  }
  throw InputError(fmt::format("'{}' is not a name such as Widget or std::sort", name));
}

class ProviderFinder {
public:
  ProviderFinder(const NameIndex& index, const ProviderQuery& query, const TaskControl& control)
      : index_(index),
        scan_(index.scan()),
        query_(query),
        control_(control),
        parts_(partsOfName(query.name)) {}

  std::vector<Provider> run() {
    std::vector<Provider> standard = standardProviders();
    if (!standard.empty() && parts_[0] == "std") return standard;
    std::vector<Provider> providers;
    for (const Match& match : matches()) {
      // The standard's headers stand for all that the system's own declare of a standard name.
      if (providers.size() == maxProviders || (!standard.empty() && !match.isOwn)) continue;
      Provider provider = providerOf(match);
      if (std::ranges::count(providers, provider.path, &Provider::path) == 0)
        providers.push_back(std::move(provider));
    }
    providers.insert(std::ranges::find(providers, true, &Provider::onlyDeclares), standard.begin(),
                     standard.end());
    return providers;
  }

private:
  struct Match {
    std::string path;
    std::shared_ptr<const FileNames> names;
    const Declaration* declaration = nullptr;
    bool isOwn = false;
  };

  UnitIndex unitFor(const std::string& header) const {
    const std::optional<FileId> file = scan_.find(header);
    return query_.unit.value_or(file ? scan_.nearestReaderOf(*file) : UnitIndex{});
  }

  /// Without an includer, a spelling has to work from any folder.
  std::string includer() const {
    return query_.includer.empty() ? joinPath(index_.ownership().root, "source") : query_.includer;
  }

  std::vector<Provider> standardProviders() const {
    const bool isInStd = parts_.size() > 1 && parts_[0] == "std";
    if (parts_.size() > 1 && !isInStd) return {};
    std::vector<std::string_view> headers = standardHeadersOf(parts_[isInStd ? 1 : 0], true);
    if (headers.empty() && isInStd) headers = standardHeadersOf(parts_.back(), true);
    const Scan::Resolver resolver = scan_.resolverFor(query_.unit.value_or(UnitIndex{}));
    std::vector<Provider> providers;
    for (const std::string_view header : headers) {
      for (const std::string_view name : {header, isInStd ? "" : cNameOf(header)}) {
        if (name.empty()) continue;
        if (const auto path = resolver(name, IncludeStyle::angled, includer()))
          providers.push_back({*path, 0, delimited(name, IncludeStyle::angled)});
      }
    }
    return providers;
  }

  /// Lower is better.
  static int rankOf(const Declaration& declaration) {
    using enum Declaration::Kind;
    if (declaration.kind == forward) return 3;
    if (declaration.kind == macroArgument || declaration.kind == specialisation) return 2;
    return declaration.kind == member ? 1 : 0;
  }

  bool hasQualifier(const Declaration& declaration, const FileNames& names) const {
    std::span<const std::string_view> qualifier(parts_.data(), parts_.size() - 1);
    if (declaration.kind == Declaration::Kind::member) {
      if (qualifier.empty() || keyOf(qualifier.back()) != declaration.owner) return false;
      qualifier = qualifier.first(qualifier.size() - 1);
    }
    return std::ranges::all_of(qualifier, [&](std::string_view space) {
      return std::ranges::count(names.scopeOf(declaration), space) > 0;
    });
  }

  // A file is indexed only if its text has the name, so the first question does not index the whole project.
  Match matchIn(const std::string& path) const {
    const std::optional<FileId> file = scan_.find(path);
    Match match{path, file ? index_.peek(*file) : nullptr, nullptr, !file || index_.isOwn(*file)};
    if (!match.names) {
      const std::string text = scan_.fileSystem().readTextOrEmpty(path, scan::limits::sourceBytes);
      if (text.find(parts_.back()) == text.npos) return {};
      match.names = std::make_shared<const FileNames>(text, file.value_or(noFile), !match.isOwn);
    }
    for (const Declaration& one : match.names->declarationsNamed(keyOf(parts_.back()))) {
      if (one.kind != Declaration::Kind::space && hasQualifier(one, *match.names) &&
          (match.declaration == nullptr || rankOf(one) < rankOf(*match.declaration)))
        match.declaration = &one;
    }
    return match.declaration == nullptr ? Match() : match;
  }

  std::vector<Match> matches() const {
    std::vector<std::string> paths = query_.unbuiltHeaders;
    for (const FileId file : scan_.files()) {
      if (!hasSourceExtension(scan_.pathOf(file))) paths.push_back(scan_.pathOf(file));
    }
    sortUnique(paths);
    std::vector<Match> found(paths.size());
    parallelFor(control_, "Looking for the name", paths.size(),
                [&](std::size_t item, unsigned) { found[item] = matchIn(paths[item]); });
    std::erase_if(found, [](const Match& match) { return match.declaration == nullptr; });
    const auto isDefinition = [](const Match& match) { return rankOf(*match.declaration) < 2; };
    // Nobody includes a header for a forward declaration that it makes for its own use.
    if (std::ranges::any_of(found, isDefinition))
      std::erase_if(found,
                    [&](const Match& match) { return !isDefinition(match) && !isForwardHeader(match.path); });
    const std::vector<FileId> read =
        query_.unit ? sortedUnique(scan_.filesOf(*query_.unit)) : std::vector<FileId>();
    std::ranges::stable_sort(found, std::greater(), [&](const Match& match) {
      const std::optional<FileId> file = scan_.find(match.path);
      return std::tuple(-rankOf(*match.declaration), match.isOwn, file && holds(read, *file),
                        sharedFolderLength(match.path, query_.includer),
                        file ? scan_.readersOf(*file).size() : 0);
    });
    return found;
  }

  Provider providerOf(const Match& match) const {
    Provider provider{
        match.path, match.declaration->line, {}, match.declaration->kind == Declaration::Kind::forward};
    const Scan::Resolver resolver = scan_.resolverFor(unitFor(match.path));
    if (const std::string& named = match.names->pragmas.publicHeader; !named.empty()) {
      provider.line = 0;
      provider.include = named;
      provider.path =
          resolveSpelling(resolver, named, match.path).value_or(named.substr(1, named.size() - 2));
      return provider;
    }
    const std::optional<FileId> file = scan_.find(match.path);
    if (file && (!hasHeaderName(match.path) ||
                 isPrivateTo(includer(), match.path, *match.names, index_.ownership()))) {
      const UnitIndex unit = scan_.nearestReaderOf(*file);
      const UnitVisibility visible(index_, scan_.sourceOf(unit), unit, control_);
      const FileId header = visible.scanned(publicHeaderOf(*file, visible));
      if (header != *file) provider = {scan_.pathOf(header), 0, {}, provider.onlyDeclares};
    }
    const IncludeStyle style = match.isOwn ? IncludeStyle::quoted : IncludeStyle::angled;
    for (std::string& spelling :
         spellingsOf(provider.path, includer(), precedentsFor(provider.path), style)) {
      provider.include = std::move(spelling);
      if (resolveSpelling(resolver, provider.include, includer()) == provider.path) break;
    }
    return provider;
  }

  std::vector<Precedent> precedentsFor(const std::string& header) const {
    const FileId target = scan_.find(header).value_or(noFile);
    std::vector<Precedent> precedents;
    for (const ScannedEdge& edge : scan_.edges()) {
      if (edge.to != target || !index_.isOwn(edge.from)) continue;
      for (const IncludeSite& site : scan_.includesOf(edge.from, scan_.readersOf(edge.from)[0])) {
        if (site.line == edge.line && site.style != IncludeStyle::computed)
          precedents.push_back({scan_.pathOf(edge.from), delimited(site.name, site.style)});
      }
    }
    return precedents;
  }

  const NameIndex& index_;
  const Scan& scan_;
  const ProviderQuery& query_;
  const TaskControl& control_;
  std::vector<std::string_view> parts_;
};

}  // namespace

std::vector<Provider> providersOf(const NameIndex& index, const ProviderQuery& query,
                                  const TaskControl& control) {
  return ProviderFinder(index, query, control).run();
}

}  // namespace includelens
