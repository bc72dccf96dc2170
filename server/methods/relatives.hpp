// What `who` and `includes` share: their list of files, and its tree.
#pragma once

#include "server/methods/conventions.hpp"

namespace includelens {

JSON_BINDING(Relative){JSON_FIELDS(path, direct, origin) JSON_FIELDS_IF_SET(via, line, forced, module)};

struct ReachResult : WithinUnit {
  /// An include of the file that leads to no other file in this unit.
  struct IdleLine {
    std::uint32_t line = 0;
    std::string name;
    std::optional<std::string> condition;
    JSON_FIELDS(line, name)
    JSON_FIELDS_IF_SET(condition)
  };
  std::string file;
  bool complete = true;
  std::size_t total = 0;
  std::vector<Relative> files;
  // Only `includes` gives these three.
  std::optional<std::size_t> unnamed;
  std::optional<std::vector<IdleLine>> inactive, unresolved;
  JSON_FIELDS(file, complete, total, files)
  JSON_FIELDS_IF_SET(unit, unitFile, unnamed, inactive, unresolved)
};

ReachResult resultOf(const MethodContext& context, const std::string& file, Reach reach, std::size_t limit);

/// Says whether a listed file's `line` is in that file or in its parent in the tree.
enum class LineOwner : std::uint8_t { itself, parent };

/// Prints each file once beneath its `via`, then those with no known route, then a summary.
void printRelatives(const ReachResult& result, const Params& params, LineOwner owner, Printer& out);

std::vector<Argument> reachArguments(std::string fileHelp);

}  // namespace includelens
