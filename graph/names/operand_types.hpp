// The types to which some text could apply an operator.
#pragma once

#include <map>

#include "graph/names/guard_context.hpp"
#include "graph/names/handling.hpp"

namespace includelens {

/// It follows the statements that write the operator. For `<<` and `>>` it adds those that pass values to a
/// macro or a template, which may print them.
class OperandTypes {
public:
  /// `whole` has followed all of the text. Both must outlive it.
  OperandTypes(GuardContext& context, const Handling& whole) : context_(context), whole_(whole) {}

  struct Found {
    Handling handling;
    /// These are the names of each statement on the way. If there is none, the operator is never applied.
    std::vector<std::span<const std::uint32_t>> statements;
  };

  /// `name` is a function's, such as `operator<<`.
  const Found& of(const std::string& name);
  /// Whether one statement or declaration on the way has all the names, as it must to spell
  /// `vector<uint8_t>`.
  bool spellTogether(const Found& operands, std::span<const NameKey> names) const;

private:
  bool mayPassOn(const UncheckedName& callee, NameKey sign);

  GuardContext& context_;
  const Handling& whole_;
  std::map<std::string, Found> found_;
};

}  // namespace includelens
