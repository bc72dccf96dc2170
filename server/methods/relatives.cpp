#include "server/methods/relatives.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

class RelativeTree {
public:
  RelativeTree(const ReachResult& result, const Params& params, LineOwner owner, Printer& out)
      : owner_(owner),
        maxLevels_(params.optionalCount("depth").value_or(SIZE_MAX)),
        unfolded_(params.flag("all") || params.has("depth") || isAbsolutePath(result.file)),
        out_(out) {
    for (const Relative& file : result.files) {
      children_[file.via].push_back(&file);
      origins_[file.origin] += 1;
    }
    if (owner == LineOwner::itself) return;
    for (auto& [via, files] : children_) {
      std::ranges::stable_sort(files, {}, &Relative::line);
    }
  }

  void printBeneath(const std::string& path, const std::string& indent = {}, std::size_t level = 1) {
    const auto found = children_.find(path);
    if (found == children_.end()) return;
    for (const Relative* file : found->second) {
      const bool last = file == found->second.back();
      const std::string& child = file->path;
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
      text += origin == Origin::scan  ? "the scan"
              : origin == Origin::map ? "Doxygen's maps"
                                      : "text matching";
      if (origins_.size() > 1) text += fmt::format(" ({})", groupedDigits(count));
    }
    return text;
  }

private:
  void printFile(const Relative& file) {
    out_.text(owner_ == LineOwner::itself ? placeText(file.path, file.line) : file.path, Style::path);
    if (owner_ == LineOwner::parent && file.line != 0) {
      out_.text(fmt::format("  line {}", file.line), Style::faint);
    }
    if (file.forced) out_.text("  from the command line", Style::faint);
    if (!file.module.empty())
      out_.text((owner_ == LineOwner::itself ? "  imports " : "  imported as ") + file.module, Style::faint);
    if (!file.direct.has_value()) out_.text("  perhaps directly", Style::warning);
    if (origins_.size() > 1 && file.origin != Origin::scan) {
      out_.text(fmt::format("  [{}]", nameInJson(file.origin)), Style::faint);
    }
  }

  std::size_t countBeneath(const std::string& path) const {
    const auto found = children_.find(path);
    if (found == children_.end()) return 0;
    std::size_t count = found->second.size();
    for (const Relative* file : found->second) count += countBeneath(file->path);
    return count;
  }

  LineOwner owner_;
  std::size_t maxLevels_;
  bool unfolded_;  ///< If false, the includes of files outside the project are only counted.
  Printer& out_;
  std::map<std::string, std::vector<const Relative*>> children_;
  std::map<Origin, std::int64_t> origins_;
  bool foldedAny_ = false;
};

std::string tallyOf(const ReachResult& result) {
  const std::vector<Relative>& files = result.files;
  const auto count = [&](std::optional<bool> direct) {
    return std::ranges::count(files, direct, &Relative::direct);
  };
  std::string text = counted(result.total, "file");
  if (result.total != files.size())
    text = fmt::format("Showing the nearest {} of {}", groupedDigits(files.size()), text);
  text += fmt::format(": {} direct", groupedDigits(count(true)));
  if (const auto unknown = count(std::nullopt))
    text += fmt::format(", {} possibly direct", groupedDigits(unknown));
  return text;
}

}  // namespace

ReachResult resultOf(const MethodContext& context, const std::string& file, Reach reach, std::size_t limit) {
  ReachResult result{withinUnit(context, reach.unit, file), shownPath(context, file), reach.complete,
                     reach.files.size(), firstOf(std::move(reach.files), limit)};
  for (Relative& relative : result.files) {
    relative.path = shownPath(context, relative.path);
    if (!relative.via.empty()) relative.via = shownPath(context, relative.via);
  }
  return result;
}

void printRelatives(const ReachResult& result, const Params& params, LineOwner owner, Printer& out) {
  const std::string& file = result.file;
  out.text(file, Style::heading);
  if (!result.unit.empty() && result.unitFile != file) {
    out.text("  in the translation unit " + unitText(result), Style::faint);
  }
  out.line();
  RelativeTree tree(result, params, owner, out);
  tree.printBeneath(file);
  if (tree.hasUnrouted()) {
    out.line("By an unknown route", Style::heading);
    tree.printBeneath("");
  }

  const bool complete = result.complete;
  if (result.total == 0) {
    out.line(owner == LineOwner::itself
                 ? (complete ? "Nothing includes it." : "Nothing is known to include it.")
                 : (complete ? "It includes nothing." : "It is not known to include anything."));
    return;
  }
  out.line().line(
      fmt::format("{}; {}.{}", tallyOf(result), tree.evidence(), complete ? "" : " There may be more."));
  if (tree.foldedAny() && !params.has("depth"))
    out.line("Add --all to list the files outside the project too.", Style::faint);
}

std::vector<Argument> reachArguments(std::string fileHelp) {
  return {
      fileArgument("FILE", "file", std::move(fileHelp)),
      unitArgument(),
      {"--direct", "directOnly", Argument::Kind::flag, "List only direct includes, and those that may be"},
      {"--depth", "depth", Argument::Kind::integer, "Show only this many levels of the tree"},
      limitArgument("List only this many files, nearest first")};
}

}  // namespace includelens
