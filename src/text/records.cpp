#include "text/records.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "text/text.hpp"

namespace n2v {
namespace {

constexpr std::size_t padding = 8;
constexpr std::string_view quote_advice = "Close the quote, and write a quote inside a quoted field twice.";

const char* line_end(const char* at) {
  while (!is_line_end(*at)) ++at;
  return at;
}

}  // namespace

[[gnu::noinline, clang::minsize]] std::string Record::describe(std::string_view problem) const {
  if (noun.empty()) return concat({"Line ", std::to_string(line), " ", problem, ": ", excerpt(text), "."});
  std::string values(text.substr(0, 400));
  std::erase_if(values, is_line_end);
  for (const std::string_view field : fields)
    values += concat({values.empty() ? "" : ", ", field.substr(0, 100)});
  const std::string where = line == 0 ? "" : concat({", on line ", std::to_string(line), ","});
  return concat({noun, " ", std::to_string(place), where, " ", problem, ": ", excerpt(values), "."});
}

[[gnu::noinline, clang::minsize]] void Record::fail(std::string_view problem, std::string_view advice,
                                                    ErrorCode code) const {
  throw Error(code, concat({describe(problem), advice.empty() ? "" : " ", advice}), line);
}

RecordSplitter::RecordSplitter(Dialect dialect, std::uint64_t first_line)
    : dialect_(std::move(dialect)), buffer_(padding, '\n'), line_(first_line) {
  dialect_.trim = dialect_.trim || dialect_.delimiter == ' ';
}

void RecordSplitter::append(std::string_view chunk) {
  buffer_.resize(size_);
  buffer_.erase(0, std::exchange(position_, 0));
  buffer_.append(chunk);
  size_ = buffer_.size();
  buffer_.append(padding, '\n');
}

void RecordSplitter::close() { closed_ = true; }

const Record* RecordSplitter::next() {
  while (position_ < size_ && (closed_ || size_ - position_ >= awaited_)) {
    const char* begin = buffer_.data() + position_;
    const bool comment = is_comment(begin);
    record_.line = line_;
    inner_breaks_ = 0;
    const char* stop = comment ? line_end(begin) : split(begin);
    if (static_cast<std::size_t>(stop - begin) > longest_record) fail_too_long(begin, stop);
    // A CR at the end of a chunk may be half of a CRLF.
    if (!closed_ && stop + (*stop == '\r') >= end()) {
      awaited_ = std::min(2 * (size_ - position_), longest_record);
      break;
    }
    awaited_ = 0;
    line_ += 1 + inner_breaks_;
    position_ =
        std::min<std::size_t>(size_, stop + 1 + (stop[0] == '\r' && stop[1] == '\n') - buffer_.data());
    record_.text = {begin, stop};
    if (!comment && stop > begin) return &record_;
  }
  return nullptr;
}

[[gnu::noinline, clang::minsize]] void RecordSplitter::fail_too_long(const char* begin, const char* stop) {
  record_.text = {begin, stop};
  if (line_end(begin) < stop) record_.fail("opens a quote that is not closed within 16 MB", quote_advice);
  record_.fail("is longer than the limit of 16 MB", "Put each row on a line of its own.",
               ErrorCode::too_large);
}

inline bool RecordSplitter::is_padding(char c) const {
  return c == ' ' || (c == '\t' && dialect_.delimiter != '\t');
}

inline bool RecordSplitter::ends_field(char c) const {
  return c == dialect_.delimiter || is_line_end(c) || (c == '\t' && dialect_.delimiter == ' ');
}

inline bool RecordSplitter::is_comment(const char* at) const {
  while (is_padding(*at)) ++at;
  for (const char mark : dialect_.comment_marks) {
    if (*at != mark) continue;
    while (*at == mark) ++at;
    return !dialect_.spaced_comments || *at == ' ' || is_line_end(*at);
  }
  return false;
}

// Tests eight bytes at a time for the delimiter or a control character.
inline const char* RecordSplitter::field_end(const char* at) const {
  constexpr std::uint64_t ones = 0x0101010101010101;
  const std::uint64_t delimiters = ones * static_cast<unsigned char>(dialect_.delimiter);
  for (;;) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    const std::uint64_t other = word ^ delimiters;
    const std::uint64_t found = (((word - ones * ' ') & ~word) | ((other - ones) & ~other)) & (ones * 0x80);
    if (found == 0) {
      at += sizeof word;
      continue;
    }
    at += std::countr_zero(found) / 8;
    if (ends_field(*at)) return at;
    ++at;
  }
}

[[gnu::noinline]] const char* RecordSplitter::unusual_field_end(const char* at) const {
  if (dialect_.tuples && (*at == '(' || *at == '[')) {
    int depth = 0;
    const char* c = at;
    for (; !is_line_end(*c); ++c) {
      depth += (*c == '(' || *c == '[') - (*c == ')' || *c == ']');
      if (depth == 0) break;
    }
    // The closing bracket may be in the next chunk.
    if (depth == 0 || (c >= end() && !closed_)) at = c;
    if (at >= end()) return at;
  }
  at = field_end(at);
  while (dialect_.doubled && !is_line_end(*at) && at[1] != *at) at = field_end(at + 1);
  return at;
}

// Fills the record's fields, and returns the end of its last line.
inline const char* RecordSplitter::split(const char* at) {
  auto& fields = record_.fields;
  fields.clear();
  if (!unescaped_.empty()) unescaped_.clear();
  record_.text = {at, end()};
  const bool unusual = dialect_.doubled || dialect_.tuples;
  for (;; at += 1 + dialect_.doubled) {
    while (dialect_.trim && is_padding(*at)) ++at;
    if (dialect_.delimiter == ' ' && !fields.empty()) {
      if (is_line_end(*at)) return at;
      if (fields.size() > 1 && is_comment(at)) return line_end(at);
    }
    if (const char* stop = *at == '"' && dialect_.quotes ? split_quoted(at) : nullptr) {
      at = stop;
    } else {
      const char* first = at;
      const char* last = at = unusual ? unusual_field_end(at) : field_end(at);
      while (dialect_.trim && last > first && is_padding(last[-1])) --last;
      fields.emplace_back(first, last);
    }
    if (is_line_end(*at)) return at;
  }
}

// Adds the quoted field at `at` and returns its end. Returns null if the quote is part of plain
// text, as in: "Weird Al" Yankovic.
const char* RecordSplitter::split_quoted(const char* at) {
  const bool spaced = dialect_.delimiter == ' ';
  const char* first = at + 1;
  const char* last = first;
  bool doubled = false;
  for (; last < end() && (*last != '"' || last[1] == '"'); ++last) {
    if (spaced && is_line_end(*last)) return nullptr;
    if (*last == '"') doubled = true, ++last;
  }
  if (last >= end() && !closed_) return end();
  if (last >= end() && spaced) return nullptr;
  if (last >= end()) record_.fail("opens a quote that is never closed", quote_advice);

  std::string_view field(first, last);
  const std::uint64_t breaks = count_line_breaks(field);
  const char* stop = last + 1;
  while (!spaced && dialect_.trim && is_padding(*stop)) ++stop;
  // A chunk may end between the two colons.
  if (dialect_.doubled && !closed_ && stop + 1 >= end()) return end();
  if (!ends_field(*stop) || (dialect_.doubled && !is_line_end(*stop) && stop[1] != *stop)) {
    if (breaks == 0 && (spaced || field.find(dialect_.delimiter) == std::string_view::npos)) return nullptr;
    record_.fail("opens a quote that does not close at the end of a field", quote_advice);
  }
  if (doubled) {
    std::string& plain = unescaped_.emplace_back();
    for (const char* c = first; c < last; c += 1 + (*c == '"')) plain += *c;
    field = plain;
  }
  inner_breaks_ += breaks;
  record_.fields.push_back(field);
  return stop;
}

}  // namespace n2v
