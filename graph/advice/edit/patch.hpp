// Carrying edits out, on texts in memory or as a patch.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "graph/advice/plan/advice.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

namespace advice {
class Project;
}

/// `edits` are sorted, and all for this text. A byte-order mark stays in front.
std::string withEdits(std::string_view text, std::span<const LineEdit> edits);

/// The texts of the files that `edits`, which are sorted, change. Files that no unit reads are left out.
ReplacedTexts textsAfter(const advice::Project& project, std::span<const LineEdit> edits);

/// A unified diff of one file, as `git apply` and `patch -p1` read it.
std::string patchOf(std::string_view name, std::string_view bytes, std::span<const LineEdit> edits);

/// The same for every file of `edits`, which are sorted, named from the root. It fits the texts that were
/// scanned, and throws InputError if the disk no longer has those.
std::string patchOf(const advice::Project& project, std::span<const LineEdit> edits);

/// For use between double quotes, by git or by a C compiler.
std::string octalEscaped(std::string_view name);

}  // namespace includelens
