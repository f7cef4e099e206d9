#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "train/kernel.hpp"

namespace n2v::test {

// Runs the kernel on random rows and tiles, and returns its largest departure from a pair-by-pair
// gradient step in doubles, as a share of the largest change.
inline double kernel_error(std::uint32_t dimensions, float mean_prediction) {
  constexpr std::uint32_t rows = 12;
  constexpr float rate = 0.1F;
  const std::uint32_t width = row_width(dimensions);
  Random random(dimensions);
  const auto value = [&](const std::vector<Lanes>& table, std::uint32_t row, std::uint32_t at) {
    return double{value_unit} * table[row * width + at / 8][at % 8];
  };
  const auto random_rows = [&] {
    std::vector<Lanes> table(rows * width);
    const double reach = 2.5 / std::pow(dimensions, 0.25) / value_unit;
    for (std::uint32_t index = 0; index < rows * dimensions; ++index) {
      const std::uint32_t at = index % dimensions;
      table[index / dimensions * width + at / 8][at % 8] =
          static_cast<std::int16_t>(reach * (2 * random.uniform() - 1));
    }
    return table;
  };
  const std::vector<Lanes> inputs = random_rows();
  const std::vector<Lanes> targets = random_rows();
  const std::vector<Lanes> means = random_rows();  // Row 0 for inputs, and row 4 for targets.
  std::vector<Tile> tiles;
  for (int count = 0; count < 7; ++count) {
    Tile& tile = tiles.emplace_back(Tile{{}, random.below(rows / 4), random.below(rows / 4)});
    for (int pair = 0; pair < 16; ++pair) tile.weights[pair / 4][pair % 4] = random.below(9) * 0.5F - 2;
  }

  std::vector<double> input_wanted(rows * width * 8);
  std::vector<double> target_wanted(rows * width * 8);
  for (const Tile& tile : tiles) {
    for (std::uint32_t pair = 0; pair < 16; ++pair) {
      const std::uint32_t input = tile.input * 4 + pair / 4;
      const std::uint32_t target = tile.target * 4 + pair % 4;
      const double weight = tile.weights[pair / 4][pair % 4];
      double score = 0;
      for (std::uint32_t at = 0; at < dimensions; ++at)
        score += value(inputs, input, at) * value(targets, target, at);
      const double step = rate * std::abs(weight) * ((weight > 0 ? 1 : 0) - 1 / (1 + std::exp(-score)));
      const double control = weight < 0 ? -rate * weight * mean_prediction : 0;
      for (std::uint32_t at = 0; at < dimensions; ++at) {
        const double u = value(inputs, input, at);
        const double v = value(targets, target, at);
        input_wanted[input * width * 8 + at] += step * v + control * (v - value(means, 4, at));
        target_wanted[target * width * 8 + at] += step * u + control * (u - value(means, 0, at));
      }
    }
  }

  Panel input_panel(width);
  Panel target_panel(width);
  Panel mean_panel(width);
  input_panel.pack(inputs.data(), rows);
  target_panel.pack(targets.data(), rows);
  mean_panel.rows.assign(4, means.data());
  mean_panel.rows.resize(8, &means[4 * width]);
  mean_panel.pack();
  std::vector<Lanes> input_change(rows * width);
  std::vector<Lanes> target_change(rows * width);
  std::vector<Lanes*> destinations;
  for (auto* change : {&input_change, &target_change}) {
    for (std::uint32_t row = 0; row < rows; ++row) destinations.push_back(&(*change)[row * width]);
  }
  std::vector<ErrorSums> error_sums(rows / 2);
  Kernel().step(input_panel, target_panel, tiles, rate, random,
                {mean_prediction, mean_panel.packed(0), mean_panel.packed(1)},
                {destinations.data(), error_sums.data()},
                {destinations.data() + rows, error_sums.data() + rows / 4});

  double largest = 0;
  double error = 0;
  for (std::uint32_t index = 0; index < input_wanted.size(); ++index) {
    largest = std::max({largest, std::abs(input_wanted[index]), std::abs(target_wanted[index])});
    error = std::max({error, std::abs(value(input_change, 0, index) - input_wanted[index]),
                      std::abs(value(target_change, 0, index) - target_wanted[index])});
  }
  return error / largest;
}

// The kernel's sigmoid is within 0.008 of the true one, which this allows for.
constexpr double kernel_tolerance = 0.015;

inline const std::vector<std::uint32_t> kernel_dimensions{2,  3,   5,   8,   15,   16,  17,
                                                          33, 100, 127, 128, 1023, 1024};

}  // namespace n2v::test
