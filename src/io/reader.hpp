#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "io/graph/parser.hpp"
#include "io/nodes/node_table.hpp"

namespace n2v {

// Takes a file as UTF-8 without NULs or a byte-order mark, in chunks that may be cut anywhere. It holds the
// start back to detect the layout, and streams the rest through the parser for it.
//
// Each reading of an Ambiguity that it throws has been tried on that start, which is all of a small file.
class Reader {
 public:
  explicit Reader(ReaderOptions options) : options_(std::move(options)) {}
  virtual ~Reader() = default;
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  void append(std::string_view chunk);
  // The text so far must be JSON that ends with a whole edge of its array of edges.
  void append_edges(const PackedEdges& edges);
  // Reads what is left. The result is then there to take.
  void close(Execution& execution);

 protected:
  virtual std::unique_ptr<Parser> make_parser(const Sample& sample) = 0;
  virtual void conclude(Execution& /*execution*/) {}
  // A new reader of the same kind.
  [[nodiscard]] virtual std::unique_ptr<Reader> another(const ReaderOptions& options) const = 0;

  ReaderOptions options_;
  std::unique_ptr<Parser> parser_;

 private:
  void start();
  void try_readings(Ambiguity& question) const;

  Sample sample_;
};

class GraphReader final : public Reader {
 public:
  using Reader::Reader;

  [[nodiscard]] const NamedGraph& result() const { return read_; }

 private:
  std::unique_ptr<Parser> make_parser(const Sample& sample) override;
  void conclude(Execution& execution) override;
  [[nodiscard]] std::unique_ptr<Reader> another(const ReaderOptions& options) const override {
    return std::make_unique<GraphReader>(options);
  }

  GraphBuilder builder_{options_};
  NamedGraph read_;
};

struct Labels {
  IdTable texts;            // Nodes and labels alike.
  std::vector<Node> pairs;  // A node, one of its labels, the next node, and so on.
};

class LabelReader final : public Reader {
 public:
  using Reader::Reader;

  [[nodiscard]] const Labels& result() const { return labels_; }

 private:
  std::unique_ptr<Parser> make_parser(const Sample& sample) override;
  void conclude(Execution& execution) override;
  [[nodiscard]] std::unique_ptr<Reader> another(const ReaderOptions& options) const override {
    return std::make_unique<LabelReader>(options);
  }

  GraphBuilder graph_{options_};  // For the file of a graph, whose nodes have attributes.
  Labels labels_;
};

class NodeReader final : public Reader {
 public:
  using Reader::Reader;

  [[nodiscard]] const NodeTable& result() const { return nodes_; }

 private:
  std::unique_ptr<Parser> make_parser(const Sample& sample) override;
  void conclude(Execution& execution) override;
  [[nodiscard]] std::unique_ptr<Reader> another(const ReaderOptions& options) const override {
    return std::make_unique<NodeReader>(options);
  }

  GraphBuilder graph_{options_};  // For the file of a graph, whose nodes have attributes.
  NodeTable nodes_;
};

}  // namespace n2v
