// Finds tags in text that an XML parser would reject: HTML pages, and maps pasted among other text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace includelens::doxygen {

struct Tag {
  std::string_view attributes;
  std::size_t begin = 0;  ///< The position of its `<`.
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
/// Returns the unescaped value, or an empty string if the attribute is absent.
std::string attributeOf(const Tag& tag, std::string_view name);

std::string unescapeEntities(std::string_view text);
/// What a browser would show: no tags, and entities unescaped.
std::string visibleText(std::string_view markup);

}  // namespace includelens::doxygen
