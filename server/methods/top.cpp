#include "graph/cost/build_costs.hpp"
#include "graph/support/paths.hpp"
#include "server/methods/gates.hpp"
#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct TopResult {
  struct Line {
    std::string file, path;
    std::uint32_t line = 0;
    Saving saves;
    JSON_FIELDS(file, line, path, saves)
  };
  struct Header {
    std::string path;
    std::int64_t units = 0;
    Saving saves;
    JSON_FIELDS(path, units, saves)
  };
  Size build;
  std::size_t units = 0;
  std::vector<Line> includes;
  std::vector<Header> headers;
  Seconds buildSeconds;
  JSON_FIELDS(build, units, includes, headers)
  JSON_FIELDS_IF_SET(buildSeconds)
};

TopResult answerTop(const MethodContext& context, const Params& params) {
  usableScan(context);
  const BuildCosts& costs = context.snapshot.costs(context.control);
  std::vector<LineSaving> lines = costs.mostExpensiveLines();
  std::vector<HeaderSaving> headers = costs.mostExpensiveHeaders();
  if (params.has("header")) {
    const std::optional<FileId> only = costs.scan().find(fileParam(context, params, "header"));
    std::erase_if(lines, [&](const LineSaving& line) { return line.target != only; });
    std::erase_if(headers, [&](const HeaderSaving& header) { return header.file != only; });
  }
  if (params.choice("by", {"bytes", "seconds"}) == "seconds") {
    if (costs.scan().timeRates() == nullptr)
      throw InputError("there are no timings; run `includelens measure` first");
    const auto secondsOf = [](const auto& item) { return item.saves.seconds; };
    std::ranges::stable_sort(lines, std::greater(), secondsOf);
    std::ranges::stable_sort(headers, std::greater(), secondsOf);
  }
  TopResult result{.build = costs.total(),
                   .units = costs.scan().unitCount(),
                   .buildSeconds = context.snapshot.recordedBuildTime()};
  for (const auto& [at, target, saves] : firstOf(std::move(lines), params.limit()))
    result.includes.push_back({shownPath(context, at.file), shownPath(context, target), at.line, saves});
  for (const auto& [file, units, saves] : firstOf(std::move(headers), params.limit()))
    result.headers.push_back({shownPath(context, file), units, saves});
  return result;
}

/// Returns what follows the last `include/`, which is how most headers are spelled.
std::string spellingOfHeader(const std::string& path) {
  constexpr std::string_view marker = "include/";
  const std::size_t at = path.rfind(marker);
  return at == std::string::npos ? std::string(baseNameOf(path)) : path.substr(at + marker.size());
}

void renderTop(const TopResult& result, const Params& /*params*/, Printer& out) {
  const auto rowFor = [&](const Saving& saves, std::int64_t units, std::string place) {
    return std::vector<Cell>{{costText(saves), Style::figure},
                             {shareText(saves, result.build), Style::figure},
                             {groupedDigits(units), Style::figure},
                             {std::move(place), Style::path}};
  };
  out.line(fmt::format("The build reads {} in {}.", codeText(result.build),
                       counted(result.units, "translation unit")));

  std::vector<std::vector<Cell>> rows;
  for (const TopResult::Line& line : result.includes) {
    rows.push_back(rowFor(line.saves, line.saves.units, placeText(line.file, line.line)));
    rows.back().push_back({spellingOfHeader(line.path)});
  }
  out.line().line("Most expensive lines: what deleting each one saves", Style::heading);
  out.table({"saves", "share", "units", "line", "includes"}, rows);

  rows.clear();
  for (const auto& [path, units, saves] : result.headers) rows.push_back(rowFor(saves, units, path));
  out.line().line("Most expensive headers: what the build saves if no project file includes them",
                  Style::heading);
  out.table({"saves", "share", "units", "header"}, rows);
  if (result.build.seconds) out.line().line(estimatesNote(result.build.seconds), Style::faint);
}

const MethodRegistration<answerTop, renderTop> topMethod({
    .name = "top",
    .command = "top",
    .group = Method::Group::costs,
    .summary = "Rank #include lines and headers by what they cost the build",
    .details = "An expensive include may well be needed: `advise` looks for edits that keep the program "
               "the same.",
    .examples = {"includelens top", "includelens top --by seconds", "includelens top --limit 50 --json"},
    .arguments = {{"--header FILE", "header", Argument::Kind::file,
                   "Only this header, and the lines that include it"},
                  {.name = "--by",
                   .param = "by",
                   .help = "What to rank by; seconds need `measure` first",
                   .choices = {"bytes", "seconds"}},
                  limitArgument("Show this many of each (default: 15, or all with --json)")},
    .textLimit = 15,
    .scope = Method::Scope::oneConfiguration,
});

}  // namespace
}  // namespace includelens
