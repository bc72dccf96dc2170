#include "server/present/wording.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>
#include <utf8.h>

namespace includelens {
namespace {

bool drivesTerminal(char32_t value) {
  return value < 0x20 || (value >= 0x7F && value < 0xA0) || (value >= 0x2028 && value <= 0x202E) ||
         (value >= 0x2066 && value <= 0x2069);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    for (const char* const invalid = utf8::find_invalid(at, end); at != invalid;) {
      const char* const start = at;
      const std::uint32_t value = utf8::unchecked::next(at);
      if (!drivesTerminal(value)) {
        safe.append(start, at);
      } else {
        safe += value < 0x80 ? fmt::format("\\x{:02x}", value) : fmt::format("\\u{:04x}", value);
      }
    }
    if (at != end) safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(*at++));
  }
  return safe;
}

std::string humanBytes(std::int64_t bytes) {
  if (std::abs(bytes) < 1000) return fmt::format("{} B", bytes);
  constexpr std::array units = {"kB", "MB", "GB", "TB"};
  double scaled = static_cast<double>(bytes) / 1000;
  std::size_t unit = 0;
  for (; std::abs(scaled) >= 999.95 && unit + 1 < units.size(); ++unit) scaled /= 1000;
  return fmt::format("{:.1f} {}", scaled, units[unit]);
}

std::string groupedDigits(std::int64_t number) {
  std::string digits = std::to_string(number);
  const std::size_t sign = number < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > sign + 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(std::int64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", groupedDigits(number), noun, number == 1 ? "" : "s");
}

std::string percentOf(std::int64_t part, std::int64_t whole) {
  if (part == 0 || whole == 0) return "0%";
  const double share = 100 * static_cast<double>(part) / static_cast<double>(whole);
  return std::abs(share) < 0.05 ? "<0.1%" : fmt::format("{:.1f}%", share);
}

std::string placeText(std::string_view path, std::uint32_t line) {
  return line != 0 ? fmt::format("{}:{}", path, line) : std::string(path);
}

std::string problemText(const Problem& problem) {
  return placeText(problem.path, problem.line) + ": " + problem.message;
}

std::string durationText(Seconds time) {
  if (time < Seconds()) return '-' + durationText(-time);
  const std::int64_t milliseconds = (time.microseconds + 500) / 1000;
  if (milliseconds < 1000) return fmt::format("{} ms", milliseconds);
  if (milliseconds < 120'000) return fmt::format("{:.1f} s", time.count());
  const std::int64_t seconds = milliseconds / 1000;
  if (seconds < 7200) return fmt::format("{} min {} s", seconds / 60, seconds % 60);
  return fmt::format("{} h {} min", groupedDigits(seconds / 3600), seconds / 60 % 60);
}

std::string estimateText(Seconds time) { return "≈" + durationText(time); }

std::string costText(const Cost& cost) {
  return humanBytes(cost.codeBytes) + (cost.seconds ? " (" + estimateText(cost.seconds) + ")" : "");
}

std::string codeText(const Cost& cost) {
  return humanBytes(cost.codeBytes) + " of code" +
         (cost.seconds ? " (" + estimateText(cost.seconds) + ")" : "");
}

std::string savingText(const Saving& saving) {
  return codeText(saving) + " in " + counted(std::abs(saving.units), "unit");
}

std::string shareText(const Cost& part, const Cost& build) {
  std::string text = percentOf(part.codeBytes, build.codeBytes);
  if (!part.seconds) return text;
  const std::string ofTime = percentOf(part.seconds.microseconds, build.seconds.microseconds);
  return fmt::format("{} ({}{})", text, ofTime.starts_with('<') ? "" : "≈", ofTime);
}

std::string estimatesNote(Seconds build) {
  return fmt::format(
      "Figures with ≈ estimate the CPU time of parsing and instantiating, and its share of the build's {}.",
      estimateText(build));
}

std::string_view titleOf(std::optional<AdviceKind> kind) {
  constexpr std::array<std::string_view, 4> titles = {
      "Remove this include", "Move this include to the files that need it",
      "Replace this include with lighter ones", "Replace this include with a forward declaration"};
  return kind ? titles.at(static_cast<std::size_t>(*kind)) : "Remove or replace this include, if possible";
}

}  // namespace includelens
