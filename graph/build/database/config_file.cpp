#include "graph/build/database/config_file.hpp"

#include "graph/build/flags/flags.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Leaves out comments, and joins each line that ends in a backslash to the next.
std::vector<std::string> logicalLinesOfConfig(std::string_view text) {
  std::vector<std::string> lines;
  bool continues = false;
  for (std::string_view line : splitLines(text)) {
    line = line.substr(0, line.find_first_of("\r\n"));
    if (!continues && withoutBlanks(line).starts_with('#')) continue;
    if (!continues) lines.emplace_back();
    continues = (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
    lines.back() += line.substr(0, line.size() - (continues ? 1 : 0));
  }
  return lines;
}

/// Clang joins what follows the placeholder as a path, so its slash may be left out.
void replaceConfigFolder(std::string& word, std::string_view folder) {
  constexpr std::string_view placeholder = "<CFGDIR>";
  for (std::size_t at = 0; (at = word.find(placeholder, at)) != std::string::npos; at += folder.size()) {
    word.replace(at, placeholder.size(), folder);
    const std::size_t end = at + folder.size();
    if (end < word.size() && word[end] != '/') word.insert(end, "/");
  }
}

}  // namespace

std::vector<std::string> wordsOfConfigFile(std::string_view text, std::string_view folder) {
  std::vector<std::string> words;
  for (const std::string& line : logicalLinesOfConfig(text))
    append(words, splitWords(line, Quoting::responseFile).words);
  // These count only when Clang links.
  std::erase_if(words, [](const std::string& word) { return word.starts_with("$-"); });
  for (std::string& word : words) {
    replaceConfigFolder(word, folder);
    if (word.starts_with("--config=") && word.find('/') != std::string::npos) word.replace(0, 9, "@");
    if (word.starts_with('@')) word = '@' + joinPath(folder, std::string_view(word).substr(1));
  }
  return words;
}

std::vector<std::string> takeConfigPaths(std::vector<std::string>& arguments) {
  std::vector<std::string> paths;
  for (std::size_t at = 1; at < arguments.size(); ++at) {
    const std::size_t start = at;
    const auto name = takeOptionValue(arguments, at, "--config");
    if (!name || name->find('/') == std::string_view::npos) continue;
    paths.emplace_back(*name);
    arguments.erase(arguments.begin() + static_cast<long>(start),
                    arguments.begin() + static_cast<long>(at + 1));
    at = start - 1;
  }
  return paths;
}

}  // namespace includelens
