// How the reader decides. It takes what the file declares, else what the names say, else the convention.
// Values only rule a reading out, or show that another is as likely. If several readings are left, it asks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/error.hpp"
#include "text/detect/options.hpp"

namespace n2v {

struct Reading {
  std::string description;
  ReaderOptions options;
};

// A question for the user, with its possible answers, likeliest first.
class Ambiguity : public Error {
 public:
  Ambiguity(const std::string& message, std::uint64_t line, std::vector<Reading> readings)
      : Error(ErrorCode::ambiguous_input, message, line), readings(std::move(readings)) {}

  std::vector<Reading> readings;
};

class Readings {
 public:
  static constexpr std::size_t most_offered = 6;

  explicit Readings(const ReaderOptions& given) : given_(given) {}

  // Returns the reading's options, a copy of the given ones, for the caller to amend at once.
  ReaderOptions& add(std::string description);
  [[noreturn]] void ask(const std::string& question, std::uint64_t line = 0) const;

 private:
  const ReaderOptions& given_;
  std::vector<Reading> readings_;
};

// Rules out the choices that fail `test`, unless all do.
template <class Choice, class Test>
void narrow(std::vector<Choice>& choices, const Test& test) {
  if (std::ranges::any_of(choices, test))
    std::erase_if(choices, [&](const Choice& one) { return !test(one); });
}

}  // namespace n2v
