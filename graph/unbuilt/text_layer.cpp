#include "graph/unbuilt/text_layer.hpp"

#include <algorithm>

#include "graph/support/encoding.hpp"
#include "graph/support/paths.hpp"

namespace includelens {

std::shared_ptr<const TextLines> TextLines::of(const std::string& path, const OverlayFileSystem& files) {
  auto lines = std::make_shared<TextLines>();
  FileStamp stamp;
  try {
    std::string text;
    stamp = files.readFileInto(path, maxTextBytes, text);
    decodeText(text);
    lines->hasProbes = text.find("__has_include") != text.npos;
    for (IncludeLine& include : includeLinesOf(text)) {
      if (include.style == IncludeStyle::computed || include.name.empty()) continue;
      lines->includes.push_back({std::move(include.name), include.line, include.style});
    }
    lines->includes.shrink_to_fit();
  } catch (const InputError& error) {
    stamp = files.statusOf(path).stamp;
    lines->failure = error.what();
  }
  if (!files.texts().contains(path)) lines->stamp = stamp;
  return lines;
}

TextLayer::TextLayer(std::vector<File> files, const UnbuiltEvidence& evidence, const TaskControl& control)
    : files_(std::move(files)) {
  // Neighbouring files ask for the same names, so a worker takes a run of them.
  constexpr std::size_t filesPerRun = 256;
  const std::size_t runs = (files_.size() + filesPerRun - 1) / filesPerRun;
  targets_.resize(control.workersFor(runs));
  std::vector<NameMatcher> matchers(targets_.size(), NameMatcher(evidence));
  parallelFor(control, {}, runs, [&](std::size_t run, unsigned worker) {
    const std::span<File> rest = std::span(files_).subspan(run * filesPerRun);
    for (File& file : rest.first(std::min(filesPerRun, rest.size()))) {
      if (!file.lines) continue;
      file.includes.reserve(file.lines->includes.size());
      for (const TextLines::Include& include : file.lines->includes) {
        const std::string& target =
            *targets_[worker].insert(matchers[worker].match(file.path, include.name, include.style)).first;
        const bool drawn = evidence.maps->includesDirectly(file.path, target) == true;
        file.includes.push_back({target, include.line, drawn ? Origin::map : Origin::text});
      }
    }
  });
  for (const File& file : files_) {
    if (file.lines && !file.lines->failure.empty()) unreadable_.push_back(&file);
    for (const Neighbour& edge : file.includes)
      includers_[edge.path].push_back({file.path, edge.line, edge.origin});
  }
}

const TextLayer::File* TextLayer::find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(files_, path, std::less(), &File::path);
  return found != files_.end() && found->path == path ? &*found : nullptr;
}

std::vector<std::string_view> TextLayer::includersOfAny(
    const std::unordered_set<std::string_view>& baseNames) const {
  std::vector<std::string_view> found;
  if (baseNames.empty()) return found;
  for (const auto& [target, edges] : includers_) {
    if (baseNames.contains(baseNameOf(target)))
      std::ranges::transform(edges, std::back_inserter(found), &Neighbour::path);
  }
  return found;
}

std::span<const Neighbour> TextLayer::includersOf(std::string_view path) const {
  const auto found = includers_.find(path);
  return found == includers_.end() ? std::span<const Neighbour>() : found->second;
}

}  // namespace includelens
