# Parsing the standard library is about half the time that a file takes to compile, so each target parses it once.
set(standard_headers
    <algorithm> <array> <atomic> <bit> <charconv> <cmath> <condition_variable> <cstdint> <cstring> <deque>
    <functional> <limits> <map> <memory> <mutex> <numeric> <optional> <span> <stdexcept> <string> <string_view>
    <thread> <utility> <vector>)

# Precompiles the standard headers for `target`, and any others that are named after it.
function(precompile_headers target)
  # A compiler cache saves more, and cannot cache a file that uses a precompiled header.
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(${target} PRIVATE ${standard_headers} ${ARGN})
    # Clang would refuse it in files that are optimised for size. The build tool keeps it up to date.
    target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-validate-pch")
  endif()
endfunction()
