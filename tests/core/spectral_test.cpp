// The spectral methods' algebra, beside plain dense products in doubles.
#include <Eigen/Core>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <numbers>

#include "graph/two_way.hpp"
#include "graphs.hpp"
#include "linalg/decompositions.hpp"
#include "linalg/tall.hpp"
#include "methods/embed.hpp"
#include "methods/operators.hpp"
#include "methods/prone.hpp"
#include "training.hpp"

using namespace n2v;
using Eigen::MatrixXd;

namespace {

Graph random_graph(Node nodes, std::size_t edge_count, bool directed = false) {
  Random random(nodes);
  std::vector<test::Edge> edges;
  for (Node node = 1; node < nodes; ++node)
    edges.push_back({node, random.below(node), 1.0 + random.below(3)});
  while (edges.size() < edge_count)
    edges.push_back({random.below(nodes), random.below(nodes), 1.0 + random.below(3)});
  return test::make_graph(nodes, edges, directed);
}

Matrix random_matrix(std::size_t rows, std::size_t columns) {
  Matrix matrix(rows, columns);
  Random random(columns);
  for (std::size_t row = 0; row < rows; ++row) {
    matrix.clear_row(row);
    for (float& value : matrix.row(row)) value = static_cast<float>(random.uniform() - 0.4);
  }
  return matrix;
}

MatrixXd plain(const Matrix& matrix) {
  return MatrixXd::NullaryExpr(matrix.rows(), matrix.columns(),
                               [&](Eigen::Index row, Eigen::Index column) { return matrix[row][column]; });
}

MatrixXd plain(const Graph& graph) {
  return MatrixXd::NullaryExpr(graph.node_count(), graph.node_count(),
                               [&](Eigen::Index row, Eigen::Index column) {
                                 const EdgeIndex edge = graph.find_edge(row, column);
                                 return edge == no_edge ? 0 : graph.weight(edge);
                               });
}

MatrixXd times(const MatrixXd& a, const MatrixXd& b) { return a.lazyProduct(b); }
double largest(const MatrixXd& matrix) { return matrix.cwiseAbs().maxCoeff(); }
MatrixXd stochastic(const MatrixXd& matrix) {
  return matrix.rowwise().sum().cwiseInverse().asDiagonal() * matrix;
}

// U √Σ, with rows of length 1.
MatrixXd flattened(const MatrixXd& matrix) {
  const MatrixXd gram = times(matrix.transpose(), matrix);
  const auto [squares, axes] =
      symmetric_eigenvectors({gram.data(), static_cast<std::size_t>(gram.size())}, gram.rows());
  MatrixXd result = times(matrix, MatrixXd::Map(axes.data(), gram.rows(), gram.rows()));
  for (Eigen::Index axis = 0; axis < result.cols(); ++axis)
    result.col(axis) *= std::pow(squares[axis], -0.25);
  return result.rowwise().normalized();
}

}  // namespace

TEST_CASE("a polynomial of a sparse matrix is the dense one", "[threads]") {
  const Graph graph = random_graph(150, GENERATE(150, 9000));
  const std::size_t columns = GENERATE(2, 16, 50);
  Execution execution(3);
  Matrix vectors = random_matrix(150, columns), scratch(150, columns), more_scratch(150, columns);
  const MatrixXd step = stochastic(plain(graph) + MatrixXd::Identity(150, 150));
  const MatrixXd start = plain(vectors);
  apply_polynomial(transition_matrix(graph, 1, execution), std::vector{3.0, -2.0, 1.0}, vectors, scratch,
                   more_scratch, {execution, ""});
  CHECK(largest(plain(vectors) - (3 * start - 2 * times(step, start) + times(step, times(step, start)))) <
        1e-5);
}

TEST_CASE("orthonormalising keeps the span, and rescaling takes a power of the singular values",
          "[threads]") {
  const std::size_t rows = GENERATE(70, 1000);
  const std::size_t columns = GENERATE(3, 21);
  Execution execution(3);
  Matrix matrix = random_matrix(rows, columns);
  const MatrixXd given = plain(matrix);
  orthonormalize(matrix, {execution, ""});
  const MatrixXd basis = plain(matrix);
  CHECK(largest(times(basis.transpose(), basis) - MatrixXd::Identity(columns, columns)) < 1e-4);
  CHECK(largest(times(basis, times(basis.transpose(), given)) - given) < 1e-4);

  // (U √Σ)ᵀ (U √Σ) is Σ, and Σ² has the trace of the given matrix's Gram matrix.
  matrix = random_matrix(rows, columns);
  rescale_singular_values(matrix, 0.5, {execution, ""});
  const MatrixXd gram = times(plain(matrix).transpose(), plain(matrix));
  CHECK(largest(gram - MatrixXd(gram.diagonal().asDiagonal())) < 1e-4 * gram(0, 0));
  CHECK(std::abs(gram.diagonal().squaredNorm() / gram(0, 0) / given.squaredNorm() - 1) < 1e-4);
}

TEST_CASE("the dominant subspace of a path's adjacency matrix is made of its sine waves") {
  constexpr Node nodes = 12;
  std::vector<test::Edge> edges;
  for (Node node = 1; node < nodes; ++node) edges.push_back({node - 1, node});
  const Graph path = test::make_graph(nodes, edges);
  Execution execution;
  const SparseMatrix adjacency = edge_matrix(path, execution, [](Node, EdgeIndex) { return 1; });
  Matrix basis(nodes, 4), scratch(nodes, 4);
  const auto step = [&](const Stage& stage) {
    multiply(adjacency, basis, {}, scratch, stage);
    std::swap(basis, scratch);
  };
  find_dominant_subspace(basis, std::vector<unsigned>(20, 4), step, Random(GENERATE(1, 2)), {execution, ""});
  for (const double waves : {1, 2, 11, 12}) {
    const MatrixXd wave = Eigen::ArrayXd::LinSpaced(nodes, 1, nodes).unaryExpr([&](double at) {
      return std::sin(std::numbers::pi * waves * at / (nodes + 1));
    });
    CHECK(times(plain(basis).transpose(), wave).norm() / wave.norm() > 0.9999);
  }
}

TEST_CASE("ProNE is the paper's method, with its ten Chebyshev terms") {
  // With as many dimensions as nodes, the randomised SVD is exact.
  constexpr Node nodes = 16;
  const Graph graph = random_graph(nodes, 70);
  const MatrixXd identity = MatrixXd::Identity(nodes, nodes);
  MatrixXd loopless = plain(graph);
  REQUIRE(loopless.trace() > 0);
  loopless.diagonal().setZero();
  const MatrixXd steps = stochastic(loopless);
  const Eigen::RowVectorXd noise = steps.colwise().sum().array().pow(0.75);
  const MatrixXd start =
      flattened(MatrixXd::NullaryExpr(nodes, nodes, [&](Eigen::Index row, Eigen::Index column) {
        return steps(row, column) > 0 ? std::log(steps(row, column) * noise.sum() / noise[column]) : 0;
      }));
  const MatrixXd shifted = 0.8 * identity - stochastic(loopless + identity);
  const MatrixXd argument = times(shifted, shifted) / 2 - identity;
  const auto bessel = [](int order) {
    double sum = 0;
    for (int k = 0; k < 10; ++k)
      sum += std::pow(0.25, 2 * k + order) / std::tgamma(k + 1) / std::tgamma(k + order + 1);
    return sum;
  };
  MatrixXd older = start, old = times(argument, start), response = bessel(0) * start;
  for (int term = 1; term < 10; ++term) {
    response += 2 * (term % 2 == 0 ? 1 : -1) * bessel(term) * old;
    older = std::exchange(old, MatrixXd(2 * times(argument, old) - older));
  }
  const MatrixXd wanted = flattened(times(loopless + identity, start - response));

  Execution execution;
  const MatrixXd found = plain(prone(graph, nodes, 1, execution).vectors);
  CHECK(largest(times(found, found.transpose()) - times(wanted, wanted.transpose())) < 0.02);
}

TEST_CASE("embed gives the same bits on any number of threads", "[threads]") {
  const Graph graph = random_graph(400, 1500, true);
  const bool one_way = GENERATE(false, true);
  Execution one(1), three(3);
  const auto run = [&](Execution& execution) {
    return plain(embed(graph, {1, 2, 10, 1}, test::small_training(), one_way, execution).vectors);
  };
  CHECK(run(one) == run(three));
}

TEST_CASE("a graph made two-way has the larger weight of each pair") {
  const Graph graph = random_graph(30, 300, true);
  CHECK(plain(two_way(graph)) == plain(graph).cwiseMax(plain(graph).transpose()));
}
