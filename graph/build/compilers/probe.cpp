#include "graph/build/compilers/probe.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/format.h>

#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::string_view queryOperators =
    "__has_builtin __has_constexpr_builtin __has_attribute __has_cpp_attribute __has_c_attribute "
    "__has_declspec_attribute __has_feature __has_extension __has_warning __is_identifier __is_target_arch "
    "__is_target_vendor __is_target_os __is_target_environment __is_target_variant_os "
    "__is_target_variant_environment __building_module";
constexpr std::string_view fileOperators = "__has_include __has_include_next __has_embed";

// Each experiment leaves `probe_NAME` in the output if its rule holds.
constexpr std::string_view experiments = R"probe(probe_begin
#define SEPARATORS probe_digitSeparators
1'0 SEPARATORS 1'0
#define R probe_noRawStrings
R"(x)"
probe_trigraph??-
%:define DIGRAPHS probe_digraphs
DIGRAPHS
#define COMMENT // probe_noLineComments
COMMENT
#if 0
#elifdef R
probe_elifdef
#endif
#if true
probe_trueIsOne
#endif
#ifdef __cplusplus
#if 0 or 1
probe_operatorNames
#endif
#endif
#if '\377' > 0
probe_unsignedChar
#endif
#if L'\0' - 1 > 0
probe_unsignedWideChar
#endif
#if defined __cpp_modules || (defined __clang__ && __cplusplus >= 202002)
probe_modules
#endif
#define COMMA(...) probe_comma, ## __VA_ARGS__
COMMA()
)probe";

void addFlags(FlagMeaning meaning, std::vector<std::string> early, std::vector<std::string> late,
              ToolchainFacts& facts) {
  for (std::string& path : early)
    facts.addedFlags.push_back({meaning, std::move(path), AddedFlag::Place::early});
  for (std::string& path : late)
    facts.addedFlags.push_back({meaning, std::move(path), AddedFlag::Place::late});
}

/// Takes what lies around the place of a command's own flags, and up to the marker that ends their kind.
void takeFlags(FlagMeaning meaning, MarkedPaths& paths, const char* own, const char* end,
               ToolchainFacts& facts) {
  std::vector<std::string> early = paths.takeBefore(own);
  addFlags(meaning, std::move(early), paths.takeBefore(end), facts);
}

void readForcedFiles(MarkedPaths& files, ToolchainFacts& facts) {
  takeFlags(FlagMeaning::includeMacros, files, marker::macros, marker::macrosEnd, facts);
  std::vector<std::string> late = files.takeAfter(marker::include);
  std::vector<std::string> early = files.takeRest();
  if (facts.dialect.family == CompilerFamily::gcc && !early.empty() && early.front().ends_with("-predef.h")) {
    facts.implicitInclude = baseNameOf(early.front());
    early.erase(early.begin());
  }
  addFlags(FlagMeaning::include, std::move(early), std::move(late), facts);
}

/// Follows the line markers in what precedes the probe's own text.
void readPreamble(std::string_view preamble, ToolchainFacts& facts) {
  std::map<std::string_view, std::string_view> macros;
  MarkedPaths forcedFiles;
  bool inFile = false;
  for (const std::string_view line : fieldsOf(preamble, "\r\n")) {
    if (line.starts_with("# ") || line.starts_with("#line ")) {
      const std::size_t open = line.find('"') + 1;
      const std::string_view name = line.substr(open, line.rfind('"') - open);
      const bool isFile = !name.starts_with('<') && !name.ends_with("//") && !name.ends_with("\\\\");
      if (isFile && !inFile) forcedFiles.add(inOwnSpelling(name));
      inFile = isFile;
    } else if (!inFile && (line.starts_with("#define ") || line.starts_with("#undef "))) {
      const std::size_t start = line.find(' ') + 1;
      const std::string_view name = line.substr(start, line.find_first_of(" (", start) - start);
      if (macros.contains(marker::macro)) facts.lateMacros.emplace(name);
      macros[name] = line;
      if (line.starts_with("#undef ")) macros.erase(name);
    }
  }
  macros.erase(marker::macro);
  // Before version 10, GCC defines these operators as macros for others of its own.
  for (const std::string_view name : fieldsOf(fileOperators, " ")) macros.erase(name);
  for (const auto& [name, line] : macros) facts.predefinedMacros.append(line).append("\n");
  facts.dialect.family = macros.contains("__clang__") ? CompilerFamily::clang : CompilerFamily::gcc;
  facts.dialect.cplusplus = macros.contains("__cplusplus");
  facts.dialect.assembly = macros.contains("__ASSEMBLER__");
  readForcedFiles(forcedFiles, facts);
}

void readFolders(MarkedPaths& quoted, MarkedPaths& angled, ToolchainFacts& facts) {
  std::vector<std::string> early = quoted.takeBefore(marker::quoted);
  std::vector<std::string> late = quoted.takeAfter(marker::quotedEnd);
  for (const std::string& sysroot : quoted.takeRest()) facts.sysroot = normalPath(sysroot);
  addFlags(FlagMeaning::quotedFolder, std::move(early), std::move(late), facts);
  takeFlags(FlagMeaning::angledFolder, angled, marker::angled, marker::angledEnd, facts);
  takeFlags(FlagMeaning::systemFolder, angled, marker::system, marker::systemPassed, facts);
  // The specs of conda-forge's GCC add a folder here.
  for (std::string& path : angled.takeBefore(marker::systemEnd))
    facts.addedFlags.push_back({FlagMeaning::systemFolder, std::move(path), AddedFlag::Place::last});
  addFlags(FlagMeaning::afterFolder, {}, angled.takeAfter(marker::after), facts);
  facts.folders = angled.takeRest();
  if (const auto msvc = std::ranges::find(facts.folders, marker::msvc); msvc != facts.folders.end()) {
    facts.foldersBeforeMsvc = msvc - facts.folders.begin();
    facts.folders.erase(msvc);
  } else {
    facts.foldersBeforeMsvc.reset();
  }
}

/// Reads a line of what `-v` prints before the search list.
void readRemark(std::string_view line, ToolchainFacts& facts) {
  const auto takePrefix = [&](std::string_view prefix) {
    const bool found = line.starts_with(prefix);
    if (found) line.remove_prefix(prefix.size());
    return found;
  };
  if (takePrefix("ignoring nonexistent directory \"")) {
    if (!isAbsolutePath(line) && !line.starts_with('='))
      facts.relativeFolders.emplace_back(line.substr(0, line.rfind('"')));
  } else if (takePrefix("Configuration file: ") || takePrefix("Reading specs from ") ||
             takePrefix("InstalledDir: ") || takePrefix("User configuration file directory: ") ||
             takePrefix("System configuration file directory: ")) {
    facts.installation.emplace_back(line);
  } else if (takePrefix("Selected GCC installation: ")) {
    // Clang takes its standard library from the newest version in this folder.
    facts.installation.emplace_back(folderOf(line));
  } else if (takePrefix(" ") && isAbsolutePath(line.substr(line.starts_with('"') ? 1 : 0))) {
    // This is the command of the compiler proper.
    const std::vector<std::string> words =
        splitWords(line, platform::hasDrives ? Quoting::windows : Quoting::shell).words;
    facts.installation.push_back(inOwnSpelling(words.front()));
    if (std::ranges::count(words, "-cc1") == 0) return;
    facts.dialect.microsoftExtensions = std::ranges::count(words, "-fms-extensions") != 0;
    facts.dialect.microsoftCompatibility = std::ranges::count(words, "-fms-compatibility") != 0;
  }
}

bool readSearchList(std::string_view errors, ToolchainFacts& facts) {
  MarkedPaths quoted;
  MarkedPaths angled;
  MarkedPaths* list = nullptr;
  for (const std::string_view line : fieldsOf(errors, "\r\n")) {
    if (line.starts_with("End of search list")) {
      readFolders(quoted, angled, facts);
      return true;
    }
    if (line.starts_with("#include ")) {
      list = line.starts_with("#include <") ? &angled : &quoted;
    } else if (list == nullptr) {
      readRemark(line, facts);
    } else if (line.starts_with(' ')) {
      constexpr std::string_view frameworks = " (framework directory)";
      std::string folder = inOwnSpelling(line.substr(1));
      if (folder.ends_with(frameworks)) {
        folder.resize(folder.size() - frameworks.size());
        facts.frameworkFolders.insert(folder);
      }
      if (isAbsolutePath(folder) || std::ranges::count(marker::folders, folder) != 0) {
        list->add(folder);
      } else {
        facts.relativeFolders.emplace_back(folder);
      }
    }
  }
  return false;
}

bool isPlainName(std::string_view text) { return !text.empty() && isMadeOfAlphanumerics(text, "_"); }

}  // namespace

std::string dialectProbe() {
  std::string text(experiments);
  for (const std::string_view list : {queryOperators, fileOperators}) {
    for (const std::string_view name : fieldsOf(list, " ")) {
      text += fmt::format("#ifdef {0}\nprobe{0}_exists\n#endif\n", name);
    }
  }
  return text + "probe_end\n";
}

std::optional<ToolchainFacts> readDialectProbe(std::string_view output, std::string_view errors) {
  ToolchainFacts facts;
  if (!readExperiments(output, facts) || !readSearchList(errors, facts)) return std::nullopt;
  readPreamble(output.substr(0, output.find("probe_begin")), facts);
  return facts;
}

bool readExperiments(std::string_view output, ToolchainFacts& facts) {
  const std::size_t begin = output.find("probe_begin");
  const std::size_t end = output.find("probe_end", begin);
  if (end == std::string_view::npos) return false;
  std::string text;
  for (const std::string_view line : fieldsOf(output.substr(begin, end - begin), "\r\n")) {
    if (!line.starts_with('#') && !line.starts_with("%:")) text.append(line).append("\n");
  }
  const auto shows = [&](std::string_view mark) { return text.find(mark) != std::string::npos; };
  Dialect& dialect = facts.dialect;
  dialect.digitSeparators = shows("probe_digitSeparators");
  dialect.rawStrings = !shows("probe_noRawStrings");
  dialect.trigraphs = shows("probe_trigraph~");
  dialect.digraphs = shows("probe_digraphs");
  dialect.lineComments = !shows("probe_noLineComments");
  dialect.elifdef = shows("probe_elifdef");
  dialect.trueIsOne = shows("probe_trueIsOne");
  dialect.operatorNames = shows("probe_operatorNames");
  dialect.unsignedChar = shows("probe_unsignedChar");
  dialect.unsignedWideChar = shows("probe_unsignedWideChar");
  dialect.modules = shows("probe_modules");
  dialect.strictIso = shows("probe_comma,");
  for (const std::string_view list : {queryOperators, fileOperators}) {
    for (const std::string_view name : fieldsOf(list, " ")) {
      if (shows(fmt::format("probe{}_exists", name))) facts.operators.emplace_back(name);
    }
  }
  return true;
}

bool missesMarkers(std::string_view errors) {
  return errors.find(fmt::format("nonexistent directory \"{}\"", marker::angled)) != std::string_view::npos;
}

bool isAdmissibleQuery(std::string_view query) {
  const std::size_t open = query.find('(');
  if (open == std::string_view::npos || !query.ends_with(')') || query.size() > 256) return false;
  if (!isAmong(query.substr(0, open), queryOperators)) return false;
  const std::string_view operand = query.substr(open + 1, query.size() - open - 2);
  if (operand.size() >= 2 && operand.starts_with('"') && operand.ends_with('"')) {
    // Adjacent literals are one.
    std::string text(operand.substr(1, operand.size() - 2));
    for (std::size_t at = 0; (at = text.find(R"("")", at)) != std::string::npos;) text.erase(at, 2);
    return isMadeOfAlphanumerics(text, "_+-=#.");
  }
  const std::size_t scope = operand.find("::");
  if (scope == std::string_view::npos) return isPlainName(operand);
  return isPlainName(operand.substr(0, scope)) && isPlainName(operand.substr(scope + 2));
}

std::string queryProbe(std::span<const std::string> queries) {
  std::string text;
  for (std::size_t index = 0; index < queries.size(); ++index) {
    const std::string_view query = queries[index];
    text += fmt::format("#ifdef {0}\nprobe_answer {1} {2}\n#else\nprobe_answer {1} 0\n#endif\n",
                        query.substr(0, query.find('(')), index, query);
  }
  return text;
}

std::vector<std::optional<std::int64_t>> readQueryProbe(std::string_view output, std::size_t queries) {
  constexpr std::string_view mark = "probe_answer ";
  std::vector<std::optional<std::int64_t>> answers(queries);
  for (std::size_t at = output.find(mark); at != std::string_view::npos;) {
    const std::size_t start = at + mark.size();
    at = output.find(mark, start);
    std::vector<std::string_view> words;
    for (const std::string_view line : fieldsOf(output.substr(start, at - start), "\r\n")) {
      if (line.starts_with('#')) continue;
      for (const std::string_view word : fieldsOf(line, " ")) words.push_back(word);
    }
    std::size_t index = queries;
    if (!words.empty()) std::from_chars(words[0].data(), words[0].data() + words[0].size(), index);
    if (index >= queries) continue;
    std::int64_t value = 0;
    if (words.size() == 2) std::from_chars(words[1].data(), words[1].data() + words[1].size(), value);
    answers[index] = value;
  }
  return answers;
}

}  // namespace includelens
