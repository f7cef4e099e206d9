#include "train/learner.hpp"

namespace n2v {

void Learner::learn(Chunk& chunk, float rate, const ControlVariate& control_variate, bool measure,
                    Random random, Updates& updates) {
  objective_.add_positions(chunk, random);
  updates.rows.resize(chunk.size());
  inputs_.rows.resize(chunk.size());
  for (std::uint32_t at = 0; at < chunk.size(); ++at) {
    updates.rows[at] = Model::input_row(chunk.nodes[at]);
    inputs_.rows[at] = model_[updates.rows[at]];
  }
  examples_.tiles.clear();
  const Panel& encoded = encode(chunk, inputs_, random, examples_.tiles);

  objective_.make_examples(chunk, model_, random, examples_);
  updates.rows.insert(updates.rows.end(), examples_.targets.begin(), examples_.targets.end());
  targets_.rows.resize(examples_.targets.size());
  std::ranges::transform(examples_.targets, targets_.rows.begin(),
                         [&](Model::Row row) { return model_[row]; });
  targets_.pack();

  updates.input_count = chunk.size();
  updates.allocate(model_);
  updates.loss = measure ? Kernel::sample_loss(encoded, targets_, examples_.tiles) : Loss{};
  updates.prediction = kernel_.step(encoded, targets_, examples_.tiles, rate, random, control_variate,
                                    updates.from(0), updates.from(chunk.size()));
  propagate(updates.from(0));
  updates.finish(model_, random);
}

}  // namespace n2v
