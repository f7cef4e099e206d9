#include "methods/features.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/decompositions.hpp"
#include "linalg/dense.hpp"
#include "linalg/linear_map.hpp"
#include "linalg/tall.hpp"
#include "methods/embed_tuning.hpp"
#include "methods/operators.hpp"
#include "methods/prepared_graph.hpp"
#include "runtime/memory.hpp"

namespace n2v {
namespace {

constexpr const char* phase = "features";

// Regressions look at no more than this many nodes, and their ridge is this share of the inputs' mean
// variance.
constexpr std::size_t most_described = 16384;
constexpr float feature_ridge = 0.01F;

// Features that explain the share R² of the link vectors, beyond chance, get the weight
// heaviest × R² / (R² + half_weight_share). Chance is its mean plus this many standard deviations.
constexpr double heaviest_weight = 0.9;
constexpr double half_weight_share = 0.015;
constexpr double chance_deviations = 3;

// Features are averaged over each node and its neighbours this many times, and each time a share of a node's
// own is put back, as in personalised PageRank.
constexpr unsigned averaging_steps = 3;
constexpr float own_share = 0.2F;

// Nodes that have both features and a vector. Both are centred, and the vectors had length 1 before that.
struct Examples {
  Vectors inputs;
  Vectors outputs;
  std::vector<float> input_mean;
  std::vector<float> output_mean;

  Examples(const Vectors& features, const KnownVectors& known) {
    std::vector<Row> all, nodes, rows;
    for (Node node = 0; node < features.count(); ++node) {
      if (known.has(node) && inverse_length(features.row(node)) > 0) all.push_back(node);
    }
    for (std::size_t at = 0; at < all.size(); at += all.size() / most_described + 1) {
      nodes.push_back(all[at]);
      rows.push_back(known.rows[all[at]]);
    }
    inputs = gather(features, nodes, false);
    outputs = gather(known.vectors, rows, true);
    input_mean = centre(inputs);
    output_mean = centre(outputs);
  }
};

float sum_of_squares(const Vectors& vectors) { return dot(vectors.values, vectors.values); }

// The eigenvectors of XᵀX, as rows, and its eigenvalues.
std::pair<Vectors, std::vector<double>> principal_axes(const Vectors& vectors, const Stage& stage) {
  const std::vector<float> gram = cross_product(vectors, vectors, stage).values;
  const auto [squares, axes] =
      symmetric_eigenvectors(std::vector<double>(gram.begin(), gram.end()), vectors.dimensions);
  return {{vectors.dimensions, {axes.begin(), axes.end()}}, squares};
}

// Shrinks the directions of the features that say little about the links, and returns the weight that they
// earn.
float weigh(Vectors& features, const Examples& examples, const Stage& stage) {
  const double total = sum_of_squares(examples.outputs);
  const auto [axes, squares] = principal_axes(examples.inputs, stage);
  if (!(total > 0 && squares[0] > 0)) return 0;

  // The covariances of the link vectors with the whitened features. Their squares sum to what a regression
  // explains.
  constexpr double least_share = 100 * gram_precision;
  Vectors whitening = axes;
  double rank = 0;
  for (std::size_t axis = 0; axis < squares.size(); ++axis) {
    const bool real = squares[axis] > least_share * squares[0];
    scale(writable_row(whitening, axis), real ? static_cast<float>(1 / std::sqrt(squares[axis])) : 0);
    rank += real;
  }
  const Vectors covariances =
      mapped(cross_product(examples.inputs, examples.outputs, stage), whitening, stage);
  const double explained = sum_of_squares(covariances);

  // What as many directions of noise would explain is a weighted sum of chi-squared variables.
  const double spread =
      std::sqrt(2 * rank * sum_of_squares(cross_product(examples.outputs, examples.outputs, stage)));
  const double chance =
      (rank * total + chance_deviations * spread) / static_cast<double>(examples.inputs.count());
  if (explained <= chance) return 0;
  const double share = (explained - chance) / total;

  auto [directions, parts] = principal_axes(covariances, stage);
  for (std::size_t axis = 0; axis < parts.size(); ++axis) {
    const double part = std::max(parts[axis], 0.0);
    scale(writable_row(directions, axis),
          static_cast<float>(std::sqrt(part / (part + explained / rank / 2))));
  }
  features = mapped(features, mapped(directions, transposed(axes), stage), stage);
  return static_cast<float>(heaviest_weight * share / (share + half_weight_share));
}

// Rows of length 1. A node without features gets its neighbours'.
Matrix smoothed(const Graph& graph, const Vectors& features, const Stage& stage) {
  const auto unit_rows = [&] {
    Matrix rows(features.count(), features.dimensions);
    for (Node node = 0; node < rows.rows(); ++node) {
      rows.clear_row(node);
      add_scaled(rows.row(node), inverse_length(features.row(node)), features.row(node));
    }
    return rows;
  };
  const Matrix own = unit_rows();
  Matrix result = unit_rows();
  Matrix scratch(own.rows(), own.columns());
  SparseMatrix step = transition_matrix(graph, tuning::self_weight, stage.execution);
  scale(step.values, 1 - own_share);
  scale(step.diagonal, 1 - own_share);
  for (unsigned done = 0; done < averaging_steps; ++done) {
    multiply(step, result, {&own, own_share}, scratch, stage.part(done, averaging_steps));
    std::swap(result, scratch);
  }
  normalize_rows(result, 1, stage.execution);
  return result;
}

}  // namespace

Vectors predict_from_features(const Features& features, const KnownVectors& known, Execution& execution) {
  const Stage stage = Stage{execution, phase}.paused(0.5);
  const Examples examples(features.vectors, known);
  const float variance = sum_of_squares(examples.inputs) / static_cast<float>(examples.inputs.dimensions);
  const Vectors map = fit_map(examples.inputs, examples.outputs, feature_ridge * variance, 0, stage);
  Vectors predicted = mapped(features.vectors, map, stage);
  std::vector<float> intercept = examples.output_mean;
  add_scaled(intercept, -1, mapped({map.dimensions, examples.input_mean}, map, stage).values);
  for (Node node = 0; node < predicted.count(); ++node) {
    if (inverse_length(features.vectors.row(node)) > 0)
      add_scaled(writable_row(predicted, node), 1, intercept);
  }
  return predicted;
}

Vectors add_features(const Graph& graph, const Vectors& links, Features& features, Execution& execution) {
  const Node nodes = graph.node_count();
  const std::size_t size = links.dimensions;
  const std::size_t width = size + features.vectors.dimensions;
  require_memory(3 * Matrix::bytes_needed(nodes, width) + PreparedGraph::bytes_needed(graph),
                 "Lower \"dimensions\", or use a graph with fewer nodes.");
  const Stage stage{execution, phase, 0.5, 1};
  std::vector<Row> rows(nodes);
  for (Node node = 0; node < nodes; ++node)
    rows[node] = inverse_length(links.row(node)) > 0 ? node : no_vector;
  const KnownVectors known{links, rows};

  // A node without edges takes the link vector that its features predict.
  Vectors result = predict_from_features(features, known, execution);
  for (Node node = 0; node < nodes; ++node) {
    const auto row = writable_row(result, node);
    if (known.has(node))
      std::ranges::copy(links.row(node), row.begin());
    else
      scale(row, tuning::final_length * inverse_length(row));
  }
  const float earned = weigh(features.vectors, Examples(features.vectors, known), stage.paused(0));
  const float weight = features.weight.value_or(earned);
  features.weight = weight;
  if (weight > 0) {
    // The two go side by side, and the leading principal axes of that are the result.
    const Matrix described = smoothed(*PreparedGraph(graph, false), features.vectors, stage.between(0, 0.3));
    Matrix joined(nodes, width);
    for (Node node = 0; node < nodes; ++node) {
      joined.clear_row(node);
      const float link_weight = described.is_zero(node) ? 1 : 1 - weight;
      add_scaled(joined.row(node).first(size), std::sqrt(link_weight) / tuning::final_length,
                 result.row(node));
      add_scaled(joined.row(node).subspan(size), std::sqrt(weight), described.row(node));
    }
    rescale_singular_values(joined, 1, stage.between(0.3, 1));
    for (Node node = 0; node < nodes; ++node) {
      const auto row = writable_row(result, node);
      std::copy_n(joined[node], size, row.begin());
      scale(row, tuning::final_length * inverse_length(row));
    }
  }
  stage.report(1);
  return result;
}

}  // namespace n2v
