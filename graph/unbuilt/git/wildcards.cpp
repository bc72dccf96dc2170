#include "graph/unbuilt/git/wildcards.hpp"

#include <cctype>
#include <cwctype>
#include <string>

namespace includelens {
namespace {

/// Returns -1 at the end of the pattern.
int takeLiteral(std::string_view& pattern) {
  if (pattern.starts_with('\\')) pattern.remove_prefix(1);
  if (pattern.empty()) return -1;
  const auto byte = static_cast<unsigned char>(pattern.front());
  pattern.remove_prefix(1);
  return byte;
}

/// `pattern` starts after the `[`. The byte counts in either of its two forms.
bool takeBracket(std::string_view& pattern, int byte, int otherCase) {
  const bool negated = pattern.starts_with('!') || pattern.starts_with('^');
  if (negated) pattern.remove_prefix(1);
  bool holds = false;
  do {
    if (const std::size_t end = pattern.find(":]", 2); pattern.starts_with("[:") && end != pattern.npos) {
      const std::wctype_t kind = std::wctype(std::string(pattern.substr(2, end - 2)).c_str());
      holds =
          holds || (byte < 0x80 && (std::iswctype(byte, kind) != 0 || std::iswctype(otherCase, kind) != 0));
      pattern.remove_prefix(end + 2);
      continue;
    }
    const int first = takeLiteral(pattern);
    if (first < 0) return false;
    const bool isRange = pattern.starts_with('-') && !pattern.starts_with("-]");
    if (isRange) pattern.remove_prefix(1);
    const int last = isRange ? takeLiteral(pattern) : first;
    holds = holds || (first <= byte && byte <= last) || (first <= otherCase && otherCase <= last);
  } while (!pattern.starts_with(']'));
  pattern.remove_prefix(1);
  return holds != negated;
}

/// Takes the element that starts the pattern, which is no star, and returns whether it matches the byte.
bool takeElement(std::string_view& pattern, unsigned char byte, bool ignoresCase) {
  const int otherCase = ignoresCase && byte < 0x80 && std::isalpha(byte) != 0 ? byte ^ 0x20 : byte;
  if (pattern.starts_with('?') || pattern.starts_with('[')) {
    const bool isAny = pattern.front() == '?';
    pattern.remove_prefix(1);
    return isAny || takeBracket(pattern, byte, otherCase);
  }
  const int literal = takeLiteral(pattern);
  return literal == byte || literal == otherCase;
}

}  // namespace

// Going back to the latest star is enough, so the time stays quadratic.
bool matchesWildcards(std::string_view pattern, std::string_view name, bool ignoresCase) {
  std::string_view afterStar;
  std::size_t resume = name.npos;
  for (std::size_t at = 0; at < name.size();) {
    if (pattern.starts_with('*')) {
      afterStar = pattern = pattern.substr(1);
      resume = at;
    } else if (takeElement(pattern, name[at], ignoresCase)) {
      ++at;
    } else if (resume != name.npos) {
      pattern = afterStar;
      at = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == pattern.npos;
}

}  // namespace includelens
