#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <cmath>

#include "analysis/search/cell_index.hpp"
#include "analysis/search/similar.hpp"
#include "points.hpp"

using namespace n2v;

namespace {

Rankings search(const Vectors& vectors, const SimilarityQueries& queries, unsigned threads) {
  Execution execution(threads);
  std::optional<SearchCache> cache;
  return most_similar(vectors, inverse_lengths(vectors), cache, queries, execution);
}

// Every other row that is allowed and not zero, scored in floats and sorted.
std::vector<Match> full_scan(const Vectors& vectors, Row self, std::span<const std::uint8_t> allowed) {
  const Vectors direction = gather(vectors, {&self, 1}, true);
  std::vector<Match> matches;
  for (Row row = 0; row < vectors.count() && inverse_length(vectors.row(self)) > 0; ++row) {
    const float inverse = inverse_length(vectors.row(row));
    if (row != self && inverse > 0 && (allowed.empty() || allowed[row] != 0))
      matches.push_back({dot(direction.row(0), vectors.row(row)) * inverse, row});
  }
  std::ranges::stable_sort(matches, std::greater(), &Match::score);
  return matches;
}

// Rows of any length, some spiky or zero, and most of them a copy of an earlier one or very nearly so.
Vectors awkward_vectors(std::size_t count, std::size_t dimensions, Random& random) {
  Vectors vectors = zero_vectors(count, dimensions);
  for (Row row = 0; row < count; ++row) {
    const std::span<float> vector = writable_row(vectors, row);
    const bool copies = row > 0 && random.below(20) > 0;
    if (copies)
      std::ranges::copy(gather(vectors, std::array{random.below(row)}, true).values, vector.begin());
    const double noise = !copies ? 1 : random.below(4) == 0 ? 0 : std::pow(10, -1 - 5 * random.uniform());
    for (float& value : vector) value += static_cast<float>(noise * (random.uniform() - 0.5));
    if (random.below(100) == 0) vector[random.below(dimensions)] = 30;
    if (random.below(4) == 0) scale(vector, static_cast<float>(std::pow(10, 60 * random.uniform() - 30)));
    if (random.below(200) == 0) scale(vector, 0);
  }
  return vectors;
}

}  // namespace

TEST_CASE("the exact search gives what a full scan does, among ties and near copies", "[threads]") {
  Random random(GENERATE(range(0, 24)));
  const std::size_t dimensions = std::array{1, 2, 7, 16, 33, 128}[random.below(6)];
  const Vectors vectors = awkward_vectors(random.below(3) == 0 ? 4500 : 700, dimensions, random);
  SimilarityQueries queries{{}, {}, {}, 1 + random.below(30)};
  for (int query = 0; query < 9; ++query) queries.selves.push_back(random.below(vectors.count()));
  if (random.below(2) == 0) {
    for (Row row = 0; row < vectors.count(); ++row) queries.allowed.push_back(random.below(3) > 0);
  }
  const Rankings found = search(vectors, queries, 1 + random.below(3));
  for (std::size_t place = 0; const Row self : queries.selves) {
    std::vector<Match> expected = full_scan(vectors, self, queries.allowed);
    expected.resize(queries.top);
    for (const Match& match : expected) {
      REQUIRE(found.rows[place] == match.row);
      REQUIRE(found.scores[place++] == std::clamp(match.score, -1.0F, 1.0F));
    }
  }
}

TEST_CASE("coarse vectors keep each row at its own cosine, and rule it out a little above") {
  Random random(1);
  const std::size_t dimensions = GENERATE(1, 3, 16, 100, 1000);
  const Vectors vectors = awkward_vectors(200, dimensions, random);
  const std::vector<float> inverses = inverse_lengths(vectors);
  Execution execution;
  const CoarseVectors coarse(vectors, inverses, {execution, ""});
  for (const Row self : trained_rows(std::span(inverses).first(20))) {
    const CoarseVectors::Query query(gather(vectors, {&self, 1}, true).values);
    for (const Match& match : full_scan(vectors, self, {})) {
      const std::array rows{match.row, match.row, match.row, match.row};
      std::array<Row, 4> kept{};
      REQUIRE(coarse.sift(rows, query, match.score, kept).size() == 4);
      REQUIRE(coarse.sift(rows, query, match.score + 0.01F * std::sqrt(dimensions), kept).empty());
    }
  }
}

TEST_CASE("coarse vectors give their directions and products to within rounding") {
  const Vectors vectors = test::blobs(45, 21, 45, 0);
  const Vectors directions = gather(vectors, all_rows(45), true);
  Execution execution;
  const CoarseVectors coarse(vectors, inverse_lengths(vectors), {execution, ""});
  std::vector<float> products(45, 1);
  coarse.add_products(all_rows(45), CoarseVectors::Query(vectors.row(3)), products);
  for (Row row = 0; row < 45; ++row) {
    REQUIRE(std::abs(products[row] - 1 - dot(directions.row(row), vectors.row(3))) < 0.01);
    std::vector<float> sum(coarse.padded_dimensions());
    coarse.add_to(sum, 2, row);
    for (std::size_t k = 0; k < 21; ++k) REQUIRE(std::abs(sum[k] - 2 * directions.row(row)[k]) < 0.005);
  }
}

TEST_CASE("a shortlist keeps the start of a full sort, whatever the order of the stream") {
  Random random(GENERATE(range(0, 20)));
  std::vector<Match> matches(random.below(300));
  for (Row at = 0; at < matches.size(); ++at)
    matches[at] = {static_cast<float>(random.below(9)), at % 50, at / 50};
  std::vector<Match> sorted = matches;
  std::ranges::stable_sort(sorted, std::greater(), &Match::score);
  Shortlist list(1 + random.below(80));
  sorted.resize(std::min(sorted.size(), list.top()));
  random.shuffle(matches);
  for (const Match& match : matches) list.offer(match);
  CHECK(std::ranges::equal(list.ranked(), sorted,
                           [](Match a, Match b) { return a.row == b.row && a.query == b.query; }));
}

TEST_CASE("a query among outliers still gets a full list from the cells") {
  Vectors points = test::blobs(400, 4, 4, 0.1);
  scale(writable_row(points, 7), 1e3F);
  Execution execution;
  const CellIndex index(points, all_rows(400), false, 20, Random(1), {execution, ""});
  std::vector<std::size_t> sizes(400);
  index.search([&](Row row) { return Point{points.row(row), row}; }, all_rows(400), 5, 20, {execution, ""},
               [&](std::size_t at, std::span<const Row> places, auto) { sizes[at] = places.size(); });
  CHECK(std::ranges::count(sizes, 5) == 400);
}

TEST_CASE("an approximate search is the same on any threads", "[threads]") {
  const Vectors vectors = test::blobs(4200, 4, 30, 0.5);
  const SimilarityQueries queries{all_rows(4200), {}, {}, 3, 0.6};
  const Rankings found = search(vectors, queries, 3);
  CHECK(found.rows == search(vectors, queries, 1).rows);
  CHECK(found.rows != search(vectors, {all_rows(4200), {}, {}, 3}, 3).rows);
}
