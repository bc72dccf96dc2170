#include "server/methods/configuration_scope.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

/// The result is empty if the method is to cover all units.
std::string configurationFor(Method::Scope scope, const MethodContext& context, const Params& params) {
  if (std::optional<std::string> named = params.optionalText("configuration")) return std::move(*named);
  const Scan* scan = context.snapshot.scan().get();
  if (scope != Method::Scope::oneConfiguration || scan == nullptr || scan->database().configurations.empty())
    return {};
  // An answer about one file follows the unit in which that file is shown.
  for (const char* name : {"file", "from", "header"}) {
    if (!params.has(name)) continue;
    if (const std::optional<UnitIndex> unit = unitFor(context, params, fileParam(context, params, name)))
      return scan->database().entries[*unit].configuration;
  }
  return scan->database().configurations.front().name;
}

MethodContext narrowedContext(const MethodContext& context, const std::string& configuration) {
  return {context.snapshot.inConfiguration(configuration), context.control, context.chosenUnits};
}

void noteConfiguration(const nlohmann::json& result, const Params& params, Printer& out) {
  if (!result.contains("configuration") || params.has("configuration")) return;
  out.note(fmt::format("These figures are for the configuration {}; --configuration chooses among {}.",
                       result.at("configuration").get<std::string>(),
                       fmt::join(result.at("configurationNames").get<std::vector<std::string>>(), ", ")));
}

}  // namespace

void applyConfigurationScope(Method& method) {
  const Method::Scope scope = method.scope;
  if (scope == Method::Scope::wholeProject) return;
  method.arguments.push_back({"--configuration NAME", "configuration", Argument::Kind::text,
                              scope == Method::Scope::oneConfiguration
                                  ? "With several configurations, give the figures of this one"
                                  : "With several configurations, look only at this one"});
  method.handle = [scope, handle = method.handle, limit = method.limitParam, statusOf = method.exitStatus](
                      const MethodContext& context, const Params& params) {
    std::string name = configurationFor(scope, context, params);
    nlohmann::json result = handle(narrowedContext(context, name), params);
    if (name.empty()) return result;
    const bool judgesAll = !limit.empty() && params.has(limit) && !params.has("configuration");
    for (const Configuration& other : context.snapshot.scan()->database().configurations) {
      if (!judgesAll || other.name == name || statusOf(result) == 1) continue;
      if (nlohmann::json answer = handle(narrowedContext(context, other.name), params);
          statusOf(answer) != 0) {
        result = std::move(answer);
        name = other.name;
      }
    }
    result["configuration"] = name;
    for (const Configuration& configuration : context.snapshot.scan()->database().configurations)
      result["configurationNames"].push_back(configuration.name);
    return result;
  };
  method.render = [render = method.render](const nlohmann::json& result, const Params& params, Printer& out) {
    render(result, params, out);
    noteConfiguration(result, params, out);
  };
  if (!method.stream) return;
  method.stream = [scope, stream = method.stream](const MethodContext& context, const Params& params,
                                                  bool asJson, Printer& out) {
    stream(narrowedContext(context, configurationFor(scope, context, params)), params, asJson, out);
  };
}

}  // namespace includelens
