#include "graph/names/include_spelling.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace includelens {

std::string delimited(std::string_view name, IncludeStyle style) {
  return style == IncludeStyle::angled ? '<' + std::string(name) + '>' : '"' + std::string(name) + '"';
}

std::vector<std::string> spellingsOf(const std::string& header, std::string_view includer,
                                     std::span<const Precedent> precedents, IncludeStyle style) {
  struct Votes {
    std::size_t inFolder = 0;
    std::size_t placedAlike = 0;
    std::size_t inAll = 0;
  };
  // The files beside a header often spell it in a way that the others do not.
  const auto isBeside = [&](std::string_view file) { return folderOf(file) == folderOf(header); };
  std::map<std::string, Votes> votes;
  for (const Precedent& precedent : precedents) {
    Votes& count = votes[precedent.spelling];
    count.inFolder += folderOf(precedent.includer) == folderOf(includer) ? 1 : 0;
    count.placedAlike += isBeside(precedent.includer) == isBeside(includer) ? 1 : 0;
    ++count.inAll;
  }
  std::vector<std::string> spellings;
  for (const auto& [spelling, count] : votes) spellings.push_back(spelling);
  std::ranges::stable_sort(spellings, std::greater(), [&](const std::string& one) {
    return std::tuple(one.find("../") == one.npos, votes[one].inFolder, votes[one].placedAlike,
                      votes[one].inAll);
  });
  for (std::string_view folder = folderOf(header); !isTopOfPath(folder); folder = folderOf(folder))
    spellings.push_back(delimited(header.substr(folder.size() + 1), style));
  spellings.push_back(delimited(pathBetween(folderOf(includer), header), IncludeStyle::quoted));
  return spellings;
}

std::optional<std::string> resolveSpelling(const Scan::Resolver& resolver, std::string_view spelling,
                                           const std::string& includer) {
  return resolver(spelling.substr(1, spelling.size() - 2),
                  spelling[0] == '<' ? IncludeStyle::angled : IncludeStyle::quoted, includer);
}

}  // namespace includelens
