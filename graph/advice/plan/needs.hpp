// What each of the project's files must go on seeing, judged by the names that it uses.
#pragma once

#include <string>
#include <vector>

#include "graph/advice/plan/project.hpp"

namespace includelens::advice {

inline std::uint32_t lineAfter(std::uint32_t line) { return line == anyLine ? anyLine : line + 1; }

/// Some file's includes must bring one of `providers`.
struct Need {
  std::vector<FileId> providers;
  FileId header = noFile;  ///< The include that would, if there is one.
  /// The file with the names. Another than the holder of the need when a header relies on what its includer
  /// read before it; then only the holder's includes above `beforeLine` count. The need lapses once the
  /// holder no longer reaches this file.
  FileId user{};
  std::uint32_t beforeLine = anyLine;
  std::vector<std::string> names;
  std::string forward;                 ///< A line that would serve instead of `header`, if any.
  std::string reason;                  ///< When it is not for names.
  std::uint32_t repairLine = anyLine;  ///< A repair in the holder has to precede this line.
  bool unconditional = false;          ///< It is met without any conditional include, and has to stay so.
};

/// For each file, the needs that its includes meet today; those for heavier headers first.
using Needs = std::vector<std::vector<Need>>;

Needs findNeeds(const Project& project, const TaskControl& control);

}  // namespace includelens::advice
