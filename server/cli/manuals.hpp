// The command line, described for people and for shells.
#pragma once

#include <string>
#include <string_view>

#include "server/methods/method.hpp"

namespace includelens {

/// For one command, or for the program if `command` is null.
std::string helpText(const Method* command);
/// In roff.
std::string manPage();
/// For bash, zsh or fish.
std::string completionScript(std::string_view shell);

}  // namespace includelens
