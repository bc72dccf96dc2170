#include "graph/advice/verify/compilation.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "graph/advice/layout.hpp"
#include "graph/commands/vetted_command.hpp"
#include "graph/paths.hpp"
#include "graph/platform/files.hpp"

namespace includelens::advice {
namespace {

constexpr std::chrono::minutes longestCompilation{15};
constexpr std::uint64_t mostCompilerOutput = 64 << 20;

/// The words of a Make rule.
std::vector<std::string> filesInRule(std::string_view rule) {
  std::vector<std::string> files(1);
  for (std::size_t at = 0; at < rule.size(); ++at) {
    const std::string_view pair = rule.substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      files.back() += rule[++at];
    } else if (rule[at] == ' ' || rule[at] == '\n') {
      if (!files.back().empty()) files.emplace_back();
    } else {
      files.back() += rule[at];
    }
  }
  return files;
}

// The extra errors are for code that compiles without a declaration, and then does something else.
void addCheckingFlags(const Dialect& dialect, const std::string& ruleFile,
                      std::vector<std::string>& arguments) {
  arguments.insert(arguments.end(), {"-fsyntax-only", "-fdiagnostics-color=never", "-fmessage-length=0",
                                     "-MD", "-MF", ruleFile});
  arguments.emplace_back(dialect.family == CompilerFamily::gcc ? "-fmax-errors=20" : "-ferror-limit=20");
  if (dialect.assembly) return;
  arguments.emplace_back(dialect.cplusplus ? "-Werror=delete-incomplete"
                                           : "-Werror=implicit-function-declaration");
}

/// Takes `:12` off the end of `place`.
std::uint32_t takeNumber(std::string_view& place) {
  const std::size_t colon = place.rfind(':');
  std::uint32_t number = 0;
  if (colon == place.npos || std::from_chars(&place[colon] + 1, place.data() + place.size(), number).ptr !=
                                 place.data() + place.size()) {
    return 0;
  }
  place = place.substr(0, colon);
  return number;
}

}  // namespace

SyntaxResult checkSyntax(const Scan& scan, UnitIndex unit, const Mirror& mirror, const TaskControl& control) {
  const CompileEntry& entry = scan.database().entries[unit];
  VettedCommand command =
      scan.setups().vettedCommandFor(entry, [&](const std::string& path) { return mirror.pathFor(path); });
  if (!command.refusal.empty()) return {.reason = command.refusal};
  platform::ProcessRequest& request = command.request;
  const std::string ruleFile = fmt::format("{}/{}.d", mirror.scratchFolder(), unit);
  addCheckingFlags(scan.setups().setupFor(entry).toolchain->dialect(), ruleFile, request.arguments);
  request.timeLimit = longestCompilation;
  request.mostBytes = mostCompilerOutput;
  request.stop = control.stop;

  const platform::ProcessResult ended = platform::runProcess(request);
  control.throwIfCancelled();
  if (ended.end != platform::ProcessResult::End::exited) return {.reason = "the compiler " + ended.failure()};
  if (!ended.succeeded()) {
    std::vector<CompilerError> errors =
        errorsIn(mirror.withRealPaths(ended.errors), mirror.withRealPaths(request.directory));
    if (errors.empty()) errors.push_back({.message = "the compiler " + ended.failure()});
    return {SyntaxResult::Verdict::failed, std::move(errors)};
  }
  if (platform::statusOf(ruleFile).kind != platform::FileKind::regular) {
    return {.reason = "the compiler did not say which files it read"};
  }
  for (const std::string& file : filesInRule(platform::readText(ruleFile, mostCompilerOutput))) {
    if (mirror.isBypassedBy(joinPath(request.directory, file))) {
      return {.reason = fmt::format("it reads {} by a path that a mirror cannot redirect", file)};
    }
  }
  return {SyntaxResult::Verdict::passed};
}

std::vector<CompilerError> errorsIn(std::string_view output, const std::string& directory) {
  std::vector<CompilerError> errors;
  for (std::string_view line : splitLines(output)) {
    const std::size_t label = std::min(line.find(": error: "), line.find(": fatal error: "));
    if (label == line.npos || line[0] == ' ') continue;
    std::string_view place = line.substr(0, label);
    line = line.substr(0, line.find_last_not_of("\r\n") + 1);
    CompilerError& error = errors.emplace_back(
        CompilerError{.message = std::string(line.substr(line.find("error:", label) + 6))});
    error.message.erase(0, 1);
    const std::uint32_t last = takeNumber(place);
    const std::uint32_t first = takeNumber(place);
    error.line = first != 0 ? first : last;
    if (error.line != 0) error.path = platform::realPath(joinPath(directory, place));
  }
  return errors;
}

std::vector<std::string> namesQuotedIn(std::string_view message) {
  std::string plain(message.substr(0, message.find("; did you mean")));
  for (const std::string_view quote : {"‘", "’"}) {
    for (std::size_t at = 0; (at = plain.find(quote, at)) != plain.npos;)
      plain.replace(at, quote.size(), "'");
  }
  std::vector<std::string> names;
  for (std::size_t open = plain.find('\''), close = 0; open != plain.npos;
       open = plain.find('\'', close + 1)) {
    close = plain.find('\'', open + 1);
    if (close == plain.npos) break;
    const std::string_view quoted = std::string_view(plain).substr(open + 1, close - open - 1);
    if (quoted.starts_with("operator")) names.emplace_back(quoted);
    const std::vector<Token> tokens = tokenize(quoted).code;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at].isName() && (at + 1 == tokens.size() || !tokens[at + 1].is("::")))
        names.emplace_back(tokens[at].text);
    }
  }
  return names;
}

}  // namespace includelens::advice
