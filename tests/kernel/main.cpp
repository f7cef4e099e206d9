// Checks the kernel as it is compiled to WebAssembly, for which there is no Catch2 package.
#include <cstdio>

#include "reference.hpp"

#ifndef __wasm_simd128__
#error "This test is for the SIMD build."
#endif

int main() {
  using namespace n2v::test;
  int passed = 0;
  int failed = 0;
  for (const std::uint32_t dimensions : kernel_dimensions) {
    for (const float prediction : {0.0F, 0.2F}) {
      const double error = kernel_error(dimensions, prediction);
      ++(error < kernel_tolerance ? passed : failed);
      if (!(error < kernel_tolerance)) std::printf("%u dimensions: the error is %f\n", dimensions, error);
    }
  }
  std::printf("kernel: %d passed, %d failed\n", passed, failed);
  return failed > 0 ? 1 : 0;
}
