// The guard: could a file's unchecked text need anything that a header supplies?
//
// The guess in references.hpp picks the likeliest meaning of a name, and so can miss a need. The guard takes
// every meaning. It may say yes too often, so a doubt keeps an include but is no reason to add one.
#pragma once

#include "graph/names/unchecked_text.hpp"

namespace includelens {

struct Doubt {
  std::vector<NodeId> providers;  ///< Any one of these will do.
  std::string cause;              ///< The text has this name or operator, which may lead to them.
  /// The standard assigns the name to these headers, and the providers are those of them that are in sight.
  /// It is not enough that another header leaks one.
  std::vector<std::string_view> standardHeaders;
};

/// The texts are the viewer's own and those that count as part of it. No two doubts have the same providers.
std::vector<Doubt> doubtsAbout(std::span<const GuardedText> texts, const Visibility& visible);

/// Returns only the doubts about headers that extend a type, which code can use without naming them:
///   std::ostream& operator<<(std::ostream&, Level);   template <> struct std::hash<Key>;
/// Each has one provider, and the extension's name as its cause.
std::vector<Doubt> implicitUsesIn(const GuardedText& text, const Visibility& visible);

}  // namespace includelens
