#pragma once

#include <memory>

#include "train/objective.hpp"
#include "train/updates.hpp"

namespace n2v {

// Computes a chunk's gradient step. Each thread has one, and each architecture is a subclass.
class Learner {
 public:
  Learner(const Model& model, const Objective& objective)
      : model_(model), objective_(objective), inputs_(model.width()), targets_(model.width()) {}
  virtual ~Learner() = default;

  // Reads the model and leaves it unchanged. With `measure`, it also samples the loss.
  void learn(Chunk& chunk, float rate, const ControlVariate& control_variate, bool measure, Random random,
             Updates& updates);

 protected:
  // Says which inputs predict which positions, and returns the packed inputs, one a position. `nodes`
  // lists the vector of the node at each position. It may reorder the chunk's nodes, for an objective
  // that has grouping keys.
  virtual const Panel& encode(Chunk& chunk, Panel& nodes, Random& random, std::vector<Tile>& tiles) = 0;

  // Turns the change to the inputs into the change to the vectors in `nodes`, in place.
  virtual void propagate(Change) {}

  [[nodiscard]] const Objective& objective() const { return objective_; }

 private:
  const Model& model_;
  const Objective& objective_;
  Examples examples_;
  Panel inputs_;
  Panel targets_;
  Kernel kernel_;
};

std::unique_ptr<Learner> make_skip_gram(const Model& model, const Objective& objective,
                                        const TrainingOptions& options);
std::unique_ptr<Learner> make_cbow(const Model& model, const Objective& objective,
                                   const TrainingOptions& options);

}  // namespace n2v
