#include "graph/id_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "runtime/error.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t batch = 256;
// Marks a place that holds a number instead of its node.
constexpr std::uint32_t number_tag = 1U << 31;

template <class Word>
std::uint64_t load(const char* at) {
  Word word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

// The last one to eight bytes of an id, by loads that overlap instead of reading past its end.
std::uint64_t last_word(const char* at, std::size_t size) {
  if (size >= 4) return load<std::uint32_t>(at) | load<std::uint32_t>(at + size - 4) << 8 * (size - 4);
  return load<std::uint8_t>(at) | load<std::uint8_t>(at + size / 2) << 8 * (size / 2) |
         load<std::uint8_t>(at + size - 1) << 8 * (size - 1);
}

// Writes an id's key to `words`, and returns its hash.
inline std::uint32_t pack(std::string_view id, std::uint64_t* words) {
  constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
  std::uint64_t hash = 0;
  for (std::size_t at = 0; at < id.size(); at += 8) {
    const std::uint64_t word = last_word(id.data() + at, std::min<std::size_t>(id.size() - at, 8));
    *words++ = word;
    hash = (hash ^ word) * odd;
    hash ^= hash >> 32;
  }
  return hash * odd >> 32;
}

// The value of up to eight digits with no leading zero, converted in parallel. Otherwise UINT32_MAX.
inline std::uint32_t small_number(std::string_view id) {
  if (id.size() > 8 || (id[0] == '0' && id.size() > 1)) return UINT32_MAX;
  std::uint64_t digits = (last_word(id.data(), id.size()) ^ 0x3030303030303030) << 8 * (8 - id.size());
  if (((digits + 0x7676767676767676) | digits) & 0x8080808080808080) return UINT32_MAX;
  digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
  digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
  return static_cast<std::uint32_t>(digits * 10000 + (digits >> 32));
}

}  // namespace

void IdTable::queue(std::string_view id, std::vector<Node>& nodes) {
  const std::uint32_t number = small_number(id);
  const bool known = number < numbered_.size() && numbered_[number];
  nodes.push_back(number | number_tag);
  ++queued_places_;
  if (!known) queue_key(id, number, nodes);
}

[[gnu::noinline]] void IdTable::queue_key(std::string_view id, std::uint32_t number,
                                          std::vector<Node>& nodes) {
  const std::size_t words = (id.size() + 7) / 8;
  if (queued_keys_.size() < queued_words_ + words) queued_keys_.resize(2 * (queued_words_ + words));
  const std::uint32_t hash = pack(id, &queued_keys_[queued_words_]);
  queued_words_ += words;
  queued_.push_back(
      {hash, static_cast<std::uint32_t>(words), number, static_cast<std::uint32_t>(nodes.size() - 1)});
  if (queued_.size() == batch || queued_words_ > 16 * batch) flush(nodes);
}

void IdTable::flush(std::vector<Node>& nodes) {
  if (size() > 1 << 14) warm_cache();
  const std::uint64_t* key = queued_keys_.data();
  for (const auto [hash, words, number, place] : queued_) {
    nodes[place] = intern({key, words}, hash);
    key += words;
    // The bound keeps `by_number_` in proportion to the graph.
    if (number >= (1 << 20) + 16 * size()) continue;
    if (number >= by_number_.size()) {
      by_number_.resize(std::bit_ceil(number + 1));
      numbered_.resize(by_number_.size());
    }
    by_number_[number] = nodes[place];
    numbered_[number] = true;
  }
  for (Node& node : std::span(nodes).last(std::exchange(queued_places_, 0))) {
    if (node & number_tag) node = by_number_[node ^ number_tag];
  }
  queued_.clear();
  queued_words_ = 0;
}

// Fetches what the queued look-ups will need. The loops have no branch on what they load, which lets
// many loads be under way at once.
[[gnu::noinline]] void IdTable::warm_cache() const {
  const std::size_t mask = slots_.size() - 1;
  for (const Queued& id : queued_) simd::touch(&slots_[id.hash & mask]);
  std::array<std::uint32_t, batch> entries;
  for (std::size_t at = 0; at < queued_.size(); ++at) {
    const std::uint32_t hash = queued_[at].hash;
    std::size_t slot = hash & mask;
    for (int step = 0; step < 2; ++step) slot = (slot + (slots_[slot].hash != hash)) & mask;
    entries[at] = slots_[slot].entry * (slots_[slot].hash == hash);
  }
  for (std::size_t at = 0; at < queued_.size(); ++at) {
    const std::size_t last = std::min<std::size_t>(entries[at] + queued_[at].words, entries_.size() - 1);
    simd::touch(&entries_[entries[at]]);
    simd::touch(&entries_[last]);
  }
}

Node IdTable::intern(std::string_view id) {
  const std::size_t words = (id.size() + 7) / 8;
  if (queued_keys_.size() < words) queued_keys_.resize(words);
  return intern({queued_keys_.data(), words}, pack(id, queued_keys_.data()));
}

std::optional<Node> IdTable::find(std::string_view id) const {
  std::vector<std::uint64_t> key((id.size() + 7) / 8);
  const std::uint32_t entry = slots_[slot_of(key, pack(id, key.data()))].entry;
  return entry == 0 ? std::nullopt : std::optional(static_cast<Node>(entries_[entry]));
}

std::string_view IdTable::operator[](Node node) const {
  const std::uint64_t* entry = &entries_[entry_of_[node]];
  const std::size_t words = *entry >> 32;
  return {reinterpret_cast<const char*>(entry + 1), 8 * words - std::countl_zero(entry[words]) / 8};
}

std::string IdTable::joined() const {
  std::string text;
  text.reserve(8 * entries_.size() - 7 * entry_of_.size());
  for (Node node = 0; node < size(); ++node) text.append((*this)[node]).push_back('\0');
  return text;
}

// The slot that holds `key`, or the empty one where it belongs.
inline std::size_t IdTable::slot_of(Key key, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot slot = slots_[at];
    if (slot.entry == 0) return at;
    if (slot.hash != hash || entries_[slot.entry] >> 32 != key.size()) continue;
    std::size_t same = 0;
    while (same < key.size() && key[same] == entries_[slot.entry + 1 + same]) ++same;
    if (same == key.size()) return at;
  }
}

[[gnu::always_inline]] inline Node IdTable::intern(Key key, std::uint32_t hash) {
  Slot& slot = slots_[slot_of(key, hash)];
  return slot.entry != 0 ? static_cast<Node>(entries_[slot.entry]) : insert(key, hash, slot);
}

[[gnu::noinline]] Node IdTable::insert(Key key, std::uint32_t hash, Slot& slot) {
  const Node node = size();
  if (node == most_ids || entries_.size() - node + key.size() > most_bytes / 8) {
    throw Error(ErrorCode::too_large, "The input is past the limit of 16 million nodes, or 1 GB of ids.");
  }
  slot = {hash, static_cast<std::uint32_t>(entries_.size())};
  entry_of_.push_back(slot.entry);
  entries_.push_back(std::uint64_t{key.size()} << 32 | node);
  entries_.insert(entries_.end(), key.begin(), key.end());
  if (size() > slots_.size() / 2) grow();
  return node;
}

void IdTable::grow() {
  const auto old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.entry == 0) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].entry != 0) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

}  // namespace n2v
