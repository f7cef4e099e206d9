#include "text/json.hpp"

#include <algorithm>
#include <charconv>

#include "text/text.hpp"

namespace n2v {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t deepest = 200;

std::string_view take_space(std::string_view& text) {
  const std::string_view space(text.begin(), std::ranges::find_if_not(text, is_space));
  text.remove_prefix(space.size());
  return space;
}

bool take(std::string_view& text, char mark) {
  take_space(text);
  const bool found = text.starts_with(mark);
  text.remove_prefix(found);
  take_space(text);
  return found;
}

// The length of the value that `text` starts with, or npos if it may go on. It raises `nesting` to the
// value's.
std::size_t value_length(std::string_view text, std::size_t& nesting) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\';
      if (depth == 0 && at < text.size()) return at + 1;
    } else if (c == '{' || c == '[') {
      nesting = std::max(nesting, ++depth);
    } else if (c == '}' || c == ']') {
      if (depth <= 1) return at + depth;
      --depth;
    } else if (depth == 0 && (c == ',' || c == ':' || is_space(c))) {
      return at;
    }
  }
  return npos;
}

// Python also writes NaN and Infinity, which `parse_number` knows.
bool is_value(std::string_view json) {
  if (json.empty()) return false;
  return json[0] == '"' || json[0] == '{' || json[0] == '[' || json == "true" || json == "false" ||
         json == "null" || parse_number(json);
}

// Takes the four digits of a \u escape. Gives 0 if they are not there.
std::uint32_t take_code_unit(std::string_view& text) {
  std::uint32_t unit = 0;
  if (text.size() < 4) return 0;
  const char* digits = &text.front();
  if (std::from_chars(digits, digits + 4, unit, 16).ptr != digits + 4) return 0;
  text.remove_prefix(4);
  return unit;
}

// Takes what follows \u, and appends the character as UTF-8.
bool take_character(std::string_view& json, std::string& text) {
  std::uint32_t code = take_code_unit(json);
  if (code >> 10 == 0xD800 >> 10 && json.starts_with("\\u")) {
    json.remove_prefix(2);
    const std::uint32_t low = take_code_unit(json);
    code = low >> 10 == 0xDC00 >> 10 ? 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF) : 0;
  }
  return append_character(text, code);
}

}  // namespace

void JsonWalker::append(std::string_view chunk) {
  buffer_ += chunk;
  if (buffer_.size() >= awaited_) drain();
}

void JsonWalker::close() {
  closed_ = true;
  drain();
  if (lines_ ? !buffer_.empty() : expect_ != Expect::nothing) {
    throw Error(
        ErrorCode::invalid_input,
        concat({"The JSON ends too early, on line ", std::to_string(line_), ". The file may be cut short."}),
        line_);
  }
}

void JsonWalker::drain() {
  std::string_view rest = buffer_;
  // A CR at the end of a chunk may be half of a CRLF.
  const bool held_back = !closed_ && rest.ends_with('\r');
  rest.remove_suffix(held_back);
  do {
    line_ += count_line_breaks(take_space(rest));
  } while (!rest.empty() && step(rest));
  buffer_.erase(0, buffer_.size() - rest.size() - held_back);
  awaited_ = std::min(2 * buffer_.size(), RecordSplitter::longest_record);
}

// Takes one mark or value off `rest`. Returns false if that needs more text.
bool JsonWalker::step(std::string_view& rest) {
  using enum Expect;
  const char c = rest[0];
  const auto advance = [&](std::size_t length, Expect next) {
    rest.remove_prefix(length);
    expect_ = lines_ ? value : open_.empty() ? nothing : next;
    return true;
  };
  if ((expect_ == value_or_end || expect_ == key_or_end || expect_ == comma_or_end) &&
      c == open_.back().closer) {
    open_.pop_back();
    return advance(1, comma_or_end);
  }
  if (expect_ == comma_or_end && c == ',') return advance(1, open_.back().closer == '}' ? key : value);
  if (expect_ == colon && c == ':') return advance(1, value);
  const bool is_key = expect_ == key || expect_ == key_or_end;
  if (is_key ? c != '"' : expect_ != value && expect_ != value_or_end) fail(rest);

  const bool element = lines_ || (!open_.empty() && open_.back().wanted);
  const bool is_member = open_.empty() || open_.back().closer == '}';
  Visit visit = element || (c != '{' && c != '[') ? Visit::whole : Visit::parts;
  if (visit == Visit::parts && is_member) visit = visitor_.plan(key_, rest, open_.size());
  std::size_t nesting = visit == Visit::whole ? 0 : 1;
  const std::size_t length = visit == Visit::whole ? value_length(rest, nesting) : 1;
  const Record place{{}, rest, line_};
  if (open_.size() + nesting > deepest)
    place.fail("nests deeper than the limit of 200", {}, ErrorCode::too_large);
  if (std::min(length, rest.size()) > RecordSplitter::longest_record)
    place.fail("starts a JSON value that is longer than the limit of 16 MB", {}, ErrorCode::too_large);
  if (visit != Visit::whole) {
    open_.push_back({c == '{' ? '}' : ']', c == '[' && visit == Visit::elements, key_});
    return advance(1, c == '{' ? key_or_end : value_or_end);
  }
  if (length == npos) return false;
  const std::string_view json = rest.substr(0, length);
  if (!is_value(json)) fail(rest);
  if (is_key) {
    key_ = json.substr(1, length - 2);
    return advance(length, colon);
  }
  if (element || (!open_.empty() && open_.size() <= 2 && open_.back().closer == '}')) {
    visitor_.visit(element && !lines_ ? open_.back().key : key_, {{}, json, line_}, element);
  }
  line_ += count_line_breaks(json);
  return advance(length, comma_or_end);
}

void JsonWalker::fail(std::string_view rest) const {
  Record{{}, rest, line_}.fail("is not valid JSON from here on",
                               expect_ == Expect::nothing ? "The file must hold one document." : "");
}

bool for_each_member(std::string_view json,
                     const std::function<void(std::string_view, std::string_view)>& visit) {
  const bool object = take(json, '{');
  if (!object && !take(json, '[')) return false;
  const char closer = object ? '}' : ']';
  if (take(json, closer)) return true;
  const auto take_value = [&] {
    std::size_t nesting = 0;
    const std::string_view value = json.substr(0, value_length(json, nesting));
    json.remove_prefix(value.size());
    return value;
  };
  do {
    const std::string_view key = object ? take_value() : "\"\"";
    if (key.size() < 2 || key[0] != '"' || (object && !take(json, ':'))) return false;
    const std::string_view value = take_value();
    if (!is_value(value)) return false;
    visit(key.substr(1, key.size() - 2), value);
  } while (take(json, ','));
  return take(json, closer);
}

bool is_json_lines(std::string_view text) {
  take_space(text);
  std::size_t nesting = 0;
  text.remove_prefix(text.starts_with('{') ? std::min(value_length(text, nesting), text.size())
                                           : text.size());
  return count_line_breaks(take_space(text)) > 0 && text.starts_with('{');
}

std::optional<std::string> json_text(std::string_view json) {
  std::string text;
  if (json.size() < 2 || json[0] != '"') {
    text = json;
    if (json.starts_with('[')) std::erase_if(text, is_space);
    return text;
  }
  json = json.substr(1, json.size() - 2);
  for (;;) {
    const std::size_t escape = json.find('\\');
    text += json.substr(0, escape);
    if (escape == npos) return text;
    if (escape + 1 == json.size()) return std::nullopt;
    const char letter = json[escape + 1];
    json.remove_prefix(escape + 2);
    const std::size_t known = std::string_view("\"\\/bfnrt").find(letter);
    if (known != npos)
      text += "\"\\/\b\f\n\r\t"[known];
    else if (letter != 'u' || !take_character(json, text))
      return std::nullopt;
  }
}

}  // namespace n2v
