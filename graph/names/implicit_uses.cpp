#include "graph/names/implicit_uses.hpp"

#include <algorithm>

#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {

ImplicitUses::Subjects ImplicitUses::subjectsOf(NodeId header, const Extension& extension,
                                                const Handling& handling) {
  using enum Declaration::Kind;
  Subjects subjects;
  bool handlesStandardOnes = true;
  for (const NameKey subject : extension.subjects) {
    if (subject == keyOf(extension.name)) continue;
    const bool isHandled = handling.names().contains(subject);
    for (const Declaration* one : declarationsMeantBy(subject, header, context_.visible, context_.lookup)) {
      if (one->kind != type && one->kind != alias && one->kind != forward) continue;
      subjects.hasType = true;
      subjects.areDefinedBeside |= one->file == header && one->kind == type;
      const bool isCsAlias = one->kind == alias && !context_.isOwn(*one) && context_.scopeOf(*one).empty();
      if (isCsAlias || isStandardLibrarys(*one, context_.visible)) {
        handlesStandardOnes &= isHandled || isStream(subject);
        if (!isStream(subject)) subjects.standardTypes.push_back(subject);
      } else {
        subjects.areStandard = false;
        subjects.areHandled |= isHandled;
      }
    }
  }
  if (subjects.areStandard) subjects.areHandled = handlesStandardOnes;
  return subjects;
}

// Whoever uses such a template has to name it, and so has the header.
bool ImplicitUses::hasOnlyTemplateOf(NodeId header, const Extension& specialisation) {
  Declarations templates = context_.lookup.named(keyOf(specialisation.name));
  const std::vector<std::string>& scope =
      context_.visible[header].names.declared.scopes[specialisation.scope];
  std::erase_if(templates, [&](const Declaration* one) {
    return one->kind == Declaration::Kind::specialisation || context_.scopeOf(*one) != scope;
  });
  return !templates.empty() &&
         std::ranges::all_of(templates, [&](const Declaration* one) { return one->file == header; });
}

bool ImplicitUses::mayFind(NodeId header, const Extension& extension) const {
  const std::vector<std::string>& scope = context_.visible[header].names.declared.scopes[extension.scope];
  return scope.empty() || context_.opens(scope.back()) || handling_.entersNamespace(scope[0]);
}

bool ImplicitUses::mayUse(NodeId header, const Extension& extension) {
  using enum Extension::Kind;
  const std::string& name = extension.name;
  if (extension.kind == completion || name.starts_with("__") || name.starts_with("operator\"")) return false;
  const auto isHandled = [&](NameKey one) { return handling_.names().contains(one); };
  const bool isOperator = extension.kind == overload && name.starts_with("operator");
  const bool mayBeForAnyType = isOperator || extension.kind == specialisation;
  if (!mayBeForAnyType && !isHandled(keyOf(name)) && std::ranges::none_of(extension.subjects, isHandled))
    return false;

  const Subjects subjects = subjectsOf(header, extension, handling_);
  // A member's body may be called by any other member, and a function's only by its name.
  if (extension.kind == body && !subjects.hasType) return isHandled(keyOf(name));
  if (subjects.areDefinedBeside || !subjects.areHandled) return false;
  if (subjects.areStandard && !(mayBeForAnyType && mayFind(header, extension))) return false;
  if (extension.kind == body) return true;
  // `printer(Level)` looks like a function's declaration, but may invoke a macro.
  const auto isMacro = [](const Declaration* one) { return one->kind == Declaration::Kind::macro; };
  if (extension.kind == invocation || std::ranges::any_of(context_.lookup.named(keyOf(name)), isMacro))
    return context_.visible[header].isOwn;
  if (extension.kind == specialisation) return !hasOnlyTemplateOf(header, extension);
  if (!isOperator)
    return isCustomisationPoint(name) || handling_.leadsTo(keyOf(name)) ||
           context_.isCalledByLibraries(keyOf(name));
  // `std::sort` and `std::set` call `<`, although the text never writes it.
  if (!subjects.areStandard && !isAmong(name, "operator<< operator>>")) return true;
  const OperandTypes::Found& operands = operands_.of(name);
  const std::vector<NameKey> standard = sortedUnique(subjects.standardTypes);
  if (subjects.areStandard && standard.size() > 1) return operands_.spellTogether(operands, standard);
  return !operands.statements.empty() && subjectsOf(header, extension, operands.handling).areHandled;
}

}  // namespace includelens
