#include "graph/merged/unread_libraries.hpp"

#include <set>

#include "graph/names/text/standard_names.hpp"
#include "graph/scan/limits.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {

const UnreadLibraries::Header& UnreadLibraries::read(const std::string& path,
                                                     const Scan::Resolver& resolver) {
  const auto [known, added] = headers_.try_emplace(path);
  Header& header = known->second;
  if (!added) return header;
  const std::string text = scan_.fileSystem().readTextOrEmpty(path, scan::limits::sourceBytes);
  for (const Declaration& one : declarationsOf(tokenizeCode(text), /*isLibrary=*/true).declarations)
    header.names.push_back(one.name);
  sortUnique(header.names);
  for (const IncludeLine& include : includeLinesOf(text)) {
    // The standard's table has the names of its headers.
    if (include.style == IncludeStyle::computed || isStandardHeaderName(include.name)) continue;
    if (std::optional<std::string> target = resolver(include.name, include.style, path))
      header.includes.push_back(std::move(*target));
  }
  return header;
}

UnreadLibraries::Names UnreadLibraries::namesFrom(const std::string& header, const Scan::Resolver& resolver) {
  Names& known = closures_[header];
  if (known) return known;
  std::vector<NameKey> names;
  std::set<std::string_view> seen{header};
  for (std::vector pending{&header}; !pending.empty();) {
    const Header& next = read(*pending.back(), resolver);
    pending.pop_back();
    append(names, next.names);
    for (const std::string& target : next.includes) {
      if (seen.insert(target).second) pending.push_back(&target);
    }
  }
  sortUnique(names);
  names.shrink_to_fit();
  return known = std::make_shared<const std::vector<NameKey>>(std::move(names));
}

}  // namespace includelens
