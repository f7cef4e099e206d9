#include "text/values.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>

#include "text/text.hpp"

namespace n2v {
namespace {

// The names of the characters from U+00A0 to U+00FF. GML has no others but XML's five.
constexpr std::string_view latin_entities =
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 "
    "sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc "
    "Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve "
    "Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute "
    "acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde "
    "ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml ";

std::uint32_t referenced_character(std::string_view name) {
  std::uint32_t code = 0;
  if (name.size() > 1 && name[0] == '#') {
    const bool hex = name[1] == 'x';
    const char* end = &name.back() + 1;
    return std::from_chars(&name[1] + hex, end, code, hex ? 16 : 10).ptr == end ? code : 0;
  }
  std::string_view names = "amp quot lt gt apos";
  for (const char character : std::string_view("&\"<>'")) {
    if (take_until(names, ' ') == name) return character;
  }
  for (code = 0xA0, names = latin_entities; !names.empty(); ++code) {
    if (take_until(names, ' ') == name) return code;
  }
  return 0;
}

}  // namespace

std::optional<double> parse_amount(std::string_view text, char decimal_mark) {
  if (const auto plain = parse_number(text, decimal_mark)) return plain;
  const auto strip = [&](std::string_view mark) {
    const std::size_t size = text.size();
    if (text.starts_with(mark)) text.remove_prefix(mark.size());
    if (text.ends_with(mark)) text.remove_suffix(mark.size());
    text = trimmed(text);
    return text.size() < size;
  };
  const auto sign = [&] { return text.starts_with('-') && strip("-") ? -1.0 : 1.0; };
  double factor = sign() * (strip("%") ? 0.01 : 1);
  for (const std::string_view unit : {"$", "€", "£", "¥", "₹", "USD", "EUR", "GBP", "\u00A0"}) strip(unit);
  factor *= sign();
  std::optional<double> number = parse_number(text, decimal_mark);
  // The other mark only ever has three digits after it.
  const std::size_t other = text.rfind(decimal_mark == '.' ? ',' : '.');
  const std::size_t whole = std::min(text.find(decimal_mark), text.size());
  const bool grouped =
      std::ranges::count(text, decimal_mark) < 2 && (other == std::string_view::npos || other + 4 == whole);
  if (!number && grouped && !text.starts_with('0')) number = parse_grouped(text);
  return number ? std::optional(factor == 0.01 ? *number / 100 : factor * *number) : std::nullopt;
}

std::optional<double> parse_date(std::string_view text, bool day_first) {
  // Takes any of `marks`, and the digits after them. It gives -1 if those are not there.
  const auto take = [&](std::string_view marks, std::size_t most_digits) {
    std::size_t at = std::min(text.find_first_not_of(marks), text.size());
    if (at == text.size() || !is_digit(text[at])) return -1;
    int value = 0;
    for (; most_digits-- > 0 && at < text.size() && is_digit(text[at]); ++at)
      value = 10 * value + (text[at] - '0');
    text.remove_prefix(at);
    return value;
  };
  const auto take_month_name = [&] {
    const std::size_t at = std::min(text.find_first_not_of("- "), text.size());
    if (at + 3 > text.size() || is_digit(text[at])) return -1;
    const std::size_t found = std::string_view("jan feb mar apr may jun jul aug sep oct nov dec")
                                  .find(lower_case(text.substr(at, 3)));
    if (found % 4 != 0) return -1;
    text.remove_prefix(std::min(text.find_first_of("- ", at), text.size()));
    return static_cast<int>(found / 4 + 1);
  };
  if (text.size() > 4 && text[3] == ',' && !is_digit(text[0])) text = trimmed(text.substr(4));
  const int leading_name = take_month_name();
  const int first = leading_name > 0 ? leading_name : take("", 4);
  const bool dotted = text.starts_with('.');
  const int middle_name = take_month_name();
  const int second = middle_name > 0 ? middle_name : take(leading_name > 0 ? " " : "-/.", 2);
  const int third = take(leading_name > 0 || middle_name > 0 ? "-, " : "-/.", first > 31 ? 2 : 4);
  day_first = middle_name > 0 || dotted || (day_first && leading_name < 0);
  using namespace std::chrono;
  const year_month_day date = first > 31  ? year(first) / second / third
                              : day_first ? year(third) / second / first
                                          : year(third) / first / second;
  if (!date.ok() || date.year() < year(1000) || date.year() > year(2999)) return std::nullopt;
  const int hour = std::max(take("T ", 2), 0);
  const bool halves = text.ends_with("AM") || text.ends_with("PM");
  double time = 86400.0 * sys_days(date).time_since_epoch().count() +
                3600 * (halves ? hour % 12 + 12 * text.ends_with("PM") : hour);
  if (text.starts_with(':')) time += 60 * take(":", 2);
  if (text.starts_with(':')) time += take(":", 2);
  if (text.starts_with('.')) {
    const std::string_view fraction = text.substr(0, text.find_first_not_of("0123456789", 1));
    time += parse_number(fraction).value_or(0);
    text.remove_prefix(fraction.size());
  }
  text = trimmed(text);
  const int westward = text.starts_with('-') ? 1 : -1;
  if (text.starts_with('+') || text.starts_with('-')) {
    time += westward * 3600 * take("+-", 2);
    time += westward * 60 * std::max(take(":", 2), 0);
  }
  return text.empty() || is_one_of(text, "Z UTC GMT AM PM") || text.starts_with(" (") ? std::optional(time)
                                                                                      : std::nullopt;
}

bool order_is_open(std::span<const std::string_view> dates) {
  bool differ = false;
  for (const std::string_view text : dates) {
    const auto [one, other] = std::pair(parse_date(text, true), parse_date(text, false));
    if (one.has_value() != other.has_value()) return false;
    differ = differ || one != other;
  }
  return differ;
}

std::string without_entities(std::string_view text) {
  std::string plain;
  while (text.find('&') != std::string_view::npos) {
    plain += take_until(text, '&');
    const std::size_t length = text.substr(0, 10).find(';');
    if (length != std::string_view::npos &&
        append_character(plain, referenced_character(text.substr(0, length)))) {
      text.remove_prefix(length + 1);
    } else {
      plain += '&';
    }
  }
  return plain.append(text);
}

}  // namespace n2v
