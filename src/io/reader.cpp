#include "io/reader.hpp"

#include <utility>

#include "io/graph/format.hpp"
#include "text/text.hpp"

namespace n2v {

void Reader::append(std::string_view chunk) {
  if (parser_) return parser_->append(chunk);
  if (sample_.add(chunk)) start();
}

void Reader::start() {
  const Sample sample = std::move(sample_);
  parser_ = make_parser(sample);
  parser_->append(sample.held());
}

const Parser& Reader::close() {
  if (!parser_) {
    sample_.close();
    start();
  }
  parser_->close();
  return *parser_;
}

std::unique_ptr<Parser> GraphReader::make_parser(const Sample& sample) {
  switch (builder_.report.format = detect_format(sample, options_)) {
    case Format::edge_list:
      return edge_list_parser(sample, options_, builder_);
    case Format::adjacency_list:
    case Format::sif:
      return neighbor_list_parser(sample, options_, builder_);
    case Format::matrix_market:
      return matrix_market_parser(sample, options_, builder_);
    case Format::node_link:
      return node_link_parser(options_, builder_);
  }
}

void GraphReader::append_columns(std::span<const double> sources, std::span<const double> targets,
                                 std::span<const double> weights) {
  if (!std::exchange(has_columns_, true)) builder_.begin();
  const auto id = [](double number) { return std::to_string(static_cast<long long>(number)); };
  for (std::size_t edge = 0; edge < sources.size(); ++edge) {
    std::optional<double> weight;
    if (!weights.empty() && options_.weighted != false) weight = weights[edge];
    if (const char* fault = weight ? weight_fault(weight) : nullptr) {
      throw Error(ErrorCode::invalid_input,
                  concat({"Edge ", std::to_string(builder_.report.rows + 1), " has ", fault, "."}));
    }
    builder_.add_edge(id(sources[edge]), id(targets[edge]), weight);
  }
}

NamedGraph GraphReader::finish(Execution& execution) {
  const Parser* parser = has_columns_ ? nullptr : &close();
  NamedGraph read = builder_.finish(execution);
  if (parser) parser->review(read);
  return read;
}

}  // namespace n2v
