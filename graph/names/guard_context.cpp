#include "graph/names/guard_context.hpp"

#include <algorithm>

#include "graph/support/sorted.hpp"

namespace includelens {

GuardContext::GuardContext(std::span<const GuardedText> texts, const Visibility& visibility)
    : visible(visibility), lookup(visible.lookup()), text(uncheckedTextOf(texts, visible, lookup)) {
  for (const GuardedText& one : texts) {
    for (const std::vector<CodeToken>* code : {&one.tokens.code, &one.tokens.otherCode}) {
      bool followsKeyword = false;
      for (const CodeToken& token : *code) {
        followsKeyword =
            token.is("namespace") || (followsKeyword && (token.isName() || token.is("::") || token.is('=')));
        if (followsKeyword) openSpaces_.insert(keyOf(token.text));
      }
    }
  }
  // The body of `void app::Window::draw()` is within `app`.
  for (const Extension& body : visible[visible.viewer()].names.declared.extensions) {
    if (body.kind == Extension::Kind::body) openSpaces_.insert(body.subjects.begin(), body.subjects.end());
  }
  visible.reached().forEachNotIn(
      {}, [&](NodeId file) { (visible[file].isOwn ? ownFiles : libraryFiles_).push_back(file); });
  for (const NodeId file : ownFiles) {
    for (const std::string& space : visible[file].names.declared.usedSpaces) openSpaces_.insert(keyOf(space));
    append(includedLibraryFiles, visible.includedBy(file));
  }
  sortUnique(includedLibraryFiles);
  std::erase_if(includedLibraryFiles, [&](NodeId file) { return visible[file].isOwn; });
  // Ids depend on the order in which threads met the files; the reasons that users see must not.
  for (std::vector<NodeId>* files : {&ownFiles, &includedLibraryFiles})
    std::ranges::sort(*files, {}, [&](NodeId file) -> const std::string& { return visible[file].path; });
}

bool GuardContext::isCalledByLibraries(NameKey function) {
  const auto calls = [&](NodeId file) { return holds(visible[file].names.declared.templateCalls, function); };
  const auto [known, added] = calledByLibraries_.try_emplace(function);
  if (added) known.value() = std::ranges::any_of(libraryFiles_, calls);
  return known->second;
}

}  // namespace includelens
