#pragma once

#include <stdexcept>

namespace includelens {

/// The user's argument or input cannot be used. The message names the cause and, if there is one, the remedy.
class InputError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

}  // namespace includelens
