// What the spelling of a flag that is in no list says about it. Compilers gain flags with every release.
#pragma once

#include <string_view>

namespace includelens {

/// Whether a compiler may be asked what the flag does: it can name no file, and its answer would show all
/// that the flag does to preprocessing.
bool mayBeTried(std::string_view argument);

/// Whether the flag's name speaks of diagnostics, optimisation, instrumentation or linking, and not of
/// preprocessing.
bool namesLaterStage(std::string_view argument);

}  // namespace includelens
