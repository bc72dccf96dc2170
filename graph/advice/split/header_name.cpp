#include "graph/advice/split/header_name.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/support/words.hpp"

namespace includelens::advice {
namespace {

using NameWords = std::vector<std::string>;

/// Returns `http` and `client` for `HTTPClient` and for `http_client`.
NameWords wordsOfName(std::string_view name) {
  const auto isUpper = [&](std::size_t at) { return at < name.size() && name[at] >= 'A' && name[at] <= 'Z'; };
  const auto isLower = [&](std::size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
  NameWords words(1);
  for (std::size_t at = 0; at < name.size(); ++at) {
    const auto letter = static_cast<unsigned char>(name[at]);
    if (std::isalnum(letter) == 0 || (at > 0 && isUpper(at) && (!isUpper(at - 1) || isLower(at + 1))))
      words.emplace_back();
    if (std::isalnum(letter) != 0) words.back() += static_cast<char>(std::tolower(letter));
  }
  std::erase(words, "");
  return words;
}

std::string joinedWords(const NameWords& words, std::string_view separator) {
  return fmt::to_string(fmt::join(words, separator));
}

std::string inUpperCase(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return text;
}

std::string styledLike(std::string_view stem, NameWords words) {
  if (stem.empty() || std::isupper(static_cast<unsigned char>(stem[0])) == 0)
    return joinedWords(words, stem.find('-') == stem.npos ? "_" : "-");
  for (std::string& word : words) word.replace(0, 1, inUpperCase(word.substr(0, 1)));
  return joinedWords(words, "");
}

// A file of that name in another folder could be hidden by the new one, or be found in its place.
bool isFileNameTaken(const MergedGraph& graph, const std::string& path) {
  const std::string name = inLowerCase(baseNameOf(path));
  return graph.scan().fileSystem().statusOf(path).kind != FileKind::missing ||
         std::ranges::any_of(
             graph.files(), [&](NodeId file) { return inLowerCase(baseNameOf(graph.pathOf(file))) == name; });
}

}  // namespace

bool isNamedAfter(std::string_view path, std::string_view name) {
  return joinedWords(wordsOfName(stemOf(path)), "") == joinedWords(wordsOfName(name), "");
}

std::string newHeaderPath(const MergedGraph& graph, NodeId header, std::string_view subject) {
  const std::string& path = graph.pathOf(header);
  const std::string_view stem = stemOf(path);
  const auto pathFor = [&](const NameWords& words) {
    return joinPath(folderOf(path), styledLike(stem, words) + std::string(extensionOf(path)));
  };
  const NameWords own = wordsOfName(subject);
  // A name of one word, such as `time.h`, is too likely to be some library's.
  if (own.size() > 1 && !isFileNameTaken(graph, pathFor(own))) return pathFor(own);
  NameWords words = wordsOfName(stem);
  for (const std::string& word : own) {
    if (std::ranges::count(words, word) == 0) words.push_back(word);
  }
  NameWords numbered = words;
  for (int number = 2; isFileNameTaken(graph, pathFor(numbered)); ++number) {
    numbered = words;
    numbered.push_back(std::to_string(number));
  }
  return pathFor(numbered);
}

void requireUsableName(const MergedGraph& graph, NodeId header, const std::string& fileName) {
  if (!isMadeOfAlphanumerics(fileName, "_-.+") || extensionOf(fileName).empty() || !hasHeaderName(fileName)) {
    throw InputError(
        fmt::format("'{}' is not a header's file name, such as 'parts.h'; the new header goes beside {}",
                    fileName, graph.shownPath(header)));
  }
  if (isFileNameTaken(graph, joinPath(folderOf(graph.pathOf(header)), fileName)))
    throw InputError(fmt::format("there is a file named '{}' already; choose another name", fileName));
}

std::string newGuardMacro(const IndexedGraph& graph, NodeId header, std::string_view guard,
                          std::string_view newPath) {
  std::string macro(guard);
  const NameWords newWords = wordsOfName(stemOf(newPath));
  for (const std::string_view separator : {"_", ""}) {
    const std::string stem = inUpperCase(joinedWords(wordsOfName(stemOf(graph.pathOf(header))), separator));
    if (const std::size_t at = macro.rfind(stem); at != macro.npos && macro == guard)
      macro.replace(at, stem.size(), inUpperCase(joinedWords(newWords, separator)));
  }
  if (macro == guard) macro += "_" + inUpperCase(joinedWords(newWords, "_"));
  while (!graph.declarations().find(keyOf(macro)).all().empty()) macro += "_H";
  return macro;
}

}  // namespace includelens::advice
