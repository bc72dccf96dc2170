#include "graph/doxygen/markup.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>

#include <utf8.h>

namespace includelens::doxygen {
namespace {

bool isBlank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

/// The code point of `&entity;`, or 0.
unsigned codeOfEntity(std::string_view entity) {
  if (entity == "amp") return '&';
  if (entity == "lt") return '<';
  if (entity == "gt") return '>';
  if (entity == "quot") return '"';
  if (entity == "apos") return '\'';
  if (!entity.starts_with('#')) return 0;
  const bool hex = entity.starts_with("#x");
  unsigned code = 0;
  std::from_chars(entity.data() + (hex ? 2 : 1), entity.data() + entity.size(), code, hex ? 16 : 10);
  return code <= 0x10FFFF ? code : 0;
}

/// The position of the `>` that closes a tag, which may also stand within quotes.
std::size_t findTagEnd(std::string_view text, std::size_t at) {
  for (; at < text.size(); ++at) {
    if (text[at] == '>') return at;
    if (text[at] == '"') at = std::min(text.find('"', at + 1), text.size());
  }
  return text.npos;
}

}  // namespace

std::optional<Tag> findTag(std::string_view text, std::string_view name, std::size_t from) {
  for (std::size_t begin = text.find('<', from); begin != text.npos; begin = text.find('<', begin + 1)) {
    const std::size_t afterName = begin + 1 + name.size();
    if (afterName >= text.size() || text.substr(begin + 1, name.size()) != name) continue;
    if (!isBlank(text[afterName]) && text[afterName] != '>') continue;
    const std::size_t close = findTagEnd(text, afterName);
    if (close == text.npos) break;
    return Tag{text.substr(afterName, close - afterName), begin, close + 1};
  }
  return std::nullopt;
}

std::optional<Attribute> takeAttribute(std::string_view& attributes) {
  const std::size_t equals = attributes.find('=');
  if (equals == attributes.npos || equals + 1 == attributes.size()) return std::nullopt;
  std::size_t nameBegin = equals;
  while (nameBegin > 0 && !isBlank(attributes[nameBegin - 1])) --nameBegin;
  const char quote = attributes[equals + 1];
  const bool quoted = quote == '"' || quote == '\'';
  const std::size_t begin = equals + (quoted ? 2 : 1);
  const std::size_t end = std::min(attributes.find(quoted ? quote : ' ', begin), attributes.size());
  const Attribute attribute{attributes.substr(nameBegin, equals - nameBegin),
                            attributes.substr(begin, end - begin)};
  attributes.remove_prefix(std::min(end + 1, attributes.size()));
  return attribute;
}

std::string attributeOf(const Tag& tag, std::string_view name) {
  std::string_view rest = tag.attributes;
  while (const auto attribute = takeAttribute(rest)) {
    if (attribute->name == name) return unescapeEntities(attribute->value);
  }
  return {};
}

std::string unescapeEntities(std::string_view text) {
  constexpr std::size_t maxEntityLength = 10;
  std::string plain;
  for (std::size_t at = text.find('&'); at != text.npos; at = text.find('&')) {
    plain += text.substr(0, at);
    text.remove_prefix(at + 1);
    const std::size_t length = text.substr(0, maxEntityLength).find(';');
    const unsigned code = length == text.npos ? 0 : codeOfEntity(text.substr(0, length));
    utf8::unchecked::append(code != 0 ? code : '&', std::back_inserter(plain));
    if (code != 0) text.remove_prefix(length + 1);
  }
  plain += text;
  return plain;
}

std::string visibleText(std::string_view markup) {
  std::string text;
  for (std::size_t at = 0; at < markup.size();) {
    const std::size_t open = std::min(markup.find('<', at), markup.size());
    text += markup.substr(at, open - at);
    at = std::min(findTagEnd(markup, open), markup.size()) + 1;
  }
  return unescapeEntities(text);
}

}  // namespace includelens::doxygen
