#pragma once

namespace includelens::platform {

/// The cores that this process may run on, which in a container can be far fewer than the machine has.
unsigned usableCores();

}  // namespace includelens::platform
