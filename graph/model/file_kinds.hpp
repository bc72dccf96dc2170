// Who owns a file and what sort of file it is, judged by its path.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace includelens {

enum class Owner : std::uint8_t {
  project,    ///< Only these files are ranked and edited.
  generated,  ///< In a build folder, or named as only a generator names files.
  vendored,   ///< In a system search folder inside the root, such as one named by `-isystem`.
  external,   ///< Outside the root, or a library that the build has put in its own folder.
};

/// All paths have their links resolved.
struct Ownership {
  std::string root;
  std::vector<std::string> buildFolders;     ///< A build in the source tree has none.
  std::vector<std::string> systemFolders;    ///< Sorted.
  std::vector<std::string> externalFolders;  ///< The build keeps other projects here.

  Owner ownerOf(std::string_view path) const;
  bool isProjectFile(std::string_view path) const { return ownerOf(path) == Owner::project; }
  /// Whether the path is a header of the C or C++ standard library.
  bool isStandardHeader(std::string_view path) const;

  bool operator==(const Ownership&) const = default;
};

/// The tool that writes files with this name, such as `moc` or `protoc`. It is empty for any other name.
std::string_view generatorOf(std::string_view path);

bool hasSourceExtension(std::string_view path);
/// False for fragments such as `.inc` and `.def`, which make sense only where they are included.
bool hasHeaderExtension(std::string_view path);
/// Also true for a name without an extension, such as `vector`.
bool hasHeaderName(std::string_view path);
/// Whether it is named as a header of forward declarations is, such as `widget_fwd.h`.
bool isForwardHeader(std::string_view path);
/// Whether it is in another language that can include headers of C, as a resource script or Fortran can.
bool hasForeignExtension(std::string_view path);
/// Whether it is a source, header, fragment or foreign file. A name without an extension counts below an
/// `include` folder.
bool looksLikeCode(std::string_view path);
/// Whether it is named as the files are from which a build system makes its compile commands.
bool isBuildFile(std::string_view path);

}  // namespace includelens
