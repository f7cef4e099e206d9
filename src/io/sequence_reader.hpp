#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "graph/id_table.hpp"
#include "text/records.hpp"

namespace n2v {

struct SequenceRows {
  std::vector<Node> nodes;  // Back to back: sequence i ends at ends[i].
  std::vector<std::uint32_t> ends;
};

// Reads one sequence of ids a line, from UTF-8 without NULs in chunks cut anywhere. With a space as the
// delimiter, ids are bare words, as in gensim's corpus files. With any other they are CSV cells.
class SequenceReader {
 public:
  SequenceReader(char delimiter, bool header)
      : splitter_({delimiter, true}), bare_(delimiter == ' '), at_header_(header) {}

  // The sequences that `chunk` completes. `last` says that the file ends with it.
  SequenceRows read(std::string_view chunk, bool last);

  [[nodiscard]] const IdTable& ids() const { return ids_; }

 private:
  RecordSplitter splitter_;
  IdTable ids_;
  bool bare_;
  bool at_header_;
};

}  // namespace n2v
