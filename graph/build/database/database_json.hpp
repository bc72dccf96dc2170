// The JSON of a compile database, read as a stream so that a large one is never held as a tree.
#pragma once

#include <functional>
#include <string_view>

#include "graph/build/database/entry_builder.hpp"

namespace includelens {

inline constexpr std::uint64_t maxDatabaseBytes = std::uint64_t{2} << 30;

/// `flaw` says why the entry cannot be used, or is empty.
using EntryReceiver = std::function<void(WrittenEntry entry, std::string_view flaw)>;

/// Throws InputError, starting with `path` and the line, unless the text is a whole JSON array.
void readDatabaseJson(std::string_view text, const std::string& path, const EntryReceiver& receive);

}  // namespace includelens
