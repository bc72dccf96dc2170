// How every method reads files and units from its params, and writes paths, sizes and routes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "graph/analysis/reach/reach.hpp"
#include "server/methods/method.hpp"

namespace includelens {

/// A `file:` URI as a path; anything else as it is.
std::string pathOrName(std::string_view argument);
/// The file that a param names: a URI, a path or a unique suffix.
std::string fileParam(const MethodContext& context, const Params& params, std::string_view name);
/// The same for a file that some unit must read.
FileId scannedFileParam(const MethodContext& context, const Params& params, std::string_view name);
/// The `unit` param, if given. Throws InputError if that unit does not read `file`.
std::optional<UnitIndex> unitParam(const MethodContext& context, const Params& params, std::string_view file);
/// The `unit` param, else the client's choice for `file`, else its default. Nothing if no unit reads it.
std::optional<UnitIndex> unitFor(const MethodContext& context, const Params& params, std::string_view file);

/// Relative to the root when inside it.
std::string shownPath(const MethodContext& context, std::string_view path);
std::string shownPath(const MethodContext& context, FileId file);
const char* nameOf(Origin origin);
nlohmann::json toJson(const Size& size);
nlohmann::json toJson(const Saving& saving);
/// `[{path, line?, forced?}]`
nlohmann::json toJson(const MethodContext& context, const Chain& route);
/// `{path, line?, message}`
nlohmann::json toJson(const MethodContext& context, const Problem& problem);
/// Sets `unit`, its id, and `unitFile`.
void nameUnit(const MethodContext& context, UnitIndex unit, nlohmann::json& result);
/// Compact JSON, in which invalid UTF-8 is replaced rather than refused.
std::string serialised(const nlohmann::json& value);

/// "path:line", or the path alone, from an object with an optional `line`.
std::string placeText(const nlohmann::json& object, const char* pathKey = "path");
/// "a.cpp:5 → a.h:7 → b.h" from a route's JSON.
std::string routeText(const nlohmann::json& route);
/// "18.8 MB of code in 130 units" from a saving's JSON.
std::string savingText(const nlohmann::json& saving);

/// The arguments that many commands share.
Argument fileArgument(std::string name, std::string param, std::string help);
Argument unitArgument();
Argument limitArgument(std::string help);

}  // namespace includelens
