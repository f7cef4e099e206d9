// What a column's values show, which is the evidence for every decision about its role.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "text/detect/sample.hpp"

namespace n2v {

// A value as a number, so that sets of values are sorted lists: a whole number is itself, and any other
// text is a negative hash.
double key_of(std::string_view value);
std::vector<double> distinct(std::vector<double> keys);

// How many keys of one sorted list have a key of the other within `reach`, counting every such pair.
std::size_t count_near(const std::vector<double>& keys, const std::vector<double>& others, double reach = 0);

// Also a number with a decimal comma.
bool is_number(std::string_view text);
// Empty, or what spreadsheets, R, pandas and databases write for no value.
bool is_missing(std::string_view text);

struct Column {
  Column(const SampleRows& rows, std::size_t position);

  std::vector<double> keys;    // Of the values that are not missing, in the order of the rows.
  std::vector<double> values;  // The same, sorted and without repeats.
  std::size_t numbers = 0;
  std::size_t wholes = 0;
  double lowest = 0;  // Of the numbers.
  double highest = 0;
  bool ascends = true;

  [[nodiscard]] bool empty() const { return keys.empty(); }
  [[nodiscard]] bool numeric() const { return numbers > 0 && 2 * numbers >= keys.size(); }
  [[nodiscard]] bool whole() const { return wholes > 0 && wholes == keys.size(); }
  [[nodiscard]] bool repeats() const { return values.size() < keys.size(); }
  // 0, 1, 2 and so on, or from 1.
  [[nodiscard]] bool numbers_rows() const;

  // Whether the two have more values in common than chance would give, as an edge's two ends do.
  [[nodiscard]] bool shares_values(const Column& other) const;
};

}  // namespace n2v
