#pragma once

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

// Writes what std::to_chars does, the shortest text that reads back as `value`, and returns its end.
// `out` must have room for `widest_float` characters.
//
// Nearly every value of an embedding is from 0.001 to 8 in size. There, 64-bit integers are exact, which
// makes this several times as fast as the library.
inline char* write_float(char* out, float value) {
  static_assert(std::endian::native == std::endian::little);
  static constexpr std::array<std::uint64_t, 4> ten_to{1, 10, 100, 1000};
  const auto bits = std::bit_cast<std::uint32_t>(value);
  const std::uint32_t fraction = bits & 0x7FFFFF;
  const std::uint32_t shift = 150 - (bits >> 23 & 0xFF);  // |value| = (2^23 + fraction) / 2^shift
  if (shift < 21 || shift > 33 || fraction == 0) return std::to_chars(out, out + widest_float, value).ptr;

  // In units of the last decimal place, the numbers that round to `value` span from 1 to 10. So they
  // include the nearest whole number, and at most one multiple of ten, which is shorter.
  const std::uint32_t places = (shift * 1233 >> 12) + 1;  // log10(2) ≈ 1233 / 2^12
  const std::uint64_t scale = 10'000'000 * ten_to[places - 7];
  const std::uint64_t exact = (fraction | 0x800000) * scale;
  const auto below = static_cast<std::uint32_t>((exact - scale / 2) >> shift);
  const auto highest = static_cast<std::uint32_t>((exact + scale / 2) >> shift);
  const std::uint64_t nearest =
      (exact + (std::uint64_t{1} << (shift - 1)) - 1 + (exact >> shift & 1)) >> shift;
  const std::uint32_t tens = highest / 10 * 10;
  const bool shorter = tens > below;
  const std::uint64_t ten_places = (shorter ? tens : nearest) * ten_to[10 - places];

  const auto first_three = static_cast<std::uint32_t>(ten_places >> 8) / 390625;  // 10^8 = 2^8 × 390625
  const std::uint64_t rest =
      eight_digits(static_cast<std::uint32_t>(ten_places - first_three * 100'000'000ULL));
  *out = '-';
  out += bits >> 31;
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
