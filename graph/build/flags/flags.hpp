// A compiler's arguments, each with what it means to the preprocessor and whether it is safe to pass on.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/model/database.hpp"

namespace includelens {

enum class FlagMeaning : std::uint8_t {
  none,
  unknown,   ///< It may change what is read, in a way that we cannot follow.
  unlisted,  ///< We do not know it, but it names no file and its name does not suggest that it reads any.
  input,
  language,
  define,
  undefine,
  include,
  includeMacros,
  includePrecompiled,
  usePrecompiled,   ///< `/Yu`.
  makePrecompiled,  ///< `/Yc`.
  prebuiltModule,
  prebuiltModuleFolder,
  // Folders, and what they are relative to.
  angledFolder,
  quotedFolder,
  systemFolder,
  afterFolder,
  frameworkFolder,
  systemFrameworkFolder,
  sysrootFrameworkFolder,
  msvcFolder,      ///< It is searched as those of INCLUDE are.
  folderVariable,  ///< It names a variable that lists such folders.
  embedFolder,
  cFolder,
  cplusplusFolder,
  sysrootFolder,
  prefixedFolder,
  prefixedAngledFolder,
  prefix,
  barrier,
  sysroot,
  headerSysroot,
  // The compiler is queried for the effect of these.
  toolchain,
  toolchainFolder,
  specs,
};

/// What becomes of a flag when the entry's own command is run.
enum class FlagSafety : std::uint8_t {
  passed,
  dropped,  ///< It selects the action, writes a file, colours messages, or serves only a later stage.
  refused,  ///< It could run or write something, for all that we know.
};

/// The stage that receives the flag. A compiler applies the stages in this order. `gnuDriver` is that of
/// clang-cl's `/clang:`.
enum class FlagChannel : std::uint8_t { driver, gnuDriver, preprocessor, clangFrontend };

/// How a compiler is spoken to.
enum class DriverStyle : std::uint8_t { gnu, clangCl, cl };

/// A flag's strings point into the entry's arguments.
struct Flag {
  FlagMeaning meaning = FlagMeaning::unknown;
  FlagSafety safety = FlagSafety::refused;
  FlagChannel channel = FlagChannel::driver;
  bool separate = false;  ///< The value is an argument of its own.
  std::string_view name;  ///< With the `=`, if there is one.
  std::string_view value;
  bool isMsvcStyle = false;  ///< It is one of cl's flags, whether it starts with a slash or a dash.

  /// Appends the arguments that say this flag, with `newValue` for its value.
  void spell(std::string_view newValue, std::vector<std::string>& arguments) const;
  std::string text() const;
};

/// The environment variables that add search folders.
inline constexpr std::array<std::string_view, 5> searchPathVariables = {
    "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH", "OBJCPLUS_INCLUDE_PATH"};

/// The variables that give cl and clang-cl search folders or flags.
inline constexpr std::string_view msvcVariables = "INCLUDE EXTERNAL_INCLUDE CL _CL_";

/// Whether the environment variable can add flags to a command, or take some away.
bool isFlagVariable(std::string_view name);

DriverStyle driverStyleOf(const CompileEntry& entry);
inline bool takesMsvcFlags(const CompileEntry& entry) { return driverStyleOf(entry) != DriverStyle::gnu; }
/// Whether only sources or the linker's flags follow this argument of cl.
bool endsMsvcFlags(std::string_view argument);
bool takesNvccFlags(const CompileEntry& entry);

/// If `arguments[at]` is one of the space-separated `names`, returns the value that follows its `=` or is the
/// next argument, and leaves `at` on that value.
std::optional<std::string_view> takeOptionValue(std::span<const std::string> arguments, std::size_t& at,
                                                std::string_view names);

/// Returns the flags sorted by channel, and otherwise in the order given.
std::vector<Flag> parseFlags(const CompileEntry& entry);

/// The source's language as `-x` spells it, or empty if it is not of the C family.
std::string_view languageOf(const CompileEntry& entry, const std::vector<Flag>& flags);

}  // namespace includelens
