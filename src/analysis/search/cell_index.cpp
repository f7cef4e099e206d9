#include "analysis/search/cell_index.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "linalg/estimate.hpp"
#include "linalg/kmeans.hpp"

namespace n2v {
namespace {

// Queries that are searched for together. Those among them that probe the same cell share one pass over it.
constexpr std::size_t largest_batch = 256;

// Few queries are cut into smaller batches, so that each thread has this many.
constexpr std::size_t batches_a_thread = 4;

// With 128 dimensions, this many points stay in the first-level cache while each query passes over them.
constexpr Row points_a_pass = 96;

// k-means finds the cells' centres in this many steps, from this many points a cell.
constexpr std::size_t kmeans_steps = 5;
constexpr std::size_t sample_per_cell = 40;

// Each trial of the sample has this many times the candidates of the last.
constexpr double trial_growth = 1.25;

// The sample's recall must pass the wanted one by this many standard errors.
constexpr double safety_margin = 2;

}  // namespace

// One thread's working space.
class CellIndex::Searcher {
 public:
  Searcher(const CellIndex& index, std::size_t probes, std::size_t top)
      : index_(index),
        top_(top),
        batch_(largest_batch, index.dimensions_),
        slots_(all_rows(largest_batch)),
        cell_lists_(largest_batch, Shortlist(probes)),
        lists_(largest_batch, Shortlist(top)),
        visitors_(index.cells_ * largest_batch),
        visitor_counts_(index.cells_) {}

  // Starts a batch, and finds the cells nearest to each of its queries.
  void start(const Queries& queries, std::span<const Row> asked) {
    size_ = asked.size();
    for (Row slot = 0; slot < size_; ++slot) {
      batch_.set(slot, queries(asked[slot]), index_.normalize_);
      cell_lists_[slot].clear();
      lists_[slot].clear();
    }
    scan(index_.centres_, 0, index_.cells_, std::span(slots_).first(size_), cell_lists_);
  }

  [[nodiscard]] std::span<const Match> nearest_cells(Row slot) { return cell_lists_[slot].ranked(); }

  // Searches the cells, and passes on the results of the batch, which begins at the position `first`.
  void finish(std::size_t candidates, std::size_t first, const Found& found) {
    for (Row slot = 0; slot < size_; ++slot) choose_cells(slot, candidates);
    // Near cells first: once a list is good, it turns most candidates away at a glance.
    for (const Row slot : {Row{0}, size_ - 1}) visit(nearest_cells(slot)[0].row);
    for (const Match& cell : nearest_cells(size_ / 2)) visit(cell.row);
    for (Row cell = 0; cell < index_.cells_; ++cell) visit(cell);

    std::vector<Row> places(top_);
    std::vector<float> distances(top_);
    for (Row slot = 0; slot < size_; ++slot) {
      std::size_t size = 0;
      for (const Match& match : lists_[slot].ranked()) {
        places[size] = match.row;
        distances[size++] = batch_.squared_distance(slot, match.score);
      }
      found(first + slot, std::span(places).first(size), std::span(distances).first(size));
    }
  }

 private:
  void choose_cells(Row slot, std::size_t candidates) {
    const std::span<const Match> cells = nearest_cells(slot);
    // Points are counted and not cells, because the cells near the middle are the largest, and near to all.
    std::size_t taken = 0, points = 0;
    for (; taken < cells.size() && points < candidates; ++taken)
      points += index_.starts_[cells[taken].row + 1] - index_.starts_[cells[taken].row];
    // A query among outliers, whose cells would not fill its list, looks everywhere.
    const bool everywhere = points <= top_;
    for (Row at = 0; at < (everywhere ? index_.cells_ : taken); ++at) {
      const Row cell = everywhere ? at : cells[at].row;
      visitors_[cell * largest_batch + visitor_counts_[cell]++] = slot;
    }
  }

  void visit(Row cell) {
    const std::span slots(&visitors_[cell * largest_batch], std::exchange(visitor_counts_[cell], 0));
    if (!slots.empty()) scan(index_.points_, index_.starts_[cell], index_.starts_[cell + 1], slots, lists_);
  }

  void scan(const PackedPoints& points, Row begin, Row end, std::span<const Row> slots,
            std::span<Shortlist> lists) const {
    for (; begin < end; begin += points_a_pass)
      points.scan(begin, std::min(end, begin + points_a_pass), batch_, slots, lists);
  }

  const CellIndex& index_;
  std::size_t top_;
  Row size_ = 0;
  PackedPoints batch_;
  std::vector<Row> slots_;
  std::vector<Shortlist> cell_lists_, lists_;
  std::vector<Row> visitors_;  // For each cell, the slots of the batch that probe it.
  std::vector<Row> visitor_counts_;
};

std::size_t CellIndex::usual_cells(std::size_t points) { return static_cast<std::size_t>(std::sqrt(points)); }

double CellIndex::bytes_needed(std::size_t points, std::size_t dimensions, std::size_t top,
                               unsigned threads) {
  const double cells = usual_cells(points);
  const double sample = sizeof(float) * std::min<double>(points, sample_per_cell * cells) * dimensions;
  const double searcher = PackedPoints::bytes_needed(largest_batch, dimensions) +
                          largest_batch * (2 * sizeof(Match) * (top + cells) + sizeof(Row) * cells);
  return PackedPoints::bytes_needed(points, dimensions) + 3.0 * sizeof(Row) * points + sample +
         (threads + 1) * searcher;
}

CellIndex::CellIndex(const Vectors& vectors, std::span<const Row> rows, bool normalize, std::size_t cells,
                     Random random, const Stage& stage)
    : dimensions_(vectors.dimensions),
      normalize_(normalize),
      centres_(cells, dimensions_),
      order_(rows.begin(), rows.end()),
      points_(rows.size(), dimensions_) {
  const auto draw = [&](std::size_t count, std::uint64_t stream) {
    std::vector<Row> drawn = sample_rows(rows.size(), count, random.fork(stream));
    for (Row& row : drawn) row = rows[row];
    return gather(vectors, drawn, normalize);
  };
  const Vectors sample = draw(sample_per_cell * cells, 0);
  const std::vector<Row> whole_sample = all_rows(sample.count());
  KMeans kmeans(sample, whole_sample, draw(cells, 1), stage.paused(0));
  kmeans.refine(kmeans_steps, stage.between(0, 0.4));
  cells_ = kmeans.count();
  for (Row cell = 0; cell < cells_; ++cell) centres_.set(cell, {kmeans.centres().row(cell)}, false);

  const Queries points = [&](Row row) { return Point{vectors.row(row), row}; };
  starts_ = sort_by_cell(points, order_, stage.between(0.4, 0.9));
  stage.between(0.9, 1).for_ranges(rows.size(), largest_batch,
                                   [&](std::size_t begin, std::size_t end, unsigned) {
                                     for (std::size_t place = begin; place < end; ++place)
                                       points_.set(place, points(order_[place]), normalize);
                                   });
}

std::vector<Row> CellIndex::sort_by_cell(const Queries& queries, std::vector<Row>& asked,
                                         const Stage& stage) const {
  const std::vector<Row> given = asked;
  std::vector<Row> nearest(given.size());
  std::vector searchers(stage.execution.threads(), Searcher(*this, 1, 1));
  stage.for_ranges(given.size(), largest_batch, [&](std::size_t begin, std::size_t end, unsigned thread) {
    searchers[thread].start(queries, std::span(given).subspan(begin, end - begin));
    for (std::size_t at = begin; at < end; ++at)
      nearest[at] = searchers[thread].nearest_cells(at - begin)[0].row;
  });
  std::vector<Row> starts(cells_ + 1);
  for (const Row cell : nearest) ++starts[cell + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Row> ends = starts;
  for (std::size_t at = 0; at < given.size(); ++at) asked[ends[nearest[at]]++] = given[at];
  return starts;
}

void CellIndex::search(const Queries& queries, std::span<const Row> asked, std::size_t top,
                       std::size_t candidates, const Stage& stage, const Found& found) const {
  const double share = std::min(1.0, 1.0 * candidates / order_.size());
  const auto probes = static_cast<std::size_t>(std::ceil(share * cells_));
  const unsigned threads = stage.execution.threads();
  const std::size_t batch = std::min(largest_batch, asked.size() / (batches_a_thread * threads) + 1);
  std::vector searchers(threads, Searcher(*this, probes, top));
  stage.for_ranges(asked.size(), batch, [&](std::size_t begin, std::size_t end, unsigned thread) {
    searchers[thread].start(queries, asked.subspan(begin, end - begin));
    searchers[thread].finish(candidates, begin, found);
  });
}

std::size_t CellIndex::candidates_for(const Queries& queries, std::span<const Row> sample, std::size_t top,
                                      double recall, const Stage& stage) const {
  // A result counts if it is as near as the last true one, so that any of several equals will do.
  std::vector<float> farthest(sample.size());
  search(queries, sample, top, order_.size(), stage,
         [&](std::size_t at, auto, std::span<const float> distances) { farthest[at] = distances.back(); });

  std::vector<double> recalls(sample.size());
  std::size_t candidates = std::max(fewest_candidates(top), order_.size() / cells_);
  for (; candidates < order_.size(); candidates = static_cast<std::size_t>(trial_growth * candidates)) {
    search(queries, sample, top, candidates, stage.paused(1),
           [&](std::size_t at, auto, std::span<const float> distances) {
             const auto hits = std::ranges::upper_bound(distances, farthest[at]) - distances.begin();
             recalls[at] = static_cast<double>(hits) / distances.size();
           });
    const Estimate reached = estimate_of(recalls);
    if (reached.mean - safety_margin * reached.standard_error >= recall) break;
  }
  return candidates;
}

}  // namespace n2v
