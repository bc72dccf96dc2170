// A project written as one string, which is loaded without a disk, a compiler or a process.
//
//     //- main.cpp -DFAST        A source is a translation unit, and may have flags of its own.
//     #include "a.h" $cycle      From " $" on, a line is a marker and not part of the file.
//     //- a.h
//     $bytes 1000                This stands for a line with 1000 bytes of code.
//     //- old.cpp unbuilt        This source is not in the compile database.
//     //- /system/vector         The root is /project, and /system is the compiler's own folder.
//     //- gone.h deleted         This takes back an earlier file.
//
// Indentation and the blank lines that end a file are dropped. A later file replaces an earlier one of the
// same name, so a case can be a common base plus its changes. Names and flags are quoted as in a shell.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "graph/project/snapshot.hpp"
#include "tests/support/memory_file_system.hpp"

namespace includelens::test {

struct Marker {
  std::string file;  ///< As the fixture names it.
  std::uint32_t line = 0;
  std::string text;  ///< Without the `$`.
};

class Fixture {
public:
  /// `flags` go to every source. If no source is built, there is no compile database.
  explicit Fixture(std::string_view text, std::string_view flags = {}, std::vector<std::string> maps = {});
  Fixture(const Fixture&) = delete;
  Fixture& operator=(const Fixture&) = delete;

  /// The absolute path of a file that the fixture names.
  static std::string path(std::string_view name);

  MemoryFileSystem disk;
  std::vector<Marker> markers;  ///< Sorted by file and line.
  std::shared_ptr<const Snapshot> snapshot;
};

/// Joins items with "; ", so that a failed comparison prints both lists.
std::string listed(const std::vector<std::string>& items);

}  // namespace includelens::test
