#include "linalg/kmeans.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

namespace n2v {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

// Of a squared distance that is found from products, as a share of the squared lengths.
constexpr float rounding_error = 2e-6F;

constexpr std::size_t rows_a_scan_task = 256;

std::vector<float> squared_lengths(const Vectors& vectors, std::span<const Row> rows) {
  std::vector<float> squares(rows.size());
  std::ranges::transform(rows, squares.begin(),
                         [&](Row row) { return dot(vectors.row(row), vectors.row(row)); });
  return squares;
}

// |a − b|² from |a|², |b|² and a·b. A result within their rounding error is 0.
float squared_distance(float a, float b, float product) {
  const float distance = a + b - 2 * product;
  return distance > rounding_error * (a + b) ? distance : 0;
}

}  // namespace

void scan_rows(const Vectors& points, std::span<const Row> rows, const Columns& panel, const Stage& stage,
               const Scanner::Visit& visit) {
  std::vector<Scanner> scanners(stage.execution.threads(), Scanner(panel.size()));
  stage.for_ranges(rows.size(), rows_a_scan_task, [&](std::size_t begin, std::size_t end, unsigned thread) {
    scanners[thread].scan(
        points, rows.subspan(begin, end - begin), panel,
        [&](std::size_t position, std::span<float> dots) { visit(begin + position, dots); });
  });
}

std::vector<Row> sample_rows(std::size_t total, std::size_t count, Random random) {
  std::vector<Row> rows;
  for (Row row = 0; row < total; ++row) {
    if (random.below(total - row) < count - rows.size()) rows.push_back(row);
  }
  return rows;
}

Vectors seed_centres(const Vectors& points, std::span<const Row> rows, std::size_t count, Random random,
                     const Stage& stage) {
  const std::vector<float> squares = squared_lengths(points, rows);
  std::vector<float> nearest(rows.size(), infinity);
  std::vector<double> cumulative(rows.size());
  std::iota(cumulative.begin(), cumulative.end(), 1);
  Vectors trials = zero_vectors(rows.size(), strip_width);
  Vectors centres{points.dimensions, {}};
  Columns panel(points.dimensions, strip_width);

  while (centres.count() < count && cumulative.back() > 0) {
    std::array<std::size_t, strip_width> drawn{};
    panel.clear();
    for (std::size_t& position : drawn) {
      position =
          std::ranges::upper_bound(cumulative, random.uniform() * cumulative.back()) - cumulative.begin();
      panel.add(points.row(rows[position]));
    }
    scan_rows(points, rows, panel, stage.part(centres.count(), count),
              [&](std::size_t position, std::span<float> dots) {
                for (std::size_t trial = 0; trial < strip_width; ++trial) {
                  const float distance =
                      squared_distance(squares[position], squares[drawn[trial]], dots[trial]);
                  writable_row(trials, position)[trial] = std::min(nearest[position], distance);
                }
              });
    std::array<double, strip_width> totals{};
    for (std::size_t position = 0; position < rows.size(); ++position) {
      std::ranges::transform(totals, trials.row(position), totals.begin(), std::plus());
    }
    // The first centre is uniform: the best of several would always be near the middle.
    const std::size_t best = centres.count() == 0 ? 0 : std::ranges::min_element(totals) - totals.begin();
    writable_row(trials, drawn[best])[best] = 0;
    double total = 0;
    for (std::size_t position = 0; position < rows.size(); ++position) {
      nearest[position] = trials.row(position)[best];
      cumulative[position] = total += nearest[position];
    }
    const auto chosen = points.row(rows[drawn[best]]);
    centres.values.insert(centres.values.end(), chosen.begin(), chosen.end());
  }
  return centres;
}

KMeans::KMeans(const Vectors& points, std::span<const Row> rows, Vectors centres, const Stage& stage)
    : points_(points),
      rows_(rows),
      centres_(std::move(centres)),
      sums_(centres_.values.size()),
      sizes_(centres_.count()),
      assignments_(rows.size(), no_row),
      squares_(squared_lengths(points, rows)) {
  step(stage);
}

void KMeans::scan(const Stage& stage, const Scanner::Visit& visit) const {
  scan_rows(points_, rows_, Columns(centres_), stage, visit);
}

void KMeans::refine(std::size_t steps, const Stage& stage) {
  for (std::size_t taken = 0; taken < steps; ++taken) {
    if (!step(stage.part(taken, steps))) return;
  }
}

bool KMeans::step(const Stage& stage) {
  const std::vector<float> centre_squares = squared_lengths(centres_, all_rows(count()));
  std::vector<std::uint32_t> nearest(rows_.size());
  std::vector<float> distances(rows_.size());
  scan(stage, [&](std::size_t position, std::span<float> dots) {
    std::size_t best = 0;
    float least = infinity;
    for (std::size_t cluster = 0; cluster < dots.size(); ++cluster) {
      const float cost = centre_squares[cluster] - 2 * dots[cluster];
      if (cost < least) least = cost, best = cluster;
    }
    nearest[position] = best;
    distances[position] = squared_distance(squares_[position], centre_squares[best], dots[best]);
  });

  const bool moved = nearest != assignments_;
  for (std::size_t position = 0; position < rows_.size(); ++position) move(position, nearest[position]);
  // An empty cluster starts again from the row that fits its own worst.
  for (std::uint32_t cluster = 0; cluster < count(); ++cluster) {
    while (sizes_[cluster] == 0) {
      const auto worst = std::ranges::max_element(distances);
      if (std::exchange(*worst, 0) == 0) break;
      const std::size_t position = worst - distances.begin();
      if (sizes_[assignments_[position]] > 1) move(position, cluster);
    }
  }
  update_centres();
  return moved;
}

void KMeans::move(std::size_t position, std::uint32_t cluster) {
  const std::uint32_t former = std::exchange(assignments_[position], cluster);
  if (former == cluster) return;
  const auto point = points_.row(rows_[position]);
  const auto add = [&](std::uint32_t to, int sign) {
    sizes_[to] += sign;
    for (std::size_t k = 0; k < point.size(); ++k) sums_[to * point.size() + k] += sign * point[k];
  };
  if (former != no_row) add(former, -1);
  add(cluster, 1);
}

void KMeans::update_centres() {
  // The last cluster takes the number of an empty one.
  for (std::size_t cluster = count(); cluster-- > 0;) {
    if (sizes_[cluster] > 0) continue;
    for (std::size_t position = 0; position < rows_.size(); ++position) {
      if (assignments_[position] == count() - 1) move(position, cluster);
    }
    sizes_.pop_back();
  }
  centres_.values.resize(count() * centres_.dimensions);
  for (std::size_t at = 0; at < centres_.values.size(); ++at) {
    const std::uint32_t size = sizes_[at / centres_.dimensions];
    centres_.values[at] = static_cast<float>(sums_[at] / size);
  }
}

void KMeans::merge_closest() {
  const std::vector<float> squares = squared_lengths(centres_, all_rows(count()));
  std::uint32_t kept = 0;
  std::uint32_t dissolved = 1;
  float least = infinity;
  for (std::uint32_t a = 0; a < count(); ++a) {
    for (std::uint32_t b = a + 1; b < count(); ++b) {
      const float distance = squared_distance(squares[a], squares[b], dot(centres_.row(a), centres_.row(b)));
      const float cost = distance * sizes_[a] * sizes_[b] / (sizes_[a] + sizes_[b]);
      if (cost < least) least = cost, kept = a, dissolved = b;
    }
  }
  for (std::size_t position = 0; position < rows_.size(); ++position) {
    if (assignments_[position] == dissolved) move(position, kept);
  }
  update_centres();
}

double KMeans::inertia() const {
  // Σ|x − m|² = Σ|x|² − n|m|²
  double total = std::accumulate(squares_.begin(), squares_.end(), 0.0);
  for (std::size_t cluster = 0; cluster < count(); ++cluster) {
    total -= static_cast<double>(sizes_[cluster]) * dot(centres_.row(cluster), centres_.row(cluster));
  }
  return total;
}

}  // namespace n2v
