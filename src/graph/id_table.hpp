#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.hpp"

namespace n2v {

// Numbers ids in order of first appearance, and keeps their text exactly. An id is not empty and
// holds no NUL.
//
// On a large graph nearly every look-up misses the cache. Ids are therefore queued and resolved in
// batches, whose misses overlap, and small whole numbers bypass the hash table.
class IdTable {
 public:
  // JavaScript's Map, which finds a node by its id, holds no more than 2^24 entries.
  static constexpr Node most_ids = 16'000'000;
  static constexpr std::size_t most_bytes = 1'000'000'000;

  // Appends a place to `nodes`, which holds the id's node by the end of the next `flush`.
  void queue(std::string_view id, std::vector<Node>& nodes);
  void flush(std::vector<Node>& nodes);

  // These two need an empty queue.
  Node intern(std::string_view id);
  [[nodiscard]] std::optional<Node> find(std::string_view id) const;

  [[nodiscard]] Node size() const { return static_cast<Node>(entry_of_.size()); }
  [[nodiscard]] std::string_view operator[](Node node) const;

  // Every id in order, each followed by a NUL.
  [[nodiscard]] std::string joined() const;

 private:
  // An id's bytes, padded with zeros, so that it is hashed and compared eight bytes at a time.
  using Key = std::span<const std::uint64_t>;

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t entry = 0;  // A position in `entries_`, or 0 in an empty slot.
  };

  struct Queued {
    std::uint32_t hash;
    std::uint32_t words;  // Of its key in `queued_keys_`.
    std::uint32_t number;
    std::uint32_t place;
  };

  [[nodiscard]] std::size_t slot_of(Key key, std::uint32_t hash) const;
  Node intern(Key key, std::uint32_t hash);
  Node insert(Key key, std::uint32_t hash, Slot& slot);
  void queue_key(std::string_view id, std::uint32_t number, std::vector<Node>& nodes);
  void warm_cache() const;
  void grow();

  std::vector<std::uint64_t> entries_{0};  // For each id, its key's length << 32 | its node, then its key.
  std::vector<std::uint32_t> entry_of_;
  std::vector<Slot> slots_ = std::vector<Slot>(256);
  std::vector<Node> by_number_;  // The node of the id that spells each number,
  std::vector<bool> numbered_;   // if it is known.
  std::vector<Queued> queued_;
  std::vector<std::uint64_t> queued_keys_;
  std::size_t queued_words_ = 0;
  std::size_t queued_places_ = 0;
};

}  // namespace n2v
