// How the reader decides: it lists the ways to read the input, gives each points for the evidence in its
// favour, and takes one only if it is clearly ahead. Otherwise it asks.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/error.hpp"
#include "text/detect/options.hpp"

namespace n2v {

struct Reading {
  std::string description;
  ReaderOptions options;
  double points = 0;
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
  // The lead in points that wins. Readings that are twice as far behind are not offered.
  static constexpr double clear_lead = 2;
  static constexpr std::size_t most_offered = 6;

  explicit Readings(const ReaderOptions& given) : given_(given) {}

  // Returns the reading's options, a copy of the given ones, for the caller to amend at once.
  ReaderOptions& add(std::string description, double points = 0);

  // The options of the clear winner. Without one, it asks.
  [[nodiscard]] ReaderOptions choose(const std::string& question) const;
  [[noreturn]] void ask(const std::string& question, std::uint64_t line = 0) const;

 private:
  const ReaderOptions& given_;
  std::vector<Reading> readings_;  // Best first, and the earlier of two equals first.
};

}  // namespace n2v
