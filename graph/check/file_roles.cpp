#include "graph/check/file_roles.hpp"

#include <algorithm>

#include "graph/support/paths.hpp"

namespace includelens {

FileRoles::FileRoles(const Scan& scan, std::span<const FileId> files, const Ownership& ownership,
                     const CheckSettings& settings) {
  const FileBits none(files.empty() ? 0 : std::ranges::max(files) + 1);
  checked_ = lacksGuard_ = none;
  ruled_.assign(settings.rules.size(), none);
  denied_ = ruled_;
  budgeted_.assign(settings.budgets.size(), none);

  for (const FileId file : files) {
    const std::string& absolute = scan.pathOf(file);
    const std::string_view path = displayPath(ownership.root, absolute);
    // A project may search its own headers with `-isystem`, and its rules must still hold there.
    const Owner owner = ownership.ownerOf(absolute);
    const bool inProject = owner == Owner::project || owner == Owner::vendored;
    const bool checked = inProject && !settings.ignore.matches(path);
    checked_[file] = checked;
    // Other kinds of file, such as .def and .inc, are made to be entered many times.
    lacksGuard_[file] = checked && hasHeaderExtension(path) && !scan.isGuarded(file);
    for (std::size_t index = 0; index < settings.rules.size(); ++index) {
      const IncludeRule& rule = settings.rules[index];
      const bool from = rule.from.matches(path);
      ruled_[index][file] = checked && from;
      denied_[index][file] =
          rule.deny.matches(path) || (rule.only && inProject && !from && !rule.only->matches(path));
    }
    for (std::size_t index = 0; index < settings.budgets.size(); ++index) {
      budgeted_[index][file] = checked && settings.budgets[index].files.matches(path);
    }
  }
}

}  // namespace includelens
