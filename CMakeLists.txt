cmake_minimum_required(VERSION 3.21)
project(hookgate VERSION 0.1.0 LANGUAGES C CXX)

option(HOOKGATE_SANITIZE "Build for the host with ASan and UBSan, and build the unit tests" OFF)
set(HOOKGATE_BIN ${PROJECT_BINARY_DIR}/bin CACHE PATH "Where the release executables go")
set(HOOKGATE_NATIVE "" CACHE FILEPATH "When building for another machine: a hookgate for this one")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# The files of toolchains/ set HOOKGATE_TARGET.
string(REGEX MATCH linux HOOKGATE_MUSL "${HOOKGATE_TARGET}")
string(REGEX MATCH macos HOOKGATE_MACOS "${HOOKGATE_TARGET}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_DEBUG "-O1 -gline-tables-only")

if(HOOKGATE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
elseif(HOOKGATE_MACOS)
  add_compile_options(-g0)
  add_link_options(-Wl,-dead_strip)
else()
  # Without PIC, tables of pointers are read-only data and need no relocation at start-up.
  add_compile_options(-g0 -fno-pic -ffunction-sections -fdata-sections)
  add_link_options(-static -Wl,--gc-sections)
endif()

# For all code that is linked into the hooks, which have one thread and report errors as values.
set(HOOKGATE_HOOK_FLAGS -fno-exceptions -fno-threadsafe-statics)
if(HOOKGATE_TARGET)
  # A hook runs most of its code once, so less code to fetch beats unrolled loops.
  list(APPEND HOOKGATE_HOOK_FLAGS -fno-c++-static-destructors -fomit-frame-pointer
       -fno-unroll-loops -fno-vectorize -fno-slp-vectorize)
endif()

include(cmake/libraries.cmake)

# From here on, only this project's own code.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>) # GCC 12 misreads std::string.
# The host's compiler may be any version, with warnings of its own.
if(HOOKGATE_TARGET OR HOOKGATE_SANITIZE)
  add_compile_options(-Werror)
endif()
add_compile_definitions(HOOKGATE_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})
if(HOOKGATE_SANITIZE)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# library(NAME SOURCE...). The sources of one folder are compiled as one unit, which builds and lints
# three times as fast. Names in their unnamed namespaces must therefore differ.
function(library name)
  add_library(${name} STATIC ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    # These are too small to repay the headers that each unit reads.
    string(REGEX REPLACE "^cli/(compile|edit|explain|init|manual|packs|process|test|wire)$" cli folder ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# layer(NAME DEPENDENCY...): the library of folder NAME.
function(layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/(main|heap|driver[_a-z]*|headless[_a-z]*|transcript)\\.cc$")
  library(${name}_layer ${sources})
  target_link_libraries(${name}_layer PUBLIC ${ARGN})
  if(NOT name STREQUAL cli)
    target_compile_options(${name}_layer PRIVATE ${HOOKGATE_HOOK_FLAGS} $<$<CONFIG:Release>:-fno-rtti>)
  endif()
endfunction()

layer(base simdjson)
layer(harness_shapes base_layer)
layer(rules harness_shapes_layer re2)
layer(hook rules_layer)
layer(gate hook_layer)
layer(mock hook_layer)
layer(cli gate_layer mock_layer drivers nlohmann_json httplib valijson cli11)

# It builds faster so. Only the reading of logs is in a hurry.
target_compile_options(cli_layer PRIVATE -O1)
set_source_files_properties(${PROJECT_BINARY_DIR}/CMakeFiles/cli_layer.dir/Unity/unity_cli_spy_cxx.cxx
                            PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(cli/run/schema.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB_RECURSE driver_sources CONFIGURE_DEPENDS harness_shapes/driver*.cc
     harness_shapes/headless*.cc harness_shapes/transcript.cc)
library(drivers ${driver_sources})
set_target_properties(drivers PROPERTIES EXCLUDE_FROM_ALL ON)
target_compile_options(drivers PRIVATE -O1)
target_link_libraries(drivers PUBLIC harness_shapes_layer)
target_include_directories(drivers PRIVATE ${PROJECT_BINARY_DIR})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS harness_shapes/opencode/plugin.js)
file(READ harness_shapes/opencode/plugin.js plugin)
file(CONFIGURE OUTPUT opencode_plugin.inc CONTENT "R\"js(@plugin@)js\"" @ONLY)

file(GLOB packs CONFIGURE_DEPENDS rules/packs/*.json)
file(GLOB_RECURSE image_sources CONFIGURE_DEPENDS base/* rules/*.h rules/*.cc harness_shapes/*/hook.cc
     hook/cache.* cmake/sources.txt)
add_custom_command(
  OUTPUT packs.cc
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=packs.cc "-DPACKS=${packs}" "-DSOURCES=${image_sources}" -P
          ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${packs} ${image_sources} cmake/embed.cmake
  VERBATIM)
add_library(packs STATIC ${PROJECT_BINARY_DIR}/packs.cc)
target_link_libraries(rules_layer PUBLIC packs)

# program(NAME FOLDER [HEAP_SOURCE]). The sanitizers bring a heap of their own.
function(program name folder)
  add_executable(${name} ${folder}/main.cc)
  target_link_libraries(${name} PRIVATE ${folder}_layer)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY linked)
  if(HOOKGATE_SANITIZE)
    return()
  endif()
  target_sources(${name} PRIVATE ${ARGN})
  # The copy is the release. What is linked for this machine keeps its symbols, for profilers.
  set(release ${HOOKGATE_BIN}/${name})
  set(copy strip -o ${release}.new $<TARGET_FILE:${name}>)
  if(HOOKGATE_NATIVE)
    target_link_options(${name} PRIVATE -s)
    set(copy ${CMAKE_COMMAND} -E copy $<TARGET_FILE:${name}> ${release}.new)
  endif()
  add_custom_command(
    OUTPUT ${release}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${HOOKGATE_BIN}
    COMMAND ${copy}
    COMMAND ${CMAKE_COMMAND} -E rename ${release}.new ${release}
    DEPENDS ${name})
  add_custom_target(release_${name} ALL DEPENDS ${release})
  install(PROGRAMS ${release} DESTINATION bin)
endfunction()

file(STRINGS hook/warm_functions.txt WARM_FUNCTIONS)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS hook/warm_functions.txt)
list(TRANSFORM WARM_FUNCTIONS REPLACE ".+" "*(\".text.\\0\" \".text.unlikely.\\0\" \".rodata.\\0\")")
list(JOIN WARM_FUNCTIONS "\n    " WARM_FUNCTIONS)
configure_file(hook/layout.ld layout.ld @ONLY)

foreach(hook gate mock)
  program(${hook} ${hook} hook/heap.cc)
  target_compile_options(${hook} PRIVATE ${HOOKGATE_HOOK_FLAGS})
  if(HOOKGATE_MUSL)
    target_link_options(${hook} PRIVATE -Wl,-T,${PROJECT_BINARY_DIR}/layout.ld -Wl,-z,norelro)
    set_target_properties(${hook} PROPERTIES LINK_DEPENDS ${PROJECT_BINARY_DIR}/layout.ld)
  endif()
endforeach()
# For macOS, mimalloc needs headers of Apple's that zig does not have.
if(HOOKGATE_SANITIZE OR HOOKGATE_MACOS)
  program(hookgate cli)
else()
  program(hookgate cli cli/heap.cc)
  target_link_libraries(hookgate PRIVATE mimalloc)
endif()

if(HOOKGATE_SANITIZE)
  add_subdirectory(tests)
  add_subdirectory(fuzz)
  set_target_properties(hookgate cli_layer PROPERTIES EXCLUDE_FROM_ALL ON)
  add_library(heaps_for_lint OBJECT EXCLUDE_FROM_ALL hook/heap.cc cli/heap.cc)
  target_link_libraries(heaps_for_lint PRIVATE mimalloc)
else()
  include(cmake/install.cmake)
endif()
add_subdirectory(bench EXCLUDE_FROM_ALL)
