#include <algorithm>

#include "graph/analysis/reach/lookup.hpp"
#include "server/methods/registration.hpp"
#include "server/methods/relatives.hpp"

namespace includelens {
namespace {

/// Unlike `unitParam`, it accepts a unit that does not read the file: nothing includes the file there.
std::optional<UnitIndex> askedUnit(const MethodContext& context, const Params& params,
                                   const std::string& file) {
  if (!params.has("unit")) return std::nullopt;
  const std::vector<UnitIndex> units = resolveUnits(context.snapshot, pathOrName(params.text("unit")));
  const Scan& scan = context.snapshot.requireScan();
  const std::optional<FileId> id = scan.find(file);
  const auto reader = id ? std::ranges::find_first_of(units, scan.readersOf(*id)) : units.end();
  return reader != units.end() ? *reader : units.front();
}

ReachResult answerWho(const MethodContext& context, const Params& params) {
  const std::string file = fileParam(context, params, "file");
  const ReachQuery query{file, askedUnit(context, params, file), params.flag("directOnly")};
  return resultOf(context, file, whoIncludes(context.snapshot, query, context.control), params.limit());
}

void renderWho(const ReachResult& result, const Params& params, Printer& out) {
  printRelatives(result, params, LineOwner::itself, out);
}

const MethodRegistration<answerWho, renderWho> whoMethod({
    .name = "whoIncludes",
    .command = "who",
    .group = Method::Group::includes,
    .summary = "List every file that pulls a header in",
    .details = "Each file appears once, with its #include line, beneath the file through which it is nearest "
               "to the header. `why` gives one file's exact chains.",
    .examples = {"includelens who Types.hpp", "includelens who vector --direct",
                 "includelens who Types.hpp --maps docs/html"},
    .arguments = reachArguments("The header: a path, or a unique suffix of one"),
});

}  // namespace
}  // namespace includelens
