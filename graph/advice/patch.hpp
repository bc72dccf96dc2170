// Carrying edits out, on texts in memory or as a patch.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "graph/advice/advice.hpp"

namespace includelens {

/// `edits` are sorted, and all for this text. A byte-order mark stays in front.
std::string withEdits(std::string_view text, std::span<const LineEdit> edits);

/// Like `withoutIncludes`, but leaves no blank lines, whose ends would count as disk bytes.
std::string withIncludesDeleted(std::string_view text, const std::set<std::uint32_t>& lines);

/// The texts of the files that `edits`, which are sorted, change.
ReplacedTexts textsAfter(const Scan& scan, std::span<const LineEdit> edits);

/// A unified diff of one file, as `git apply` and `patch -p1` read it.
std::string patchOf(std::string_view name, std::string_view bytes, std::span<const LineEdit> edits);

/// The same for every file of `edits`, which are sorted, named from `root`. Fits the bytes on disk, unless
/// the scan has other texts.
std::string patchOf(const Scan& scan, const std::string& root, std::span<const LineEdit> edits);

}  // namespace includelens
