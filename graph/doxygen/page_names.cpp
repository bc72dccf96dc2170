#include "graph/doxygen/page_names.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <md5.h>

#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens::doxygen {
namespace {

constexpr std::string_view oneDigitEscapes = ":/<>*&|.!";                 // _1 to _9
constexpr std::string_view twoDigitEscapes = ", {}?^%()+=$\\@][#\"~';`";  // _00 to _0l
constexpr std::string_view escapeDigits = "0123456789abcdefghijkl";
constexpr std::string_view includesSuffix = "__incl";
constexpr std::string_view includersSuffix = "__dep__incl";
constexpr std::size_t hashedLength = 128;
constexpr std::size_t hashDigits = 32;

bool isUpper(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool isLower(char letter) { return letter >= 'a' && letter <= 'z'; }
char toLower(char letter) { return isUpper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter; }
bool isLowerHex(std::string_view text) { return text.find_first_not_of("0123456789abcdef") == text.npos; }

/// The byte that `_xHH` stands for. `X86` is mangled alike, so it must be one that UTF-8 allows here.
std::optional<unsigned> escapedByte(std::string_view digits, bool inSequence) {
  if (digits.size() != 2 || digits.find_first_not_of("0123456789ABCDEF") != digits.npos) return std::nullopt;
  unsigned byte = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
  if (inSequence ? byte >= 0x80 : byte >= 0xC2) return byte;
  return std::nullopt;
}

int bytesAfter(unsigned leadByte) { return leadByte >= 0xF0 ? 3 : leadByte >= 0xE0 ? 2 : 1; }

std::string mangle(std::string_view path, bool keepsCase) {
  std::string name;
  for (const char letter : path) {
    if (letter == '_') {
      name += "__";
    } else if (const std::size_t one = oneDigitEscapes.find(letter); one != path.npos) {
      name += {'_', escapeDigits[one + 1]};
    } else if (const std::size_t two = twoDigitEscapes.find(letter); two != path.npos) {
      name += {'_', '0', escapeDigits[two]};
    } else if (static_cast<unsigned char>(letter) >= 0x80) {
      name += fmt::format("_x{:02X}", static_cast<unsigned char>(letter));
    } else if (isUpper(letter) && !keepsCase) {
      name += {'_', toLower(letter)};
    } else {
      name += letter;
    }
  }
  return name;
}

std::string hashedIfLong(std::string name) {
  if (name.size() < hashedLength) return name;
  char digest[MD5_DIGEST_STRING_LENGTH];
  MD5Data(reinterpret_cast<const std::uint8_t*>(name.data()), name.size(), digest);
  return name.replace(hashedLength - hashDigits, name.npos, digest);
}

/// A hash cannot be undone, so this tries every name that the root could have been given.
std::optional<GraphName> matchHashedName(std::string_view name, std::string_view rootPath) {
  constexpr std::size_t maxPathLength = 4096;
  if (rootPath.size() > maxPathLength) return std::nullopt;
  for (std::size_t start = 0; start < rootPath.size(); ++start) {
    if (start > 0 && rootPath[start - 1] != '/') continue;
    for (const bool keepsCase : {true, false}) {
      const std::string page = mangle(rootPath.substr(start), keepsCase);
      if (hashedIfLong(page + std::string(includesSuffix)) == name) {
        return GraphName{hashedIfLong(page), Direction::includes};
      }
      if (hashedIfLong(page + std::string(includersSuffix)) == name) {
        return GraphName{hashedIfLong(page), Direction::includers};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> unmangle(std::string_view name) {
  std::string path;
  int awaitedBytes = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (name[at] != '_') {
      path += name[at];
      continue;
    }
    if (++at == name.size()) return std::nullopt;
    const char code = name[at];
    const auto byte = code == 'x' ? escapedByte(name.substr(at + 1, 2), awaitedBytes > 0) : std::nullopt;
    if (byte) {
      path += static_cast<char>(*byte);
      awaitedBytes = awaitedBytes > 0 ? awaitedBytes - 1 : bytesAfter(*byte);
      at += 2;
    } else if (code == '_') {
      path += '_';
    } else if (isLower(code)) {
      path += static_cast<char>(code - 'a' + 'A');
    } else if (code >= '1' && code <= '9') {
      path += oneDigitEscapes[code - '1'];
    } else {
      const std::size_t index =
          code == '0' && ++at < name.size() ? escapeDigits.find(toLower(name[at])) : name.npos;
      if (index == name.npos) return std::nullopt;
      path += twoDigitEscapes[index];
    }
  }
  return path;
}

std::string pathSuffixOfPage(std::string_view page) {
  if (shortNameNumber(page) || isHashedName(page)) return {};
  return unmangle(page).value_or("");
}

Link parseLink(std::string_view href) {
  href = href.substr(0, href.find('#'));
  std::string_view page = pageNameOf(href);
  // An odd run of underscores tells the suffix from a name that itself ends in `_source`.
  constexpr std::string_view listing = "_source";
  if (page.ends_with(listing)) {
    const std::string_view before = page.substr(0, page.size() - listing.size());
    if ((before.size() - (before.find_last_not_of('_') + 1)) % 2 == 0) page = before;
  }
  if (const std::size_t dollar = href.rfind('$'); dollar != href.npos) {
    return {std::string(href.substr(0, dollar)), std::string(page.substr(page.rfind('$') + 1))};
  }
  const std::string_view site = withoutHashedFolders(folderOf(href));
  return {std::string(site == "../.." || site == "." ? "" : site), std::string(page)};
}

std::string_view withoutHashedFolders(std::string_view folder) {
  const auto isLevel = [](std::string_view name, std::size_t length) {
    return name.size() == length && name[0] == 'd' && isLowerHex(name);
  };
  const std::string_view parent = folderOf(folder);
  return isLevel(baseNameOf(folder), 3) && isLevel(baseNameOf(parent), 2) ? folderOf(parent) : folder;
}

std::string_view pageNameOf(std::string_view path) {
  const std::string_view name = baseNameOf(path);
  return name.substr(0, name.find('.', name.rfind('$') + 1));
}

std::optional<unsigned> shortNameNumber(std::string_view name) {
  if (name.size() < 6 || name[0] != 'a') return std::nullopt;
  return parseUint32(name.substr(1));
}

std::string shortName(unsigned number) { return fmt::format("a{:05}", number); }

bool isHashedName(std::string_view name) {
  return name.size() == hashedLength && isLowerHex(name.substr(hashedLength - hashDigits));
}

bool isOtherGraphName(std::string_view name) {
  if (name.ends_with("_org")) name.remove_suffix(4);
  if (name.ends_with(includesSuffix)) return false;
  // `_8` is a mangled dot, which marks the page of a file such as `dir_reader.h`.
  const auto startsWithWord = [&](std::string_view word) {
    return name.starts_with(word) && name.find("_8") == name.npos;
  };
  constexpr std::string_view endings[] = {"__coll__graph", "__inherit__graph", "_cgraph", "_icgraph"};
  constexpr std::string_view starts[] = {"inherit_graph_", "graph_legend", "dir_",   "group__",
                                         "dot_",           "msc_",         "inline_"};
  return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); }) ||
         std::ranges::any_of(starts, startsWithWord);
}

std::optional<GraphName> parseGraphName(std::string_view name, std::string_view rootPath) {
  if (name.ends_with("_org")) name.remove_suffix(4);
  if (isHashedName(name)) return matchHashedName(name, rootPath);
  name = name.substr(0, name.find(' '));  // A browser saves a second copy as `NAME (1)`.
  if (name.ends_with(includersSuffix)) {
    return GraphName{std::string(name.substr(0, name.size() - includersSuffix.size())), Direction::includers};
  }
  if (name.ends_with(includesSuffix)) {
    return GraphName{std::string(name.substr(0, name.size() - includesSuffix.size())), Direction::includes};
  }
  return std::nullopt;
}

}  // namespace includelens::doxygen
