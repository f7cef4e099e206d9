// Values as people and programs write them in cells.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace n2v {

// A number with this decimal mark, which may have groups of three digits, a currency or a percent sign.
std::optional<double> parse_amount(std::string_view text, char decimal_mark);

// The seconds from 1970 to a date such as 2031-02-01T14:30+01:00, 1.2.2031 or Sat, 1 Feb 2031 2:30 PM. With
// slashes and the year last, only `day_first` tells the day from the month.
std::optional<double> parse_date(std::string_view text, bool day_first);

// Whether these are dates with either the day or the month first, and not the same ones.
bool order_is_open(std::span<const std::string_view> dates);

// With each of HTML's references to a character, such as &eacute; or &#233;, replaced.
std::string without_entities(std::string_view text);

}  // namespace n2v
