// What a column's values show, which is the evidence for every decision about its role.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "text/detect/sample.hpp"

namespace n2v {

// A double holds any whole number of this many digits.
constexpr std::size_t exact_digits = 15;
// What spreadsheets, R, pandas and databases write for no value.
constexpr std::string_view missing_words = "NA N/A n/a #N/A NaN nan NULL null None \\N";

// A value as a number, so that sets of values are sorted lists: a whole number is itself, and any other
// text is a negative hash.
double key_of(std::string_view value);
std::vector<double> distinct(std::vector<double> keys);

// A key for each row of two columns.
std::vector<double> pair_keys(const std::vector<double>& firsts, const std::vector<double>& seconds);
// The share of two columns' rows that do not repeat an earlier row's pair of keys.
double share_of_distinct_pairs(const std::vector<double>& firsts, const std::vector<double>& seconds);

// How many keys of one sorted list have a key of the other within `reach`, counting every such pair.
std::size_t count_near(const std::vector<double>& keys, const std::vector<double>& others, double reach = 0);

// Also a number with a decimal comma.
bool is_number(std::string_view text);
// Empty, a dash, a question mark or one of `missing_words`.
bool is_missing(std::string_view text);
// Also a date with a short year, or a time of day.
bool is_date(std::string_view text);
// Neither a number nor missing.
bool is_word(std::string_view text);

struct Column {
  Column(const SampleRows& rows, std::size_t position);

  std::vector<double> keys;    // Of the values that are not missing, in the order of the rows.
  std::vector<double> values;  // The same, sorted and without repeats.
  std::size_t numbers = 0;
  std::size_t wholes = 0;
  std::size_t fractions = 0;
  double lowest = 0;  // Of the numbers.
  double highest = 0;
  bool ascends = true;

  [[nodiscard]] bool empty() const { return keys.empty(); }
  [[nodiscard]] bool numeric() const { return numbers > 0 && 2 * numbers >= keys.size(); }
  [[nodiscard]] bool whole() const { return wholes > 0 && wholes == keys.size(); }
  [[nodiscard]] bool repeats() const { return values.size() < keys.size(); }
  // Whether it holds fractions, and so no ids or codes. pandas writes ids as 7.0 if one is missing.
  [[nodiscard]] bool measures() const { return numeric() && fractions > 0; }
  // Whether it counts the rows, from 0 or from 1.
  [[nodiscard]] bool numbers_rows() const;

  // Whether the two have more values in common than chance would give, as an edge's two ends do.
  [[nodiscard]] bool shares_values(const Column& other) const;
};

}  // namespace n2v
