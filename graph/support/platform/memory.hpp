#pragma once

namespace includelens::platform {

/// Gives freed memory back to the system, which the allocator otherwise keeps. Takes a few milliseconds.
void releaseFreedMemory();

}  // namespace includelens::platform
