#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/error.hpp"

namespace n2v {

// How a line divides into fields. The defaults are RFC 4180's CSV.
struct Dialect {
  char delimiter = ',';          // A space stands for any run of spaces and tabs.
  bool trim = false;             // Drop the blanks around a field, outside its quotes.
  std::string comment_marks{};   // A line that begins with one of these is skipped,
  bool spaced_comments = false;  // if need be only when a space or the line's end follows the marks.
  bool doubled = false;          // Only two delimiters in a row part fields, as in 1::2.
  bool tuples = false;           // A field such as (0, 1) or [0.1, 0.2] runs to its closing bracket.
  bool quotes = true;            // Otherwise a quote is a character like any other.
};

// One row. It spans several lines when a quoted field holds a line break.
struct Record {
  std::vector<std::string_view> fields;  // Without their quotes. Never empty.
  std::string_view text;
  std::uint64_t line = 0;
  std::string_view noun{};  // Of a row that is called by its place, as in "Edge 3". It may have no line.
  std::uint32_t place = 0;
  double weight = 0;  // If not 0, it came as a number, and its field only keeps its place.

  // A sentence that gives the line, `problem` and the line's text.
  [[nodiscard]] std::string describe(std::string_view problem) const;
  // Throws an error that says that, and then `advice`.
  [[noreturn]] void fail(std::string_view problem, std::string_view advice = {},
                         ErrorCode code = ErrorCode::invalid_input) const;
};

// Splits UTF-8 text that arrives in chunks, cut anywhere, into records. Lines end in LF, CRLF or CR,
// and empty ones are skipped.
//
//   splitter.append(chunk);  // or close(), after the last one
//   while (const Record* record = splitter.next()) use(*record);
class RecordSplitter {
 public:
  static constexpr std::size_t longest_record = 16 << 20;

  explicit RecordSplitter(Dialect dialect = {}, std::uint64_t first_line = 1);

  void append(std::string_view chunk);
  void close();

  // The next whole record, valid until the next call, or null when more text is needed.
  const Record* next();

 private:
  [[nodiscard]] const char* end() const { return buffer_.data() + size_; }
  [[nodiscard]] bool is_padding(char c) const;
  [[nodiscard]] bool ends_field(char c) const;
  [[nodiscard]] bool is_comment(const char* at) const;
  [[nodiscard]] const char* field_end(const char* at) const;
  const char* split(const char* at);
  [[nodiscard]] const char* unusual_field_end(const char* at) const;
  const char* split_quoted(const char* at);
  [[noreturn]] void fail_too_long(const char* begin, const char* stop);

  Dialect dialect_;
  std::string buffer_;  // The text, then line feeds, so that scans need no bounds check.
  std::size_t size_ = 0;
  std::size_t position_ = 0;
  std::size_t awaited_ = 0;  // An unfinished record is tried again only once this much text is there.
  bool closed_ = false;
  std::uint64_t line_;
  std::uint64_t inner_breaks_ = 0;
  Record record_;
  std::deque<std::string> unescaped_;
};

}  // namespace n2v
