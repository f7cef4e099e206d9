#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "io/graph/parser.hpp"

namespace n2v {

// Takes a file as UTF-8 without NULs or a byte-order mark, in chunks that may be cut anywhere. It holds the
// start back to detect the layout, and streams the rest through the parser for it.
class Reader {
 public:
  explicit Reader(ReaderOptions options) : options_(std::move(options)) {}
  virtual ~Reader() = default;
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  void append(std::string_view chunk);

 protected:
  virtual std::unique_ptr<Parser> make_parser(const Sample& sample) = 0;
  // Reads what is left, and returns the parser.
  const Parser& close();

  ReaderOptions options_;

 private:
  void start();

  Sample sample_;
  std::unique_ptr<Parser> parser_;
};

class GraphReader final : public Reader {
 public:
  using Reader::Reader;

  // In place of text, edges between whole numbers. `weights` is empty or as long as the others.
  void append_columns(std::span<const double> sources, std::span<const double> targets,
                      std::span<const double> weights);

  NamedGraph finish(Execution& execution);

 private:
  std::unique_ptr<Parser> make_parser(const Sample& sample) override;

  GraphBuilder builder_{options_};
  bool has_columns_ = false;
};

struct Labels {
  IdTable texts;            // Nodes and labels alike.
  std::vector<Node> pairs;  // A node, one of its labels, the next node, and so on.
};

class LabelReader final : public Reader {
 public:
  using Reader::Reader;

  Labels finish();

 private:
  std::unique_ptr<Parser> make_parser(const Sample& sample) override;

  Labels labels_;
};

}  // namespace n2v
