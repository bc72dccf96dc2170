#include "graph/support/words.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace includelens {
namespace {

bool separatesWords(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

class WordSplitter {
public:
  WordSplitter(std::string_view text, Quoting quoting) : text_(text), quoting_(quoting) {}

  Words split() {
    Words result;
    while (at_ < text_.size()) {
      if (separatesWords(text_[at_])) {
        ++at_;
      } else if (quoting_ == Quoting::shell && text_.substr(at_).starts_with("\\\n")) {
        at_ += 2;
      } else {
        readWord(result.words.emplace_back());
      }
    }
    result.closed = quote_ == 0;
    return result;
  }

private:
  void readWord(std::string& word) {
    while (at_ < text_.size() && (quote_ != 0 || !separatesWords(text_[at_]))) {
      const char c = text_[at_];
      if (c == '\\') {
        quoting_ == Quoting::windows ? readWindowsBackslashes(word) : readBackslash(word);
      } else if (quoting_ == Quoting::windows && quote_ != 0 && text_.substr(at_).starts_with(R"("")")) {
        word += '"';
        at_ += 2;
      } else if (quote_ != 0 ? c == quote_ : c == '"' || (c == '\'' && quoting_ != Quoting::windows)) {
        quote_ = quote_ != 0 ? '\0' : c;
        ++at_;
      } else {
        readOrdinaryRun(word);
      }
    }
  }

  void readOrdinaryRun(std::string& word) {
    const std::size_t start = at_++;
    while (at_ < text_.size() && text_[at_] > '\'' && text_[at_] != '\\') ++at_;
    word.append(text_, start, at_ - start);
  }

  void readBackslash(std::string& word) {
    const char next = ++at_ < text_.size() ? text_[at_] : '\0';
    const bool escapes = quoting_ == Quoting::responseFile || quote_ == 0 ||
                         (quote_ == '"' && std::string_view("\"\\$`\n").find(next) != std::string_view::npos);
    if (next == '\0' || !escapes) {
      word += '\\';
      return;
    }
    if (next != '\n' || quoting_ != Quoting::shell) word += next;
    ++at_;
  }

  void readWindowsBackslashes(std::string& word) {
    const std::size_t end = std::min(text_.find_first_not_of('\\', at_), text_.size());
    const std::size_t count = end - at_;
    const bool beforeQuote = end < text_.size() && text_[end] == '"';
    word.append(beforeQuote ? count / 2 : count, '\\');
    at_ = end;
    if (beforeQuote && count % 2 == 1) word += text_[at_++];
  }

  std::string_view text_;
  Quoting quoting_;
  std::size_t at_ = 0;
  char quote_ = 0;
};

}  // namespace

Words splitWords(std::string_view text, Quoting quoting) { return WordSplitter(text, quoting).split(); }

std::string joinWords(std::span<const std::string> words, Quoting quoting) {
  std::string text;
  for (const std::string& word : words) {
    if (!text.empty()) text += ' ';
    if (!word.empty() && isMadeOfAlphanumerics(word, "-+_=/.,:@")) {
      text += word;
      continue;
    }
    text += '"';
    for (std::size_t at = 0; at < word.size(); ++at) {
      const std::size_t next = word.find_first_not_of('\\', at);
      const bool escapes = quoting != Quoting::windows || next == word.npos || word[next] == '"';
      if (word[at] == '"' || (word[at] == '\\' && escapes)) text += '\\';
      text += word[at];
    }
    text += '"';
  }
  return text;
}

std::vector<std::string_view> fieldsOf(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> fields;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t found =
        separators.size() == 1 ? text.find(separators[0], start) : text.find_first_of(separators, start);
    const std::size_t end = std::min(found, text.size());
    if (end > start) fields.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return fields;
}

std::vector<std::string_view> splitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  const char* begin = text.data();
  const char* const end = begin + text.size();
  for (const char* at = begin; at < end; ++at) {
    if (*at == '\n' || at + 1 == end || (*at == '\r' && at[1] != '\n')) {
      lines.emplace_back(begin, at + 1);
      begin = at + 1;
    }
  }
  return lines;
}

std::string_view withoutBlanks(std::string_view text) {
  while (!text.empty() && separatesWords(text.front())) text.remove_prefix(1);
  while (!text.empty() && separatesWords(text.back())) text.remove_suffix(1);
  return text;
}

std::string inLowerCase(std::string_view text) {
  std::string lower;
  for (const unsigned char letter : text) lower += static_cast<char>(std::tolower(letter));
  return lower;
}

std::string caselessKeyOf(std::string_view name) {
  std::string key = inLowerCase(name);
  std::erase_if(key, [](unsigned char byte) { return byte >= 0x80; });
  return key;
}

std::optional<std::uint32_t> parseUint32(std::string_view text) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

// libc++ 19 has no `from_chars` for this type. The program keeps the C locale, whose decimal mark is a point.
std::optional<double> takeDecimal(std::string_view& text) {
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  if (end == digits.c_str() || !std::isfinite(number)) return std::nullopt;
  text.remove_prefix(end - digits.c_str());
  return number;
}

bool isAmong(std::string_view word, std::string_view list) {
  if (word.empty() || word.find(' ') != std::string_view::npos) return false;
  for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool isMadeOfAlphanumerics(std::string_view text, std::string_view extra) {
  return std::ranges::all_of(text, [extra](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           extra.find(c) != std::string_view::npos;
  });
}

std::optional<std::int64_t> parseByteSize(std::string_view text) {
  constexpr std::pair<std::string_view, double> units[] = {
      {"B", 1},         {"kB KB kb", 1e3}, {"MB mb", 1e6},  {"GB gb", 1e9},
      {"KiB", 1 << 10}, {"MiB", 1 << 20},  {"GiB", 1 << 30}};
  text = withoutBlanks(text);
  const std::optional<double> number = takeDecimal(text);
  if (!number || *number < 0) return std::nullopt;
  for (const auto& [names, bytes] : units) {
    if (isAmong(withoutBlanks(text), names) && *number * bytes < 1e18) return std::llround(*number * bytes);
  }
  return std::nullopt;
}

}  // namespace includelens
