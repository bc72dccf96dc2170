// How a repository stores the files of its working tree. `git am` applies a patch to that form.
#pragma once

#include <set>
#include <string>

#include "graph/git/git_repository.hpp"

namespace includelens {

struct StoredForm {
  std::string top;                      ///< Names start from this folder. It is empty outside a repository.
  std::set<std::string> withLfForCrlf;  ///< These real paths have CRLF only in the working tree.
};

/// Throws InputError.
StoredForm readStoredForm(const GitRepository& git, const std::vector<std::string>& paths);

}  // namespace includelens
