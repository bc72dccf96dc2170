# Tests run briefly and compile slowly, so they are not optimised.
add_compile_options(-O0)
add_compile_definitions(DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  # There doctest numbers tests by their lines, and those clash between the files of a unity build.
  add_compile_definitions(DOCTEST_COUNTER=__COUNTER__)
  add_compile_options(-Wno-c2y-extensions)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(includelens_test_support STATIC ${support_sources})
target_link_libraries(includelens_test_support PUBLIC includelens_graph doctest::doctest)
target_compile_definitions(includelens_test_support PRIVATE INCLUDELENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program per folder: tests/graph/scan gives test_graph_scan.
file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  graph/*.cpp protocol/*.cpp server/*.cpp)
if(WIN32)
  # These run shell scripts and the programs of a Unix system.
  list(FILTER unit_tests EXCLUDE REGEX "/(installed_toolchains|toolchain|trust|real_doxygen)_test.cpp$")
endif()
foreach(source ${unit_tests})
  get_filename_component(folder ${source} DIRECTORY)
  string(REPLACE "/" "_" target "test/${folder}")
  if(NOT TARGET ${target})
    add_executable(${target} ${program_resources})
    string(REGEX MATCH "^[a-z]+" layer ${folder})
    target_link_libraries(${target} PRIVATE includelens_test_support includelens_${layer})
    list(APPEND test_targets ${target})
    add_test(NAME ${target} COMMAND ${target})
  endif()
  target_sources(${target} PRIVATE ${source})
endforeach()
foreach(target ${test_targets})
  compile_by_folder(${target})
endforeach()

add_executable(child programs/child.cpp ${program_resources})
target_link_libraries(child PRIVATE includelens_graph)
add_dependencies(test_graph child)
target_compile_definitions(test_graph PRIVATE INCLUDELENS_CHILD="$<TARGET_FILE:child>")

if(WIN32)
  add_executable(pipe_relay windows/pipe_relay.cpp ${program_resources})
  target_link_libraries(pipe_relay PRIVATE includelens_protocol includelens_graph)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT INCLUDELENS_SANITIZE)
  # The program as other Unix systems get it. These files come first, so the linker never takes Linux's.
  file(GLOB other_unix_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/graph/support/platform/other_unix/*.cpp)
  add_executable(includelens_posix ${PROJECT_SOURCE_DIR}/server/main.cpp ${other_unix_sources})
  target_link_libraries(includelens_posix PRIVATE includelens_server)
endif()

if(INCLUDELENS_SANITIZE MATCHES "fuzzer")
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
  foreach(source ${fuzzers})
    get_filename_component(name ${source} NAME_WE)
    add_executable(fuzz_${name} ${source})
    # Debian's libFuzzer needs libstdc++ itself, whichever library our code uses.
    target_link_libraries(fuzz_${name} PRIVATE includelens_test_support includelens_protocol -l:libstdc++.so.6)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
foreach(source ${benchmarks})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE includelens_graph)
endforeach()
