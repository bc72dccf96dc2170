#include "graph/names/operand_types.hpp"

#include <algorithm>

#include "graph/names/text/uses.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

bool writes(const UncheckedText::Statement& statement, std::string_view sign) {
  const auto has = [&](std::string_view part) {
    return std::ranges::any_of(statement.signs,
                               [&](std::string_view run) { return run.find(part) != run.npos; });
  };
  // C++20 rewrites `a != b` with `==`, and `a < b` with `<=>`.
  if (sign == "<=>") return has("<") || has(">");
  return has(sign.substr(0, sign.find("[]"))) || (sign == "==" && has("!="));
}

}  // namespace

// The standard's templates print only through a stream that the text would have to give them.
bool OperandTypes::mayPassOn(const UncheckedName& callee, NameKey sign) {
  if (!callee.isCalled) return false;
  if (callee.name.ends_with("stream_iterator")) return true;
  Declarations found = context_.lookup.membersNamed(keyOf(callee.name), whole_.names());
  if (callee.qualifier != memberAccess) append(found, context_.lookup.named(keyOf(callee.name)));
  return std::ranges::any_of(found, [&](const Declaration* one) {
    if (!whole_.followed().contains(one)) return false;
    if (context_.isOwn(*one)) return one->isGeneric && whole_.leadsTo(sign);
    return !context_.scopeOf(*one).empty() && !isStandardLibrarys(*one, context_.visible);
  });
}

bool OperandTypes::spellTogether(const Found& operands, std::span<const NameKey> names) const {
  const auto isInStatement = [&](std::span<const std::uint32_t> statement) {
    return std::ranges::all_of(names, [&](NameKey name) {
      return std::ranges::any_of(
          statement, [&](std::uint32_t at) { return keyOf(context_.text.names[at].name) == name; });
    });
  };
  const auto isInDeclaration = [&](const Declaration* one) {
    const std::span<const NameKey> types = context_.visible[one->file].names.declared.typesOf(*one);
    return std::ranges::all_of(names, [&](NameKey name) { return std::ranges::count(types, name) > 0; });
  };
  return std::ranges::any_of(operands.statements, isInStatement) ||
         std::ranges::any_of(operands.handling.followed(), isInDeclaration);
}

const OperandTypes::Found& OperandTypes::of(const std::string& name) {
  if (const auto known = found_.find(name); known != found_.end()) return known->second;
  Found& found = found_.emplace(name, Found{{context_.visible, context_.lookup, Handling::Extent::values}})
                     .first->second;
  Handling& handling = found.handling;
  const UncheckedText& text = context_.text;
  const std::string_view sign = std::string_view(name).substr(std::string_view("operator").size());
  const bool isInMacro = std::ranges::any_of(
      text.statements, [&](const auto& one) { return one.isOfMacro && writes(one, sign); });
  const bool streams = sign == "<<" || sign == ">>";
  std::vector<bool> isPassedOn(text.names.size());
  for (std::size_t at = 0; at < text.names.size(); ++at)
    isPassedOn[at] = streams && mayPassOn(text.names[at], keyOf(sign));

  std::vector<std::uint32_t> sources;
  std::vector<bool> isTaken(text.statements.size());
  const auto take = [&](std::size_t at, std::size_t names) {
    const UncheckedText::Statement& statement = text.statements[at];
    isTaken[at] = true;
    found.statements.push_back(std::span(statement.names).first(std::min(names, statement.names.size())));
    append(sources, statement.sources);
  };
  for (std::size_t at = 0; at < text.statements.size(); ++at) {
    const UncheckedText::Statement& statement = text.statements[at];
    if (writes(statement, sign) || (streams && statement.callsOtherMacro) ||
        (isInMacro && statement.callsOwnMacro) ||
        std::ranges::any_of(statement.names, [&](std::uint32_t one) { return isPassedOn[one]; }))
      take(at, SIZE_MAX);
  }
  while (!sources.empty()) {
    const std::uint32_t source = sources.back();
    sources.pop_back();
    if (!isTaken[source]) take(source, text.statements[source].typeNames);
  }
  std::vector<bool> isFollowed(text.names.size());
  for (const std::span<const std::uint32_t> statement : found.statements) {
    for (const std::uint32_t index : statement) {
      if (isFollowed[index]) continue;
      isFollowed[index] = true;
      const UncheckedName& operand = text.names[index];
      handling.addMemberName(keyOf(operand.name), operand.name);
      if (operand.qualifier == memberAccess) continue;
      for (const Declaration* one : context_.lookup.named(keyOf(operand.name))) {
        if (whole_.followed().contains(one)) handling.follow(*one, operand.name);
      }
    }
  }
  handling.settle();
  return found;
}

}  // namespace includelens
