// The part of HeaderSearch that follows Apple's frameworks and header maps, as Clang does.
#include <fmt/format.h>

#include "graph/scan/header_search.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens::scan {
namespace {

/// The framework that `Foo/a.h` names within `folder`; empty for a name without a slash.
std::string frameworkOf(std::string_view name, std::string_view folder) {
  const std::size_t slash = name.find('/');
  return slash == name.npos ? "" : fmt::format("{}/{}.framework", folder, name.substr(0, slash));
}

}  // namespace

FoundFile HeaderSearch::searchWithFrameworks(NameId name, std::uint32_t start) {
  NameTable& names = disk_.tables().names;
  const auto lookUp = [&](const HeaderMap& map) {
    const auto target = map.find(inLowerCase(names.text(name)));
    return target == map.end() ? std::string_view() : target->second;
  };
  // The first framework of a name hides any later one.
  bool metFramework = false;
  for (std::uint32_t at = start; at < unusualPath_.size(); ++at) {
    const SearchFolder& folder = unusualPath_[at];
    FoundFile found;
    if (folder.map) {
      std::string_view target = lookUp(*folder.map);
      // A relative target is the name to look for from here on.
      if (!target.empty() && !isAbsolutePath(target)) {
        name = names.intern(target);
        target = lookUp(*folder.map);
      }
      if (isAbsolutePath(target)) found = findAbsolute(target);
    } else if (!folder.holdsFrameworks) {
      found = inFolder(folders_[at], name);
    } else if (const std::string framework = frameworkOf(names.text(name), folder.path);
               !metFramework && !framework.empty()) {
      metFramework = folderAt(framework) != noFile;
      if (metFramework) found = inFramework(framework, names.text(name));
    }
    found.nextSearch = at + 1;
    if (found) return found;
  }
  return {};
}

FoundFile HeaderSearch::inFramework(const std::string& framework, std::string_view header) {
  header.remove_prefix(header.find('/') + 1);
  const FoundFile found = walk(folderAt(framework + "/Headers"), header);
  return found ? found : walk(folderAt(framework + "/PrivateHeaders"), header);
}

/// The frameworks within another are found only from that one's headers.
FoundFile HeaderSearch::inSubframework(NameId name) {
  constexpr std::string_view suffix = ".framework/";
  const std::string& header = disk_.tables().names.text(name);
  for (std::size_t level = openFiles_.size(); level-- > 0;) {
    const std::string& path = disk_.tables().paths.pathOf(openFiles_[level].file);
    const std::size_t end = path.find(suffix);
    if (end == path.npos) continue;
    const std::string framework = frameworkOf(header, path.substr(0, end + suffix.size()) + "Frameworks");
    if (const FoundFile found = framework.empty() ? FoundFile{} : inFramework(framework, header))
      return found;
  }
  return {};
}

}  // namespace includelens::scan
