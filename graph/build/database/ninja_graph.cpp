#include "graph/build/database/ninja_graph.hpp"

#include <algorithm>
#include <set>

#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

class NinjaReader {
public:
  NinjaReader(const FileSystem& disk, const std::string& folder) : disk_(disk), folder_(folder) {}

  NinjaGraph run() {
    for (pending_ = {pathOf("build.ninja")}; !pending_.empty();) {
      constexpr std::uint64_t maxBytes = 1 << 30;
      const std::string path = pending_.back();
      pending_.pop_back();
      const std::string text = read_.insert(path).second ? disk_.readTextOrEmpty(path, maxBytes) : "";
      for (rest_ = text; !rest_.empty();) readStatement();
    }
    return std::move(graph_);
  }

private:
  std::string pathOf(std::string_view name) const { return normalPath(joinPath(folder_, name)); }

  /// `$ `, `$:` and `$$` are the plain characters, `$` joins lines, and `${name}` is a variable.
  void readEscape(std::string& word) {
    if (rest_.starts_with('\r') || rest_.starts_with('\n')) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of("\r\n "), rest_.size()));
    } else if (rest_.starts_with('{')) {
      const std::size_t end = std::min(rest_.find('}'), rest_.size() - 1);
      word += variables_[std::string(rest_.substr(1, end - 1))];
      rest_.remove_prefix(end + 1);
    } else if (!rest_.empty()) {
      word += rest_[0];
      rest_.remove_prefix(1);
    }
  }

  /// A colon that is not escaped is a word of its own.
  std::vector<std::string> readLine(bool splitsAtColon) {
    std::vector<std::string> words(1);
    while (!rest_.empty()) {
      const char next = rest_[0];
      rest_.remove_prefix(1);
      if (next == '\n') break;
      if (next == '$') {
        readEscape(words.back());
      } else if (next == ':' && splitsAtColon) {
        words.insert(words.end(), {":", ""});
      } else if (next == ' ' || next == '\r') {
        words.emplace_back();
      } else {
        words.back() += next;
      }
    }
    std::erase(words, "");
    return words;
  }

  void readStatement() {
    const bool isIndented = rest_[0] == ' ';
    const bool isBuild = rest_.starts_with("build ");
    const std::vector<std::string> words = readLine(isBuild);
    if (words.size() < 2) return;
    if (isIndented) {
      if (isInBuild_ && words[0] == "depfile") graph_.steps.back().hasDepfile = true;
      return;
    }
    isInBuild_ = isBuild;
    if (isBuild) addStep(words);
    if (isAmong(words[0], "include subninja")) pending_.push_back(pathOf(words[1]));
    if (words[1] == "=" && words.size() == 3) variables_[words[0]] = words[2];
  }

  // build OUTPUTS | MORE: RULE INPUTS | MORE || ORDER |@ VALIDATIONS
  void addStep(const std::vector<std::string>& words) {
    NinjaGraph::Step& step = graph_.steps.emplace_back();
    const std::size_t colon = std::ranges::find(words, ":") - words.begin();
    for (std::size_t at = 1; at < words.size() && !isAmong(words[at], "|| |@"); ++at) {
      if (words[at] == "|") continue;
      if (at < colon) graph_.stepByOutput.emplace(pathOf(words[at]), graph_.steps.size() - 1);
      if (at > colon + 1) step.inputs.push_back(pathOf(words[at]));
    }
  }

  const FileSystem& disk_;
  const std::string& folder_;
  std::vector<std::string> pending_;
  std::set<std::string> read_;
  std::string_view rest_;
  std::map<std::string, std::string> variables_;
  bool isInBuild_ = false;
  NinjaGraph graph_;
};

}  // namespace

NinjaGraph readNinjaGraph(const FileSystem& disk, const std::string& folder) {
  return NinjaReader(disk, folder).run();
}

}  // namespace includelens
