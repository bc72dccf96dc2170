
#include "graph/analysis/impact/deletion.hpp"
#include "graph/support/words.hpp"
#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct WhatIfResult {
  Saving saves;
  std::vector<Problem> newProblems;
  Seconds buildSeconds;
  JSON_FIELDS(saves, newProblems)
  JSON_FIELDS_IF_SET(buildSeconds)
};

WhatIfResult answerWhatIf(const MethodContext& context, const Params& params) {
  const Scan& before = context.snapshot.requireScan();
  LinesByFile lines;
  for (const Params& removal : params.objects("remove"))
    lines[fileParam(context, removal, "file")].insert(removal.line("line"));
  const Deletion deletion = deleteIncludes(context.snapshot, lines, context.control);
  WhatIfResult result{.saves = deletion.saves, .buildSeconds = context.snapshot.recordedBuildTime()};
  for (const Problem& problem : newProblems(before, *deletion.after))
    result.newProblems.push_back(shown(context, problem));
  return result;
}

void renderWhatIf(const WhatIfResult& result, const Params& params, Printer& out) {
  const Saving& saves = result.saves;
  out.text(params.objects("remove").size() == 1 ? "Deleting this line " : "Deleting these lines ");
  if (saves.codeBytes < 0) {
    out.text("adds ").text(codeText(-saves), Style::bad).line(" to the build.");
  } else if (saves.codeBytes == 0 && saves.units == 0) {
    out.line("saves nothing.");
  } else {
    out.text("saves ").text(savingText(saves), Style::good);
    out.line(fmt::format(" ({} on disk).", humanBytes(saves.diskBytes)));
  }
  for (const Problem& problem : result.newProblems)
    out.line("It causes " + problemText(problem), Style::warning);
}

void prepareWhatIf(nlohmann::json& params, bool /*asJson*/) {
  for (nlohmann::json& removal : params.at("remove")) {
    const std::string place = removal;
    const std::size_t colon = place.rfind(':');
    const std::uint32_t line = colon == place.npos ? 0 : parseUint32(place.substr(colon + 1)).value_or(0);
    if (line == 0) throw InputError(fmt::format("'{}' is not FILE:LINE, as in src/main.cpp:12", place));
    removal = {{"file", place.substr(0, colon)}, {"line", line}};
  }
}

const MethodRegistration<answerWhatIf, renderWhatIf> whatIfMethod({
    .name = "whatIf",
    .command = "what-if",
    .group = Method::Group::costs,
    .summary = "Measure what deleting some #include lines saves",
    .details = "The affected translation units are scanned again without the lines, so the bytes are "
               "exact. No file is changed, and the result is not compiled.",
    .examples = {"includelens what-if Workload.hpp:12",
                 "includelens what-if ICounterDirectory.hpp:16 ProfilingUtils.hpp:16"},
    .arguments = {{"FILE:LINE", "remove", Argument::Kind::file, "The lines to delete", true, true}},
    .scope = Method::Scope::oneConfiguration,
    .prepare = prepareWhatIf,
});

}  // namespace
}  // namespace includelens
