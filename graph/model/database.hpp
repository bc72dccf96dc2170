#pragma once

#include <string>
#include <vector>

#include "graph/model/ids.hpp"
#include "graph/model/problem.hpp"

namespace includelens {

/// One entry of the compile database, which is one translation unit.
struct CompileEntry {
  /// The id is unique in its database, and stays the same when the database is regenerated.
  std::string id;
  std::string file;       ///< Absolute; links are not resolved, since quoted includes start beside the link.
  std::string directory;  ///< Absolute.
  std::string output;     ///< Absolute, or empty when unknown.
  /// The compiler and its arguments: wrappers such as ccache removed, response files expanded.
  std::vector<std::string> arguments;
  /// Why the arguments may be incomplete, such as a missing response file.
  std::vector<std::string> defects;
  /// `NAME=value` for those variables of an `env` prefix that add search folders, such as CPATH.
  std::vector<std::string> environment;

  bool operator==(const CompileEntry&) const = default;
};

/// Rewrites paths in a database that was made in another folder or container.
struct PathMapping {
  std::string from;
  std::string to;
};

struct Database {
  std::string path;  ///< The compile_commands.json or compile_flags.txt.
  std::vector<CompileEntry> entries;
  std::vector<Problem> problems;
  /// The database and its response files: when one of them changes, load again.
  std::vector<std::string> inputs;
};

}  // namespace includelens
