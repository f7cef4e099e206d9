// The start of a file, from which everything about its layout is decided.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "text/records.hpp"

namespace n2v {

// Holds text back until there is enough to judge. What is judged does not depend on the chunking.
class Sample {
 public:
  // Returns whether the sample is now large enough.
  bool add(std::string_view chunk);
  void close() { whole_ = true; }

  // All that was added, and the part of it to judge.
  [[nodiscard]] std::string_view held() const { return held_; }
  [[nodiscard]] std::string_view text() const { return held().substr(0, size_); }
  // Whether `text` is the entire file.
  [[nodiscard]] bool whole() const { return whole_; }

 private:
  std::string held_;
  std::size_t size_ = 1 << 17;
  bool whole_ = false;
};

// A record that owns its text, without the empty fields at its end.
struct SampleRow {
  std::vector<std::string> fields;
  std::string text;
  std::uint64_t line = 0;

  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < fields.size() ? std::string_view(fields[column]) : std::string_view();
  }
  [[nodiscard]] Record record() const { return {{}, text, line}; }
};

// The first rows of a sample, in one dialect. A very wide row loses its end.
struct SampleRows : std::vector<SampleRow> {
  SampleRows() = default;
  SampleRows(std::string_view text, bool whole, const Dialect& dialect, std::uint64_t first_line,
             std::size_t most_rows = 1);

  [[nodiscard]] std::size_t commonest_width() const;
  [[nodiscard]] std::size_t widest() const;

  std::exception_ptr fault;  // What ended the rows early, if anything.
};

// How many fields a record has before the empty ones at its end. It is 0 for a line that holds no
// data: bare delimiters, a ruler of comment marks, or a Markdown code fence.
std::size_t filled_width(const Record& record, const Dialect& dialect);

bool looks_like_json(std::string_view text);

}  // namespace n2v
