#include "analysis/project.hpp"

#include <algorithm>
#include <utility>

#include "analysis/dense.hpp"
#include "analysis/pca.hpp"
#include "runtime/memory.hpp"

namespace n2v {

Vectors project(const Vectors& vectors, const ProjectOptions& options, Random random, Execution& execution) {
  const std::vector<Row> trained = trained_rows(vectors);
  Vectors whole = zero_vectors(vectors.count(), 2);
  if (trained.size() < 2) return whole;
  const auto spread_out = [&](const Vectors& layout) -> const Vectors& {
    for (Row at = 0; at < trained.size(); ++at) {
      std::ranges::copy(layout.row(at), writable_row(whole, trained[at]).begin());
    }
    return whole;
  };
  require_memory(4.0 * (vectors.dimensions + 8) * (trained.size() + vectors.dimensions) +
                     (options.tsne ? tsne_bytes(trained.size(), *options.tsne, execution.threads()) : 0),
                 options.tsne ? "Lower \"perplexity\", or use PCA." : "Use fewer nodes or dimensions.");
  Vectors points = gather(vectors, trained, options.normalize);
  const double deviation = standardize(points).deviation;

  if (options.tsne) {
    TsneOptions settings = *options.tsne;
    if (settings.on_layout) {
      settings.on_layout = [&](const Vectors& layout, std::size_t iteration) {
        options.tsne->on_layout(spread_out(layout), iteration);
      };
    }
    return spread_out(tsne(std::move(points), settings, random, execution));
  }
  const Stage stage{execution, "projecting"};
  Vectors layout = principal_components(points, stage);
  scale(layout.values, static_cast<float>(deviation));
  stage.report(1);
  return spread_out(layout);
}

}  // namespace n2v
