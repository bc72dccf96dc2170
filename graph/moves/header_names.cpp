#include "graph/moves/header_names.hpp"

#include <algorithm>

#include "graph/lex/code_tokens.hpp"

namespace includelens {
namespace {

void addProbes(std::string_view text, const CodeDirective& directive, std::vector<NamedHeader>& headers) {
  const std::vector<CodeToken>& tokens = directive.tokens;
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const bool next = tokens[at].is("__has_include_next");
    if ((!next && !tokens[at].is("__has_include")) || !tokens[at + 1].is('(')) continue;
    const char opener = tokens[at + 2].text[0];
    const auto begin = static_cast<std::uint32_t>(tokens[at + 2].text.data() - text.data() + 1);
    const std::size_t end = text.find_first_of(opener == '<' ? ">\r\n" : "\"\r\n", begin);
    if ((opener != '<' && opener != '"') || end == text.npos || text[end] < ' ') continue;
    headers.push_back({{.line = tokens[at].line,
                        .name = std::string(text.substr(begin, end - begin)),
                        .style = opener == '<' ? IncludeStyle::angled : IncludeStyle::quoted,
                        .next = next,
                        .nameBegin = begin,
                        .nameEnd = static_cast<std::uint32_t>(end)},
                       true});
  }
}

}  // namespace

std::vector<NamedHeader> headersNamedIn(std::string_view text) {
  std::vector<NamedHeader> headers;
  for (IncludeLine& include : includeLinesOf(text)) {
    if (include.style != IncludeStyle::computed) headers.push_back({std::move(include)});
  }
  if (text.find("__has_include") == text.npos) return headers;
  for (const CodeDirective& directive : tokenizeCode(text).directives) addProbes(text, directive, headers);
  std::ranges::sort(headers, {}, &NamedHeader::nameBegin);
  return headers;
}

}  // namespace includelens
