// Typed access to a method's params. A missing or mistyped one is an InputError that names it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace includelens {

/// The JSON must outlive this view. A null value counts as absent.
class Params {
public:
  explicit Params(const nlohmann::json& object);

  bool has(std::string_view name) const { return find(name) != nullptr; }
  std::string text(std::string_view name) const;
  std::optional<std::string> optionalText(std::string_view name) const;
  /// The value must be one of `choices`, and the first is the default.
  std::string choice(std::string_view name, const std::vector<std::string_view>& choices) const;
  std::vector<std::string> texts(std::string_view name) const;
  std::vector<Params> objects(std::string_view name) const;
  bool flag(std::string_view name) const;
  /// The value must be a whole number, zero or more.
  std::optional<std::size_t> optionalCount(std::string_view name) const;
  /// The value must be a whole number, one or more.
  std::uint32_t line(std::string_view name) const;
  std::size_t limit() const { return optionalCount("limit").value_or(SIZE_MAX); }

private:
  const nlohmann::json* find(std::string_view name) const;
  const nlohmann::json& require(std::string_view name) const;

  const nlohmann::json* object_;
};

}  // namespace includelens
