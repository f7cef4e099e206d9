#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/records.hpp"

namespace n2v {

// Walks a JSON document that arrives in chunks, and hands its values over as text, so that the
// document is never in memory at once. Numbers keep their spelling, which ids need.
class JsonWalker {
 public:
  enum class Visit { parts, elements, whole };
  struct Visitor {
    // How to take an object or an array, of which `text` is the start. The document has the key "" and the
    // depth 0.
    std::function<Visit(std::string_view key, std::string_view text, std::size_t depth)> plan;
    // An element with its array's key, or a member of an object near the top.
    std::function<void(std::string_view key, const Record& value, bool element)> visit;
  };

  explicit JsonWalker(Visitor visitor) : visitor_(std::move(visitor)) {}

  void append(std::string_view chunk);
  void close();
  // The text is JSON Lines, whose values are taken as the elements of one array.
  void expect_lines() { lines_ = true; }

 private:
  struct Frame {
    char closer;
    bool wanted;
    std::string key;
  };
  enum class Expect { value, value_or_end, key, key_or_end, colon, comma_or_end, nothing };

  void drain();
  bool step(std::string_view& rest);
  [[noreturn]] void fail(std::string_view rest) const;

  Visitor visitor_;
  std::string buffer_;
  std::size_t awaited_ = 0;  // An unfinished value is tried again only once this much text is there.
  std::vector<Frame> open_;
  std::string key_;
  Expect expect_ = Expect::value;
  std::uint64_t line_ = 1;
  bool closed_ = false;
  bool lines_ = false;
};

// Calls visit(key, value) for each member of a whole object, or each element of an array with the key
// "". Keys and values are JSON text, the keys without their quotes. Returns false if it is malformed.
bool for_each_member(std::string_view json,
                     const std::function<void(std::string_view, std::string_view)>& visit);

// Whether another value follows the first, on a line of its own.
bool is_json_lines(std::string_view text);

// A string's content, or any other value's text without spaces. Nothing if an escape is malformed, or
// stands for a NUL or half a character.
std::optional<std::string> json_text(std::string_view json);

}  // namespace n2v
