// Finds the headers that each project file must still reach, judged by the names that it uses.
#pragma once

#include <string>
#include <vector>

#include "graph/advice/plan/project.hpp"

namespace includelens::advice {

inline std::uint32_t lineAfter(std::uint32_t line) { return line == anyLine ? anyLine : line + 1; }

/// Returns `vector` for a need's name `std::vector`.
inline std::string_view withoutQualifier(std::string_view name) { return name.substr(name.rfind(':') + 1); }

/// The includes of some file, called the holder of the need, must pull in one of `providers`.
struct Need {
  std::vector<FileId> providers;
  FileId header = noFile;  ///< Including this header, if there is one, meets the need.
  /// This file uses the names. It is not the holder if it relies on what its includer read earlier; then only
  /// the holder's includes above `beforeLine` count, and only while the holder still reaches this file.
  FileId user{};
  std::uint32_t beforeLine = anyLine;
  std::vector<std::string> names;
  std::string forward;                 ///< This declaration, if any, can replace `header`.
  std::string reason;                  ///< It explains a need that has no names.
  std::uint32_t repairLine = anyLine;  ///< A repair in the holder has to precede this line.
  bool unconditional = false;          ///< It is met without any conditional include, and has to stay so.
  /// The holder includes a provider itself, and has to go on doing so: a file keeps what it uses.
  bool direct = false;
  bool isHidden = false;  ///< Only compiling showed it, as the user's text does not name what it needs.
  const Declaration* forwardOf = nullptr;  ///< `forward` declares this class, and has no namespaces.
};

/// Each file has the needs that its includes meet today, with those for larger headers first.
using Needs = std::vector<std::vector<Need>>;

Needs findNeeds(const Project& project, const TaskControl& control);

}  // namespace includelens::advice
