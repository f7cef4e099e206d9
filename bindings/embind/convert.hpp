#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "linalg/dense.hpp"
#include "runtime/error.hpp"

namespace n2v::glue {

using emscripten::val;

// A std::vector's size is a signed difference of 32-bit pointers.
inline void require_fits_vector(double bytes) {
  if (bytes <= INT32_MAX) return;
  throw Error(ErrorCode::too_large,
              "This call takes at most 2.1 GB of vectors. Use fewer nodes or \"dimensions\".");
}

// Copies a typed array, or an array of numbers, into the engine.
template <class T>
std::vector<T> copy_in(const val& array) {
  require_fits_vector(array["length"].as<double>() * sizeof(T));
  return emscripten::convertJSArrayToNumberVector<T>(array);
}

// No result may hold an infinity or a NaN.
inline void require_finite(std::span<const float> values) {
  if (all_finite(values)) return;
  throw Error(ErrorCode::invalid_input,
              "The result does not fit in 32-bit floats. Scale the input's values closer to 1.");
}

// Copies contiguous values into a typed array of their own, which outlives the engine.
template <class Range>
val copy_out(const Range& values) {
  if constexpr (std::is_same_v<std::ranges::range_value_t<Range>, float>) require_finite(values);
  return val(emscripten::typed_memory_view(std::size(values), std::data(values))).call<val>("slice");
}

// A property of a job's arguments, as bindings/ts/engine/jobs lists them. A missing one is a fault of ours.
template <class T>
T get(const val& args, const char* name) {
  const val value = args[name];
  if (value.isUndefined()) throw std::logic_error(std::string("The job lacks its argument ") + name);
  return value.as<T>();
}

template <class T>
std::optional<T> get_optional(const val& args, const char* name) {
  return args[name].isUndefined() ? std::nullopt : std::optional(get<T>(args, name));
}

// The value that goes with the name in a property.
template <class T>
T get_choice(const val& args, const char* name, std::initializer_list<std::pair<const char*, T>> choices) {
  const auto given = get<std::string>(args, name);
  for (const auto& [text, value] : choices) {
    if (given == text) return value;
  }
  throw std::logic_error("The job has an unknown choice " + given);
}

inline std::uint64_t get_seed(const val& args) {
  return static_cast<std::uint64_t>(get<double>(args, "seed"));
}

}  // namespace n2v::glue
