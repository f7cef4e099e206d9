#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <map>
#include <numeric>

#include "analysis/project/affinities.hpp"
#include "analysis/project/project.hpp"
#include "analysis/project/repulsion.hpp"
#include "points.hpp"

using namespace n2v;
using test::blobs;
using test::squared_distance;

namespace {

// The share of the neighbours found that a full sort puts among the nearest.
double recall(const Vectors& input, const Neighbors& found) {
  const Vectors points = gather(input, found.order, false);
  double hits = 0, asked = 0;
  for (Row point = 0; point < points.count(); point += 13) {
    std::vector<double> distances(points.count());
    for (Row other = 0; other < points.count(); ++other)
      distances[other] = squared_distance(points, point, other);
    std::ranges::sort(distances);
    for (const Row row : filled(std::span(found.rows).subspan(point * found.top, found.top))) {
      hits += row != point && squared_distance(points, point, row) <= distances[found.top] * (1 + 1e-3);
    }
    asked += found.top;
  }
  return hits / asked;
}

}  // namespace

TEST_CASE("neighbours are exact on few points, and nearly so through cells", "[threads]") {
  const Vectors points = blobs(1500, 9, 12, 0.5);
  Execution one(1), three(3);
  CHECK(recall(points, nearest_neighbors(points, 10, Random(1), {three, ""})) == 1);
  const Neighbors probed = nearest_neighbors(points, 10, Random(1), {three, ""}, 200);
  CHECK(recall(points, probed) > 0.95);
  CHECK(probed.rows == nearest_neighbors(points, 10, Random(1), {one, ""}, 200).rows);
}

TEST_CASE("one far point does not blur the neighbours of the rest") {
  Vectors points = blobs(400, 9, 12, 0.5);
  scale(writable_row(points, 7), 1e5F);
  Execution execution;
  Neighbors found = nearest_neighbors(points, 10, Random(1), {execution, ""});
  CHECK(recall(points, found) == 1);
}

TEST_CASE("many points keep under half of their affinities, with all the weight") {
  constexpr std::size_t count = 5200, top = 30;
  Neighbors line{all_rows(count), top, {}, {}};
  for (Row point = 0; point < count; ++point) {
    for (Row rank = 1; rank <= top; ++rank) {
      line.rows.push_back((point + rank) % count);
      line.squared_distances.push_back(static_cast<float>(rank));
    }
  }
  Execution execution;
  const Affinities joint = joint_affinities(line, 10, {execution, ""});
  CHECK(std::ranges::count_if(joint.weights, [](float weight) { return weight > 0; }) <
        std::ssize(line.rows));
  CHECK(std::abs(std::accumulate(joint.weights.begin(), joint.weights.end(), 0.0) - 1) < 1e-5);
}

TEST_CASE("a series gives the force of distant masses around its centre") {
  const auto exact = [](float x, float y) {
    Expansion<float> here;
    here.add_mass(x - 9, y + 4, 3);
    here.add_mass(x + 2, y - 8, 5);
    return here;
  };
  const Expansion<float> wanted = exact(0.3F, -0.2F), found = exact(0, 0).moved(0.3F, -0.2F);
  CHECK(std::hypot(found.x - wanted.x, found.y - wanted.y) < 1e-3 * std::hypot(wanted.x, wanted.y));
  CHECK(std::abs(found.potential / wanted.potential - 1) < 1e-3);
}

TEST_CASE("affinities are symmetric and sum to 1") {
  Execution execution(2);
  const Vectors points = blobs(200, 5, 3, 1);
  const Affinities joint =
      joint_affinities(nearest_neighbors(points, 15, Random(1), {execution, ""}), 5, {execution, ""});
  std::map<std::pair<Row, Row>, float> entries;
  double total = 0;
  for (Row point = 0; point < 200; ++point) {
    REQUIRE(joint.offsets[point] % 4 == 0);
    for (std::size_t at = joint.offsets[point]; at < joint.offsets[point + 1]; ++at) {
      if (joint.weights[at] > 0) REQUIRE(entries.insert({{point, joint.rows[at]}, joint.weights[at]}).second);
      total += joint.weights[at];
    }
  }
  CHECK(std::abs(total - 1) < 1e-5);
  for (const auto& [pair, weight] : entries) REQUIRE(entries.at({pair.second, pair.first}) == weight);
}

TEST_CASE("affinities have the perplexity asked for") {
  // On a regular polygon p(j | i) = p(i | j), so a row of the joint probabilities is a conditional over n.
  Vectors ring{2, {}};
  for (int corner = 0; corner < 60; ++corner) {
    ring.values.push_back(static_cast<float>(std::cos(corner * M_PI / 30)));
    ring.values.push_back(static_cast<float>(std::sin(corner * M_PI / 30)));
  }
  Execution execution;
  const double perplexity = GENERATE(3.0, 12.0);
  const Affinities joint =
      joint_affinities(nearest_neighbors(ring, 40, Random(1), {execution, ""}), perplexity, {execution, ""});
  double entropy = 0;
  for (const float weight : std::span(joint.weights).first(joint.offsets[1])) {
    if (weight > 0) entropy -= 60 * weight * std::log(60 * weight);
  }
  CHECK(std::abs(std::exp(entropy) / perplexity - 1) < 0.01);
}

TEST_CASE("the tree's repulsion is close to the sum over all pairs", "[threads]") {
  Vectors layout = blobs(1300, 2, 9, 0.2);
  Execution execution(2);
  Repulsion repulsion(layout.count(), execution);
  Vectors forces = zero_vectors(layout.count(), 2);
  // The tree is rebuilt as the layout grows, and reused when it shrinks.
  for (const float growth : {0.01F, 300.0F, 10.0F, 0.5F}) {
    scale(layout.values, growth);
    const double sum = repulsion.compute(layout, forces);
    double exact_sum = 0, error = 0, size = 0;
    for (Row a = 0; a < layout.count(); ++a) {
      std::array<double, 2> exact{};
      for (Row b = 0; b < layout.count(); ++b) {
        const double q = a == b ? 0 : 1 / (1 + squared_distance(layout, a, b));
        exact_sum += q;
        for (const int k : {0, 1}) exact[k] += q * q * (layout.row(a)[k] - layout.row(b)[k]);
      }
      error += std::hypot(forces.row(a)[0] - exact[0], forces.row(a)[1] - exact[1]);
      size += std::hypot(exact[0], exact[1]);
    }
    CHECK(std::abs(sum / exact_sum - 1) < 0.02);
    CHECK(error / size < 0.03);
  }
}

TEST_CASE("PCA recovers the coordinates of a grid that was rotated and moved") {
  Vectors points{3, {}};
  for (const float along : {-6.0F, 0.0F, 6.0F}) {
    for (const float across : {-3.0F, 3.0F}) {
      for (const float depth : {-1.0F, 1.0F}) {
        // The axes are (2, 3, 6) / 7, (6, 2, −3) / 7 and (3, −6, 2) / 7.
        points.values.insert(points.values.end(), {50 + (2 * along + 6 * across + 3 * depth) / 7,
                                                   (3 * along + 2 * across - 6 * depth) / 7,
                                                   (6 * along - 3 * across + 2 * depth) / 7});
      }
    }
  }
  Execution execution(2);
  const Vectors layout = project(points, inverse_lengths(points), {}, Random(1), execution);
  for (int point = 0; point < 12; ++point) {
    const int along = 6 * (point / 4 - 1);
    CHECK(std::abs(layout.row(point)[0] - along) < 1e-3);
    CHECK(std::abs(layout.row(point)[1] - (point % 4 < 2 ? -3 : 3)) < 1e-3);
  }
}

TEST_CASE("few, coincident or extreme points have a finite projection") {
  Vectors points = blobs(GENERATE(1, 2, 3, 70), GENERATE(1, 5), GENERATE(1, 2, 70), 0);
  scale(points.values, GENERATE(1e-25F, 1.0F, 1e25F));
  Execution execution;
  for (const ProjectOptions& options : {ProjectOptions{}, ProjectOptions{false, TsneOptions{30, 40, {}}}}) {
    const Vectors layout = project(points, inverse_lengths(points), options, Random(1), execution);
    REQUIRE(layout.count() == points.count());
    REQUIRE(std::ranges::all_of(layout.values, [](float value) { return std::isfinite(value); }));
  }
}
