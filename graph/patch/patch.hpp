// Applies edits to texts in memory, or writes them as a patch.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "graph/git/stored_form.hpp"
#include "graph/merged/merged_graph.hpp"
#include "graph/patch/line_edit.hpp"

namespace includelens {

/// `edits` must be sorted, and all for this text. A byte-order mark stays in front.
std::string withEdits(std::string_view text, std::span<const LineEdit> edits);

/// Returns the new text of each file of the project that the sorted `edits` change.
ReplacedTexts textsAfter(const MergedGraph& graph, std::span<const LineEdit> edits);

/// Returns what turns a scan with the `earlier` edited texts into one with the `later` ones.
InputChanges changesBetween(const MergedGraph& graph, const ReplacedTexts& earlier,
                            const ReplacedTexts& later);

/// Returns a unified diff of one file, as `git apply` and `patch -p1` read it.
std::string patchOf(std::string_view name, std::string_view bytes, std::span<const LineEdit> edits);

/// Returns a diff of the sorted `edits`, with paths from the root. It creates a file that does not exist.
std::string patchOf(const FileSystem& files, std::string_view root, std::span<const LineEdit> edits);
/// The same, but it throws InputError if a file of the graph has changed.
std::string patchOf(const MergedGraph& graph, std::span<const LineEdit> edits);

/// Returns the diff from the project with the `earlier` edits to the project with the `later` ones. Both are
/// sorted, and refer to the unedited files. It is of the files as git stores them, which `git am` needs.
std::string patchBetween(const MergedGraph& graph, std::span<const LineEdit> earlier,
                         std::span<const LineEdit> later, const StoredForm& stored);

/// Returns few edits that turn one text into the other. They name no file.
std::vector<LineEdit> editsBetween(std::string_view earlier, std::string_view later);

/// Escapes a name for use between double quotes, by git or by a C compiler.
std::string octalEscaped(std::string_view name);

}  // namespace includelens
