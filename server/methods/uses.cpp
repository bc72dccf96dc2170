// What a file uses from each of its includes.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/cost/build_costs.hpp"
#include "graph/names/include_uses.hpp"
#include "server/methods/advice_results.hpp"
#include "server/methods/registration.hpp"
#include "server/present/obstacles.hpp"

namespace includelens {

JSON_BINDING(UsedName){JSON_FIELDS(name, line)};

JSON_BINDING(IndirectUse){JSON_FIELDS(name, line, path)};

namespace {

struct UsesResult : WithinUnit {
  struct Include : IncludeUse {
    std::string keptBecause;
    std::optional<Saving> saves;
    JSON_FIELDS(line, path, names)
    JSON_FIELDS_IF_SET(declarationsSuffice, keptBecause, neededBy, saves)
  };

  std::string file;
  std::vector<Include> includes;
  std::vector<IndirectUse> indirect;
  JSON_FIELDS(file, includes, indirect)
  JSON_FIELDS_IF_SET(unit, unitFile)
};

UsesResult answerUses(const MethodContext& context, const Params& params) {
  const FileId file = scannedFileParam(context, params, "file");
  const std::string& path = context.snapshot.scan()->pathOf(file);
  const UnitIndex unit = *unitFor(context, params, path);
  IncludeUses uses = includeUsesOf(context.snapshot.names(), file, unit, context.control);
  std::vector<UsesResult::Include> includes;
  for (IncludeUse& include : uses.includes) {
    include.path = shownPath(context, include.path);
    includes.push_back({include, keptBecause(include)});
    if (!include.neededBy.empty())
      includes.back().saves = context.snapshot.costs(context.control).ofLine({file, include.line});
  }
  for (IndirectUse& use : uses.indirect) use.path = shownPath(context, use.path);
  return {withinUnit(context, unit, path), shownPath(context, path), std::move(includes),
          std::move(uses.indirect)};
}

Cell useCell(const UsesResult::Include& include) {
  std::vector<std::string_view> names;
  for (const UsedName& name : include.names) names.emplace_back(name.name);
  const std::string list = fmt::to_string(fmt::join(names, ", "));
  if (!include.keptBecause.empty())
    return {
        fmt::format("{}; probably needed, since {}", list.empty() ? "no name" : list, include.keptBecause)};
  if (include.declarationsSuffice) return {list + ", by pointer or reference only", Style::warning};
  return list.empty() ? Cell{"no use found", Style::warning} : Cell{list};
}

void renderUses(const UsesResult& result, const Params& /*params*/, Printer& out) {
  out.text(result.file, Style::heading).line(result.includes.empty() ? " includes nothing." : " uses:");
  std::vector<std::vector<Cell>> rows;
  for (const UsesResult::Include& include : result.includes)
    rows.push_back(
        {{std::to_string(include.line), Style::figure}, {include.path, Style::path}, useCell(include)});
  if (!rows.empty()) out.line().table({"line", "include", "names"}, rows);

  for (const UsesResult::Include& include : result.includes) {
    if (include.neededBy.empty() || include.saves->units < 2) continue;
    out.line().line(fmt::format("Line {} costs the build {}, and is {}. To do without it, {}.", include.line,
                                costText(*include.saves), neededOnlyByText(include.neededBy),
                                remedyFor(include.neededBy)));
  }

  rows.clear();
  for (const IndirectUse& use : result.indirect) {
    const auto row =
        std::ranges::find_if(rows, [&](const std::vector<Cell>& cells) { return cells[1].text == use.path; });
    if (row == rows.end()) {
      rows.push_back({{std::to_string(use.line), Style::figure}, {use.path, Style::path}, {use.name}});
    } else {
      (*row)[2].text += ", " + use.name;
    }
  }
  if (!rows.empty())
    out.line()
        .line("It uses these without including their header:")
        .line()
        .table({"line", "header", "names"}, rows);
  out.line().line(
      fmt::format("This is an estimate from the names in the text, within the translation unit {}.",
                  unitText(result)),
      Style::faint);
}

const MethodRegistration<answerUses, renderUses> usesMethod({
    .name = "uses",
    .command = "uses",
    .group = Method::Group::includes,
    .summary = "Show which names a file uses from each #include",
    .details =
        "A name is credited to the header that owns it, which for the C and C++ libraries is the standard's. "
        "It is an estimate from tokens; `advise --verify` checks a removal with the compiler.",
    .examples = {"includelens uses src/widget.h"},
    .arguments = {fileArgument("FILE", "file", "The file whose includes are explained"), unitArgument()},
});

}  // namespace
}  // namespace includelens
