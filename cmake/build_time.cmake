# Most of a file's compile time goes into the templates that it shares with its neighbours. These functions have
# them compiled less often. Both stand aside for a compiler cache, which saves more and could not use their output.
set(standard_headers
    <algorithm> <array> <atomic> <bit> <charconv> <cmath> <condition_variable> <cstdint> <cstring> <deque>
    <functional> <limits> <map> <memory> <mutex> <numeric> <optional> <span> <stdexcept> <string> <string_view>
    <thread> <utility> <vector>)

# Precompiles the standard headers for `target`, and any others that are named after it.
function(precompile_headers target)
  if(CMAKE_CXX_COMPILER_LAUNCHER OR SEPARATE_FILES)
    return()
  endif()
  target_precompile_headers(${target} PRIVATE ${standard_headers} ${ARGN})
  # Clang would refuse it in files that are optimised for size. The build tool keeps it up to date.
  target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-validate-pch")
endfunction()

# Compiles each folder of `target` as one file, or one for each optimisation level that its files have. So names
# in anonymous namespaces must differ within a folder. CMake's own unity builds skip files that have options.
function(compile_by_folder target)
  if(CMAKE_CXX_COMPILER_LAUNCHER OR SEPARATE_FILES)
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    get_source_file_property(options ${source} COMPILE_OPTIONS)
    if(options STREQUAL -O3)
      # Files that are optimised for speed stay apart, since more inlining would enlarge the download.
      list(APPEND paths ${source})
      continue()
    elseif(NOT options)
      set(options "")
    endif()
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}${options}" unit)
    list(APPEND units ${unit})
    string(APPEND ${unit}_text "#include \"${source}\"\n")
    set(${unit}_options ${options})
  endforeach()
  list(REMOVE_DUPLICATES units)
  foreach(unit ${units})
    set(path ${CMAKE_CURRENT_BINARY_DIR}/folders/${unit}.cpp)
    file(CONFIGURE OUTPUT ${path} CONTENT "${${unit}_text}" @ONLY)
    set_source_files_properties(${path} PROPERTIES COMPILE_OPTIONS "${${unit}_options}")
    list(APPEND paths ${path})
  endforeach()
  set_target_properties(${target} PROPERTIES SOURCES "${paths}")
endfunction()
