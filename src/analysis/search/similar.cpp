#include "analysis/search/similar.hpp"

#include <algorithm>

#include "linalg/shortlist.hpp"
#include "runtime/memory.hpp"
#include "runtime/stage.hpp"

namespace n2v {
namespace {

struct QuerySearcher {
  Scanner scanner;
  std::vector<Shortlist> lists;  // One for each query of a batch.
};

}  // namespace

Rankings most_similar(const Vectors& vectors, std::span<const float> inverse_lengths,
                      const SimilarityQueries& queries, Execution& execution) {
  const std::size_t count = queries.selves.size();
  const std::size_t top = queries.top;
  if (count == 0 || top == 0) return {};
  // A batch shares one pass over the vectors. It is smaller when its lists would be long.
  const std::size_t batch = std::min(count, std::clamp<std::size_t>((1 << 18) / top, 1, 64));
  require_memory(8.0 * count * top + 24.0 * top * batch * (execution.threads() + 1) + 4.0 * vectors.count(),
                 "Lower \"top\", or ask in smaller batches.");

  std::vector<Row> rows = all_rows(vectors.count());
  std::erase_if(rows, [&](Row row) {
    return inverse_lengths[row] == 0 || (!queries.allowed.empty() && queries.allowed[row] == 0);
  });
  Rankings rankings{std::vector<Row>(count * top, no_row), std::vector<float>(count * top)};
  std::vector<QuerySearcher> searchers(execution.threads(), {Scanner(batch), {batch, Shortlist(top)}});
  Columns panel(vectors.dimensions, batch);
  std::vector<std::size_t> asked;
  const Stage stage{execution, "searching"};
  const std::size_t batches = (count + batch - 1) / batch;

  for (std::size_t next = 0, given = 0; next < count;) {
    const Stage part = stage.part(next / batch, batches);
    panel.clear();
    asked.clear();
    for (const std::size_t end = std::min(count, next + batch); next < end; ++next) {
      const Row self = queries.selves[next];
      const auto vector =
          self != no_row
              ? vectors.row(self)
              : std::span(queries.values).subspan(given++ * vectors.dimensions, vectors.dimensions);
      const float inverse = inverse_length(vector);
      if (inverse == 0) continue;
      panel.add(vector, inverse);
      asked.push_back(next);
    }
    part.for_ranges(rows.size(), 4096, [&](std::size_t begin, std::size_t end, unsigned thread) {
      QuerySearcher& searcher = searchers[thread];
      const auto run = std::span(rows).subspan(begin, end - begin);
      searcher.scanner.scan(vectors, run, panel, [&](std::size_t position, std::span<float> dots) {
        const Row row = run[position];
        const float inverse = inverse_lengths[row];
        for (std::size_t slot = 0; slot < dots.size(); ++slot) {
          Shortlist& list = searcher.lists[slot];
          const float cosine = dots[slot] * inverse;
          if (list.wants(cosine) && row != queries.selves[asked[slot]]) list.offer({cosine, row});
        }
      });
    });
    for (std::size_t slot = 0; slot < asked.size(); ++slot) {
      Shortlist& merged = searchers[0].lists[slot];
      for (const QuerySearcher& other : std::span(searchers).subspan(1)) merged.absorb(other.lists[slot]);
      for (std::size_t place = asked[slot] * top; const Match& match : merged.ranked()) {
        rankings.rows[place] = match.row;
        rankings.scores[place++] = std::clamp(match.score, -1.0F, 1.0F);
      }
      for (QuerySearcher& searcher : searchers) searcher.lists[slot].clear();
    }
  }
  stage.report(1);
  return rankings;
}

}  // namespace n2v
