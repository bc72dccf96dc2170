// The needs that a compiler's errors reveal.
#pragma once

#include "graph/advice/review/review.hpp"
#include "graph/proof/compiler_errors.hpp"

namespace includelens::advice {

struct MissingName {
  NodeId holder{};
  Need need;
};

/// Returns, for each error, the first name in it whose declarations the edits removed. The repair goes to the
/// header with the error if that mentions the name and `mayRepair` agrees, and otherwise to `source`.
std::vector<MissingName> missingNamesIn(const Review& review, NodeId source,
                                        const std::vector<CompilerError>& errors,
                                        const std::function<bool(NodeId header)>& mayRepair);

}  // namespace includelens::advice
