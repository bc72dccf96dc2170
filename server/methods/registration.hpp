// All that the file of one method needs to register itself.
#pragma once

#include <fmt/core.h>

#include "graph/support/sorted.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {

struct MethodRegistration {
  /// `answer` throws InputError for bad params or missing input, which gives error -32602 or exit status 2.
  /// `render` prints the result without `--json`. A result whose `failed()` is true gives exit status 1.
  template <class Result>
  MethodRegistration(Result (*answer)(const MethodContext&, const Params&),
                     void (*render)(const Result&, const Params&, Printer&), Method method) {
    method.handle = answer;
    method.render = [render](const nlohmann::json& result, const Params& params, Printer& out) {
      render(result.get<Result>(), params, out);
    };
    if constexpr (requires { &Result::failed; })
      method.exitStatus = [](const nlohmann::json& result) { return result.get<Result>().failed() ? 1 : 0; };
    registerMethod(std::move(method));
  }
};

}  // namespace includelens
