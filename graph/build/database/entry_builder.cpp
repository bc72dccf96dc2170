#include "graph/build/database/entry_builder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/build/database/config_file.hpp"
#include "graph/build/database/path_mapping.hpp"
#include "graph/build/flags/compiler_name.hpp"
#include "graph/build/flags/flags.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t overheadOfWord = 32;
constexpr std::size_t maxDefectsInEntry = 8;
constexpr int maxResponseDepth = 16;
constexpr std::uint64_t maxResponseBytesInEntry = 16 << 20;
constexpr std::uint64_t maxResponseBytesInAll = 1 << 30;

using Arguments = std::vector<std::string>;

void noteDefect(CompileEntry& entry, std::string defect) {
  if (std::ranges::find(entry.defects, defect) == entry.defects.end())
    entry.defects.push_back(std::move(defect));
}

Quoting quotingOfCommand(std::string_view command) {
  command = withoutBlanks(command);
  const bool quoted = command.starts_with('"');
  const std::string_view program =
      quoted ? command.substr(1, command.find('"', 1) - 1) : command.substr(0, command.find(' '));
  if (platform::hasDrives || isWindowsPath(program)) return Quoting::windows;
  // CMake on Unix escapes a command for the shell, and names the compiler by its path.
  return hasMsvcName(program) && !program.starts_with('/') ? Quoting::windows : Quoting::shell;
}

/// Keeps the compiler's part of a line such as `cd sub && cc -c a.c 2>log`.
void dropShellSyntax(Arguments& words, CompileEntry& entry, std::span<const PathMapping> mappings) {
  if (words.size() > 3 && words[0] == "cd" && words[2] == "&&") {
    applyMappings(mappings, words[1]);
    entry.directory = joinPath(entry.directory, words[1]);
    words.erase(words.begin(), words.begin() + 3);
  }
  const auto endsCommand = [](const std::string& word) {
    return word == "&&" || word == ";" || word == "|" || word == "||" || word.starts_with('>') ||
           word.starts_with("2>");
  };
  words.erase(std::ranges::find_if(words, endsCommand), words.end());
  if (std::ranges::any_of(words,
                          [](const auto& word) { return word.starts_with('`') || word.starts_with("$("); })) {
    noteDefect(entry, "its command uses `...` or $(...), which is never run; write out the flags");
  }
}

Arguments wordsOfCommand(std::string_view command, CompileEntry& entry,
                         std::span<const PathMapping> mappings) {
  Words split = splitWords(command, quotingOfCommand(command));
  if (!split.closed) noteDefect(entry, "its command has a quote that is never closed");
  dropShellSyntax(split.words, entry, mappings);
  return std::move(split.words);
}

bool isAssignment(std::string_view word) {
  const std::size_t equals = word.find('=');
  return equals != 0 && equals != std::string_view::npos &&
         isMadeOfAlphanumerics(word.substr(0, equals), "_");
}

void noteAssignment(const std::string& assignment, CompileEntry& entry) {
  const std::string_view name = std::string_view(assignment).substr(0, assignment.find('='));
  if (std::ranges::find(searchPathVariables, name) != searchPathVariables.end() ||
      isAmong(name, msvcVariables)) {
    entry.environment.push_back(assignment);
  } else if (isFlagVariable(name) || isAmong(name, "GCC_EXEC_PREFIX COMPILER_PATH SDKROOT LD_PRELOAD")) {
    noteDefect(entry, fmt::format("its command sets {}, which is not passed to the compiler", name));
  }
}

/// Reads the option of `env` at `at`, and returns how many words it has.
std::size_t readEnvOption(const Arguments& words, std::size_t at, CompileEntry& entry) {
  const std::string& option = words[at];
  if (option.starts_with("--chdir=")) entry.directory = joinPath(entry.directory, option.substr(8));
  if (!isAmong(option, "-C --chdir -u --unset") || at + 1 == words.size()) return 1;
  if (isAmong(option, "-C --chdir")) entry.directory = joinPath(entry.directory, words[at + 1]);
  return 2;
}

/// Removes what stands before the compiler: assignments, `env`, `cmake -E env`, and launchers such as ccache.
void dropLaunchers(Arguments& words, CompileEntry& entry) {
  std::size_t at = 0;
  std::string_view launcher;
  while (at < words.size()) {
    const std::string& word = words[at];
    const std::string_view name = baseNameOf(word);
    if (isAssignment(word)) {
      noteAssignment(words[at++], entry);
    } else if (name == "env" || hasLauncherName(name)) {
      launcher = name;
      ++at;
    } else if (name == "cmake" && at + 2 < words.size() && words[at + 1] == "-E" && words[at + 2] == "env") {
      at += 2;
    } else if (word.starts_with('-') && launcher == "env") {
      at += readEnvOption(words, at, entry);
    } else if (word.starts_with('-') && launcher == "rewrapper") {
      ++at;
    } else {
      break;
    }
  }
  // `distcc -c a.c` means cc.
  if (at > 0 && at < words.size() && words[at].starts_with('-')) words[--at] = "cc";
  words.erase(words.begin(), words.begin() + static_cast<long>(at));
}

std::string outputNamedIn(const Arguments& arguments) {
  std::string_view output;
  for (std::size_t at = 1; at < arguments.size(); ++at) {
    const std::string_view word = arguments[at];
    if ((word == "-o" || word == "--output") && at + 1 < arguments.size()) {
      output = arguments[++at];
    } else if (word.starts_with("-o") && word.ends_with(".o")) {
      output = word.substr(2);
    } else if ((word.starts_with("/Fo") || word.starts_with("-Fo")) && word.ends_with(".obj")) {
      output = word.substr(3);
    }
  }
  return std::string(output);
}

}  // namespace

EntryBuilder::EntryBuilder(const FileSystem& disk, std::string databaseFolder,
                           std::span<const PathMapping> mappings)
    : disk_(disk), databaseFolder_(std::move(databaseFolder)), mappings_(mappings) {}

CompileEntry EntryBuilder::build(WrittenEntry written) {
  if (written.file.empty()) throw InputError("it has no \"file\"");
  CompileEntry entry;
  // A folder of a Unix machine gets no drive, so that the mapping that we suggest for it will match.
  const std::string base = isAbsolutePath(written.directory) ? "" : databaseFolder_;
  entry.directory = absolute(base, std::move(written.directory));
  Arguments words = written.arguments.empty() ? wordsOfCommand(written.command, entry, mappings_)
                                              : std::move(written.arguments);
  for (std::string& word : words) {
    applyMappings(mappings_, word);
    word = withLongProgramName(std::move(word));
  }
  dropLaunchers(words, entry);
  if (words.empty() || words[0].empty())
    throw InputError(R"(it has no compiler in "command" or "arguments")");

  expandedInEntry_ = 0;
  // The command itself decides this, and not what its response files add.
  entry.arguments = std::move(words);
  responseQuoting_ = takesMsvcFlags(entry) ? Quoting::windows : Quoting::responseFile;
  words.assign(std::make_move_iterator(entry.arguments.begin() + 1),
               std::make_move_iterator(entry.arguments.end()));
  entry.arguments.resize(1);
  addArguments(std::move(words), FileSyntax::response, 0, entry);
  expandConfigFiles(entry);
  if (!entry.environment.empty() && !takesMsvcFlags(entry)) {
    std::erase_if(entry.environment, [](std::string_view assignment) {
      return isAmong(assignment.substr(0, assignment.find('=')), msvcVariables);
    });
  }
  entry.prefersClang = written.prefersClang;
  entry.file = absolute(entry.directory, std::move(written.file));
  // The "output" that CMake writes starts at the top of the build, not always at "directory".
  if (const std::string output = outputNamedIn(entry.arguments); !output.empty()) {
    entry.output = joinPath(entry.directory, output);
  } else if (!written.output.empty()) {
    entry.output = absolute(entry.directory, std::move(written.output));
  }
  return entry;
}

std::vector<std::string> EntryBuilder::responseFiles() const {
  std::vector<std::string> paths;
  for (const auto& [path, file] : responseFiles_) paths.push_back(disk_.realPath(path));
  return paths;
}

std::string EntryBuilder::absolute(const std::string& folder, std::string path) const {
  applyMappings(mappings_, path);
  if (isForeignPath(path)) {
    std::ranges::replace(path, '\\', '/');
    throw InputError(
        fmt::format("{} is a Windows path; pass --path-map FROM=TO to say where that is here", path));
  }
  if (path.empty() || path == ".") return folder;
  return joinPath(folder, path);
}

void EntryBuilder::addArguments(Arguments words, FileSyntax syntax, int depth, CompileEntry& entry) {
  const bool nvcc = takesNvccFlags(entry);
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (const auto names = nvcc ? takeOptionValue(words, at, "--options-file -optf") : std::nullopt) {
      for (const std::string_view name : fieldsOf(*names, ","))
        addArgumentsInFile(name, syntax, depth, entry);
    } else if (words[at].starts_with('@')) {
      addArgumentsInFile(std::string_view(words[at]).substr(1), syntax, depth, entry);
    } else {
      entry.arguments.push_back(std::move(words[at]));
    }
  }
}

void EntryBuilder::addArgumentsInFile(std::string_view name, FileSyntax syntax, int depth,
                                      CompileEntry& entry) {
  // CMake's build writes these, and they only say where compiled modules go.
  if (name.ends_with(".modmap")) return;
  const std::string path = joinPath(entry.directory, name);
  if (depth == maxResponseDepth) {
    noteDefect(entry, fmt::format("its response files nest more than {} deep", maxResponseDepth));
    return;
  }
  const ResponseFile& file = responseFile(path, syntax);
  if (!file.failure.empty() && entry.defects.size() < maxDefectsInEntry) {
    noteDefect(entry, fmt::format("its {} file {} {}; a build may write it",
                                  syntax == FileSyntax::response ? "response" : "configuration", path,
                                  file.failure));
  }
  Arguments words;
  for (const std::string& word : file.words) {
    expandedInEntry_ += word.size() + overheadOfWord;
    expandedInAll_ += word.size() + overheadOfWord;
    if (expandedInEntry_ > maxResponseBytesInEntry || expandedInAll_ > maxResponseBytesInAll) {
      noteDefect(entry, "its response files expand past the limit of 16 MiB per entry, or 1 GiB in total");
      break;
    }
    applyMappings(mappings_, words.emplace_back(word));
  }
  addArguments(std::move(words), syntax, depth + 1, entry);
}

// The file may be the project's, so its flags are vetted like any others and Clang never reads it.
void EntryBuilder::expandConfigFiles(CompileEntry& entry) {
  const std::vector<std::string> paths = takeConfigPaths(entry.arguments);
  if (paths.empty()) return;
  const Arguments own(entry.arguments.begin() + 1, entry.arguments.end());
  // Clang puts such flags first, and does not warn of those that it has no use for.
  entry.arguments.resize(1);
  entry.arguments.emplace_back("-Qunused-arguments");
  for (const std::string& path : paths) addArgumentsInFile(path, FileSyntax::clangConfig, 0, entry);
  append(entry.arguments, own);
}

const EntryBuilder::ResponseFile& EntryBuilder::responseFile(const std::string& path, FileSyntax syntax) {
  const auto [found, isNew] = responseFiles_.try_emplace(path);
  if (!isNew) return found->second;
  try {
    const std::string text = disk_.readText(path, maxResponseBytesInEntry);
    if (text.find('\0') != std::string::npos) throw InputError("is not text");
    found->second.words = syntax == FileSyntax::response ? splitWords(text, responseQuoting_).words
                                                         : wordsOfConfigFile(text, folderOf(path));
  } catch (const InputError& error) {
    found->second.failure = error.what();
  }
  return found->second;
}

}  // namespace includelens
