#include "train/learner.hpp"

namespace n2v {

void Learner::learn(Chunk& chunk, float rate, const Baseline& baseline, bool measure, Random random,
                    Updates& updates) {
  predictor_.complete(chunk, random);
  updates.rows.resize(chunk.size());
  inputs_.rows.resize(chunk.size());
  for (std::uint32_t at = 0; at < chunk.size(); ++at) {
    updates.rows[at] = model_.input_row(chunk.nodes[at]);
    inputs_.rows[at] = model_[updates.rows[at]];
  }
  lesson_.tiles.clear();
  const Panel& encoded = encode(chunk, inputs_, random, lesson_.tiles);

  predictor_.pose(chunk, model_, random, lesson_);
  updates.rows.insert(updates.rows.end(), lesson_.targets.begin(), lesson_.targets.end());
  targets_.rows.resize(lesson_.targets.size());
  std::ranges::transform(lesson_.targets, targets_.rows.begin(), [&](Model::Row row) { return model_[row]; });
  targets_.pack();

  updates.input_count = chunk.size();
  updates.allocate(model_);
  updates.loss = measure ? Kernel::sample_loss(encoded, targets_, lesson_.tiles) : Loss{};
  updates.prediction = kernel_.step(encoded, targets_, lesson_.tiles, rate, random, baseline, updates.from(0),
                                    updates.from(chunk.size()));
  propagate(updates.from(0));
  updates.finish(model_, random);
}

}  // namespace n2v
