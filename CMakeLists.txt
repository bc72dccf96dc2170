cmake_minimum_required(VERSION 3.22)
file(STRINGS version.txt version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS version.txt)
project(includelens VERSION ${version} LANGUAGES CXX
  DESCRIPTION "Language server that shows what each C++ #include pulls in and costs")

option(INCLUDELENS_WERROR "Treat warnings as errors" "$ENV{INCLUDELENS_WERROR}")
option(INCLUDELENS_TESTS "Define the tests, benchmarks and fuzzers" ON)
option(INCLUDELENS_UNITY "Compile a layer or a few as one translation unit: a far quicker first build, but slower rebuilds" ON)
set(INCLUDELENS_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize; fuzzer-no-link also adds the fuzzers")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

include(scripts/libraries.cmake)

# Designated initialisers leave fields to their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 raises these inside std::string and std::optional for correct code.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Later ones raise this for any span that a temporary returns.
  add_compile_options(-Wno-dangling-reference)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Clang 19 raises this inside libstdc++ 12's std::stable_sort.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(INCLUDELENS_WERROR)
  add_compile_options(-Werror)
endif()
if(INCLUDELENS_SANITIZE)
  add_compile_options(-fsanitize=${INCLUDELENS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${INCLUDELENS_SANITIZE})
endif()
include_directories(${PROJECT_SOURCE_DIR})

# A folder that is named after a system holds what only that system compiles.
if(WIN32)
  set(other_systems "posix|linux|other_unix")
  enable_language(RC)
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
  # The stack is as large as on Linux, for which the limits on nesting are chosen.
  add_link_options(-static -Wl,--stack,0x800000)
  set(program_resources ${PROJECT_SOURCE_DIR}/graph/support/platform/windows/program.rc)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(other_systems "windows|other_unix")
else()
  set(other_systems "windows|linux")
endif()

function(glob_for_this_system result folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(${other_systems})/")
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${INCLUDELENS_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    get_filename_component(folder ${source} DIRECTORY)
    string(REPLACE "${PROJECT_SOURCE_DIR}/" "" group ${folder})
    # These stay apart: windows.h defines too many macros, and another system's file can stand in for Linux's.
    string(REGEX REPLACE "^graph/support/platform/(windows|linux)$" "\\1" group ${group})
    # Each unit parses and instantiates the same libraries again, so subfolders and small layers share one.
    string(REGEX REPLACE "^((graph|server)/[^/]+)/.*" "\\1" group ${group})
    string(REGEX REPLACE "^graph/(support|model|lex)$" "graph/text" group ${group})
    string(REGEX REPLACE "^graph/(unbuilt|cost|names|project)$" "graph/snapshot" group ${group})
    string(REGEX REPLACE "^graph/(moves|check|diff|crosscheck|timing|git)$" "graph/commands" group ${group})
    string(REGEX REPLACE "^graph/(merged|patch|proof)$" "graph/editing" group ${group})
    string(REGEX REPLACE "^server/(present|methods)$" "server/answers" group ${group})
    string(REGEX REPLACE "^server/(workspace|features|session)$" "server/editor" group ${group})
    string(REGEX REPLACE "^protocol/transport/posix$" "protocol" group ${group})
    string(MAKE_C_IDENTIFIER ${group} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  # GCC takes a source that another includes for a header.
  if(INCLUDELENS_UNITY)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endfunction()

# An object library, because methods register themselves and nothing else refers to them. It comes first so
# that Ninja starts its long compilations first.
file(GLOB_RECURSE server_sources CONFIGURE_DEPENDS server/*.cpp)
list(FILTER server_sources EXCLUDE REGEX "/server/main.cpp$")
add_library(includelens_server OBJECT ${server_sources})
target_compile_definitions(includelens_server PRIVATE INCLUDELENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(includelens_server
  PUBLIC includelens_graph includelens_protocol
  PRIVATE CLI11::CLI11)
compile_by_folder(includelens_server)
include(server/present/report/embed_report.cmake)
embed_report(includelens_server)

glob_for_this_system(graph_sources graph)
add_library(includelens_graph STATIC ${graph_sources})
target_link_libraries(includelens_graph
  PUBLIC Threads::Threads ${FMT_LIBRARY} tsl::robin_map
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ${MD_LIBRARY})
compile_by_folder(includelens_graph)

glob_for_this_system(protocol_sources protocol)
add_library(includelens_protocol STATIC ${protocol_sources})
target_link_libraries(includelens_protocol PUBLIC Threads::Threads nlohmann_json::nlohmann_json
  PRIVATE spdlog::spdlog_header_only ${FMT_LIBRARY} $<$<PLATFORM_ID:Windows>:ws2_32>)
compile_by_folder(includelens_protocol)

# Under sanitizers these two are slow to optimise, and no test spends its time in them.
if(INCLUDELENS_SANITIZE)
  target_compile_options(includelens_server PRIVATE -O0)
  target_compile_options(includelens_protocol PRIVATE -O0)
endif()

add_executable(includelens server/main.cpp ${program_resources})
target_link_libraries(includelens PRIVATE includelens_server)
include(packaging/install.cmake)

if(INCLUDELENS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
