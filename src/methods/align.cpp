#include "methods/align.hpp"

#include "linalg/linear_map.hpp"
#include "runtime/memory.hpp"

namespace n2v {
namespace {

double total_length(const ChosenRows& chosen) {
  double total = 0;
  for (const Row row : chosen.rows) {
    if (const double inverse = inverse_length(chosen.vectors.row(row)); inverse > 0) total += 1 / inverse;
  }
  return total;
}

}  // namespace

Alignment align(const ChosenRows& given, const ChosenRows& reference, bool match_length,
                Execution& execution) {
  const Stage stage{execution, "aligning"};
  constexpr double copies = 3;
  require_memory(copies * sizeof(float) * given.vectors.values.size(), "Use fewer nodes or dimensions.");
  const Vectors targets = gather(reference.vectors, reference.rows, true);
  Vectors rotation = fit_rotation(gather(given.vectors, given.rows, true), targets, stage.part(0, 2));
  if (match_length) scale(rotation.values, static_cast<float>(total_length(reference) / total_length(given)));
  Alignment result{mapped(given.vectors, rotation, stage.part(1, 2))};
  for (std::size_t at = 0; at < given.rows.size(); ++at) {
    const Vectors direction = gather(result.vectors, given.rows.subspan(at, 1), true);
    result.similarity += 1.0 * dot(direction.values, targets.row(at)) / given.rows.size();
  }
  stage.report(1);
  return result;
}

}  // namespace n2v
