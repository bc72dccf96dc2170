// How every method reads files and units from its params, and writes paths, chains and problems.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "graph/analysis/reach/reach.hpp"
#include "server/methods/method.hpp"
#include "server/present/results.hpp"

namespace includelens {

/// Turns a `file:` URI into a path and `<vector>` into a name, and leaves anything else as it is.
std::string pathOrName(std::string_view argument);
/// Returns the file that a param names by a URI, a path or a unique suffix.
std::string fileParam(const MethodContext& context, const Params& params, std::string_view name);
/// Does what `fileParam` does, but throws InputError unless some unit reads the file.
FileId scannedFileParam(const MethodContext& context, const Params& params, std::string_view name);
/// Returns the `unit` param, if it is given. Throws InputError if that unit does not read `file`.
std::optional<UnitIndex> unitParam(const MethodContext& context, const Params& params, std::string_view file);
/// Returns the `unit` param, or the client's choice for `file`, or its default; nothing if no unit reads it.
std::optional<UnitIndex> unitFor(const MethodContext& context, const Params& params, std::string_view file);

/// These make paths relative to the root when they are inside it.
std::string shownPath(const MethodContext& context, std::string_view path);
std::string shownPath(const MethodContext& context, FileId file);
std::vector<std::string> shown(const MethodContext& context, std::vector<std::string> paths);
Chain shown(const MethodContext& context, Chain chain);
Problem shown(const MethodContext& context, Problem problem);
/// For a unity unit, the source is the user's own one that reaches `file`, if that is given.
WithinUnit withinUnit(const MethodContext& context, std::optional<UnitIndex> unit,
                      std::string_view file = {});
/// The unit's id. The user's source comes first if the id names only a unity file.
std::string unitText(const WithinUnit& within);

/// Many commands share these arguments.
Argument fileArgument(std::string name, std::string param, std::string help);
Argument unitArgument();
Argument outputArgument();
Argument limitArgument(std::string help);

}  // namespace includelens
