#include "server/methods/params.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "graph/support/input_error.hpp"
#include "graph/support/spelling.hpp"

namespace includelens {
namespace {

[[noreturn]] void refuseParam(std::string_view name, std::string_view expected) {
  throw InputError(fmt::format("'{}' must be {}", name, expected));
}

}  // namespace

Params::Params(const nlohmann::json& object) : object_(&object) {
  if (!object.is_object() && !object.is_null()) throw InputError("params must be an object");
}

const nlohmann::json* Params::find(std::string_view name) const {
  const auto found = object_->find(name);
  return found == object_->end() || found->is_null() ? nullptr : &*found;
}

const nlohmann::json& Params::require(std::string_view name) const {
  if (const nlohmann::json* value = find(name)) return *value;
  throw InputError(fmt::format("'{}' is required", name));
}

std::string Params::text(std::string_view name) const {
  const nlohmann::json& value = require(name);
  if (!value.is_string()) refuseParam(name, "a string");
  return value.get<std::string>();
}

std::optional<std::string> Params::optionalText(std::string_view name) const {
  return has(name) ? std::optional(text(name)) : std::nullopt;
}

std::string Params::choice(std::string_view name, const std::vector<std::string_view>& choices) const {
  std::string chosen = optionalText(name).value_or(std::string(choices.front()));
  if (std::ranges::find(choices, chosen) == choices.end()) {
    throw InputError(unknownNameMessage(name, chosen, choices));
  }
  return chosen;
}

std::vector<std::string> Params::texts(std::string_view name) const {
  const nlohmann::json& value = require(name);
  if (!value.is_array() ||
      !std::all_of(value.begin(), value.end(), std::mem_fn(&nlohmann::json::is_string))) {
    refuseParam(name, "an array of strings");
  }
  return value.get<std::vector<std::string>>();
}

std::vector<Params> Params::objects(std::string_view name) const {
  const nlohmann::json& value = require(name);
  if (!value.is_array()) refuseParam(name, "an array of objects");
  std::vector<Params> items;
  for (const nlohmann::json& item : value) {
    if (!item.is_object()) refuseParam(name, "an array of objects");
    items.emplace_back(item);
  }
  return items;
}

bool Params::flag(std::string_view name) const {
  const nlohmann::json* value = find(name);
  if (value != nullptr && !value->is_boolean()) refuseParam(name, "true or false");
  return value != nullptr && value->get<bool>();
}

std::optional<std::size_t> Params::optionalCount(std::string_view name) const {
  const nlohmann::json* value = find(name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_number()) refuseParam(name, "a number");
  const auto number = value->get<double>();
  if (number < 0 || number != std::floor(number)) refuseParam(name, "a whole number, zero or more");
  return static_cast<std::size_t>(std::min<double>(number, UINT32_MAX));
}

std::uint32_t Params::line(std::string_view name) const {
  require(name);
  const std::size_t number = *optionalCount(name);
  if (number == 0) refuseParam(name, "a line number, from 1");
  return static_cast<std::uint32_t>(number);
}

}  // namespace includelens
