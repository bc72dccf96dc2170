#include "graph/build/compilers/vetted_command.hpp"

#include <fmt/format.h>

#include "graph/build/compilers/driver.hpp"
#include "graph/build/compilers/flag_effects.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

/// The flag's value, as an absolute path passed through `rewrite` if it is a path.
std::string rewrittenValue(const Flag& flag, const std::string& directory, const PathRewriter& rewrite) {
  if (!rewrite || flag.value.starts_with('=') || flag.value.starts_with("$SYSROOT"))
    return std::string(flag.value);
  const std::string path = joinPath(directory, flag.value);
  switch (flag.meaning) {
    using enum FlagMeaning;
    case include:
    case includeMacros:
      // A file that is not in the directory is looked up along the search path.
      return platform::statusOf(path).kind == platform::FileKind::regular ? rewrite(path)
                                                                          : std::string(flag.value);
    case prefix:
      return rewrite(path) + (path.ends_with('/') ? "/" : "");
    case input:
    case angledFolder:
    case quotedFolder:
    case systemFolder:
    case afterFolder:
    case frameworkFolder:
    case systemFrameworkFolder:
    case msvcFolder:
    case embedFolder:
    case cFolder:
    case cplusplusFolder:
    case sysroot:
    case headerSysroot:
    case toolchainFolder:
      return rewrite(path);
    default:
      return std::string(flag.value);
  }
}

/// cl has no flag for the folders of INCLUDE, and `/X` would make it ignore them.
bool goesToClsEnvironment(const Flag& flag) {
  return flag.meaning == FlagMeaning::msvcFolder || isAmong(flag.name, "/X -X");
}

std::string includeVariableOf(const std::vector<Flag>& flags, const std::string& directory,
                              const ToolchainFacts& facts) {
  std::string assignment = "INCLUDE=";
  for (const Flag& flag : flags) {
    if (flag.meaning == FlagMeaning::msvcFolder) (assignment += joinPath(directory, flag.value)) += ';';
  }
  for (const std::string& folder : facts.folders) (assignment += folder) += ';';
  return assignment;
}

}  // namespace

void VettedCommand::add(std::vector<std::string> arguments) {
  append(request.arguments, driver::spelledFor(style, std::move(arguments)));
}

VettedCommand SetupProvider::vettedCommandFor(const CompileEntry&, const PathRewriter&) const {
  return {.refusal = "this unit has no compiler to run"};
}

VettedCommand vetArguments(const CompileEntry& entry, const std::vector<Flag>& flags,
                           const std::string& compiler, const ToolchainFacts& facts,
                           const PathRewriter& rewrite) {
  // Drivers pass the source's bare name to their next stage, which would take it for a response file.
  if (baseNameOf(entry.file).starts_with('@')) return {.refusal = "its name starts with @"};
  const auto rewritten = [&](const std::string& path) { return rewrite ? rewrite(path) : path; };
  // Windows starts no program in a very long path, so the command then runs in a parent, with absolute paths.
  std::string directory = rewritten(entry.directory);
  if (directory.size() > platform::maxWorkingFolderLength && !rewrite)
    return vetArguments(entry, flags, compiler, facts, [](const std::string& path) { return path; });
  while (directory.size() > platform::maxWorkingFolderLength) directory.resize(folderOf(directory).size());
  const std::string source = platform::realPath(entry.file);
  const DriverStyle style = driverStyleOf(entry);
  std::vector<std::string> arguments = {compiler};
  bool hasSource = false;
  for (const Flag& flag : flags) {
    if (flag.safety == FlagSafety::refused)
      return {.refusal = fmt::format("the flag {} is not known to be safe", flag.text())};
    if (flag.meaning == FlagMeaning::includePrecompiled) {
      const auto header = headerOfPch(flag, flags, entry.directory);
      if (header)
        arguments.insert(arguments.begin() + 1,
                         {style == DriverStyle::gnu ? "-include" : "/FI", rewritten(*header)});
    }
    if (flag.safety == FlagSafety::dropped || (style == DriverStyle::cl && goesToClsEnvironment(flag)))
      continue;
    if (flag.meaning == FlagMeaning::input) {
      // Other inputs are objects, or the sources of other entries.
      if (hasSource || baseNameOf(flag.value) != baseNameOf(entry.file) ||
          platform::realPath(joinPath(entry.directory, flag.value)) != source) {
        continue;
      }
      hasSource = true;
    }
    flag.spell(rewrittenValue(flag, entry.directory, rewrite), arguments);
  }
  if (style != DriverStyle::gnu) {
    arguments.push_back(
        driver::msvcSourceArgument(facts.dialect.cplusplus ? "c++" : "c", rewritten(entry.file)));
  } else if (!hasSource) {
    arguments.push_back(rewritten(entry.file));
  }
  VettedCommand command{.request = {.arguments = std::move(arguments),
                                    .directory = std::move(directory),
                                    .responseFileQuoting =
                                        style == DriverStyle::gnu ? Quoting::responseFile : Quoting::windows},
                        .family = facts.dialect.family,
                        .style = style};
  if (style == DriverStyle::cl)
    command.request.environment = {includeVariableOf(flags, entry.directory, facts)};
  return command;
}

}  // namespace includelens
