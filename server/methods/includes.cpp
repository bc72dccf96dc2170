

#include "server/methods/registration.hpp"
#include "server/methods/relatives.hpp"

namespace includelens {
namespace {

ReachResult answerIncludes(const MethodContext& context, const Params& params) {
  const std::string file = fileParam(context, params, "file");
  const ReachQuery query{file, unitFor(context, params, file), params.flag("directOnly")};
  const Reach reach = includedBy(context.snapshot, query, context.control);
  ReachResult result = resultOf(context, file, reach, params.limit());
  result.unnamed = reach.unnamed;
  if (!query.unit) return result;
  const Scan& scan = context.snapshot.requireScan();
  result.inactive = result.unresolved.emplace();
  for (const IncludeSite& site : scan.includesOf(*scan.find(file), *query.unit)) {
    if (!site.active) result.inactive->push_back({site.line, site.name, site.condition});
    if (site.active && site.targets.empty()) result.unresolved->push_back({site.line, site.name});
  }
  return result;
}

void renderIncludes(const ReachResult& result, const Params& params, Printer& out) {
  printRelatives(result, params, LineOwner::parent, out);
  if (const std::size_t unnamed = result.unnamed.value_or(0)) {
    out.line(fmt::format("Its map also shows {} without a name, which is how Doxygen draws system headers.",
                         counted(unnamed, "file")));
  }
  if (!result.inactive || !result.unresolved) return;
  for (const auto& [line, name, condition] : *result.inactive)
    out.line(fmt::format("Line {}, {}, is turned off by {}", line, name, condition.value_or("")),
             Style::faint);
  for (const auto& [line, name, condition] : *result.unresolved)
    out.line(fmt::format("Line {}, {}, is not found", line, name), Style::warning);
}

std::vector<Argument> includesArguments() {
  std::vector<Argument> arguments = reachArguments("The file: a path, or a unique suffix of one");
  arguments.push_back(
      {"--all", "all", Argument::Kind::flag, "Also list what files outside the project include"});
  return arguments;
}

const MethodRegistration<answerIncludes, renderIncludes> includesMethod({
    .name = "includes",
    .command = "includes",
    .group = Method::Group::includes,
    .summary = "List everything that a file pulls in",
    .details =
        "Each file appears once, on a shortest route. For a header, the answer holds for one translation "
        "unit that reads it, and names that unit.",
    .examples = {"includelens includes src/main.cpp",
                 "includelens includes Layer.hpp --unit Graph.cpp --depth 2"},
    .arguments = includesArguments(),
});

}  // namespace
}  // namespace includelens
