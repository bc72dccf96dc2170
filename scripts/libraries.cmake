# Finds the libraries. A cross build takes them from the folder that packaging/static-libraries fills.

include(CheckCXXSourceCompiles)
find_package(Threads REQUIRED)

# Sets `result` if the program compiles and links with the libraries after it.
function(check_program result program)
  set(CMAKE_REQUIRED_LIBRARIES ${ARGN})
  check_cxx_source_compiles("${program}" ${result})
endfunction()

set(joins_thread "#include <thread>\nint main() { std::jthread thread; }")
check_program(HAS_JTHREAD "${joins_thread}" Threads::Threads)
if(NOT HAS_JTHREAD)
  # libc++ hides std::jthread behind this flag until version 20.
  string(APPEND CMAKE_CXX_FLAGS " -fexperimental-library")
  check_program(HAS_EXPERIMENTAL_JTHREAD "${joins_thread}" Threads::Threads)
  if(NOT HAS_EXPERIMENTAL_JTHREAD)
    message(FATAL_ERROR "The standard library lacks std::jthread. Use libstdc++ 12 or libc++ 19, or later.")
  endif()
endif()

if(INCLUDELENS_LIBRARIES)
  include_directories(SYSTEM ${INCLUDELENS_LIBRARIES}/include)
  foreach(header_only CLI11::CLI11 doctest::doctest nlohmann_json::nlohmann_json spdlog::spdlog_header_only
      tsl::robin_map)
    add_library(${header_only} INTERFACE IMPORTED)
  endforeach()
  foreach(compiled fmt pugixml)
    add_library(${compiled}::${compiled} STATIC IMPORTED)
    set_target_properties(${compiled}::${compiled} PROPERTIES
      IMPORTED_LOCATION ${INCLUDELENS_LIBRARIES}/lib${compiled}.a)
  endforeach()
  target_compile_definitions(spdlog::spdlog_header_only INTERFACE SPDLOG_FMT_EXTERNAL)
  set(FMT_LIBRARY fmt::fmt)
  set(MD_LIBRARY ${INCLUDELENS_LIBRARIES}/libmd.a)
else()
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(spdlog REQUIRED)
  find_package(tsl-robin-map REQUIRED)
  if(INCLUDELENS_TESTS)
    find_package(doctest REQUIRED)
  endif()
  find_library(MD_LIBRARY md REQUIRED)

  # The CMake packages of these are missing on some systems, and differ on others.
  find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
  find_path(MD_INCLUDE_DIR sha2.h REQUIRED)
  find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
  find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
  include_directories(SYSTEM ${ASIO_INCLUDE_DIR} ${MD_INCLUDE_DIR} ${TOML_INCLUDE_DIR} ${UTFCPP_INCLUDE_DIR})

  # An fmt that was built for another standard library does not link, so its headers are then compiled in.
  check_program(FMT_LINKS "#include <fmt/format.h>\nint main() { return fmt::format(\"{}\", 1).empty(); }" fmt::fmt)
  if(FMT_LINKS)
    set(FMT_LIBRARY fmt::fmt)
  else()
    set(FMT_LIBRARY fmt::fmt-header-only)
  endif()
endif()
