#include "graph/support/glob.hpp"

#include <vector>

namespace includelens {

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

}  // namespace includelens
