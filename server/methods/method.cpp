#include "server/methods/method.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "server/methods/configuration_scope.hpp"

namespace includelens {
namespace {

std::vector<Method>& registeredMethods() {
  static std::vector<Method> methods;
  return methods;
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
  return method.handle(context, Params(params));
}

}  // namespace includelens
