#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/graph/builder.hpp"
#include "io/graph/weights.hpp"
#include "io/plan/edges.hpp"

namespace n2v {

// KONECT's logs of events, "source target value time", in which only a pair's last event counts: its latest
// rating, or the +1 or -1 that added or removed its edge.
class EdgeHistory {
 public:
  EdgeHistory(const EdgeLayout& layout, const ReaderOptions& options);

  void add(const Record& record, std::string_view source, std::string_view target);
  void add_last_states(GraphBuilder& builder) const;

 private:
  struct Event {
    double time;
    double value;
  };

  bool symmetric_;
  bool ratings_;
  bool weighted_;
  WeightReader weights_;
  IdTable pairs_;  // Each is a source, a line feed and a target.
  std::vector<Event> last_;
  std::uint32_t rows_ = 0;
};

}  // namespace n2v
