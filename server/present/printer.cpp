#include "server/present/printer.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include <utf8.h>

#include "graph/support/input_error.hpp"
#include "graph/support/platform/terminal.hpp"

namespace includelens {
namespace {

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
  if (stream_ == nullptr) return static_cast<void>(line(text));
  flush();
  platform::writeTo(stderr, printable(text) + '\n');
}

void Printer::flush() {
  if (stream_ == nullptr) return;
  const bool written = platform::writeTo(stream_, buffer_);
  buffer_.clear();
  if (!written || std::fflush(stream_) != 0) {
    throw InputError("cannot write the output: " + std::generic_category().message(errno));
  }
}

}  // namespace includelens
