#include <charconv>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "graph/analysis/impact/deletion.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

json answerWhatIf(const MethodContext& context, const Params& params) {
  const Scan& before = context.snapshot.requireScan();
  LinesByFile lines;
  for (const Params& removal : params.objects("remove"))
    lines[fileParam(context, removal, "file")].insert(removal.line("line"));
  const Deletion deletion = deleteIncludes(context.snapshot, lines, context.control);
  json result = {{"saves", toJson(deletion.saves)}, {"newProblems", json::array()}};
  for (const Problem& problem : newProblems(before, *deletion.after))
    result["newProblems"].push_back(toJson(context, problem));
  return result;
}

void renderWhatIf(const json& result, const Params& params, Printer& out) {
  const json& saves = result.at("saves");
  const std::int64_t code = saves.at("codeBytes");
  const std::int64_t disk = saves.at("diskBytes");
  out.text(params.objects("remove").size() == 1 ? "Deleting this line " : "Deleting these lines ");
  if (code < 0) {
    out.text("adds ").text(humanBytes(-code) + " of code", Style::bad).line(" to the build.");
  } else if (code == 0 && saves.at("units") == 0) {
    out.line("saves nothing.");
  } else {
    out.text("saves ")
        .text(savingText(saves), Style::good)
        .line(fmt::format(" ({} on disk).", humanBytes(disk)));
  }
  for (const json& problem : result.at("newProblems")) {
    out.line(fmt::format("It causes {}: {}", placeText(problem), problem.at("message").get<std::string>()),
             Style::warning);
  }
}

void prepareWhatIf(json& params, bool /*asJson*/) {
  for (json& removal : params.at("remove")) {
    const std::string place = removal;
    const std::size_t colon = place.rfind(':');
    const char* end = place.data() + place.size();
    std::uint32_t line = 0;
    if (colon == std::string::npos || std::from_chars(place.data() + colon + 1, end, line).ptr != end ||
        line == 0) {
      throw InputError(fmt::format("'{}' is not FILE:LINE, as in src/main.cpp:12", place));
    }
    removal = {{"file", place.substr(0, colon)}, {"line", line}};
  }
}

const MethodRegistration whatIfMethod({
    .name = "whatIf",
    .command = "what-if",
    .summary = "Measure what deleting some #include lines saves",
    .details = "The affected units are scanned again without the lines, so the figure is exact. No file is "
               "changed, and nothing says that the result compiles.",
    .examples = {"includelens what-if Workload.hpp:12",
                 "includelens what-if ICounterDirectory.hpp:16 ProfilingUtils.hpp:16"},
    .arguments = {{"FILE:LINE", "remove", Argument::Kind::file, "The lines to delete", true, true}},
    .handle = answerWhatIf,
    .render = renderWhatIf,
    .prepare = prepareWhatIf,
});

}  // namespace
}  // namespace includelens
