#include "server/methods/relatives.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "graph/support/paths.hpp"

namespace includelens {
namespace {

using nlohmann::json;

class RelativeTree {
public:
  RelativeTree(const json& result, const Params& params, LineOwner owner, Printer& out)
      : owner_(owner),
        maxLevels_(params.optionalCount("depth").value_or(SIZE_MAX)),
        unfolded_(params.flag("all") || params.has("depth") ||
                  isAbsolutePath(result.at("file").get<std::string>())),
        out_(out) {
    for (const json& file : result.at("files")) {
      children_[file.value("via", "")].push_back(&file);
      origins_[file.at("origin")] += 1;
    }
    if (owner == LineOwner::itself) return;
    for (auto& [via, files] : children_) {
      std::ranges::stable_sort(files, {}, [](const json* file) { return file->value("line", 0); });
    }
  }

  void printBeneath(const std::string& path, const std::string& indent = {}, std::size_t level = 1) {
    const auto found = children_.find(path);
    if (found == children_.end()) return;
    for (const json* file : found->second) {
      const bool last = file == found->second.back();
      const auto& child = file->at("path").get_ref<const std::string&>();
      out_.text(indent + (last ? "└─ " : "├─ "), Style::faint);
      printFile(*file);
      const bool folded =
          level >= maxLevels_ || (owner_ == LineOwner::parent && !unfolded_ && isAbsolutePath(child));
      if (const std::size_t hidden = folded ? countBeneath(child) : 0) {
        out_.text(fmt::format("  +{} more", groupedDigits(hidden)), Style::faint);
        foldedAny_ = true;
      }
      out_.line();
      if (!folded) printBeneath(child, indent + (last ? "   " : "│  "), level + 1);
    }
  }

  bool hasUnrouted() const { return children_.contains(""); }
  bool foldedAny() const { return foldedAny_; }
  std::string evidence() const {
    std::string text;
    for (const auto& [origin, count] : origins_) {
      text += text.empty() ? "from " : ", ";
      text += origin == "scan" ? "the scan" : origin == "map" ? "Doxygen's maps" : "text matching";
      if (origins_.size() > 1) text += fmt::format(" ({})", groupedDigits(count));
    }
    return text;
  }

private:
  void printFile(const json& file) {
    const std::string path = file.at("path");
    out_.text(owner_ == LineOwner::itself ? placeText(file) : path, Style::path);
    if (owner_ == LineOwner::parent && file.contains("line")) {
      out_.text(fmt::format("  line {}", file.at("line").get<int>()), Style::faint);
    }
    if (file.value("forced", false)) out_.text("  from the command line", Style::faint);
    if (file.at("direct").is_null()) out_.text("  perhaps directly", Style::warning);
    if (origins_.size() > 1 && file.at("origin") != "scan") {
      out_.text(fmt::format("  [{}]", file.at("origin").get<std::string>()), Style::faint);
    }
  }

  std::size_t countBeneath(const std::string& path) const {
    const auto found = children_.find(path);
    if (found == children_.end()) return 0;
    std::size_t count = found->second.size();
    for (const json* file : found->second) count += countBeneath(file->at("path"));
    return count;
  }

  LineOwner owner_;
  std::size_t maxLevels_;
  bool unfolded_;  ///< Else what files outside the project include is only counted.
  Printer& out_;
  std::map<std::string, std::vector<const json*>> children_;
  std::map<std::string, std::int64_t> origins_;
  bool foldedAny_ = false;
};

std::string tallyOf(const json& result) {
  const json& files = result.at("files");
  const auto count = [&](const json& direct) {
    return std::count_if(files.begin(), files.end(),
                         [&](const json& file) { return file.at("direct") == direct; });
  };
  std::string text = counted(files.size(), "file");
  if (result.at("total") != files.size())
    text =
        fmt::format("The nearest {} of {}", groupedDigits(files.size()), counted(result.at("total"), "file"));
  text += fmt::format(": {} direct", groupedDigits(count(true)));
  if (const auto unknown = count(nullptr)) text += fmt::format(", {} unknown", groupedDigits(unknown));
  return text;
}

}  // namespace

json reachToJson(const MethodContext& context, const std::string& file, const Reach& reach,
                 std::size_t limit) {
  json files = json::array();
  for (const Relative& relative : std::span(reach.files).first(std::min(limit, reach.files.size()))) {
    json& item = files.emplace_back();
    item["path"] = shownPath(context, relative.path);
    item["direct"] = relative.direct ? json(*relative.direct) : json();
    item["origin"] = nameOf(relative.origin);
    if (!relative.via.empty()) item["via"] = shownPath(context, relative.via);
    if (relative.line != 0) item["line"] = relative.line;
    if (relative.forced) item["forced"] = true;
  }
  json result = {
      {"file", shownPath(context, file)}, {"complete", reach.complete}, {"total", reach.files.size()}};
  result["files"] = std::move(files);
  if (reach.unit) nameUnit(context, *reach.unit, result);
  return result;
}

void printRelatives(const json& result, const Params& params, LineOwner owner, Printer& out) {
  const std::string file = result.at("file");
  out.text(file, Style::heading);
  if (result.contains("unit") && result.at("unitFile") != file) {
    out.text("  within the unit " + result.at("unit").get<std::string>(), Style::faint);
  }
  out.line();
  RelativeTree tree(result, params, owner, out);
  tree.printBeneath(file);
  if (tree.hasUnrouted()) {
    out.line("By an unknown route", Style::heading);
    tree.printBeneath("");
  }

  const bool complete = result.at("complete");
  if (result.at("total") == 0) {
    out.line(owner == LineOwner::itself
                 ? (complete ? "Nothing includes it." : "Nothing is known to include it.")
                 : (complete ? "It includes nothing." : "It is not known to include anything."));
    return;
  }
  out.line().line(
      fmt::format("{}; {}.{}", tallyOf(result), tree.evidence(), complete ? "" : " There may be more."));
  if (tree.foldedAny() && !params.has("depth"))
    out.line("--all unfolds the files outside the project.", Style::faint);
}

std::vector<Argument> reachArguments(std::string fileHelp) {
  return {
      fileArgument("FILE", "file", std::move(fileHelp)),
      unitArgument(),
      {"--direct", "directOnly", Argument::Kind::flag, "List only direct includes, and those that may be"},
      {"--depth", "depth", Argument::Kind::integer, "Fold the tree below this many levels"},
      limitArgument("List only this many files, nearest first")};
}

}  // namespace includelens
