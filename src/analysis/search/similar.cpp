#include "analysis/search/similar.hpp"

#include <algorithm>
#include <array>

#include "analysis/search/cell_index.hpp"
#include "linalg/kmeans.hpp"
#include "linalg/shortlist.hpp"
#include "runtime/memory.hpp"
#include "runtime/stage.hpp"

namespace n2v {
namespace {

// A batch of queries shares one pass over the vectors. It is smaller when its lists would be long.
constexpr std::size_t most_queries_a_pass = 64;
constexpr std::size_t most_results_a_pass = 1 << 18;

// Rows are sifted this many at a time, which stay in the first-level cache for each query of a batch.
constexpr std::size_t rows_a_sift = 128;
constexpr std::size_t rows_a_search_task = 4096;

// The effort of an approximate search is set on this many of its queries, to within about 0.005 of recall.
constexpr std::size_t calibration_queries = 1024;

// Making an index and setting its effort cost about as much as this many exact queries. With fewer rows than
// this, too, an index saves nothing.
constexpr std::size_t index_cost_in_queries = 4096;

// Seeds are ranked among this many of the possible results.
constexpr std::size_t background_rows = 2048;

constexpr std::string_view search_advice = "Lower \"top\", or ask in smaller batches.";

class SimilaritySearch {
 public:
  SimilaritySearch(const Vectors& vectors, std::span<const float> inverse_lengths,
                   const SimilarityQueries& queries)
      : vectors_(vectors),
        inverse_lengths_(inverse_lengths),
        selves_(queries.selves),
        seeded_(queries.seeded),
        top_(queries.top),
        starts_(selves_.size()),
        asked_(all_rows(selves_.size())),
        rankings_{std::vector<Row>(count() * top_, no_row), std::vector<float>(count() * top_)} {
    for (std::size_t query = 0, given = 0; query < selves_.size(); ++query) {
      starts_[query] = selves_[query] != no_row ? vectors.row(selves_[query]).data()
                                                : &queries.values[given++ * vectors.dimensions];
    }
    std::erase_if(asked_, [&](Row query) { return inverse_length(vector_of(query)) == 0; });
  }

  [[nodiscard]] bool repays_index(std::size_t rows) const {
    return std::min(asked_.size(), rows) >= index_cost_in_queries &&
           CellIndex::fewest_candidates(top_) < rows;
  }

  // Answers the seeded queries, and with `plain`, the others too.
  void search_exactly(const CoarseVectors& coarse, std::span<const Row> rows, bool plain,
                      const Stage& stage) {
    std::vector<Row> all = plain ? asked_ : std::vector<Row>();
    for (Row query = selves_.size(); query < count(); ++query) all.push_back(query);
    std::vector<Row> sample =
        seeded_.empty() ? std::vector<Row>() : sample_rows(rows.size(), background_rows, Random());
    for (Row& row : sample) row = rows[row];
    const Vectors background = gather(vectors_, sample, true);

    const unsigned threads = stage.execution.threads();
    const std::size_t batch =
        std::min(count(), std::clamp<std::size_t>(most_results_a_pass / top_, 1, most_queries_a_pass));
    require_memory(2.0 * sizeof(Match) * top_ * batch * threads, search_advice);
    std::vector lists(threads * batch, Shortlist(top_));
    const std::size_t batches = (all.size() + batch - 1) / batch;
    for (std::size_t first = 0; first < all.size(); first += batch) {
      const std::span asked(&all[first], std::min(batch, all.size() - first));
      std::vector<ExactQuery> queries(asked.size());
      const auto prepare = [&](std::size_t begin, std::size_t end, unsigned) {
        for (std::size_t slot = begin; slot < end; ++slot)
          queries[slot] = exact_query(asked[slot], background);
      };
      stage.execution.for_ranges(asked.size(), seeded_.empty() ? batch : 1, prepare);
      const auto search_run = [&](std::size_t begin, std::size_t end, unsigned thread) {
        for (; begin < end; begin += rows_a_sift) {
          const auto run = rows.subspan(begin, std::min(rows_a_sift, end - begin));
          for (std::size_t slot = 0; slot < asked.size(); ++slot)
            offer_rows(coarse, run, queries[slot], lists[thread * batch + slot]);
        }
      };
      stage.part(first / batch, batches).for_ranges(rows.size(), rows_a_search_task, search_run);
      for (std::size_t slot = 0; slot < asked.size(); ++slot) {
        for (unsigned thread = 1; thread < threads; ++thread)
          lists[slot].absorb(lists[thread * batch + slot]);
        record(asked[slot], lists[slot]);
      }
      for (Shortlist& list : lists) list.clear();
    }
  }

  void search_cells(std::span<const Row> rows, double recall, const Stage& stage) {
    require_memory(CellIndex::bytes_needed(rows.size(), vectors_.dimensions, top_, stage.execution.threads()),
                   "Leave out \"recall\", or use fewer nodes or dimensions.");
    const Random random;
    const CellIndex index(vectors_, rows, true, CellIndex::usual_cells(rows.size()), random.fork(0),
                          stage.between(0, 0.1));
    const CellIndex::Queries queries = [&](Row query) { return Point{vector_of(query), selves_[query]}; };
    index.sort_by_cell(queries, asked_, stage.between(0.1, 0.15));
    std::vector<Row> sample = sample_rows(asked_.size(), calibration_queries, random.fork(1));
    for (Row& query : sample) query = asked_[query];
    const std::size_t candidates =
        index.candidates_for(queries, sample, top_, recall, stage.between(0.15, 0.2));
    index.search(queries, asked_, top_, candidates, stage.between(0.2, 1),
                 [&](std::size_t at, std::span<const Row> places, auto) {
                   const Query query(vector_of(asked_[at]));
                   Shortlist list(top_);
                   for (const Row place : places) list.offer(match(query, index.order()[place]));
                   record(asked_[at], list);
                 });
  }

  Rankings rankings() && { return std::move(rankings_); }

 private:
  struct ExactQuery {
    Query query;
    std::vector<CoarseVectors::Query> rounded;  // Its directions.
    Row self = no_row;
  };

  [[nodiscard]] std::size_t count() const { return selves_.size() + seeded_.size(); }

  [[nodiscard]] std::span<const float> vector_of(Row query) const {
    return {starts_[query], vectors_.dimensions};
  }

  [[nodiscard]] ExactQuery exact_query(Row query, const Vectors& background) const {
    ExactQuery exact = query < selves_.size()
                           ? ExactQuery{Query(vector_of(query)), {}, selves_[query]}
                           : ExactQuery{Query(vectors_, seeded_[query - selves_.size()], background), {}};
    const Vectors& directions = exact.query.directions();
    for (Row at = 0; at < directions.count(); ++at) exact.rounded.emplace_back(directions.row(at));
    return exact;
  }

  // Scores in full those rows that are near enough to any of the query's directions to enter the list.
  void offer_rows(const CoarseVectors& coarse, std::span<const Row> run, const ExactQuery& exact,
                  Shortlist& list) const {
    std::array<Row, rows_a_sift> kept, others;
    for (const CoarseVectors::Query& direction : exact.rounded) {
      const std::span<const Row> near = coarse.sift(run, direction, list.floor(), kept);
      for (const Row row : near) {
        if (row != exact.self) list.offer(match(exact.query, row));
      }
      if (near.empty() || &direction == &exact.rounded.back()) continue;
      std::size_t left = 0;
      for (std::size_t at = 0, next = 0; at < run.size(); ++at) {
        if (next < near.size() && run[at] == near[next])
          ++next;
        else
          others[left++] = run[at];
      }
      run = std::span(others).first(left);
    }
  }

  [[nodiscard]] Match match(const Query& query, Row row) const {
    return {query.similarity(vectors_.row(row), inverse_lengths_[row]), row};
  }

  void record(Row query, Shortlist& list) {
    for (std::size_t place = query * top_; const Match& match : list.ranked()) {
      rankings_.rows[place] = match.row;
      rankings_.scores[place++] = std::clamp(match.score, -1.0F, 1.0F);
    }
  }

  const Vectors& vectors_;
  std::span<const float> inverse_lengths_;
  std::span<const Row> selves_;
  std::span<const Seeds> seeded_;
  std::size_t top_;
  std::vector<const float*> starts_;  // Of each query's vector.
  std::vector<Row> asked_;            // The queries that are not zero.
  Rankings rankings_;
};

// The trained rows that may be results.
std::vector<Row> allowed_rows(std::span<const float> inverse_lengths, std::span<const std::uint8_t> allowed) {
  std::vector<Row> rows(inverse_lengths.size());
  std::size_t size = 0;
  // It has no branch, since the processor could not predict which rows are allowed.
  for (Row row = 0; row < rows.size(); ++row) {
    rows[size] = row;
    size += (inverse_lengths[row] != 0 ? 1 : 0) & (allowed.empty() || allowed[row] != 0 ? 1 : 0);
  }
  rows.resize(size);
  return rows;
}

}  // namespace

Rankings most_similar(const Vectors& vectors, std::span<const float> inverse_lengths,
                      std::optional<SearchCache>& cache, const SimilarityQueries& queries,
                      Execution& execution) {
  const std::size_t count = queries.selves.size() + queries.seeded.size();
  if (count == 0 || queries.top == 0) return {};
  require_memory((sizeof(Row) + sizeof(float)) * (queries.top + 2.0) * count +
                     (cache ? 0 : CoarseVectors::bytes_needed(vectors.count(), vectors.dimensions)) +
                     2.0 * sizeof(Row) * vectors.count(),
                 search_advice);
  const Stage stage{execution, "searching"};
  SimilaritySearch search(vectors, inverse_lengths, queries);
  // Listing the rows would take a good part of one query's time.
  const bool listed = cache && queries.allowed.empty();
  const std::vector<Row> allowed =
      listed ? std::vector<Row>() : allowed_rows(inverse_lengths, queries.allowed);
  const std::span<const Row> rows = listed ? cache->trained : allowed;
  const bool approximate = queries.recall < 1 && search.repays_index(rows.size());
  const double approximate_share = approximate ? 1.0 * queries.selves.size() / count : 0;
  if (approximate) search.search_cells(rows, queries.recall, stage.between(0, approximate_share));
  if (!approximate || !queries.seeded.empty()) {
    const Stage exact = stage.between(approximate_share, 1);
    if (!cache) cache = {{vectors, inverse_lengths, exact.paused(0)}, trained_rows(inverse_lengths)};
    search.search_exactly(cache->coarse, rows, !approximate, exact);
  }
  stage.report(1);
  return std::move(search).rankings();
}

}  // namespace n2v
