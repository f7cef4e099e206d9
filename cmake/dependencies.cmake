# Libraries come from the toolchain prefix when it has them, and from their authors' releases
# otherwise, which is the case with emsdk.
include(FetchContent)

# Adds a header-only library to `header_libraries`. `folder` is the include root in its archive.
add_library(header_libraries INTERFACE)
function(use_headers name header folder url)
  find_path(${name}_include ${header} PATH_SUFFIXES ${name} NO_CMAKE_FIND_ROOT_PATH NO_CMAKE_SYSTEM_PATH)
  set(include ${${name}_include})
  if(NOT include)
    FetchContent_Declare(${name} URL ${url} SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    set(include ${${name}_SOURCE_DIR}/${folder})
  endif()
  target_include_directories(header_libraries SYSTEM INTERFACE ${include})
endfunction()

use_headers(eigen3 Eigen/Core . https://gitlab.com/libeigen/eigen/-/archive/5.0.1/eigen-5.0.1.tar.gz)
use_headers(fast_float fast_float/fast_float.h include
            https://github.com/fastfloat/fast_float/archive/refs/tags/v8.1.0.tar.gz)
use_headers(unordered_dense ankerl/unordered_dense.h include
            https://github.com/martinus/unordered_dense/archive/refs/tags/v4.8.1.tar.gz)

if(NOT EMSCRIPTEN)
  FetchContent_Declare(Catch2 URL https://github.com/catchorg/Catch2/archive/refs/tags/v3.16.0.tar.gz
                       FIND_PACKAGE_ARGS 3)
  FetchContent_MakeAvailable(Catch2)
endif()
