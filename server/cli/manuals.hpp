// The command line, described for people and for shells.
#pragma once

#include <string>
#include <string_view>

#include "server/methods/method.hpp"

namespace includelens {

/// Describes one command, or the whole program if `command` is null.
std::string helpText(const Method* command);
std::string manPage();
/// The reference in the docs is generated from this.
std::string manualAsJson();
/// `shell` is bash, zsh or fish.
std::string completionScript(std::string_view shell);

}  // namespace includelens
