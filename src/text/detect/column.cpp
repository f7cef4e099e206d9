#include "text/detect/column.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "text/text.hpp"

namespace n2v {
namespace {

// Whole numbers coincide by chance. How often they nearly do, within this distance, says how often.
constexpr double near_miss = 8;
constexpr std::size_t exact_digits = 15;

bool is_whole(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

}  // namespace

double key_of(std::string_view value) {
  double key = 0;
  if (is_whole(value) && value.size() <= exact_digits && (value[0] != '0' || value.size() == 1)) {
    for (const char digit : value) key = 10 * key + (digit - '0');
    return key;
  }
  std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
  for (const char c : value) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return -1 - static_cast<double>(hash >> 12);
}

std::vector<double> distinct(std::vector<double> keys) {
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

std::size_t count_near(const std::vector<double>& keys, const std::vector<double>& others, double reach) {
  std::size_t count = 0;
  for (const double key : keys) {
    count += std::ranges::upper_bound(others, key + reach) - std::ranges::lower_bound(others, key - reach);
  }
  return count;
}

bool is_number(std::string_view text) {
  // Most are whole, and sparing the parser saves the browser from optimising it.
  return is_whole(text) || parse_number(text) || parse_number(text, ',');
}

bool is_missing(std::string_view text) {
  return text.empty() || (text.size() < 5 && !is_digit(text[0]) &&
                          is_one_of(text, "- ? NA N/A n/a #N/A NaN nan NULL null None \\N"));
}

Column::Column(const SampleRows& rows, std::size_t position) {
  for (const SampleRow& row : rows) {
    const std::string_view text = row[position];
    if (is_missing(text)) continue;
    keys.push_back(key_of(text));
    wholes += is_whole(text);
    std::optional<double> number = keys.back() >= 0 ? keys.back() : parse_number(text);
    if (!number) number = parse_number(text, ',');
    if (!number) number = parse_grouped(text);
    ascends = ascends && number && (numbers == 0 || *number >= highest);
    if (!number) continue;
    lowest = numbers == 0 ? *number : std::min(lowest, *number);
    highest = numbers++ == 0 ? *number : std::max(highest, *number);
  }
  values = distinct(keys);
}

bool Column::numbers_rows() const {
  return keys.size() > 1 && whole() && ascends && !repeats() && lowest < 2 &&
         highest - lowest + 1 == keys.size();
}

bool Column::shares_values(const Column& other) const {
  const std::size_t shared = count_near(values, other.values);
  // Words do not coincide, nor do codes with leading zeros.
  const auto is_text = [](const Column& column) {
    return !column.numeric() || (column.whole() && column.values[0] < 0);
  };
  if (is_text(*this) || is_text(other)) return shared > 0 && is_text(*this) && is_text(other);
  const double chance = (count_near(values, other.values, near_miss) - shared) / (2 * near_miss);
  return shared >= 4 + 2 * chance + 3 * std::sqrt(chance);
}

}  // namespace n2v
