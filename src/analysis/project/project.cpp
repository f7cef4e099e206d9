#include "analysis/project/project.hpp"

#include <algorithm>
#include <utility>

#include "analysis/project/pca.hpp"
#include "linalg/dense.hpp"
#include "runtime/memory.hpp"

namespace n2v {

Vectors project(const Vectors& vectors, std::span<const float> inverse_lengths, const ProjectOptions& options,
                Random random, Execution& execution) {
  const std::vector<Row> trained = trained_rows(inverse_lengths);
  Vectors whole = zero_vectors(vectors.count(), 2);
  if (trained.size() < 2) return whole;
  const auto spread_out = [&](const Vectors& layout) -> const Vectors& {
    scatter(layout, trained, whole);
    return whole;
  };

  if (options.tsne) {
    require_memory(1.0 * sizeof(float) * vectors.dimensions * trained.size() +
                       pca_bytes(trained.size(), vectors.dimensions, execution.threads()) +
                       tsne_bytes(trained.size(), vectors.dimensions, *options.tsne, execution.threads()),
                   "Lower \"perplexity\", or use PCA.");
    Vectors points = gather(vectors, trained, options.normalize);
    standardize(points);
    TsneOptions settings = *options.tsne;
    if (!settings.start.values.empty()) settings.start = gather(settings.start, trained, false);
    if (settings.on_layout) {
      settings.on_layout = [&](const Vectors& layout, std::size_t iteration) {
        options.tsne->on_layout(spread_out(layout), iteration);
      };
    }
    return spread_out(tsne(std::move(points), settings, random, execution));
  }

  require_memory(pca_bytes(trained.size(), vectors.dimensions, execution.threads()),
                 "Use fewer nodes or dimensions.");
  std::vector<float> factors(trained.size());
  std::ranges::transform(trained, factors.begin(), [&](Row row) { return inverse_lengths[row]; });
  // Without `normalize`, all shrink alike, the longest to 1.
  const float shrink = options.normalize ? 1 : std::ranges::min(factors);
  if (!options.normalize) std::ranges::fill(factors, shrink);
  const Stage stage{execution, "projecting"};
  Vectors layout = principal_components(vectors, trained, factors, stage.between(0, 0.99));
  for (float& value : layout.values) value /= shrink;
  stage.report(1);
  return spread_out(layout);
}

}  // namespace n2v
