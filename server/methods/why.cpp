

#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct WhyResult : WithinUnit {
  std::string from, to;
  std::optional<bool> reaches;
  Origin origin = Origin::scan;
  std::size_t total = 0;
  std::vector<Chain> chains;
  JSON_FIELDS(from, to, reaches, origin, total, chains)
  JSON_FIELDS_IF_SET(unit, unitFile)
};

WhyResult answerWhy(const MethodContext& context, const Params& params) {
  const std::string from = fileParam(context, params, "from");
  const std::string to = fileParam(context, params, "to");
  const Explanation found = explainReach(context.snapshot, from, to, unitParam(context, params, from),
                                         context.control, unitFor(context, params, from));
  WhyResult result{withinUnit(context, found.unit, from),
                   shownPath(context, from),
                   shownPath(context, to),
                   found.reaches,
                   found.origin,
                   found.routes.size()};
  for (const Chain& chain : firstOf(found.routes, params.limit()))
    result.chains.push_back(shown(context, chain));
  return result;
}

void printChainSteps(const Chain& chain, Printer& out) {
  out.line();
  std::string indent;
  for (const ChainStep& step : chain) {
    out.text(indent.empty() ? "" : indent + "└─ ", Style::faint)
        .text(placeText(step.path, step.line), Style::path);
    if (!step.module.empty()) out.text("  imports " + step.module, Style::faint);
    out.line(step.forced ? "  by its command line" : "", Style::faint);
    indent += indent.empty() ? " " : "   ";
  }
}

std::string scopeOfWhy(const WhyResult& result) {
  if (result.origin == Origin::map) return ", according to Doxygen's maps";
  if (result.origin == Origin::text) return ", according to text matching";
  if (result.unit.empty()) return " in any unit";
  return result.unit == result.from ? "" : " in the translation unit " + unitText(result);
}

void renderWhy(const WhyResult& result, const Params& /*params*/, Printer& out) {
  if (!result.reaches.has_value()) {
    out.line(fmt::format("Unknown: no route from {} to {} is known, but the evidence is partial.",
                         result.from, result.to));
    return;
  }
  out.text(result.from, Style::heading).text(*result.reaches ? " reaches " : " does not reach ");
  out.text(result.to, Style::heading);
  out.line((*result.reaches && result.total == 0 ? " by an unknown route" : "") + scopeOfWhy(result) + ".");
  for (const Chain& chain : result.chains) printChainSteps(chain, out);
  if (const std::size_t more = result.total - result.chains.size())
    out.line().line(fmt::format("And {}; --limit {} shows all.", counted(more, "more chain"), result.total),
                    Style::faint);
}

const MethodRegistration<answerWhy, renderWhy> whyMethod({
    .name = "why",
    .command = "why",
    .group = Method::Group::includes,
    .summary = "Show the chains of includes and imports from a file to a header",
    .details = "There is one chain for each direct includer of TO, shortest first. All lie within one "
               "translation unit, which the answer names.",
    .examples = {"includelens why FillLayer.cpp iostream",
                 "includelens why Layer.hpp Types.hpp --unit Graph.cpp"},
    .arguments = {fileArgument("FROM", "from", "The file that sees the header"),
                  fileArgument("TO", "to", "The header"), unitArgument(),
                  limitArgument("Show this many chains (default: 10, or all with --json)")},
    .textLimit = 10,
});

}  // namespace
}  // namespace includelens
