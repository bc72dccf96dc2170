// Whether some text could use an operator, a specialisation or a body that a header adds to a type.
#pragma once

#include "graph/names/operand_types.hpp"

namespace includelens {

class ImplicitUses {
public:
  /// `handling` has followed the text. Both must outlive it.
  ImplicitUses(GuardContext& context, const Handling& handling)
      : context_(context), handling_(handling), operands_(context, handling) {}

  /// `extension` is one of `header`'s.
  bool mayUse(NodeId header, const Extension& extension);

private:
  /// The subjects of an extension are what it is for: `Level` in `operator<<(std::ostream&, Level)`.
  struct Subjects {
    bool hasType = false;
    bool areDefinedBeside = false;       ///< Then whoever has the type has the header.
    bool areStandard = true;             ///< They are the standard's types, or template parameters.
    bool areHandled = false;             ///< This holds for all of the standard's types, or for any other.
    std::vector<NameKey> standardTypes;  ///< Streams are left out.
  };

  Subjects subjectsOf(NodeId header, const Extension& extension, const Handling& handling);
  bool hasOnlyTemplateOf(NodeId header, const Extension& specialisation);
  bool mayFind(NodeId header, const Extension& extension) const;

  GuardContext& context_;
  const Handling& handling_;
  OperandTypes operands_;
};

}  // namespace includelens
