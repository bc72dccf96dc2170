#include "graph/patch/build_lists.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "graph/model/file_kinds.hpp"
#include "graph/patch/patch.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::set<std::string> buildFilesAbove(std::span<const std::string> paths, const FileSystem& files,
                                      const std::string& root) {
  std::set<std::string> found;
  std::set<std::string_view> folders;
  for (const std::string& path : paths) {
    for (std::string_view folder = folderOf(path); isWithin(root, folder) && folders.insert(folder).second;
         folder = folderOf(folder)) {
      for (const FolderItem& item : files.itemsIn(std::string(folder))) {
        if (isAmong(item.name, "CMakeLists.txt meson.build") || extensionOf(item.name) == ".cmake")
          found.insert(joinPath(folder, item.name));
      }
    }
  }
  return found;
}

// A variable stands for some folder, as in `${PROJECT_SOURCE_DIR}/db/a.h`, so then the rest has to fit.
bool namesFile(std::string_view word, std::string_view folder, std::string_view path) {
  const std::string_view variable = word.substr(0, variableLengthIn(word));
  const std::string_view name = word.substr(variable.size());
  return variable.empty() || standsForOwnFolder(variable) ? normalPath(joinPath(folder, name)) == path
                                                          : hasPathSuffix(path, name);
}

using PathsByName = std::multimap<std::string_view, std::string_view>;

class ListReader {
public:
  ListReader(const std::string& buildFile, const PathsByName& paths, std::vector<BuildListing>& found)
      : buildFile_(buildFile), paths_(paths), found_(found) {}

  void read(std::string_view line, std::uint32_t number, std::size_t offset) {
    for (std::size_t at = 0; at < line.size() && line[at] != '#';) {
      const bool isQuoted = line[at] == '"' || line[at] == '\'';
      const std::size_t start = isQuoted ? at + 1 : at;
      const std::size_t end = std::min(
          isQuoted ? line.find(line[at], start) : line.find_first_of(" \t\r\n()[],#\"'", start), line.size());
      if (line[at] == '(' || line[at] == '[')
        open_.push_back({line[at] == '(' ? inLowerCase(previous_) : ""});
      if (line[at] == ')' || line[at] == ']') close();
      at = isQuoted || end == start ? end + 1 : end;
      if (end == start) continue;
      previous_ = line.substr(start, end - start);
      if (open_.empty()) continue;
      open_.back().files += extensionOf(previous_).empty() || !looksLikeCode(previous_) ? 0 : 1;
      const auto [first, last] = paths_.equal_range(baseNameOf(previous_));
      const auto named = std::find_if(first, last, [this](const auto& one) {
        return namesFile(previous_, folderOf(buildFile_), one.second);
      });
      if (named == last) continue;
      open_.back().listings.push_back(found_.size());
      found_.push_back(
          {std::string(named->second), buildFile_, number, offset, std::string(line), start, end});
    }
  }

private:
  struct Call {
    std::string command;
    std::size_t files = 0;
    std::vector<std::size_t> listings;
  };

  // In `configure_file(a.h b.h)` and `set(MAIN_HEADER a.h)`, another word would change the meaning.
  void close() {
    if (open_.empty()) return;
    const Call& call = open_.back();
    const bool takesList =
        call.command.empty() ||
        isAmong(call.command, "add_library add_executable target_sources files install_headers") ||
        (call.files > 1 &&
         !isAmong(call.command, "configure_file file add_custom_command add_custom_target if elseif"));
    for (const std::size_t listing : call.listings) found_[listing].isInList = takesList;
    open_.pop_back();
  }

  const std::string& buildFile_;
  const PathsByName& paths_;
  std::vector<BuildListing>& found_;
  std::vector<Call> open_;
  std::string_view previous_;
};

std::string withNameBeside(const BuildListing& listing, std::string_view name, std::string_view newName) {
  const std::string& text = listing.text;
  const std::size_t quotes =
      listing.start > 0 && (text[listing.start - 1] == '"' || text[listing.start - 1] == '\'') ? 1 : 0;
  const std::string before = text.substr(0, listing.start - quotes);
  const std::string word = text.substr(before.size(), listing.end + quotes - before.size());
  const std::string after = text.substr(listing.end + quotes);
  const std::string newWord =
      std::string(word).replace(word.size() - quotes - name.size(), name.size(), newName);
  const std::string comma = baseNameOf(listing.buildFile) == "meson.build" ? "," : "";
  const std::size_t ending = std::min(text.find_first_of("\r\n"), text.size());
  const std::string gap =
      withoutBlanks(before).empty() && ending < text.size() ? text.substr(ending) + before : " ";
  // A comment stays on the line of the old name.
  const bool comesFirst = newName < name || after.find('#') != after.npos;
  return before + (comesFirst ? newWord : word) + comma + gap + (comesFirst ? word : newWord) + after;
}

}  // namespace

std::size_t variableLengthIn(std::string_view word) {
  const std::size_t end = word.rfind("}/");
  return end == word.npos ? 0 : end + 2;
}

bool standsForOwnFolder(std::string_view variable) {
  return isAmong(variable, "${CMAKE_CURRENT_SOURCE_DIR}/ ${CMAKE_CURRENT_LIST_DIR}/");
}

std::vector<BuildListing> buildListingsOf(std::span<const std::string> paths, const FileSystem& files,
                                          const std::string& root) {
  PathsByName byName;
  for (const std::string& path : paths) byName.emplace(baseNameOf(path), path);
  std::vector<BuildListing> found;
  for (const std::string& buildFile : buildFilesAbove(paths, files, root)) {
    const std::string text = files.readTextOrEmpty(buildFile, maxBuildFileBytes);
    ListReader reader(buildFile, byName, found);
    std::uint32_t number = 0;
    for (const std::string_view line : splitLines(text))
      reader.read(line, ++number, static_cast<std::size_t>(line.data() - text.data()));
  }
  return found;
}

std::vector<LineEdit> editsToListBeside(const std::string& path, const std::string& newPath,
                                        const FileSystem& files, const std::string& root) {
  std::vector<LineEdit> edits;
  std::pair<std::string, std::uint32_t> edited;
  for (const BuildListing& listing : buildListingsOf({&path, 1}, files, root)) {
    const std::pair place(listing.buildFile, listing.line);
    if (!listing.isInList || std::exchange(edited, place) == place) continue;
    for (LineEdit edit :
         editsBetween(listing.text, withNameBeside(listing, baseNameOf(path), baseNameOf(newPath)))) {
      edit.file = listing.buildFile;
      edit.line += listing.line - 1;
      edits.push_back(std::move(edit));
    }
  }
  return edits;
}

}  // namespace includelens
