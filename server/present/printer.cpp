#include "server/present/printer.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <utf8.h>

#include "graph/support/input_error.hpp"

namespace includelens {
namespace {

bool drivesTerminal(char32_t value) {
  return value < 0x20 || (value >= 0x7F && value < 0xA0) || (value >= 0x2028 && value <= 0x202E) ||
         (value >= 0x2066 && value <= 0x2069);
}

std::size_t columnsOf(std::string_view text) {
  const std::string shown = printable(text);
  return utf8::unchecked::distance(shown.begin(), shown.end());
}

const char* escapeFor(Style style) {
  constexpr std::array escapes = {"",        "\x1b[1m",  "\x1b[36m", "\x1b[1m",
                                  "\x1b[2m", "\x1b[32m", "\x1b[33m", "\x1b[31m"};
  return escapes.at(static_cast<std::size_t>(style));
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

Printer& Printer::text(std::string_view text, Style style) {
  if (!coloured_ || style == Style::plain || text.empty()) return raw(printable(text));
  return raw(escapeFor(style)).raw(printable(text)).raw("\x1b[0m");
}

Printer& Printer::line(std::string_view text, Style style) { return this->text(text, style).raw("\n"); }

Printer& Printer::raw(std::string_view bytes) {
  constexpr std::size_t bytesPerWrite = 256 << 10;
  buffer_ += bytes;
  if (buffer_.size() >= bytesPerWrite) flush();
  return *this;
}

void Printer::table(const std::vector<std::string>& headings, const std::vector<std::vector<Cell>>& rows) {
  std::vector<Cell> headingRow;
  std::vector<std::size_t> widths;
  std::vector<bool> toRight(headings.size());
  for (const std::string& heading : headings) {
    headingRow.push_back({heading, Style::faint});
    widths.push_back(columnsOf(heading));
  }
  for (const std::vector<Cell>& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths.at(column) = std::max(widths.at(column), columnsOf(row[column].text));
      if (row[column].style == Style::figure) toRight[column] = true;
    }
  }
  const auto printRow = [&](const std::vector<Cell>& row) {
    std::size_t owed = 0;  // Spaces are printed only before text, so that no line ends in them.
    for (std::size_t column = 0; column < row.size(); ++column) {
      const Cell& cell = row[column];
      const std::size_t gap = widths[column] - columnsOf(cell.text);
      if (toRight[column]) owed += gap;
      if (!cell.text.empty()) raw(std::string(std::exchange(owed, 0), ' ')).text(cell.text, cell.style);
      owed += 2 + (toRight[column] ? 0 : gap);
    }
    line();
  };
  printRow(headingRow);
  std::ranges::for_each(rows, printRow);
}

void Printer::note(std::string_view text) {
  flush();
  std::fputs((printable(text) + '\n').c_str(), stderr);
}

void Printer::flush() {
  const bool written = std::fwrite(buffer_.data(), 1, buffer_.size(), stream_) == buffer_.size();
  buffer_.clear();
  if (!written || std::fflush(stream_) != 0) {
    throw InputError("cannot write the output: " + std::generic_category().message(errno));
  }
}

}  // namespace includelens
