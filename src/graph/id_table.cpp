#include "graph/id_table.hpp"

#include <ankerl/unordered_dense.h>

#include <utility>

#include "runtime/error.hpp"

namespace n2v {

Node IdTable::intern(std::string_view id) {
  const auto hash = static_cast<std::uint32_t>(ankerl::unordered_dense::hash<std::string_view>{}(id));
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  for (; slots_[at].successor != 0; at = (at + 1) & mask) {
    if (slots_[at].hash == hash && (*this)[slots_[at].successor - 1] == id) return slots_[at].successor - 1;
  }
  if (size() == most_ids || text_.size() + id.size() > most_bytes) {
    throw Error(ErrorCode::too_large, "The input is past the limit of 16 million nodes, or 1 GB of ids.");
  }
  text_.append(id).push_back('\0');
  starts_.push_back(text_.size());
  slots_[at] = {hash, size()};
  if (size() > slots_.size() / 2) grow();
  return size() - 1;
}

void IdTable::grow() {
  const auto old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.successor == 0) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].successor != 0) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

}  // namespace n2v
