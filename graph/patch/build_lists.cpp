#include "graph/patch/build_lists.hpp"

#include <algorithm>
#include <utility>

#include "graph/model/file_kinds.hpp"
#include "graph/patch/patch.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxListBytes = 16 << 20;

std::vector<std::string> buildFilesAbove(const std::string& path, const FileSystem& files,
                                         const std::string& root) {
  std::vector<std::string> found;
  for (std::string folder(folderOf(path)); isWithin(root, folder); folder.resize(folderOf(folder).size())) {
    for (const FolderItem& item : files.itemsIn(folder)) {
      if (isAmong(item.name, "CMakeLists.txt meson.build") || extensionOf(item.name) == ".cmake")
        found.push_back(joinPath(folder, item.name));
    }
    if (isTopOfPath(folder)) break;
  }
  std::ranges::sort(found);
  return found;
}

// A variable stands for some folder, as in `${PROJECT_SOURCE_DIR}/db/a.h`, so then the rest has to fit.
bool namesFile(std::string_view word, std::string_view folder, const std::string& path) {
  const std::size_t variableEnd = word.rfind("}/");
  return variableEnd == word.npos ? normalPath(joinPath(folder, word)) == path
                                  : hasPathSuffix(path, word.substr(variableEnd + 2));
}

class ListReader {
public:
  ListReader(const std::string& buildFile, const std::string& path, std::vector<BuildListing>& found)
      : buildFile_(buildFile), path_(path), found_(found) {}

  void read(std::string_view line, std::uint32_t number) {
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
      if (!namesFile(previous_, folderOf(buildFile_), path_)) continue;
      open_.back().listings.push_back(found_.size());
      found_.push_back({buildFile_, number, std::string(line), start, end});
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
  const std::string& path_;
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

std::vector<BuildListing> buildListingsOf(const std::string& path, const FileSystem& files,
                                          const std::string& root) {
  std::vector<BuildListing> found;
  for (const std::string& buildFile : buildFilesAbove(path, files, root)) {
    const std::string text = files.readTextOrEmpty(buildFile, maxListBytes);
    ListReader reader(buildFile, path, found);
    std::uint32_t number = 0;
    for (const std::string_view line : splitLines(text)) reader.read(line, ++number);
  }
  return found;
}

std::vector<LineEdit> editsToListBeside(const std::string& path, const std::string& newPath,
                                        const FileSystem& files, const std::string& root) {
  std::vector<LineEdit> edits;
  std::pair<std::string, std::uint32_t> edited;
  for (const BuildListing& listing : buildListingsOf(path, files, root)) {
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
