#include "graph/names/text/iwyu_pragmas.hpp"

#include "graph/support/words.hpp"

namespace includelens {

std::string_view pragmaIn(std::string_view line) {
  const std::size_t marker = line.find(iwyuMarker);
  if (marker == line.npos) return {};
  const std::string_view lead = withoutBlanks(line.substr(0, marker));
  if (!lead.ends_with("//") && !lead.ends_with("/*")) return {};
  const std::string_view rest = line.substr(marker + iwyuMarker.size());
  return withoutBlanks(rest.substr(0, rest.find("*/")));
}

IwyuPragmas iwyuPragmasOf(std::string_view text) {
  IwyuPragmas pragmas;
  if (text.find(iwyuMarker) == text.npos) return pragmas;
  for (const std::string_view line : splitLines(text)) {
    const std::vector<std::string_view> words = fieldsOf(pragmaIn(line), " \t\r\n,");
    if (words.empty()) continue;
    pragmas.alwaysKeep |= words[0] == "always_keep";
    pragmas.isPrivate |= words[0] == "private";
    if (words[0] == "private" && words.size() > 2 && words[1] == "include" && words[2].size() > 2)
      pragmas.publicHeader = words[2];
    if (words[0] == "no_include" && words.size() > 1 && words[1].size() > 2)
      pragmas.noInclude.emplace_back(words[1].substr(1, words[1].size() - 2));
    if (words[0] == "no_forward_declare" && words.size() > 1) pragmas.noForwardDeclare.emplace_back(words[1]);
  }
  return pragmas;
}

}  // namespace includelens
