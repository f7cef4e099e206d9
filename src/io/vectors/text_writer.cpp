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

WrittenText write_text_rows(std::size_t dimensions, const RowSource& row_at, const RowPrefixes& prefixes,
                            char separator, Execution& execution) {
  const auto prefix_start = [&](std::size_t row) { return row == 0 ? 0 : prefixes.ends[row - 1]; };
  const auto room_before = [&](std::size_t row) {
    return prefix_start(row) + row * dimensions * widest_value;
  };
  const std::size_t rows = prefixes.ends.size();
  const std::size_t grain = 1 + values_per_run / dimensions;
  require_memory(static_cast<double>(room_before(rows)), "Export to a binary format.");

  WrittenText text{std::make_unique_for_overwrite<char[]>(room_before(rows))};

  // Each run writes where it would start if every value were widest, and the gaps are closed after.
  std::vector<std::string_view> runs((rows + grain - 1) / grain);
  execution.for_ranges(rows, grain, [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<float> values(dimensions);
    char* const start = text.room.get() + room_before(begin);
    char* out = start;
    for (std::size_t row = begin; row < end; ++row) {
      out =
          std::copy(prefixes.text.data() + prefix_start(row), prefixes.text.data() + prefixes.ends[row], out);
      row_at(row, values);
      for (const float value : values) {
        out = write_float(out, value);
        *out++ = separator;
      }
      out[-1] = '\n';
    }
    runs[begin / grain] = {start, out};
  });

  for (const std::string_view run : runs) {
    std::memmove(text.room.get() + text.length, run.data(), run.size());
    text.length += run.size();
  }
  return text;
}

}  // namespace n2v
