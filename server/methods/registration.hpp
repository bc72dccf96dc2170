// All that the file of one method needs to register itself.
#pragma once

#include <fmt/format.h>

#include "graph/support/sorted.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {

/// `answer` returns a result struct, or throws InputError for error -32602 and exit status 2. `render` prints
/// that struct without `--json`. A result whose `failed()` is true gives exit status 1. One that has a
/// `whyUnchecked()` is printed, and then ends the command as that error would.
template <auto answer, auto render>
struct MethodRegistration {
  using Result = std::invoke_result_t<decltype(answer), const MethodContext&, const Params&>;

  explicit MethodRegistration(Method method) {
    method.handle = [](const MethodContext& context, const Params& params) {
      const Result result = answer(context, params);
      // A large result takes as long to convert as to find.
      context.control.throwIfCancelled();
      return nlohmann::json(result);
    };
    method.render = [](const nlohmann::json& result, const Params& params, Printer& out) {
      render(result.get<Result>(), params, out);
    };
    method.resultShape = shapeInJson<Result>;
    if constexpr (requires { &Result::failed; })
      method.exitStatus = [](const nlohmann::json& result) { return result.get<Result>().failed() ? 1 : 0; };
    if constexpr (requires { &Result::whyUnchecked; })
      method.whyUnchecked = [](const nlohmann::json& result) { return result.get<Result>().whyUnchecked(); };
    registerMethod(std::move(method));
  }
};

}  // namespace includelens
