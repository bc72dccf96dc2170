#include <nlohmann/json.hpp>

#include "server/methods/relatives.hpp"

namespace includelens {
namespace {

using nlohmann::json;

json answerWho(const MethodContext& context, const Params& params) {
  const std::string file = fileParam(context, params, "file");
  const ReachQuery query{file, unitParam(context, params, file), params.flag("directOnly")};
  return reachToJson(context, file, whoIncludes(context.snapshot, query, context.control), params.limit());
}

void renderWho(const json& result, const Params& params, Printer& out) {
  printRelatives(result, params, LineOwner::itself, out);
}

const MethodRegistration whoMethod({
    .name = "whoIncludes",
    .command = "who",
    .summary = "List every file that pulls a header in",
    .details = "Each file appears once, with its #include line, beneath the file through which it is nearest "
               "to the header. `why` gives one file's exact chains.",
    .examples = {"includelens who Types.hpp", "includelens who vector --direct",
                 "includelens who Types.hpp --maps docs/html"},
    .arguments = reachArguments("The header: a path, or a unique suffix of one"),
    .handle = answerWho,
    .render = renderWho,
});

}  // namespace
}  // namespace includelens
