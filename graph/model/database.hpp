#pragma once

#include <span>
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
  /// `NAME=value` for those variables of an `env` prefix that add search folders or flags of cl's.
  std::vector<std::string> environment;
  std::string configuration;  ///< Empty unless the database holds several.
  bool usesPrecompiledHeader =
      false;                  ///< The first header that it forces in is compiled once for many units.
  bool prefersClang = false;  ///< The database names no compiler, and its flags are meant for Clang.

  bool operator==(const CompileEntry&) const = default;
};

/// Rewrites paths in a database that was made in another folder or container.
struct PathMapping {
  std::string from;
  std::string to;
};

/// One way to build the project, such as Debug or Release.
struct Configuration {
  std::string name;
  std::string database;  ///< The file that holds its entries.

  bool operator==(const Configuration&) const = default;
};

struct Database {
  std::string path;  ///< The compile_commands.json or compile_flags.txt; the first, if several are joined.
  std::vector<CompileEntry> entries;
  /// The sorted real paths of the sources in other languages, such as resource scripts. They are not units.
  std::vector<std::string> foreignSources;
  std::vector<Problem> problems;
  /// The database and its response files: when one of them changes, load again.
  std::vector<std::string> inputs;
  std::vector<Configuration> configurations;  ///< Empty unless there are several.

  /// Whether the file is in another language than C or C++, by its entry or else by its name.
  bool isForeign(const std::string& path) const;
  /// The folder of each file that the entries come from.
  std::vector<std::string> folders() const;
  /// A database of the same builds that has only these entries.
  Database narrowedTo(std::span<const UnitIndex> units) const;
};

}  // namespace includelens
