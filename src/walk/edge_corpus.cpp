#include "walk/edge_corpus.hpp"

#include "runtime/streams.hpp"

namespace n2v {

EdgeCorpus::EdgeCorpus(const Graph& graph, std::uint64_t seed)
    : graph_(graph), alias_(graph.weights.size()), random_(random_stream(seed, Stream::sequence_order)) {
  sources_.reserve(graph.targets.size());
  for (Node node = 0; node < graph.node_count(); ++node)
    sources_.insert(sources_.end(), graph.degree(node), node);
  if (graph.weighted()) build_alias(graph.weights, alias_);
}

std::uint64_t EdgeCorpus::size() const {
  return graph_.directed ? sources_.size() : (sources_.size() + 1) / 2;
}

void EdgeCorpus::generate(std::uint64_t first, std::uint32_t count, Sequences& out) const {
  for (std::uint64_t number = first; number < first + count; ++number) {
    Random random = random_.fork(number);
    const std::uint32_t edge =
        alias_.empty() ? random.below(sources_.size()) : draw_alias(alias_, random.next());
    out.nodes.push_back(sources_[edge]);
    out.nodes.push_back(graph_.targets[edge]);
    out.offsets.push_back(out.nodes.size());
  }
}

std::vector<float> EdgeCorpus::occurrences(Execution&) const {
  const MeanScale scale(graph_.weights);
  const double draws_per_edge = static_cast<double>(size()) / sources_.size();
  std::vector<double> counts(node_count());
  for (std::uint32_t edge = 0; edge < sources_.size(); ++edge) {
    const double draws = draws_per_edge * (graph_.weighted() ? scale(graph_.weights[edge]) : 1);
    counts[sources_[edge]] += draws;
    counts[graph_.targets[edge]] += draws;
  }
  return {counts.begin(), counts.end()};
}

}  // namespace n2v
