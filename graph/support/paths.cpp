#include "graph/support/paths.hpp"

#include <algorithm>
#include <vector>

namespace includelens {

std::string joinPath(std::string_view folder, std::string_view path) {
  if (isAbsolutePath(path) || folder.empty()) return std::string(path);
  std::string joined;
  joined.reserve(folder.size() + path.size() + 1);
  joined += folder;
  if (!folder.ends_with('/')) joined += '/';
  joined += path;
  return joined;
}

std::string normalPath(std::string_view path) {
  const bool absolute = isAbsolutePath(path);
  std::vector<std::string_view> kept;
  for (std::size_t start = 0; start < path.size();) {
    const std::size_t end = std::min(path.find('/', start), path.size());
    const std::string_view part = path.substr(start, end - start);
    start = end + 1;
    if (part.empty() || part == ".") continue;
    if (part == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (part != ".." || !absolute) {
      kept.push_back(part);
    }
  }
  std::string normal;
  for (const std::string_view part : kept) {
    if (absolute || !normal.empty()) normal += '/';
    normal += part;
  }
  if (normal.empty()) return absolute ? "/" : ".";
  return normal;
}

std::string_view folderOf(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return {};
  return path.substr(0, std::max<std::size_t>(slash, 1));
}

std::string_view baseNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view extensionOf(std::string_view path) {
  const std::string_view name = baseNameOf(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view() : name.substr(dot);
}

bool isWithin(std::string_view folder, std::string_view path) {
  if (folder.empty() || !path.starts_with(folder)) return false;
  return path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/';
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
  std::string climb;
  for (; !isWithin(folder, path); folder = folderOf(folder)) climb += "../";
  return climb + std::string(displayPath(folder, path));
}

std::string_view startOfName(std::string_view path, std::string_view name) {
  const std::string normal = normalPath(name);
  if (path == normal || !hasPathSuffix(path, normal)) return {};
  return folderOf(path.substr(0, path.size() - normal.size()));
}

}  // namespace includelens
