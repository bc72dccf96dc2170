#include "graph/support/paths.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <vector>

#include "graph/support/words.hpp"

namespace includelens {

bool isWindowsPath(std::string_view path) {
  return path.size() > 2 &&
         ((path[1] == ':' && (path[2] == '/' || path[2] == '\\')) || path.starts_with(R"(\\)"));
}

std::string_view rootOf(std::string_view path) {
  if (!isAbsolutePath(path)) return {};
  if (!platform::hasDrives || path.size() < 3) return path.substr(0, 1);
  if (path[1] == ':') return path.substr(0, 3);
  if (path.find_first_not_of(pathSeparators) != 2) return path.substr(0, 1);
  const std::size_t share = path.find_first_of(pathSeparators, 2);
  return path.substr(0, share == path.npos ? share : path.find_first_of(pathSeparators, share + 1));
}

std::string inOwnSpelling(std::string_view path) {
  std::string own(path);
  if (!platform::hasDrives) return own;
  std::ranges::replace(own, '\\', '/');
  if (isWindowsPath(own)) own[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(own[0])));
  return own;
}

std::string joinPath(std::string_view folder, std::string_view path) {
  // On Windows, a path that starts with one slash stays on the folder's drive.
  if (platform::hasDrives && rootOf(path).size() == 1 && isWindowsPath(folder) && folder[1] == ':')
    return inOwnSpelling(std::string(folder.substr(0, 2)).append(path));
  if (isAbsolutePath(path) || folder.empty()) return inOwnSpelling(path);
  std::string joined;
  joined.reserve(folder.size() + path.size() + 1);
  joined += folder;
  if (!folder.ends_with('/')) joined += '/';
  joined += path;
  if (platform::hasDrives) joined = inOwnSpelling(joined);
  return joined;
}

std::string normalPath(std::string_view path) {
  std::string normal = inOwnSpelling(rootOf(path));
  std::vector<std::string_view> kept;
  for (const std::string_view part : fieldsOf(path.substr(normal.size()), pathSeparators)) {
    if (part == ".") continue;
    if (part == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (part != ".." || normal.empty()) {
      kept.push_back(part);
    }
  }
  for (const std::string_view part : kept) {
    if (!normal.empty() && !normal.ends_with('/')) normal += '/';
    normal += part;
  }
  if (normal.empty()) normal = ".";
  return normal;
}

namespace {

std::size_t lastSeparatorIn(std::string_view path) {
  return platform::hasDrives ? path.find_last_of(pathSeparators) : path.rfind('/');
}

}  // namespace

std::string_view folderOf(std::string_view path) {
  const std::size_t slash = lastSeparatorIn(path);
  if (slash == std::string_view::npos) return {};
  return path.substr(0, std::max(slash, rootOf(path).size()));
}

std::string_view baseNameOf(std::string_view path) { return path.substr(lastSeparatorIn(path) + 1); }

std::string_view extensionOf(std::string_view path) {
  const std::string_view name = baseNameOf(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view() : name.substr(dot);
}

std::string_view stemOf(std::string_view path) {
  const std::string_view name = baseNameOf(path);
  return name.substr(0, name.size() - extensionOf(name).size());
}

bool isWithin(std::string_view folder, std::string_view path) {
  if (folder.empty() || !path.starts_with(folder)) return false;
  return path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/';
}

bool isWithinAny(std::span<const std::string> folders, std::string_view path) {
  return std::ranges::any_of(folders, [&](const std::string& folder) { return isWithin(folder, path); });
}

std::string_view displayPath(std::string_view root, std::string_view path) {
  if (path.size() == root.size() || !isWithin(root, path)) return path;
  return path.substr(root.size() + (root.ends_with('/') ? 0 : 1));
}

bool hasPathSuffix(std::string_view path, std::string_view suffix) {
  if (suffix.empty() || !path.ends_with(suffix)) return false;
  return path.size() == suffix.size() || path[path.size() - suffix.size() - 1] == '/';
}

std::string pathBetween(std::string_view folder, std::string_view path) {
  if (rootOf(folder) != rootOf(path)) return std::string(path);
  std::string climb;
  for (; !isWithin(folder, path); folder = folderOf(folder)) climb += "../";
  return climb + std::string(displayPath(folder, path));
}

std::string_view startOfName(std::string_view path, std::string_view name) {
  const std::string normal = normalPath(name);
  if (path == normal || !hasPathSuffix(path, normal)) return {};
  return folderOf(path.substr(0, path.size() - normal.size()));
}

bool matchesGlob(std::string_view glob, std::string_view path) {
  // matched[n]: the glob so far can match the first n characters.
  std::vector<char> matched(path.size() + 1);
  matched[0] = 1;
  for (std::size_t at = 0; at < glob.size(); ++at) {
    if (glob[at] != '*') {
      for (std::size_t n = path.size(); n > 0; --n) {
        const bool fits = glob[at] == '?' ? path[n - 1] != '/' : glob[at] == path[n - 1];
        matched[n] = static_cast<char>(matched[n - 1] != 0 && fits);
      }
      matched[0] = 0;
      continue;
    }
    const bool anyDepth = glob.substr(at).starts_with("**");
    const bool wholeFolders = glob.substr(at).starts_with("**/") && (at == 0 || glob[at - 1] == '/');
    at += wholeFolders ? 2 : anyDepth ? 1 : 0;
    bool open = false;
    for (std::size_t n = 1; n <= path.size(); ++n) {
      const bool slash = path[n - 1] == '/';
      open = (open || matched[n - 1] != 0) && (anyDepth || !slash);
      if (open && (slash || !wholeFolders)) matched[n] = 1;
    }
  }
  return matched.back() != 0;
}

namespace {

std::string_view withoutExtension(std::string_view path) {
  std::size_t end = path.size();
  while (end > 0 && path[end - 1] != '.' && path[end - 1] != '/') --end;
  return end > 0 && path[end - 1] == '.' ? path.substr(0, end - 1) : path;
}

// Compares from the end, where unrelated paths differ at once. A header can have thousands of includers.
bool haveSameStem(std::string_view left, std::string_view right) {
  left = withoutExtension(left);
  right = withoutExtension(right);
  for (; !left.empty() && !right.empty() && left.back() == right.back();
       left.remove_suffix(1), right.remove_suffix(1)) {
    if (left.back() == '/') return true;
  }
  return false;
}

}  // namespace

std::size_t sharedFolderLength(std::string_view left, std::string_view right) {
  constexpr std::size_t stride = 8;
  const std::size_t most = std::min(left.size(), right.size());
  std::size_t shared = 0;
  while (shared + stride <= most && std::memcmp(&left[shared], &right[shared], stride) == 0) shared += stride;
  while (shared < most && left[shared] == right[shared]) ++shared;
  return left.substr(0, shared).rfind('/') + 1;
}

PathSimilarity pathSimilarity(std::string_view source, std::string_view file) {
  return {source == file, haveSameStem(source, file), sharedFolderLength(source, file)};
}

}  // namespace includelens
