# The toolchain of the static program for Linux on arm64.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
# GCC notes each function whose calls differ from those of GCC 10, and nothing here was built by that.
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)
