// The plan as the project keeps it: a generated CMake file beside the top CMakeLists.txt.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graph/project/snapshot.hpp"

namespace includelens {

inline constexpr std::string_view planFileName = "includelens-speed-up.cmake";

/// All paths are absolute.
struct StoredPlan {
  struct Source {
    std::string path;
    std::size_t checkedInitialisers = 0;
  };
  struct Group {
    std::string target;
    std::vector<Source> sources;

    /// Leaves out the sources that the target does not compile.
    std::vector<UnitIndex> unitsIn(const Scan& scan) const;
  };
  struct HeaderSet {
    std::string language;  ///< It is `C` or `CXX`.
    std::vector<std::string> targets;
    std::vector<std::string> headers;
    std::vector<std::string> skippedSources;
  };

  std::string folder;  ///< This is the top folder of the CMake project.
  std::string text;    ///< It is empty if there is no such file.
  std::vector<Group> groups;
  std::vector<HeaderSet> headerSets;

  std::string path() const;
};

StoredPlan readPlanFile(const Snapshot& snapshot);

/// `system` is CMake's name for the system on which the plan holds, or is empty if that is unknown.
std::string planFileText(const StoredPlan& plan, std::string_view system);

/// Returns the scan that the snapshot would have if the plan were turned off. With a `focus`, it may have
/// only the units that come of those that read the file.
std::shared_ptr<const Scan> scanWithoutPlan(const Snapshot& snapshot, const StoredPlan& plan,
                                            const TaskControl& control, std::optional<FileId> focus = {});

/// Quotes an argument of a CMake command, if it has to be.
std::string cmakeWord(const std::string& text);
/// The result is for the inside of a quoted argument.
std::string escapedForCmake(std::string_view text);

}  // namespace includelens
