#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <numeric>

#include "analysis/classify/classify.hpp"
#include "analysis/cluster/cluster.hpp"
#include "linalg/shortlist.hpp"
#include "points.hpp"

using namespace n2v;
using test::blobs;

TEST_CASE("a scan gives every dot product, whatever the shapes") {
  const std::size_t dimensions = GENERATE(1, 7, 16);
  const Vectors queries = blobs(GENERATE(1, 3, 8, 19), dimensions, 99, 1);
  const Vectors points = blobs(GENERATE(1, 6, 67), dimensions, 5, 1);
  std::vector<Row> rows = all_rows(points.count());
  Random(1).shuffle(rows);
  std::size_t visited = 0;
  Scanner(queries.count())
      .scan(points, rows, Columns(queries), [&](std::size_t position, std::span<float> dots) {
        REQUIRE(position == visited++);
        REQUIRE(dots.size() == queries.count());
        const auto point = points.row(rows[position]);
        for (Row query = 0; query < dots.size(); ++query) {
          const double exact =
              std::inner_product(point.begin(), point.end(), queries.row(query).begin(), 0.0);
          REQUIRE(std::abs(dots[query] - exact) < 1e-4);
        }
      });
  CHECK(visited == rows.size());
}

TEST_CASE("a shortlist is the head of a stable sort, in any order of offers") {
  const std::size_t top = GENERATE(1, 7, 300);
  const auto score = [](Row row) { return static_cast<float>(Random(row).below(20)); };
  std::vector<Row> rows = all_rows(200);
  std::vector<Row> sorted = rows;
  std::ranges::stable_sort(sorted, std::greater(), score);
  sorted.resize(std::min(top, sorted.size()));
  Random(3).shuffle(rows);
  Shortlist list(top), other(top);
  for (const Row row : rows) (row % 3 == 0 ? list : other).offer({score(row), row});
  list.absorb(other);
  CHECK(std::ranges::equal(list.ranked(), sorted, {}, &Match::row));
}

TEST_CASE("logistic regression ends where the penalised loss is flat", "[threads]") {
  const Label count = GENERATE(3, 70);
  Vectors points = blobs(700, 6, count, 1);
  const float size = GENERATE(0.1F, 1.0F, 30.0F);
  scale(points.values, size);
  LabelSets labels{{0}, {}, count};
  for (Row row = 0; row < points.count(); ++row) {
    labels.labels.push_back(row % count);
    labels.offsets.push_back(row + 1);
  }
  Execution one(1), three(3);
  const LinearModel model = fit_logistic(points, labels, all_rows(points.count()), {three, ""});
  CHECK(model.weights.values ==
        fit_logistic(points, labels, all_rows(points.count()), {one, ""}).weights.values);

  for (Label label = 0; label < count; ++label) {
    const auto weights = model.weights.row(label);
    std::vector<double> gradient(weights.begin(), weights.end());
    double bias_gradient = 0;
    for (Row row = 0; row < points.count(); ++row) {
      const double margin = std::inner_product(weights.begin(), weights.end(), points.row(row).begin(),
                                               double{model.biases[label]});
      const double residual = 1 / (1 + std::exp(-margin)) - (row % count == label);
      for (std::size_t k = 0; k < gradient.size(); ++k) gradient[k] += residual * points.row(row)[k];
      bias_gradient += residual;
    }
    REQUIRE(std::abs(bias_gradient) / 700 < 1e-3);
    for (const double part : gradient) REQUIRE(std::abs(part) / 700 / size < 1e-3);
  }
}

TEST_CASE("F1 is what counting by hand gives") {
  // Label 0 lies left and 1 right. Of the test rows 4 to 8, the last has label 0 and lies right.
  const Vectors points{1, {-5, -5, -5, 5, -5, -5, 5, 5, 5}};
  const LabelSets labels{all_rows(10), {0, 0, 0, 1, 0, 0, 1, 1, 0}, 3};
  Execution execution;
  const auto [model, baseline] =
      score_split(points, labels, {{0, 1, 2, 3}, {4, 5, 6, 7, 8}}, {execution, ""});
  CHECK(model.micro == 0.8);
  CHECK(model.macro == 0.8);
  CHECK(baseline.micro == 0.6);
  CHECK(baseline.macro == 0.375);
}

TEST_CASE("clustering finds planted groups and their number", "[threads]") {
  const std::size_t groups = GENERATE(2, 7, 24);
  const Vectors points = blobs(480, 16, groups, 0.3);
  Execution execution(2);
  const Clustering found = cluster(points, GENERATE(true, false) ? groups : 0, Random(1), execution);
  REQUIRE(found.sizes.size() == groups);
  for (Row row = 0; row < points.count(); ++row)
    REQUIRE(found.assignments[row] == found.assignments[row % groups]);
}

TEST_CASE("there are never more clusters than distinct vectors") {
  const std::size_t distinct = GENERATE(1, 2, 3);
  const std::size_t count = GENERATE(3, 40);
  Execution execution;
  const Vectors points = blobs(count, 5, distinct, 0);
  CHECK(cluster(points, 3, Random(1), execution).sizes.size() == distinct);
  CHECK(cluster(points, 0, Random(1), execution).sizes.size() == (count == 3 ? 1 : distinct));
}
