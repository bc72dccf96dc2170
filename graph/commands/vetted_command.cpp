#include "graph/commands/vetted_command.hpp"

namespace includelens {

VettedCommand SetupProvider::vettedCommandFor(const CompileEntry&, const PathRewriter&) const {
  return {.refusal = "no compiler stands behind this unit"};
}

}  // namespace includelens
