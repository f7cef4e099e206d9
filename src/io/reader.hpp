#pragma once

#include <memory>
#include <string_view>

#include "io/graph/parser.hpp"

namespace n2v {

// Takes a file as UTF-8 without NULs or a byte-order mark, in chunks that may be cut anywhere. It holds the
// start back to plan the reading, and streams the rest through the parser for it.
//
// Each reading of an Ambiguity that it throws has been tried on that start, which is all of a small file.
class Reader {
 public:
  explicit Reader(ReaderOptions options) : options_(std::move(options)) {}
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  void append(std::string_view chunk);
  // The text so far must be JSON that ends with a whole edge of its array of edges.
  void append_edges(const PackedEdges& edges);
  // Reads what is left. Nodes and labels come as the attributes of an empty graph.
  NamedGraph close(Execution& execution);

  // What was seen and decided so far, also after an error.
  [[nodiscard]] const Report& report() const { return builder_.report; }

 private:
  void start();
  void try_readings(Ambiguity& question) const;

  ReaderOptions options_;
  GraphBuilder builder_{options_};
  std::unique_ptr<Parser> parser_;
  Sample sample_;
};

}  // namespace n2v
