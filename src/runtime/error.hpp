#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace n2v {

// Each has a name in JavaScript, which users rely on: see bindings/ts/errors.ts.
enum class ErrorCode { invalid_option, invalid_input, ambiguous_input, too_large, diverged };

// A failure that the user can mend. The message says what is wrong and what to do.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message, std::uint64_t line = 0)
      : std::runtime_error(message), code(code), line(line) {}

  ErrorCode code;
  std::uint64_t line;  // Counted from 1, or 0 when no line of a file is at fault.
};

// Thrown out of a job whose observer asked it to stop.
struct Cancelled {};

}  // namespace n2v
