#include "analysis/cluster/cluster.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <string>

#include "linalg/kmeans.hpp"
#include "linalg/shortlist.hpp"
#include "runtime/memory.hpp"

namespace n2v {
namespace {

// Between unit vectors, the mean cosine distance from x to a cluster is 1 − x·centre. So the exact
// silhouette costs one product with the centres, and not one with every other point.
double silhouette(const KMeans& partition, const Stage& stage) {
  if (partition.count() < 2) return 0;
  std::vector<float> scores(partition.assignments().size());
  partition.scan(stage, [&](std::size_t position, std::span<float> dots) {
    const std::uint32_t own = partition.assignments()[position];
    const float size = partition.sizes()[own];
    if (size < 2) return;
    const float within = std::max(0.0F, 1 - dots[own]) * size / (size - 1);
    dots[own] = -1;
    const float between = 1 - std::ranges::max(dots);
    if (between > 0) scores[position] = (between - within) / std::max(between, within);
  });
  return std::accumulate(scores.begin(), scores.end(), 0.0) / scores.size();
}

// Lloyd's algorithm cannot move a centre from a group that has two to a group that has none. Starting with
// spare centres and merging down to `most` gets round that.
KMeans partition_into(std::size_t most, const Vectors& points, std::span<const Row> rows, Random random,
                      const Stage& stage) {
  const std::size_t spare = most > 300 ? 0 : std::min<std::size_t>(most, 30);
  KMeans partition(points, rows, seed_centres(points, rows, most + spare, random, stage.between(0, 0.2)),
                   stage.paused(0.2));
  partition.refine(15, stage.between(0.2, 0.4));
  for (std::size_t merged = 0; partition.count() > most; ++merged) {
    partition.merge_closest();
    partition.refine(1, stage.between(0.4, 0.7).part(merged, spare));
  }
  partition.refine(30, stage.between(0.7, 1));
  return partition;
}

Vectors centres_of_count(std::size_t count, const Vectors& points, std::span<const Row> rows, Random random,
                         const Stage& stage) {
  const std::size_t attempts = std::clamp<std::size_t>(500'000 / rows.size() / count, 1, 8);
  Vectors best;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
    const KMeans partition =
        partition_into(count, points, rows, random.fork(attempt), stage.part(attempt, attempts));
    if (const double inertia = partition.inertia(); inertia < least) {
      least = inertia;
      best = partition.centres();
    }
  }
  return best;
}

// Merges clusters one pair at a time, which tries every count for the price of a few runs.
Vectors centres_of_best_count(const Vectors& points, std::span<const Row> rows, Random random,
                              const Stage& stage) {
  const auto most = static_cast<std::size_t>(
      std::clamp(std::min(rows.size() / 2.0, 2 * std::sqrt(rows.size())), 1.0, 100.0));
  KMeans partition = partition_into(most, points, rows, random, stage.between(0, 0.4));
  std::vector<Vectors> centres{partition.centres()};
  std::vector<double> scores{silhouette(partition, stage.paused(0.4))};
  while (partition.count() > 2) {
    const Stage part = stage.between(0.4, 1).part(most - partition.count(), most);
    partition.merge_closest();
    partition.refine(2, part);
    centres.push_back(partition.centres());
    scores.push_back(silhouette(partition, part.paused(1)));
  }
  // On real graphs the silhouette creeps up for as long as clusters are added, so each has to earn its place.
  const double price = 0.008 * std::abs(std::ranges::max(scores));
  for (std::size_t at = 0; at < scores.size(); ++at) scores[at] -= price * centres[at].count();
  return centres[std::ranges::max_element(scores) - scores.begin()];
}

}  // namespace

Clustering cluster(const Vectors& vectors, std::size_t count, Random random, Execution& execution) {
  const Stage stage{execution, "clustering"};
  stage.report(0);
  const std::vector<Row> trained = trained_rows(inverse_lengths(vectors));
  if (count > trained.size()) {
    throw Error(ErrorCode::invalid_option, "Option \"clusters\" is " + std::to_string(count) +
                                               ", but the number of trained nodes is " +
                                               std::to_string(trained.size()) + ".");
  }
  Clustering result{std::vector<std::int32_t>(vectors.count(), -1), {}};
  if (trained.empty()) return result;
  require_memory(
      (4.0 * vectors.dimensions + 80) * trained.size() + 24.0 * (count + 1000) * vectors.dimensions,
      "Use fewer nodes or dimensions.");
  const Vectors points = gather(vectors, trained, true);

  // The search runs on a sample, and only its winner is refined on every point.
  const std::vector<Row> sample =
      sample_rows(trained.size(), std::max<std::size_t>(12'000, 100 * count), random.fork(0));
  const Stage search = stage.between(0, sample.size() < trained.size() ? 0.5 : 0.9);
  Vectors centres = count > 0 ? centres_of_count(count, points, sample, random.fork(1), search)
                              : centres_of_best_count(points, sample, random.fork(1), search);
  const std::vector<Row> rows = all_rows(trained.size());
  KMeans partition(points, rows, std::move(centres), search.paused(1));
  partition.refine(50, stage.between(search.to, 0.99));
  result.silhouette = silhouette(partition, stage.between(0.99, 1));

  Shortlist by_size(partition.count());
  for (Row at = 0; at < partition.count(); ++at)
    by_size.offer({static_cast<float>(partition.sizes()[at]), at});
  std::vector<std::int32_t> numbers(partition.count());
  for (const Match& match : by_size.ranked()) {
    numbers[match.row] = static_cast<std::int32_t>(result.sizes.size());
    result.sizes.push_back(partition.sizes()[match.row]);
  }
  for (const Row row : rows) result.assignments[trained[row]] = numbers[partition.assignments()[row]];
  stage.report(1);
  return result;
}

}  // namespace n2v
