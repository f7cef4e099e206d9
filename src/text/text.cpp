#include "text/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace n2v {

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_number(std::string_view text) {
  while (!text.empty() && is_digit(text.back())) text.remove_suffix(1);
  return text;
}

[[gnu::noinline, clang::minsize]] std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

[[gnu::noinline, clang::minsize]] std::string concat(std::initializer_list<std::string_view> parts) {
  std::string whole;
  for (const auto part : parts) whole += part;
  return whole;
}

[[gnu::noinline, clang::minsize]] bool is_one_of(std::string_view word, std::string_view list) {
  if (word.empty() || word.find(' ') != std::string_view::npos) return false;
  for (std::size_t at = 0; (at = list.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool append_character(std::string& text, std::uint32_t code) {
  if (code == 0 || code > 0x10FFFF || code >> 11 == 0xD800 >> 11) return false;
  const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text += static_cast<char>((more == 0 ? 0 : 0xFF80 >> more) | code >> 6 * more);
  for (int shift = 6 * (more - 1); shift >= 0; shift -= 6)
    text += static_cast<char>(0x80 | (code >> shift & 0x3F));
  return true;
}

std::uint64_t count_line_breaks(std::string_view text) {
  std::uint64_t breaks = 0;
  char previous = 0;
  for (const char c : text) {
    breaks += c == '\r' || (c == '\n' && previous != '\r');
    previous = c;
  }
  return breaks;
}

std::size_t count_line_feeds(std::string_view text) {
  std::size_t total = 0;
  // Counts that fit a byte let the compiler test sixteen characters at once.
  for (; !text.empty(); text.remove_prefix(std::min<std::size_t>(text.size(), 224))) {
    std::uint8_t count = 0;
    for (const char c : text.substr(0, 224)) count += c == '\n';
    total += count;
  }
  return total;
}

std::string_view take_until(std::string_view& text, char mark) {
  const std::string_view taken = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, is_line_end));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : !text.empty());
  return line;
}

[[gnu::noinline, clang::minsize]] std::string excerpt(std::string_view text) {
  text = text.substr(0, 101);
  text = take_line(text);
  std::size_t length = std::min<std::size_t>(text.size(), 100);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  // A terminal would act on control characters.
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' && c != '\t'; }, '?');
  return concat({"\"", shown, length < text.size() ? "…\"" : "\""});
}

[[gnu::noinline, clang::minsize]] std::string counted(std::uint64_t count, std::string_view noun) {
  return concat({std::to_string(count), " ", noun, count == 1 ? "" : "s"});
}

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  using fast_float::chars_format;
  const fast_float::parse_options options(chars_format::general | chars_format::allow_leading_plus,
                                          decimal_mark);
  const char* begin = std::to_address(text.begin());
  const char* end = begin + text.size();
  double value = 0;
  const auto [stop, fault] = fast_float::from_chars_advanced(begin, end, value, options);
  if (stop != end || fault == std::errc::invalid_argument) return std::nullopt;
  return value;
}

std::optional<double> parse_decimal(std::string_view text) {
  return parse_number(text, text.find(',') == std::string_view::npos ? '.' : ',');
}

std::optional<std::uint32_t> parse_whole(std::string_view text, double least, double most) {
  const double value = parse_number(text).value_or(-1);
  if (value >= least && value <= most && value == std::floor(value))
    return static_cast<std::uint32_t>(std::min<double>(value, UINT32_MAX));
  return std::nullopt;
}

[[gnu::noinline, clang::minsize]] std::optional<double> parse_grouped(std::string_view text) {
  const std::size_t lead = text.find_first_not_of("0123456789");
  if (lead < 1 || lead > 3) return std::nullopt;
  for (const std::string_view mark : {",", ".", " ", "'", "\u00A0", "\u202F"}) {
    std::string plain(text.substr(0, lead));
    std::string_view rest = text.substr(lead);
    for (; rest.starts_with(mark) && rest.size() >= mark.size() + 3; rest.remove_prefix(mark.size() + 3)) {
      plain += rest.substr(mark.size(), 3);
    }
    if (plain.size() == lead || !std::ranges::all_of(plain, is_digit)) continue;
    if (rest.empty()) return parse_number(plain);
    if (!rest.starts_with(mark) && (rest[0] == '.' || rest[0] == ','))
      return parse_number(plain.append(rest), rest[0]);
  }
  return std::nullopt;
}

}  // namespace n2v
