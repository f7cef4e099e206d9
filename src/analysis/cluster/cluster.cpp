#include "analysis/cluster/cluster.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <string>

#include "analysis/cluster/leiden.hpp"
#include "analysis/cluster/unlinked.hpp"
#include "linalg/kmeans.hpp"
#include "linalg/shortlist.hpp"
#include "runtime/memory.hpp"

namespace n2v {
namespace {

// The search for centres runs on a sample of so many points, and only its winner is refined on all of them.
constexpr std::size_t smallest_sample = 12'000;
constexpr std::size_t sample_per_cluster = 100;

// When a graph has very many parts, the silhouette is that of a sample, with this many points × clusters.
constexpr std::size_t most_silhouette_products = 20'000'000;

// When the data decides, it tries no more clusters than this. Each must raise the silhouette by this share of
// its highest value, because on real graphs that creeps up for as long as clusters are added.
constexpr double most_tried_clusters = 100;
constexpr double price_of_a_cluster = 0.008;

// Merging takes time in the square of the clusters, so above this many there are no spare centres.
constexpr std::size_t most_merged_clusters = 300;
constexpr std::size_t most_spare_centres = 30;

// A small search is repeated from other seeds, while points × clusters × attempts stays within this.
constexpr std::size_t most_attempted_products = 500'000;
constexpr std::size_t most_attempts = 8;

// The most steps of Lloyd's algorithm: on the sample before and after its merges, and on all the points.
// With a graph, the moves along its edges finish what those last steps begin.
constexpr std::size_t steps_before_merging = 15;
constexpr std::size_t steps_after_merging = 30;
constexpr std::size_t final_steps = 50;
constexpr std::size_t final_steps_with_graph = 5;

// Plain modularity, whose resolution is 1, merges real groups that are small beside the graph. So communities
// are sought at this one. That would strand a large hub's leaves, so single nodes then move at the plain one.
constexpr double search_resolution = 1.5;

// A partition of unit vectors, in which no cluster is empty.
struct Partition {
  const std::vector<std::uint32_t>& assignments;  // By position in the rows that it is used with.
  const std::vector<std::uint32_t>& sizes;
  const Vectors& centres;
};

// Between unit vectors, the mean cosine distance from x to a cluster is 1 − x·centre. So the exact
// silhouette costs one product with the centres, and not one with every other point.
double silhouette(const Vectors& points, std::span<const Row> rows, const Partition& partition,
                  const Stage& stage) {
  if (partition.sizes.size() < 2) return 0;
  std::vector<float> scores(rows.size());
  scan_rows(points, rows, Columns(partition.centres), stage,
            [&](std::size_t position, std::span<float> dots) {
              const std::uint32_t own = partition.assignments[position];
              const float size = partition.sizes[own];
              if (size < 2) return;
              const float within = std::max(0.0F, 1 - dots[own]) * size / (size - 1);
              dots[own] = -1;
              const float between = 1 - std::ranges::max(dots);
              if (between > 0) scores[position] = (between - within) / std::max(between, within);
            });
  return std::accumulate(scores.begin(), scores.end(), 0.0) / scores.size();
}

Partition partition_of(const KMeans& means) { return {means.assignments(), means.sizes(), means.centres()}; }

std::size_t most_clusters(std::size_t points) {
  return static_cast<std::size_t>(
      std::clamp(std::min(points / 2.0, 2 * std::sqrt(points)), 1.0, most_tried_clusters));
}

// Lloyd's algorithm cannot move a centre from a group that has two to a group that has none. Starting with
// spare centres and merging down to `most` gets round that.
KMeans partition_into(std::size_t most, const Vectors& points, std::span<const Row> rows, Random random,
                      const Stage& stage) {
  const std::size_t spare = most > most_merged_clusters ? 0 : std::min(most, most_spare_centres);
  KMeans partition(points, rows, seed_centres(points, rows, most + spare, random, stage.between(0, 0.2)),
                   stage.paused(0.2));
  partition.refine(steps_before_merging, stage.between(0.2, 0.4));
  for (std::size_t merged = 0; partition.count() > most; ++merged) {
    partition.merge_closest();
    partition.refine(1, stage.between(0.4, 0.7).part(merged, spare));
  }
  partition.refine(steps_after_merging, stage.between(0.7, 1));
  return partition;
}

Vectors centres_of_count(std::size_t count, const Vectors& points, std::span<const Row> rows, Random random,
                         const Stage& stage) {
  const std::size_t attempts =
      std::clamp<std::size_t>(most_attempted_products / rows.size() / count, 1, most_attempts);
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
  const std::size_t most = most_clusters(rows.size());
  KMeans partition = partition_into(most, points, rows, random, stage.between(0, 0.4));
  std::vector<Vectors> centres{partition.centres()};
  std::vector<double> scores{silhouette(points, rows, partition_of(partition), stage.paused(0.4))};
  while (partition.count() > 2) {
    const Stage part = stage.between(0.4, 1).part(most - partition.count(), most);
    partition.merge_closest();
    partition.refine(2, part);
    centres.push_back(partition.centres());
    scores.push_back(silhouette(points, rows, partition_of(partition), part.paused(1)));
  }
  const double price = price_of_a_cluster * std::abs(std::ranges::max(scores));
  for (std::size_t at = 0; at < scores.size(); ++at) scores[at] -= price * centres[at].count();
  return centres[std::ranges::max_element(scores) - scores.begin()];
}

// The trained rows. Refuses a job with too few of them, or too little memory.
std::vector<Row> rows_to_cluster(const Vectors& vectors, std::size_t count, double other_bytes) {
  std::vector<Row> trained = trained_rows(inverse_lengths(vectors));
  if (count > trained.size()) {
    throw Error(ErrorCode::invalid_option, "Option \"clusters\" is " + std::to_string(count) +
                                               ", but the number of trained nodes is " +
                                               std::to_string(trained.size()) + ".");
  }
  require_memory((4.0 * vectors.dimensions + 80) * trained.size() +
                     24.0 * (count + 1000) * vectors.dimensions + other_bytes,
                 "Use fewer nodes or dimensions.");
  return trained;
}

// k-means of all the points, in at most `steps` of Lloyd's algorithm after the search.
KMeans k_means(const Vectors& points, std::span<const Row> rows, std::size_t count, std::size_t steps,
               Random random, const Stage& stage) {
  const std::vector<Row> sample =
      sample_rows(rows.size(), std::max(smallest_sample, sample_per_cluster * count), random.fork(0));
  const double searched = sample.size() < rows.size() ? 0.5 : 0.9;
  const Stage search = stage.between(0, searched);
  Vectors centres = count > 0 ? centres_of_count(count, points, sample, random.fork(1), search)
                              : centres_of_best_count(points, sample, random.fork(1), search);
  KMeans means(points, rows, std::move(centres), search.paused(1));
  means.refine(steps, stage.between(searched, 1));
  return means;
}

// Numbers the clusters by size. `trained` has the row of each clustered point, among `total` rows.
Clustering numbered(const Partition& partition, std::span<const Row> trained, std::size_t total) {
  Clustering result{std::vector<std::int32_t>(total, -1), {}, 0, {}};
  const std::size_t count = partition.sizes.size();
  Shortlist by_size(count);
  for (Row at = 0; at < count; ++at) by_size.offer({static_cast<float>(partition.sizes[at]), at});
  std::vector<std::int32_t> numbers(count);
  for (const Match& match : by_size.ranked()) {
    numbers[match.row] = static_cast<std::int32_t>(result.sizes.size());
    result.sizes.push_back(partition.sizes[match.row]);
  }
  for (Row at = 0; at < trained.size(); ++at)
    result.assignments[trained[at]] = numbers[partition.assignments[at]];
  return result;
}

}  // namespace

Clustering cluster(const Vectors& vectors, std::size_t count, Random random, Execution& execution) {
  const Stage stage{execution, "clustering"};
  stage.report(0);
  const std::vector<Row> trained = rows_to_cluster(vectors, count, 0);
  if (trained.empty()) return numbered({{}, {}, {}}, trained, vectors.count());
  const Vectors points = gather(vectors, trained, true);
  const std::vector<Row> rows = all_rows(trained.size());
  const KMeans means = k_means(points, rows, count, final_steps, random, stage.between(0, 0.99));
  Clustering result = numbered(partition_of(means), trained, vectors.count());
  result.silhouette = silhouette(points, rows, partition_of(means), stage.between(0.99, 1));
  stage.report(1);
  return result;
}

Clustering cluster_with_graph(const Vectors& vectors, const Graph& graph, std::span<const Row> rows,
                              std::size_t count, Random random, Execution& execution) {
  const Stage stage{execution, "clustering"};
  stage.report(0);
  const std::vector<Row> trained =
      rows_to_cluster(vectors, count, Network::bytes_needed(graph, vectors.count()));
  if (trained.empty()) return numbered({{}, {}, {}}, trained, vectors.count());
  const Vectors points = gather(vectors, trained, true);
  const std::vector<Row> every_point = all_rows(trained.size());
  const KMeans means = k_means(points, every_point, count > 0 ? count : most_clusters(trained.size()),
                               final_steps_with_graph, random, stage.between(0, 0.7));

  std::vector<Row> point_of_row(vectors.count(), no_row);
  for (Row point = 0; point < trained.size(); ++point) point_of_row[trained[point]] = point;
  std::vector<Row> point_of_node(graph.node_count());
  for (Node node = 0; node < graph.node_count(); ++node) {
    const Row row = rows.empty() ? node : rows[node];
    point_of_node[node] = row == no_row ? no_row : point_of_row[row];
  }
  const Network network(graph, point_of_node, trained.size());
  const Stage moving = stage.between(0.7, 0.9);
  Communities assignments = means.assignments();
  if (count > 0) {
    move_nodes(network, {.keep_count = true}, random.fork(3), moving, assignments);
  } else {
    leiden(network, search_resolution, random.fork(3), moving.between(0, 0.9), assignments);
    move_nodes(network, {}, random.fork(4), moving.between(0.9, 1), assignments);
    split_disconnected(network, assignments);
    place_unlinked(network, points, means.assignments(), moving.paused(1), assignments);
  }
  std::vector<std::uint32_t> sizes(std::ranges::max(assignments) + 1);
  for (const std::uint32_t own : assignments) ++sizes[own];
  require_memory((8.0 * points.dimensions + 128.0 * (execution.threads() + 1)) * sizes.size(),
                 "Use fewer dimensions.");
  Vectors centres = zero_vectors(sizes.size(), points.dimensions);
  for (const Row point : every_point)
    add_scaled(writable_row(centres, assignments[point]), 1.0F / sizes[assignments[point]],
               points.row(point));
  Clustering result = numbered({assignments, sizes, centres}, trained, vectors.count());
  result.modularity = modularity(graph, point_of_node, assignments);

  const std::vector<Row> sample =
      sample_rows(trained.size(), most_silhouette_products / sizes.size() + 1, random.fork(2));
  std::vector<std::uint32_t> sampled;
  sampled.reserve(sample.size());
  for (const Row point : sample) sampled.push_back(assignments[point]);
  result.silhouette = silhouette(points, sample, {sampled, sizes, centres}, stage.between(0.9, 1));
  stage.report(1);
  return result;
}

}  // namespace n2v
