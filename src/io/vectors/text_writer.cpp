#include "io/vectors/text_writer.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "runtime/memory.hpp"
#include "text/float_text.hpp"

namespace n2v {
namespace {

constexpr std::size_t widest_value = widest_float + 1;  // With the separator after it.
constexpr std::size_t values_per_run = 8192;

}  // namespace

std::string write_text_rows(const Vectors& vectors, const RowPrefixes& prefixes, char separator,
                            Execution& execution) {
  const auto prefix_start = [&](std::size_t row) { return row == 0 ? 0 : prefixes.ends[row - 1]; };
  const auto room_before = [&](std::size_t row) {
    return prefix_start(row) + row * vectors.dimensions * widest_value;
  };
  const std::size_t rows = vectors.count();
  const std::size_t grain = 1 + values_per_run / vectors.dimensions;
  require_memory(static_cast<double>(room_before(rows)), "Export to a binary format.");
  std::string text(room_before(rows), '\0');

  // Each run writes where it would start if every value were widest, and the gaps are closed after.
  std::vector<std::string_view> runs((rows + grain - 1) / grain);
  execution.for_ranges(rows, grain, [&](std::size_t begin, std::size_t end, unsigned) {
    char* const start = text.data() + room_before(begin);
    char* out = start;
    for (std::size_t row = begin; row < end; ++row) {
      out =
          std::copy(prefixes.text.data() + prefix_start(row), prefixes.text.data() + prefixes.ends[row], out);
      for (const float value : vectors.row(row)) {
        out = write_float(out, value);
        *out++ = separator;
      }
      out[-1] = '\n';
    }
    runs[begin / grain] = {start, out};
  });

  std::size_t length = 0;
  for (const std::string_view run : runs) {
    std::memmove(text.data() + length, run.data(), run.size());
    length += run.size();
  }
  text.resize(length);
  return text;
}

}  // namespace n2v
