#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace n2v {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_space(char c) { return is_blank(c) || is_line_end(c); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string_view trimmed(std::string_view text);
// "node12" becomes "node".
std::string_view without_number(std::string_view text);
std::string lower_case(std::string_view text);
std::string concat(std::initializer_list<std::string_view> parts);

// Whether `word` is in a list with spaces between its words.
bool is_one_of(std::string_view word, std::string_view list);

// Appends a code point as UTF-8. Returns false for a NUL, and for what is no character.
bool append_character(std::string& text, std::uint32_t code);

// LF, CRLF and CR each count once. The second is faster, and counts LF alone.
std::uint64_t count_line_breaks(std::string_view text);
std::size_t count_line_feeds(std::string_view text);

// These remove the start of `text` and what ends it, and return the former.
std::string_view take_until(std::string_view& text, char mark);
std::string_view take_line(std::string_view& text);

// The start of the first line of `text`, in quotes, for a message.
std::string excerpt(std::string_view text);

// "1 row", "2 rows".
std::string counted(std::uint64_t count, std::string_view noun);

// The number that the whole of `text` spells, which may be NaN or infinite.
std::optional<double> parse_number(std::string_view text, char decimal_mark = '.');

// Likewise, with a decimal point or a decimal comma.
std::optional<double> parse_decimal(std::string_view text);

// The whole number from `least` to `most` that `text` spells.
std::optional<std::uint32_t> parse_whole(std::string_view text, double least = 0, double most = UINT32_MAX);

// A number in groups of three, such as 1,234.5 or 1.234.567 or 1 234.
std::optional<double> parse_grouped(std::string_view text);

}  // namespace n2v
