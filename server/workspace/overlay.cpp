#include "server/workspace/overlay.hpp"

namespace includelens {
namespace {

bool holdsText(const ReplacedTexts& texts, const ReplacedTexts::value_type& text) {
  const auto found = texts.find(text.first);
  return found != texts.end() && found->second == text.second;
}

/// When only maps are loaded, a file's include lines are known only from an open buffer.
bool readsFromDisk(const Snapshot& base, const std::string& path) {
  return (base.scan() && base.scan()->find(path)) || base.indexesWorkspace();
}

}  // namespace

InputChanges changesBetween(const ReplacedTexts& from, const ReplacedTexts& to) {
  InputChanges changes;
  for (const auto& text : to) {
    if (!holdsText(from, text)) changes.replaced.insert(text);
  }
  for (const auto& [path, text] : from) {
    if (!to.contains(path)) changes.restored.push_back(path);
  }
  return changes;
}

void Overlay::noteChangesOnDisk(const std::set<std::string>& paths) {
  if (snapshot_ != base_) changedOnDisk_.insert(paths.begin(), paths.end());
}

ReplacedTexts Overlay::buffersThatMatter(const std::shared_ptr<const Snapshot>& base,
                                         const ReplacedTexts& buffers) const {
  ReplacedTexts kept;
  for (const auto& buffer : buffers) {
    const auto& [path, text] = buffer;
    const bool isSettled = !isBehind(base) && holdsText(buffers_, buffer);
    const bool matters = isSettled ? snapshot_->replacedTexts().contains(path)
                                   : !readsFromDisk(*base, path) || !base->disk().holdsText(path, *text);
    if (matters) kept.insert(buffer);
  }
  return kept;
}

void Overlay::update(const std::shared_ptr<const Snapshot>& base, const ReplacedTexts& buffers,
                     const TaskControl& control) {
  const ReplacedTexts wanted = buffersThatMatter(base, buffers);
  // Starting again from a new base keeps all but the buffers' own units shared with it.
  std::shared_ptr<const Snapshot> next = wanted.empty() || base != base_ ? base : snapshot_;
  InputChanges changes = changesBetween(next->replacedTexts(), wanted);
  if (next != base) changes.changedOnDisk.assign(changedOnDisk_.begin(), changedOnDisk_.end());
  if (!changes.replaced.empty() || !changes.restored.empty() || !changes.changedOnDisk.empty()) {
    next = next->updated(changes, control);
    next->warm(control);
  }
  base_ = base;
  snapshot_ = std::move(next);
  buffers_ = buffers;
  changedOnDisk_.clear();
}

}  // namespace includelens
