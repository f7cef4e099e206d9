#pragma once

#include <optional>
#include <string_view>

#include "text/detect/options.hpp"
#include "text/detect/sample.hpp"

namespace n2v {

// Whether a value of a column of signs marks distrust or dislike.
bool is_negative_sign(std::string_view text);

// Throws for a weight with a fault, of which `problem` is the report. A negative one is a question.
[[noreturn]] void refuse_weight(std::optional<double> weight, const ReaderOptions& options,
                                const std::string& problem, std::uint64_t line);

// Reads the weights of one file, with a decimal point or a decimal comma. It asks about a value such as
// 1,250 unless the file shows that its mark is a decimal one.
class WeightReader {
 public:
  WeightReader(const ReaderOptions& options, char delimiter)
      : options_(options), comma_is_decimal_(delimiter == ';') {}

  // A weight that is free of faults. Anything else is an error about `record`.
  double read(std::string_view text, const Record& record);

  // Call this after the last weight.
  void check_marks() const;

 private:
  [[nodiscard]] double checked(std::optional<double> weight, const Record& record) const;

  const ReaderOptions& options_;
  bool comma_is_decimal_;
  bool has_point_ = false;
  bool has_comma_ = false;
  std::optional<SampleRow> grouped_comma_;  // The first row with a weight like 1,250,
  std::optional<SampleRow> grouped_point_;  // and with one like 1.250.
};

}  // namespace n2v
