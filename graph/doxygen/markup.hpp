// Picks tags out of text that need not be well formed: pages, and maps pasted among gutters and table bars.
// An XML parser refuses both.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace includelens::doxygen {

struct Tag {
  std::string_view attributes;
  std::size_t begin = 0;  ///< Of its `<`.
  std::size_t end = 0;    ///< Just after its `>`.
};

/// The first whole `<name ...>` at or after `from`.
std::optional<Tag> findTag(std::string_view text, std::string_view name, std::size_t from = 0);

struct Attribute {
  std::string_view name;
  std::string_view value;  ///< Still escaped.
};
/// Takes the first attribute off `attributes`.
std::optional<Attribute> takeAttribute(std::string_view& attributes);
/// Unescaped; empty if absent.
std::string attributeOf(const Tag& tag, std::string_view name);

std::string unescapeEntities(std::string_view text);
/// What a browser would show: no tags, and entities unescaped.
std::string visibleText(std::string_view markup);

}  // namespace includelens::doxygen
