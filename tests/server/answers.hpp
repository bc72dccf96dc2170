// Calls methods on a fixture, as the command line and a session do.
#pragma once

#include <ostream>
#include <stdexcept>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "graph/support/input_error.hpp"
#include "graph/support/words.hpp"
#include "server/methods/method.hpp"
#include "tests/support/fixture.hpp"

namespace includelens::test {

using nlohmann::json;

inline const Method& methodNamed(std::string_view name) {
  const Method* method = findMethod(name);
  if (method == nullptr) throw std::invalid_argument("there is no method " + std::string(name));
  return *method;
}

inline json ask(const Fixture& fixture, std::string_view method, const json& params = json::object()) {
  return callMethod(methodNamed(method), {*fixture.snapshot}, params);
}

inline std::string rendered(std::string_view method, const json& result,
                            const json& params = json::object()) {
  Printer out;
  methodNamed(method).render(result, Params(params), out);
  return out.printed();
}

/// What the command prints, notes included.
inline std::string printed(const Fixture& fixture, std::string_view method,
                           const json& params = json::object()) {
  return rendered(method, ask(fixture, method, params), params);
}

/// The message with which the method refuses; empty if it answers.
inline std::string refusal(const Fixture& fixture, std::string_view method,
                           const json& params = json::object()) {
  try {
    ask(fixture, method, params);
    return {};
  } catch (const InputError& error) {
    return error.what();
  }
}

/// The named fields of an object, as in `pick(line, "path saves/units")`, with `-` for one that is absent.
/// For an array, it lists those of each item.
inline std::string pick(const json& value, std::string_view fields) {
  if (value.is_array()) {
    std::vector<std::string> items;
    for (const json& item : value) items.push_back(pick(item, fields));
    return listed(items);
  }
  std::string text;
  for (const std::string_view field : fieldsOf(fields, " ")) {
    const json::json_pointer pointer('/' + std::string(field));
    const json found = value.contains(pointer) ? value.at(pointer) : json("-");
    text += (text.empty() ? "" : " ") + (found.is_string() ? found.get<std::string>() : found.dump());
  }
  return text;
}

/// Compares equal to any text that holds the phrase.
struct Holding {
  std::string phrase;

  friend bool operator==(const std::string& text, const Holding& wanted) {
    return text.find(wanted.phrase) != std::string::npos;
  }
  friend std::ostream& operator<<(std::ostream& out, const Holding& wanted) {
    return out << "a text holding '" << wanted.phrase << "'";
  }
};

}  // namespace includelens::test
