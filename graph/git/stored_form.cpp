#include "graph/git/stored_form.hpp"

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {

StoredForm readStoredForm(const GitRepository& git, const std::vector<std::string>& paths) {
  // More paths might not fit on a command line.
  constexpr std::size_t pathsPerRun = 100;
  StoredForm form{git.top()};
  for (std::size_t first = 0; first < paths.size(); first += pathsPerRun) {
    std::vector<std::string> arguments{"--literal-pathspecs", "ls-files", "--eol", "-z", "--"};
    for (std::size_t at = first; at < std::min(first + pathsPerRun, paths.size()); ++at)
      arguments.push_back(pathBetween(git.top(), paths[at]));
    const std::string listing = git.outputOf(arguments);
    // Each entry is `i/lf w/crlf attr/…`, a tab and the name.
    for (const std::string_view entry : fieldsOf(listing, nulSeparator)) {
      const std::vector<std::string_view> ends = fieldsOf(entry, " \t");
      if (ends.size() > 2 && ends[0] == "i/lf" && ends[1] != "w/lf")
        form.withLfForCrlf.insert(joinPath(git.top(), entry.substr(entry.find('\t') + 1)));
    }
  }
  return form;
}

}  // namespace includelens
