// The parts that the results of several methods share. In a result, every path is as users see it.
#pragma once

#include <cmath>

#include "graph/model/chain.hpp"
#include "graph/model/cost.hpp"
#include "graph/model/ids.hpp"
#include "graph/model/problem.hpp"
#include "server/present/binder.hpp"

template <>
struct nlohmann::adl_serializer<includelens::Seconds, void> {
  static void to_json(nlohmann::json& number, includelens::Seconds time) { number = time.count(); }
  static void from_json(const nlohmann::json& number, includelens::Seconds& time) {
    time.microseconds = std::llround(number.get<double>() * 1e6);
  }
};

namespace includelens {

JSON_ENUM(Origin, "scan map text");

JSON_BINDING(Size){JSON_FIELDS(files, codeBytes, diskBytes) JSON_FIELDS_IF_SET(seconds)};

JSON_BINDING(Saving){JSON_FIELDS(units, codeBytes, diskBytes) JSON_FIELDS_IF_SET(seconds)};

JSON_BINDING(ChainStep){JSON_FIELDS(path) JSON_FIELDS_IF_SET(line, forced, module)};

JSON_BINDING(Problem){JSON_FIELDS(path, message) JSON_FIELDS_IF_SET(line)};

/// The id and source of the unit that an answer lies within. Both are empty if there is none.
struct WithinUnit {
  std::string unit;
  std::string unitFile;
};

}  // namespace includelens
