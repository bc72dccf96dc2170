find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

# Tests run briefly and compile slowly, so they are not optimised.
add_compile_options(-O0)
add_compile_definitions(DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(includelens_test_support STATIC ${support_sources})
target_link_libraries(includelens_test_support PUBLIC includelens_graph doctest::doctest rapidcheck)
target_compile_definitions(includelens_test_support PRIVATE INCLUDELENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program per folder: tests/graph/scan gives test_graph_scan.
file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  graph/*.cpp protocol/*.cpp server/*.cpp)
foreach(source ${unit_tests})
  get_filename_component(folder ${source} DIRECTORY)
  string(REPLACE "/" "_" target "test/${folder}")
  if(NOT TARGET ${target})
    add_executable(${target})
    string(REGEX MATCH "^[a-z]+" layer ${folder})
    target_link_libraries(${target} PRIVATE includelens_test_support includelens_${layer})
    add_test(NAME ${target} COMMAND ${target})
  endif()
  target_sources(${target} PRIVATE ${source})
endforeach()

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
foreach(source ${benchmarks})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE includelens_graph)
endforeach()
