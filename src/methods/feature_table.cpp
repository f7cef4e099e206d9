#include "methods/feature_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "linalg/dense.hpp"
#include "linalg/linear_map.hpp"
#include "linalg/sparse.hpp"
#include "linalg/tall.hpp"
#include "runtime/memory.hpp"
#include "runtime/streams.hpp"

namespace n2v {
namespace {

// The axes that are kept. A small graph gets fewer, or they would fit its links by chance.
constexpr std::size_t most_axes = 128;
constexpr std::size_t least_axes = 4;
constexpr std::size_t nodes_per_axis = 4;

constexpr std::array<unsigned, 3> feature_iterations{1, 1, 2};

// A number counts as at most this many typical deviations from its column's median.
constexpr double widest_deviation = 3;

// Whole numbers may be codes, such as postcodes, if this many nodes have each on average.
constexpr std::size_t least_uses_of_code = 5;

constexpr const char* advice = "Use fewer or shorter features.";

// Leaves the values sorted.
double median(std::vector<double>& values) {
  if (values.empty()) return 0;
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

// Keeps small values, and brings huge counts and amounts down to their logarithm.
double tempered(double value) { return std::copysign(std::log1p(std::abs(value)), value); }

}  // namespace

void FeatureTable::reserve(double more) {
  // An entry is also in two compressed matrices later, and the list may double as it grows.
  constexpr double bytes_per_entry = 2 * sizeof(Entry) + 16;
  require_memory(bytes_per_entry * (entries_.size() + more), advice);
}

void FeatureTable::add_numbers(std::span<const double> values) {
  // Medians ignore outliers, and leave a column that is mostly zeros sparse.
  std::vector<double> present;
  for (const double value : values) {
    if (std::isfinite(value)) present.push_back(value);
  }
  const double middle = median(present);
  std::vector<double> deviations;
  for (const double value : present) {
    if (value != middle) deviations.push_back(std::min(std::abs(value - middle), 1e308));
  }
  const double unit = median(deviations);
  reserve(deviations.size());
  for (Node node = 0; node < values.size() && unit > 0; ++node) {
    if (!std::isfinite(values[node])) continue;
    described_[node] = 1;
    const double value =
        std::clamp(tempered((values[node] - middle) / unit), -widest_deviation, widest_deviation);
    if (value != 0) entries_.push_back({node, columns_, static_cast<float>(value)});
  }
  ++columns_;
  add_if_codes(values, std::move(present));
}

void FeatureTable::add_if_codes(std::span<const double> values, std::vector<double> sorted) {
  const std::size_t present = sorted.size();
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  // With two values, the number says all that the codes would.
  if (sorted.size() <= 2 || sorted.size() * least_uses_of_code > present) return;
  if (std::ranges::any_of(sorted, [](double value) { return value != std::floor(value); })) return;
  std::vector<std::uint32_t> codes(values.size(), UINT32_MAX);
  for (Node node = 0; node < values.size(); ++node) {
    if (std::isfinite(values[node]))
      codes[node] = std::ranges::lower_bound(sorted, values[node]) - sorted.begin();
  }
  add_tags({}, codes, {}, sorted.size());
}

void FeatureTable::add_tags(std::span<const std::uint32_t> offsets, std::span<const std::uint32_t> codes,
                            std::span<const double> values, std::uint32_t count) {
  reserve(codes.size());
  std::vector<std::uint32_t> uses(count);
  for (const std::uint32_t code : codes) {
    if (code < count) ++uses[code];
  }
  // A tag that only one node has, such as its name, makes it like no other.
  std::vector<std::uint32_t> column_of(count);
  for (std::uint32_t code = 0; code < count; ++code) {
    if (uses[code] == described_.size() && values.empty()) uses[code] = 0;  // Nor does one that all have.
    if (uses[code] > 1) column_of[code] = columns_++;
  }
  const auto nodes = static_cast<Node>(described_.size());
  for (Node node = 0; node < nodes; ++node) {
    const std::size_t first = entries_.size();
    const std::uint32_t end = offsets.empty() ? node + 1 : offsets[node + 1];
    double squares = 0;
    for (std::uint32_t at = offsets.empty() ? node : offsets[node]; at < end; ++at) {
      const std::uint32_t code = codes[at];
      if (code >= count || uses[code] < 2) continue;
      // TF-IDF: rare tags say more than common ones.
      const double rarity = std::log((nodes + 1.0) / uses[code]);
      const auto value = static_cast<float>(rarity * (values.empty() ? 1 : tempered(values[at])));
      if (value == 0 || !std::isfinite(value)) continue;
      entries_.push_back({node, column_of[code], value});
      squares += 1.0 * value * value;
      described_[node] = 1;
    }
    for (Entry& entry : std::span(entries_).subspan(first))
      entry.value = static_cast<float>(entry.value / std::sqrt(squares));
  }
}

void FeatureTable::add_vectors(const Vectors& vectors, std::span<const std::uint32_t> rows) {
  reserve(1.0 * rows.size() * vectors.dimensions);
  for (Node node = 0; node < rows.size(); ++node) {
    if (rows[node] >= vectors.count()) continue;
    const auto vector = vectors.row(rows[node]);
    const float factor = inverse_length(vector);
    if (factor == 0) continue;
    described_[node] = 1;
    for (std::uint32_t k = 0; k < vector.size(); ++k)
      entries_.push_back({node, columns_ + k, factor * vector[k]});
  }
  columns_ += vectors.dimensions;
}

Vectors FeatureTable::reduced(std::uint64_t seed, const Stage& stage) const {
  std::vector<Row> described;
  for (Node node = 0; node < described_.size(); ++node) {
    if (described_[node] != 0) described.push_back(node);
  }
  if (described.empty()) {
    throw Error(ErrorCode::invalid_input,
                "The features cannot tell which nodes are alike: they have no number that varies, and no "
                "category or tag that two nodes share. Pass vectors as an Embedding.");
  }
  const std::size_t axes = std::min<std::size_t>(
      std::clamp(described.size() / nodes_per_axis, least_axes, most_axes), std::max(columns_, 1U));
  // The sparse product takes square matrices, so the shorter side is padded.
  const std::size_t size = std::max<std::size_t>(described_.size(), columns_);
  require_memory(4 * Matrix::bytes_needed(size, axes), advice);

  struct Compressed {
    std::vector<std::uint32_t> offsets, columns;
    SparseMatrix matrix;
  };
  const auto compress = [&](std::uint32_t Entry::* row, std::uint32_t Entry::* column, Compressed& out) {
    out.offsets.resize(size + 1);
    out.columns.resize(entries_.size());
    out.matrix = {out.offsets, out.columns, std::vector<float>(entries_.size())};
    for (const Entry& entry : entries_) ++out.offsets[entry.*row];
    for (std::size_t at = 0; at < size; ++at) out.offsets[at + 1] += out.offsets[at];
    for (const Entry& entry : entries_) {
      const std::uint32_t at = --out.offsets[entry.*row];
      out.columns[at] = entry.*column;
      out.matrix.values[at] = entry.value;
    }
  };
  Compressed by_node, by_feature;
  compress(&Entry::row, &Entry::column, by_node);
  compress(&Entry::column, &Entry::row, by_feature);

  Matrix basis(size, axes), scores(size, axes);
  const auto there_and_back = [&](const Stage& part) {
    multiply(by_node.matrix, basis, {}, scores, part.part(0, 2));
    multiply(by_feature.matrix, scores, {}, basis, part.part(1, 2));
  };
  if (axes < columns_) {
    find_dominant_subspace(basis, feature_iterations, there_and_back, random_stream(seed, Stream::subspace),
                           stage.between(0, 0.9));
  } else {
    // Few columns are kept as they are. A square matrix of random signs is often singular, and would lose
    // some.
    for (std::size_t row = 0; row < size; ++row) basis.clear_row(row);
    for (std::size_t axis = 0; axis < axes; ++axis) basis[axis][axis] = 1;
  }
  multiply(by_node.matrix, basis, {}, scores, stage.between(0.9, 1));

  Vectors kept = zero_vectors(described.size(), axes);
  for (std::size_t at = 0; at < described.size(); ++at)
    add_scaled(writable_row(kept, at), 1, scores.row(described[at]));
  centre(kept);
  Vectors result = zero_vectors(described_.size(), axes);
  scatter(kept, described, result);
  return result;
}

}  // namespace n2v
