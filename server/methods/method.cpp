#include "server/methods/method.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "graph/support/input_error.hpp"
#include "graph/support/spelling.hpp"
#include "server/methods/configuration_scope.hpp"

namespace includelens {
namespace {

std::vector<Method>& registeredMethods() {
  static std::vector<Method> methods;
  return methods;
}

/// A cost is written without its seconds when those are zero, as all are before `measure` has run.
void addZeroSeconds(nlohmann::json& value) {
  if (!value.is_structured()) return;
  for (nlohmann::json& part : value) addZeroSeconds(part);
  if (value.contains("diskBytes")) value.emplace("seconds", 0.0);
}

/// A script that misspells `verify` must not get an unverified patch. Any other unknown param may be meant
/// for a later release.
void refuseMisspeltParams(const Method& method, const nlohmann::json& params) {
  if (!params.is_object()) return;
  std::vector<std::string_view> known{"wait"};
  for (const Argument& argument : method.arguments) known.emplace_back(argument.param);
  for (const auto& [name, value] : params.items()) {
    const std::vector<std::string_view> meant = nearMisses(name, known);
    if (std::ranges::count(known, name) == 0 && !meant.empty() && !params.contains(meant.front()))
      throw InputError(unknownNameMessage("param", name, known));
  }
}

}  // namespace

void registerMethod(Method method) {
  applyConfigurationScope(method);
  std::vector<Method>& methods = registeredMethods();
  const auto place = std::ranges::lower_bound(methods, method.name, {}, &Method::name);
  methods.insert(place, std::move(method));
}

const std::vector<Method>& allMethods() { return registeredMethods(); }

const Method* findMethod(std::string_view name) {
  if (name.starts_with(methodPrefix)) name.remove_prefix(methodPrefix.size());
  const auto found = std::ranges::find(allMethods(), name, &Method::name);
  return found == allMethods().end() ? nullptr : &*found;
}

nlohmann::json callMethod(const Method& method, MethodContext context, const nlohmann::json& params) {
  if (context.control.jobs == 0) context.control.jobs = context.snapshot.options().jobs;
  refuseMisspeltParams(method, params);
  nlohmann::json result = method.handle(context, Params(params));
  context.control.throwIfCancelled();
  if (const Scan* scan = context.snapshot.scan().get(); scan != nullptr && scan->timeRates() != nullptr)
    addZeroSeconds(result);
  return result;
}

}  // namespace includelens
