cmake_minimum_required(VERSION 3.24)
project(node2vec LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(SANITIZERS "" CACHE STRING "Value of -fsanitize for a native build")
option(SEPARATE_FILES "Compile each file by itself, without precompiled headers")

include(cmake/dependencies.cmake)
include(cmake/build_time.cmake)

# Fused multiply-adds would make seeded results depend on the processor.
add_compile_options(-Wall -Wextra -ffp-contract=off -pthread)
add_link_options(-pthread)
if(EMSCRIPTEN)
  # Eigen has no WebAssembly back end: it vectorises through Emscripten's SSE headers.
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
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
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC src)
target_link_libraries(core PUBLIC header_libraries)
precompile_headers(core)

if(EMSCRIPTEN)
  # These run once a job or once a file, and are most of the download if optimised for speed.
  file(GLOB cold_sources src/text/detect/*.cpp src/io/reader.cpp src/io/nodes/*.cpp src/io/graph/*.cpp
       src/io/vectors/layout.cpp src/graph/grouping.cpp src/graph/relations.cpp)
  list(FILTER cold_sources EXCLUDE REGEX "/(builder|edge_list|parser|weights).cpp$")
  set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Oz)
  # Links and clusters spend their time in a few plain loops, and the files that only direct them can be smallest.
  file(GLOB link_sources src/analysis/links/*.cpp src/analysis/cluster/*.cpp)
  set_source_files_properties(${link_sources} PROPERTIES COMPILE_OPTIONS -Os)
  list(FILTER link_sources INCLUDE REGEX "/(affinity|cluster|link_split|rank[a-z_]+|suggest|vector_tree)[.]cpp")
  set_source_files_properties(${link_sources} PROPERTIES COMPILE_OPTIONS -Oz)
  # The methods and the trainer's set-up only direct kernels that lie elsewhere.
  file(GLOB directing_sources src/methods/*.cpp src/train/regime.cpp src/train/trainer.cpp
       src/linalg/linear_map.cpp)
  set_source_files_properties(${directing_sources} PROPERTIES COMPILE_OPTIONS -Oz)
  set_source_files_properties(src/linalg/decompositions.cpp src/methods/operators.cpp src/methods/prone.cpp
                              src/methods/fingerprints.cpp src/graph/two_way.cpp PROPERTIES COMPILE_OPTIONS -Os)
  # These build the walker's tables, once a job.
  set_source_files_properties(src/walk/metapaths.cpp src/walk/steered_graph.cpp src/walk/tightness.cpp
                              PROPERTIES COMPILE_OPTIONS -Os)
  add_subdirectory(bindings)
  add_subdirectory(tests/kernel EXCLUDE_FROM_ALL)
endif()
compile_by_folder(core)
add_subdirectory(tests EXCLUDE_FROM_ALL)
