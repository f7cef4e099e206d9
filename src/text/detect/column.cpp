#include "text/detect/column.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "text/text.hpp"
#include "text/values.hpp"

namespace n2v {
namespace {

// Two columns of whole numbers share some by chance. How many is estimated from the pairs that lie at most
// this far apart.
constexpr double near_miss = 8;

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

std::vector<double> pair_keys(const std::vector<double>& firsts, const std::vector<double>& seconds) {
  constexpr double irrational = 0.618033988749895;  // So that different pairs give different sums.
  std::vector<double> pairs(std::min(firsts.size(), seconds.size()));
  for (std::size_t row = 0; row < pairs.size(); ++row) pairs[row] = firsts[row] + irrational * seconds[row];
  return pairs;
}

double share_of_distinct_pairs(const std::vector<double>& firsts, const std::vector<double>& seconds) {
  const std::vector<double> pairs = pair_keys(firsts, seconds);
  return pairs.empty() ? 0 : static_cast<double>(distinct(pairs).size()) / static_cast<double>(pairs.size());
}

std::size_t count_near(const std::vector<double>& keys, const std::vector<double>& others, double reach) {
  std::size_t count = 0;
  for (const double key : keys) {
    count += std::ranges::upper_bound(others, key + reach) - std::ranges::lower_bound(others, key - reach);
  }
  return count;
}

bool is_number(std::string_view text) {
  // Most are whole. If the parser is seldom called, the browser spends no time on optimising it.
  return is_whole(text) || parse_decimal(text);
}

bool is_missing(std::string_view text) {
  return text.empty() || text == "-" || text == "?" || (!is_digit(text[0]) && is_one_of(text, missing_words));
}

bool is_date(std::string_view text) {
  if (parse_date(text, true) || parse_date(text, false)) return true;
  const std::size_t mark = text.find_first_of("-/:");
  return text.size() >= 8 && is_digit(text[0]) && mark < 5 && mark != 3 &&
         text.find(text[mark], mark + 1) <= mark + 3 &&
         text.find_first_not_of("0123456789-/:. TZ+UCAPM") == std::string_view::npos;
}

bool is_word(std::string_view text) { return !is_missing(text) && !is_number(text); }

Column::Column(const SampleRows& rows, std::size_t position) {
  for (const SampleRow& row : rows) {
    const std::string_view text = row[position];
    if (is_missing(text)) continue;
    keys.push_back(key_of(text));
    wholes += is_whole(text);
    std::optional<double> number = keys.back() >= 0 ? keys.back() : parse_decimal(text);
    if (!number) number = parse_grouped(text);
    ascends = ascends && number && (numbers == 0 || *number >= highest);
    if (!number) continue;
    fractions += *number != std::floor(*number);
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
  // Words and codes with leading zeros are never shared by chance.
  const auto is_text = [](const Column& column) {
    return !column.numeric() || (column.whole() && column.values[0] < 0);
  };
  if (is_text(*this) || is_text(other)) return shared > 0 && is_text(*this) && is_text(other);
  const double chance = (count_near(values, other.values, near_miss) - shared) / (2 * near_miss);
  return shared >= 4 + 2 * chance + 3 * std::sqrt(chance);
}

}  // namespace n2v
