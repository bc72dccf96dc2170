// The fixed parts of the generated CMake file. They use nothing that depends on a policy.
#pragma once

#include <string_view>

namespace includelens {

inline constexpr std::string_view planIntroduction =
    R"cmake(# Speeds up the build by compiling sources together and precompiling headers. No source is changed.
# `includelens speed-up --diff` generated this file, and proved that each source emits the same code with it.
# A new source compiles alone until that is run again. `includelens check` reports a group that has become unsafe.

# It does nothing under an older CMake, or when this project is part of another.
if(CMAKE_VERSION VERSION_LESS 3.18 OR NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_LIST_DIR)
  return()
endif()

option(INCLUDELENS_SPEED_UP "Compile sources together, and precompile headers" ON)
if(NOT INCLUDELENS_SPEED_UP OR CMAKE_UNITY_BUILD)
  return()
endif()
)cmake";

inline constexpr std::string_view planSystemTest = R"cmake(
# Other systems have other headers, with which nothing was proved.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "{}")
  return()
endif()
)cmake";

inline constexpr std::string_view planFunctionToCopyFlags = R"cmake(
# Adds an empty library that compiles with the flags of the target, and is built only on demand.
function(includelens_add_like name target)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "")
  foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${name} PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
  endforeach()
  foreach(property COMPILE_FLAGS C_EXTENSIONS C_STANDARD C_VISIBILITY_PRESET CXX_EXTENSIONS CXX_STANDARD
      CXX_VISIBILITY_PRESET INTERPROCEDURAL_OPTIMIZATION POSITION_INDEPENDENT_CODE VISIBILITY_INLINES_HIDDEN)
    get_property(value TARGET ${target} PROPERTY ${property})
    set_property(TARGET ${name} PROPERTY ${property} ${value})
  endforeach()
  set_target_properties(${name} PROPERTIES AUTOMOC OFF AUTORCC OFF AUTOUIC OFF CXX_SCAN_FOR_MODULES OFF)
  get_target_property(folder ${target} SOURCE_DIR)
  get_directory_property(definitions DIRECTORY "${folder}" COMPILE_DEFINITIONS)
  set_property(TARGET ${name} APPEND PROPERTY COMPILE_DEFINITIONS ${definitions})
  get_directory_property(flags DIRECTORY "${folder}" DEFINITION CMAKE_CXX_FLAGS)
  if(NOT "${flags} " STREQUAL "${CMAKE_CXX_FLAGS} ")
    set_property(TARGET ${name} APPEND_STRING PROPERTY COMPILE_FLAGS " ${flags}")
  endif()
endfunction()
)cmake";

inline constexpr std::string_view planFunctionToJoin = R"cmake(
# Compiles these sources of the target as one translation unit.
function(includelens_join target first)
  if(NOT TARGET ${target})
    return()
  endif()
  set(sources ${first} ${ARGN})
  list(TRANSFORM sources PREPEND "${CMAKE_SOURCE_DIR}/")
  string(MAKE_C_IDENTIFIER "includelens_${first}" group)
  # CMake joins no source that it scans for modules, and these use none.
  set_source_files_properties(${sources} TARGET_DIRECTORY ${target}
    PROPERTIES UNITY_GROUP ${group} CXX_SCAN_FOR_MODULES OFF)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes a source that another includes for a header.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  # This library is never built. It keeps each source's own command in the compile database, for clangd.
  if(CMAKE_EXPORT_COMPILE_COMMANDS)
    foreach(source ${sources})
      if(EXISTS "${source}")
        if(NOT TARGET includelens_flags_${target})
          includelens_add_like(includelens_flags_${target} ${target})
        endif()
        target_sources(includelens_flags_${target} PRIVATE "${source}")
      endif()
    endforeach()
  endif()
endfunction()
)cmake";

inline constexpr std::string_view planFunctionToPrecompile = R"cmake(
# Precompiles the HEADERS for the TARGETS, but not for the sources to SKIP. Static libraries share the result.
function(includelens_precompile language)
  cmake_parse_arguments(PARSE_ARGV 1 the "" "" "TARGETS;HEADERS;SKIP")
  list(TRANSFORM the_SKIP PREPEND "${CMAKE_SOURCE_DIR}/")
  list(TRANSFORM the_HEADERS REPLACE ">$" "$<ANGLE-R>")
  list(TRANSFORM the_HEADERS REPLACE ".+" "$<$<COMPILE_LANGUAGE:${language}>:\\0>")
  list(LENGTH the_TARGETS count)
  set(shared "")
  foreach(target ${the_TARGETS})
    if(NOT TARGET ${target})
      continue()
    endif()
    get_target_property(type ${target} TYPE)
    get_target_property(own_headers ${target} PRECOMPILE_HEADERS)
    get_target_property(folder ${target} SOURCE_DIR)
    get_directory_property(flags DIRECTORY "${folder}" DEFINITION CMAKE_${language}_FLAGS)
    if(own_headers)
      continue()
    elseif(count EQUAL 1)
      target_precompile_headers(${target} PRIVATE ${the_HEADERS})
    elseif(type MATCHES "^(STATIC|OBJECT)_LIBRARY$" AND "${flags} " STREQUAL "${CMAKE_${language}_FLAGS} ")
      if(NOT shared)
        set(shared includelens_headers_${target})
        set(stub "${CMAKE_BINARY_DIR}/${shared}.cpp")
        file(CONFIGURE OUTPUT "${stub}" CONTENT "")
        includelens_add_like(${shared} ${target})
        target_sources(${shared} PRIVATE "${stub}")
        target_precompile_headers(${shared} PRIVATE ${the_HEADERS})
      endif()
      target_precompile_headers(${target} REUSE_FROM ${shared})
    endif()
    if(the_SKIP)
      set_source_files_properties(${the_SKIP} TARGET_DIRECTORY ${target} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()
)cmake";

}  // namespace includelens
