#include "server/present/obstacles.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace includelens {

std::string obstacleText(Obstacle obstacle, Reader reader) {
  using enum Obstacle;
  const auto remedy = [&](std::string_view command) {
    return reader == Reader::shell ? fmt::format("see `{} --public`", command)
                                   : "see `public` in .includelens.toml";
  };
  // clang-format off
  switch (obstacle) {
    case none: break;
    case noTarget: return "it includes no file in any translation unit";
    case keptByPragma: return "an IWYU pragma keeps it";
    case fragment: return "it inserts a code fragment at this place";
    case lastingPragma: return "it leaves a pragma in force";
    case ownHeader: return "it is this source file's own header";
    case umbrella: return "the file is a wrapper or umbrella header";
    case definitions: return "it defines an object or a function, which may matter without being named";
    case notPlain: return "it is not a plain #include on a line of its own";
    case conditional: return "it is conditional, so other builds may differ";
    case overridesMacro: return "the header has no include guard, and redefines or undefines a macro";
    case ignoredBySettings: return "the settings say to leave this file alone";
    case notEditable: return "the file is generated, ignored by git, encoded in UTF-16 or not a project file";
    case publicIncluder:
      return "the file is a public header, and code elsewhere may rely on the include; " + remedy("advise");
    case source: return "it is a source file";
    case notIncludable: return "it has no include guard, or is included only as a fragment of code";
    case placedByPragma: return "an IWYU pragma fixes how it is included";
    case publicHeader: return "it is a public header, and code elsewhere may rely on it; " + remedy("split");
  }
  // clang-format on
  return {};
}

std::string keptBecause(const IncludeUse& use) {
  return use.doubtedName.empty() ? obstacleText(use.obstacle)
                                 : fmt::format("the code around `{}` may need it", use.doubtedName);
}

std::string neededOnlyByText(std::span<const NeedingDeclaration> declarations,
                             const std::function<std::string(std::string_view)>& quoted) {
  static constexpr std::string_view kinds[] = {"the private member ", "the member ", "the body of ", ""};
  std::string text = "needed only by ";
  for (const NeedingDeclaration& one : declarations) {
    if (&one != declarations.data()) text += &one == &declarations.back() ? " and " : ", ";
    text += kinds[static_cast<int>(one.kind)];
    text += quoted ? quoted(one.declaration) : fmt::format("`{}`", one.declaration);
    if (std::ranges::count(declarations, one.declaration, &NeedingDeclaration::declaration) > 1)
      text += fmt::format(" at line {}", one.line);
  }
  return text;
}

std::string_view remedyFor(std::span<const NeedingDeclaration> declarations) {
  using enum NeedingDeclaration::Kind;
  const auto number = [&](NeedingDeclaration::Kind kind) {
    return std::ranges::count(declarations, kind, &NeedingDeclaration::kind);
  };
  if (number(functionBody) == std::ssize(declarations)) return "define the function in a source file";
  if (number(other) + number(member) == 0)
    return "keep the member behind a pointer, or give it a lighter type";
  return "move the code that needs it to a header of its own";
}

}  // namespace includelens
