#include "graph/proof/compiler_errors.hpp"

#include <algorithm>
#include <charconv>

#include "graph/lex/code_tokens.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Takes `:12` off the end of `place`.
std::uint32_t takeNumber(std::string_view& place) {
  const std::size_t colon = place.rfind(':');
  const char* end = place.data() + place.size();
  std::uint32_t number = 0;
  if (colon == place.npos || std::from_chars(&place[colon] + 1, end, number).ptr != end) return 0;
  place = place.substr(0, colon);
  return number;
}

}  // namespace

std::vector<CompilerError> errorsIn(std::string_view output, const std::string& directory) {
  std::vector<CompilerError> errors;
  bool isInInstantiation = false;
  for (std::string_view line : splitLines(output)) {
    if (line.starts_with(' ')) continue;
    const std::size_t label = std::min(line.find(": error: "), line.find(": fatal error: "));
    if (label == line.npos) {
      // GCC names the context before its errors, whenever it changes. Clang adds a note after one.
      const auto says = [line](std::string_view words) { return line.find(words) != line.npos; };
      if (says(": In ") || says(": At ")) isInInstantiation = says(": In instantiation of");
      if (says(": note: in instantiation of") && !errors.empty()) errors.back().isInInstantiation = true;
      continue;
    }
    std::string_view place = line.substr(0, label);
    line = line.substr(0, line.find_last_not_of("\r\n") + 1);
    CompilerError& error = errors.emplace_back();
    error.isInInstantiation = isInInstantiation;
    error.message = line.substr(line.find("error: ", label) + std::string_view("error: ").size());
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
    const std::vector<CodeToken> tokens = tokenizeCode(quoted).code;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at].isName() && (at + 1 == tokens.size() || !tokens[at + 1].is("::")))
        names.emplace_back(tokens[at].text);
    }
  }
  return names;
}

}  // namespace includelens
