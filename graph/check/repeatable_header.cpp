#include "graph/check/repeatable_header.hpp"

#include <algorithm>
#include <vector>

#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// The words after `#`; none if the line is no directive.
std::vector<std::string_view> directiveWords(std::string_view line) {
  line = withoutBlanks(line);
  return line.starts_with('#') ? fieldsOf(line.substr(1), " \t(),") : std::vector<std::string_view>();
}

bool changesPreprocessorState(std::string_view line) {
  const std::vector<std::string_view> words = directiveWords(line);
  if (words.empty()) return false;
  return words[0] == "undef" ||
         (words[0] == "pragma" && std::ranges::any_of(words, [](std::string_view word) {
            return isAmong(word, "push pop push_macro pop_macro");
          }));
}

/// The macros defined between the include on `line` and the code or include before it.
std::vector<std::string_view> macrosDefinedAbove(std::string_view text, std::uint32_t line) {
  std::vector<std::string_view> macros;
  bool continued = false;
  for (std::uint32_t number = 1; number < line && !text.empty(); ++number) {
    const std::string_view current = withoutBlanks(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    const std::vector<std::string_view> words = directiveWords(current);
    if (words.size() > 1 && words[0] == "define") {
      macros.push_back(words[1]);
    } else if (!continued && !current.empty() && !current.starts_with('/') &&
               (words.empty() || words[0] == "include")) {
      macros.clear();
    }
    continued = current.ends_with('\\');
  }
  return macros;
}

}  // namespace

bool isMeantToRepeat(std::string_view header, std::string_view includer, std::uint32_t line) {
  for (const std::string_view phrase :
       {"multiple times", "ultiply-included", "no-include-guard", "X-macro", "X macro"}) {
    if (header.find(phrase) != std::string_view::npos) return true;
  }
  if (std::ranges::any_of(fieldsOf(header, "\r\n"), changesPreprocessorState)) return true;
  const std::vector<std::string_view> words = fieldsOf(header, " \t\r\n()[]{}<>,;:*&=+-!#");
  return std::ranges::any_of(macrosDefinedAbove(includer, line), [&](std::string_view macro) {
    return std::ranges::find(words, macro) != words.end();
  });
}

}  // namespace includelens
