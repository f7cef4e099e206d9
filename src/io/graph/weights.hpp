#pragma once

#include <optional>
#include <string_view>

#include "text/detect/sample.hpp"

namespace n2v {

// Reads the weights of one file, with a decimal point or a decimal comma. It refuses a value such as
// 1,250 unless the file shows that its mark is a decimal one.
class WeightReader {
 public:
  explicit WeightReader(char delimiter) : comma_is_decimal_(delimiter == ';') {}

  // A weight that is free of faults. Anything else is an error about `record`.
  double read(std::string_view text, const Record& record);

  // Call this after the last weight.
  void check_marks() const;

 private:
  bool comma_is_decimal_;
  bool has_point_ = false;
  bool has_comma_ = false;
  std::optional<SampleRow> grouped_comma_;  // The first row with a weight like 1,250,
  std::optional<SampleRow> grouped_point_;  // and with one like 1.250.
};

}  // namespace n2v
