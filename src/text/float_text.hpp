#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace n2v {

constexpr std::size_t widest_float = sizeof("-1.23456789e-38") - 1;

// The eight decimal digits of `number` as text, the first in the lowest byte. Each step halves every
// group of digits at once.
constexpr std::uint64_t eight_digits(std::uint32_t number) {
  const std::uint64_t fours = number / 10000 | std::uint64_t{number % 10000} << 32;
  const std::uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
  const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const std::uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
  return tens | (twos - 10 * tens) << 8 | 0x3030303030303030;
}

// Writes digits × 10^-places, which is from 10^-9 to 10^-3, in the shorter of the two notations.
inline char* write_small_decimal(char* out, std::uint32_t digits, std::uint32_t places) {
  std::array<char, 9> text{};
  char* end = std::to_chars(text.data(), text.data() + text.size(), digits).ptr;
  const auto exponent = places + 1 - (end - text.data());  // Without its minus sign.
  while (end[-1] == '0') --end;
  const bool one_digit = end == text.data() + 1;
  if (exponent == 4 && !one_digit) return std::copy(text.data(), end, std::copy_n("0.000", 5, out));
  *out++ = text[0];
  if (!one_digit) *out++ = '.';
  out = std::copy_n("e-0", 3, std::copy(text.data() + 1, end, out));
  *out++ = static_cast<char>('0' + exponent);
  return out;
}

// Writes what std::to_chars does, the shortest text that reads back as `value`, and returns its end.
// `out` must have room for `widest_float` characters.
//
// Nearly every value of an embedding, and every product of two, is from 2^-29 to 8 in size. There, 64-bit
// integers are exact, which makes this several times as fast as the library.
inline char* write_float(char* out, float value) {
  static_assert(std::endian::native == std::endian::little);
  static constexpr std::array<std::uint64_t, 4> ten_to{1, 10, 100, 1000};
  static constexpr std::array<std::uint64_t, 10> five_to_seven_plus{
      78125,     390625,     1953125,    9765625,     48828125,
      244140625, 1220703125, 6103515625, 30517578125, 152587890625};
  const auto bits = std::bit_cast<std::uint32_t>(value);
  const std::uint32_t fraction = bits & 0x7FFFFF;
  const std::uint32_t halvings = 150 - (bits >> 23 & 0xFF);  // |value| = (2^23 + fraction) / 2^halvings
  if (halvings < 21 || halvings > 52 || fraction == 0)
    return std::to_chars(out, out + widest_float, value).ptr;

  // In units of the last decimal place, the numbers that round to `value` span from 1 to 10. So they
  // include the nearest whole number, and at most one multiple of ten, which is shorter.
  const std::uint32_t places = (halvings * 1233 >> 12) + 1;  // log10(2) ≈ 1233 / 2^12
  const std::uint64_t half_span = five_to_seven_plus[places - 7];
  const std::uint64_t exact = (fraction | 0x800000) * (2 * half_span);
  const std::uint32_t shift = halvings + 1 - places;  // |value| × 10^places = exact / 2^shift
  const auto below = static_cast<std::uint32_t>((exact - half_span) >> shift);
  const auto highest = static_cast<std::uint32_t>((exact + half_span) >> shift);
  const auto nearest = static_cast<std::uint32_t>(
      (exact + (std::uint64_t{1} << (shift - 1)) - 1 + (exact >> shift & 1)) >> shift);
  const std::uint32_t tens = highest / 10 * 10;
  const bool shorter = tens > below;
  const std::uint32_t digits = shorter ? tens : nearest;
  *out = '-';
  out += bits >> 31;
  if (places > 10) return write_small_decimal(out, digits, places);

  const std::uint64_t ten_places = digits * ten_to[10 - places];
  const auto first_three = static_cast<std::uint32_t>(ten_places >> 8) / 390625;  // 10^8 = 2^8 × 390625
  const std::uint64_t rest =
      eight_digits(static_cast<std::uint32_t>(ten_places - first_three * 100'000'000ULL));
  out[0] = static_cast<char>('0' + first_three / 100);
  out[1] = '.';
  out[2] = static_cast<char>('0' + first_three / 10 % 10);
  out[3] = static_cast<char>('0' + first_three % 10);
  std::memcpy(out + 4, &rest, sizeof rest);
  out += 2 + places - shorter;
  while (out[-1] == '0') --out;
  return out - (out[-1] == '.');
}

}  // namespace n2v
