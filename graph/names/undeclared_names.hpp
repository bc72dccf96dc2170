// Where a name may come from that no file in sight declares: a header that this build does not read, a system
// header as another system has it, or a macro that makes names.
#pragma once

#include "graph/names/guard.hpp"
#include "graph/names/guard_context.hpp"

namespace includelens {

/// Returns a doubt for each file that may supply one of the names. Several may have the same provider.
std::vector<Doubt> possibleSourcesOf(std::vector<UncheckedName> names, GuardContext& context);

}  // namespace includelens
