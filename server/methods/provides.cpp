// The headers to include for a name.
#include "graph/names/providers.hpp"
#include "graph/unbuilt/source_tree.hpp"
#include "server/methods/registration.hpp"

namespace includelens {

JSON_BINDING(Provider){JSON_FIELDS(path, include) JSON_FIELDS_IF_SET(line, onlyDeclares)};

namespace {

struct ProvidesResult {
  std::string name;
  std::vector<Provider> headers;
  JSON_FIELDS(name, headers)
};

ProvidesResult answerProvides(const MethodContext& context, const Params& params) {
  const NameIndex index = context.snapshot.names();
  ProviderQuery query{params.text("name")};
  if (params.has("from")) {
    query.includer = fileParam(context, params, "from");
    query.unit = unitFor(context, params, query.includer);
  }
  for (const std::string& path : context.snapshot.sourceTree(context.control).files()) {
    if (hasHeaderName(path) && !index.scan().find(path)) query.unbuiltHeaders.push_back(path);
  }
  ProvidesResult result{query.name, providersOf(index, query, context.control)};
  for (Provider& header : result.headers) header.path = shownPath(context, header.path);
  return result;
}

void renderProvides(const ProvidesResult& result, const Params& /*params*/, Printer& out) {
  std::vector<std::vector<Cell>> rows;
  for (const Provider& header : result.headers) {
    rows.push_back({{"#include " + header.include},
                    {placeText(header.path, header.line), Style::path},
                    {header.onlyDeclares ? "a forward declaration only" : "", Style::faint}});
  }
  if (!rows.empty()) return out.table({"include", "header", ""}, rows);
  out.line(fmt::format("No header was found that declares {}.", result.name));
  out.line("The project's headers and those that its build reads were searched, with macros unexpanded.",
           Style::faint);
}

const MethodRegistration<answerProvides, renderProvides> providesMethod({
    .name = "provides",
    .command = "provides",
    .group = Method::Group::includes,
    .summary = "Show which header to include for a name",
    .details = "The best header is first. It is an estimate from tokens, so a name that a macro declares may "
               "be missed.",
    .examples = {"includelens provides std::max", "includelens provides Widget --from src/main.cpp"},
    .arguments = {{"NAME", "name", Argument::Kind::text,
                   "A class, function, variable or macro, with or without its namespace", true},
                  {"--from FILE", "from", Argument::Kind::file, "Rank and spell the includes for this file"}},
});

}  // namespace
}  // namespace includelens
