#pragma once

#include <array>
#include <span>
#include <vector>

#include "train/kernel.hpp"
#include "train/model.hpp"

namespace n2v {

// What one chunk wants to add to the model. A row may be listed many times.
//
// The model's rows are dealt into shares, one for each thread that merges. A share's changes lie end to
// end, which lets the processor fetch them ahead from the cache of the core that wrote them.
class alignas(64) Updates {
 public:
  static constexpr std::uint32_t most_shares = 32;

  struct Entry {
    Model::Row row;
    float error;  // As in ErrorSums. Without any, the row took no part and its change means nothing.
  };

  struct Share {
    std::span<const Entry> entries;  // In the order of `rows`.
    Lanes* changes;
  };

  // About `sample_size` rows of each side are sampled.
  explicit Updates(std::uint32_t shares = 1, double sample_size = 1)
      : shares_(shares), sample_size_(sample_size) {}

  std::vector<Model::Row> rows;  // A multiple of four.
  std::size_t input_count = 0;   // The rows of inputs come first, and then those of targets.
  float prediction = 0;          // The mean σ of negative examples.
  Loss loss;

  // Makes room for a change to each of `rows`.
  void allocate(const Model& model);

  // Where the changes from rows[first] onwards go.
  Change from(std::size_t first) { return {destinations_.data() + first, error_sums_.data() + first / 4}; }

  // Call it once the changes are written, and before the two below.
  void finish(const Model& model, Random& random);

  [[nodiscard]] Share share(std::uint32_t index) const;

  // Input or target rows, each drawn in proportion to its part in negative examples.
  [[nodiscard]] std::span<const Lanes* const> sample(bool inputs) const {
    return inputs ? input_sample_ : target_sample_;
  }

 private:
  void draw_sample(std::size_t begin, std::size_t end, const Model& model, Random& random,
                   std::vector<const Lanes*>& sample) const;

  std::uint32_t shares_;
  double sample_size_;
  std::uint32_t width_ = 0;
  std::vector<ErrorSums> error_sums_;
  std::vector<std::uint32_t> places_;  // Of each of `rows`, in `entries_` and `changes_`.
  std::vector<Lanes*> destinations_;
  std::array<std::uint32_t, most_shares> ends_{};  // Of each share's places.
  std::vector<Entry> entries_;
  AlignedLanes changes_;
  std::vector<const Lanes*> input_sample_;
  std::vector<const Lanes*> target_sample_;
};

}  // namespace n2v
