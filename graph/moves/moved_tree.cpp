#include "graph/moves/moved_tree.hpp"

#include "graph/build/flags/flags.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

bool namesPath(FlagMeaning meaning) {
  using enum FlagMeaning;
  return meaning == input || meaning == include || meaning == includeMacros || meaning == angledFolder ||
         meaning == quotedFolder || meaning == systemFolder || meaning == afterFolder ||
         meaning == msvcFolder || meaning == frameworkFolder || meaning == systemFrameworkFolder;
}

}  // namespace

MovedTree::MovedTree(const Snapshot& snapshot, std::span<const FileMove> moves,
                     std::span<const std::string_view> files)
    : disk_(snapshot.disk()), placeholders_(snapshot.replacedTexts()) {
  for (const FileMove& move : moves) {
    byOldPath_.emplace(move.from, &move);
    // Any file can become a header by its new name.
    if (disk_.isFile(move.from)) movedFiles_.push_back(move.from);
  }
  for (const std::string_view path : files) {
    if (moveOf(path) != nullptr) movedFiles_.emplace_back(path);
  }
  sortUnique(movedFiles_);
  for (const std::string& path : movedFiles_) placeholders_[path] = nullptr;
  const auto empty = std::make_shared<const std::string>();
  for (const std::string& path : movedFiles_) placeholders_[after(path)] = empty;
}

const FileMove* MovedTree::moveOf(std::string_view path) const {
  for (; !isTopOfPath(path); path = folderOf(path)) {
    if (const auto move = byOldPath_.find(path); move != byOldPath_.end()) return move->second;
  }
  return nullptr;
}

std::string MovedTree::after(std::string_view path) const {
  const FileMove* move = moveOf(path);
  return move == nullptr ? std::string(path) : move->to + std::string(path.substr(move->from.size()));
}

std::vector<CompileEntry> MovedTree::after(const std::vector<CompileEntry>& entries,
                                           const TaskControl& control) const {
  // Thousands of commands name the same few folders.
  std::vector<RealPaths> realPaths(control.workersFor(entries.size()));
  std::vector<CompileEntry> moved(entries.size());
  parallelFor(control, {}, entries.size(), [&](std::size_t item, unsigned worker) {
    moved[item] = after(entries[item], realPaths[worker]);
  });
  return moved;
}

CompileEntry MovedTree::after(const CompileEntry& entry, RealPaths& realPaths) const {
  CompileEntry moved = entry;
  const auto follow = [&](std::string_view path, std::string& text, std::size_t start) {
    const auto [known, isNew] = realPaths.try_emplace(joinPath(entry.directory, path));
    if (isNew) known->second = disk_.realPath(known->first);
    const std::string& real = known->second;
    if (moves(real)) text.replace(start, path.size(), after(real));
  };
  follow(entry.file, moved.file, 0);
  for (const Flag& flag : parseFlags(entry)) {
    if (!namesPath(flag.meaning)) continue;
    for (std::size_t at = 0; at < entry.arguments.size(); ++at) {
      // A value views the end of the argument that it came from.
      const std::string& argument = entry.arguments[at];
      if (argument.data() + argument.size() == flag.value.data() + flag.value.size())
        follow(flag.value, moved.arguments[at], argument.size() - flag.value.size());
    }
  }
  return moved;
}

}  // namespace includelens
