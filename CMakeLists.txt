cmake_minimum_required(VERSION 3.24)
project(node2vec LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(SANITIZERS "" CACHE STRING "Value of -fsanitize for a native build")
option(SEPARATE_FILES "Compile each file by itself, without precompiled headers")
option(TIMED_TEAM "Run every loop on one thread and time its tasks, for the benchmark")
option(FUNCTION_NAMES "Keep the names of the engine's functions, for profilers")

include(cmake/dependencies.cmake)
include(cmake/build_time.cmake)

# Fused multiply-adds would make seeded results depend on the processor.
add_compile_options(-Wall -Wextra -ffp-contract=off -pthread)
add_link_options(-pthread)
if(EMSCRIPTEN)
  # Eigen has no WebAssembly back end: it vectorises through Emscripten's SSE headers.
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
  # The names of types, most of them lambdas', would be 4% of the download.
  add_compile_options(-fno-rtti -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  add_link_options(-fno-rtti)
  # The reader's layers inline into each other. As a link option too, it would rebuild the system libraries.
  add_compile_options(-flto)
elseif(SANITIZERS)
  add_compile_options(-O1 -gline-tables-only -fsanitize=${SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SANITIZERS})
else()
  # A native build is for the tests, and this level takes least time to compile and run them.
  add_compile_options(-O1)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
if(TIMED_TEAM)
  list(TRANSFORM core_sources REPLACE "src/runtime/team.cpp$" "bench/timed_team.cpp")
endif()
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC src)
target_link_libraries(core PUBLIC header_libraries)
precompile_headers(core)

if(EMSCRIPTEN)
  include(cmake/optimization.cmake)
  add_subdirectory(bindings)
  add_subdirectory(tests/kernel EXCLUDE_FROM_ALL)
endif()
compile_by_folder(core)
add_subdirectory(tests EXCLUDE_FROM_ALL)
