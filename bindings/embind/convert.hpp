#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/error.hpp"

namespace n2v::glue {

using emscripten::val;

// Copies a typed array, or an array of numbers, into the engine.
template <class T>
std::vector<T> copy_in(const val& array) {
  // A std::vector's size is a signed difference of 32-bit pointers.
  if (array["length"].as<double>() * sizeof(T) > INT32_MAX) {
    throw Error(ErrorCode::too_large,
                "This call takes at most 2.1 GB of vectors. Use fewer nodes or \"dimensions\".");
  }
  return emscripten::convertJSArrayToNumberVector<T>(array);
}

// Copies contiguous values into a typed array of their own, which outlives the engine.
template <class Range>
val copy_out(const Range& values) {
  return val(emscripten::typed_memory_view(std::size(values), std::data(values))).call<val>("slice");
}

// A property of a job's arguments, which TypeScript has validated.
template <class T>
T get(const val& args, const char* name) {
  return args[name].as<T>();
}

inline std::uint64_t get_seed(const val& args) {
  return static_cast<std::uint64_t>(get<double>(args, "seed"));
}

}  // namespace n2v::glue
