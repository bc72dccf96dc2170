// What `who` and `includes` share: their list of files, and its tree.
#pragma once

#include "server/methods/conventions.hpp"

namespace includelens {

/// `{file, complete, total, files, unit?}`, with no more than `limit` files.
nlohmann::json reachToJson(const MethodContext& context, const std::string& file, const Reach& reach,
                           std::size_t limit);

/// Whose line a file's `line` is.
enum class LineOwner : std::uint8_t { itself, parent };

/// Each file once, beneath its `via`; then those with no known route; then a line that sums up.
void printRelatives(const nlohmann::json& result, const Params& params, LineOwner owner, Printer& out);

std::vector<Argument> reachArguments(std::string fileHelp);

}  // namespace includelens
