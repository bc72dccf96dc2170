// How names, numbers and places are put into words, for the terminal and the editor alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "graph/advice/review/advice.hpp"
#include "graph/model/problem.hpp"

namespace includelens {

/// Escapes control characters, direction overrides and invalid UTF-8, so no name can drive the terminal.
std::string printable(std::string_view text);
/// "812 B", "4.2 kB", "18.8 MB": powers of 1000.
std::string humanBytes(std::int64_t bytes);
/// "3,714".
std::string groupedDigits(std::int64_t number);
/// "1 unit", "3,714 units".
std::string counted(std::int64_t number, std::string_view noun);
/// "1.5%", "<0.1%".
std::string percentOf(std::int64_t part, std::int64_t whole);
/// "a.h:7", or the path alone for line 0.
std::string placeText(std::string_view path, std::uint32_t line);
/// "a.h:7: the message".
std::string problemText(const Problem& problem);
/// "4 ms", "1.2 s", "2 min 5 s", "3 h 10 min".
std::string durationText(Seconds time);
/// "≈1.2 s". The mark says that it is an estimate.
std::string estimateText(Seconds time);
/// "18.8 MB", or "18.8 MB (≈1.2 s)" once there are timings.
std::string costText(const Cost& cost);
/// "18.8 MB of code", or "18.8 MB of code (≈1.2 s)".
std::string codeText(const Cost& cost);
/// "18.8 MB of code in 130 units".
std::string savingText(const Saving& saving);
/// "1.5%" of the build's code, or "1.5% (≈0.4%)" with the share of its time.
std::string shareText(const Cost& part, const Cost& build);
/// A sentence that explains the figures which have a `≈`.
std::string estimatesNote(Seconds build);
/// The title of a code action; a general one if the kind of edit is not known yet.
std::string_view titleOf(std::optional<AdviceKind> kind);

}  // namespace includelens
