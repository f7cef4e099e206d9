#include "graph/grouping.hpp"

#include <numeric>

namespace n2v {

Groups group_by_row(std::span<const Tagging> taggings, std::uint32_t rows, std::uint32_t codes) {
  std::vector<std::uint32_t> next(rows + 1);
  for (const Tagging& tagging : taggings) ++next[tagging.row + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<std::uint32_t> order(taggings.size());
  for (std::uint32_t at = 0; at < taggings.size(); ++at) order[next[taggings[at].row]++] = at;

  Groups groups{{0}, {}, {}};
  std::vector<std::uint32_t> last_end(codes);  // Just past where each code was last put.
  for (std::uint32_t row = 0, at = 0; row < rows; ++row) {
    for (; at < next[row]; ++at) {
      const Tagging& tagging = taggings[order[at]];
      if (last_end[tagging.code] <= groups.offsets.back()) {
        groups.codes.push_back(tagging.code);
        groups.sums.push_back(0);
        last_end[tagging.code] = groups.codes.size();
      }
      groups.sums[last_end[tagging.code] - 1] += tagging.value;
    }
    groups.offsets.push_back(groups.codes.size());
  }
  return groups;
}

}  // namespace n2v
