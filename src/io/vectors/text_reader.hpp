#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/vectors/layout.hpp"
#include "text/records.hpp"

namespace n2v {

struct TextRows {
  std::size_t dimensions = 0;
  std::string ids;  // Back to back: that of row i ends at id_ends[i].
  std::vector<std::uint32_t> id_ends;
  std::vector<std::uint32_t> lines;
  std::vector<float> values;
};

// Reads vectors from word2vec text or a delimited table, which arrives as UTF-8 in chunks cut anywhere.
// It hands rows on as they complete, and so needs no more memory for a large file than for a small one.
class TextReader {
 public:
  explicit TextReader(ReaderOptions options = {}) : options_(std::move(options)) {}

  // The rows that `chunk` completes. `last` says that the file ends with it.
  TextRows read(std::string_view chunk, bool last);

  // Whether ids are in CSV cells, as opposed to word2vec's bare words. Known once there are rows.
  [[nodiscard]] bool is_table() const { return layout_.dialect.delimiter != ' '; }

 private:
  // False for a row that is no vector.
  bool add(const Record& record, TextRows& rows);
  bool is_total(std::string_view id, std::span<const float> values);
  [[nodiscard]] std::string_view id_of(const Record& record, std::size_t extra_words) const;

  ReaderOptions options_;
  Sample sample_;
  TextLayout layout_;
  std::optional<RecordSplitter> splitter_;
  std::uint64_t count_ = 0;
  std::vector<double> sums_;  // Of each column so far, in a table.
};

}  // namespace n2v
