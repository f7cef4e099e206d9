#include "runtime/heap.hpp"

#ifdef __wasm__

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace n2v::heap {
namespace {

constexpr std::size_t page_bytes = 65536;
// Left free at the top, so that each of the most threads that an engine has can catch up.
constexpr std::size_t spare_pages = 64;
// The heap grows by at least this fraction of itself, so that it grows seldom.
constexpr std::size_t growth_divisor = 5;

std::size_t most_pages = 0;
std::atomic<std::size_t> usable_pages = 0;

std::size_t recorded_pages() { return __builtin_wasm_memory_size(0); }
bool add_pages(std::size_t pages) { return __builtin_wasm_memory_grow(0, pages) != SIZE_MAX; }

}  // namespace

void set_most_pages(std::size_t pages) {
  most_pages = pages;
  usable_pages = recorded_pages();
}

std::size_t size() { return (most_pages == 0 ? recorded_pages() : usable_pages.load()) * page_bytes; }

bool grow_to(std::size_t bytes) {
  // Growing by nothing gives the true size, whatever this thread has on record.
  const std::size_t actual = __builtin_wasm_memory_grow(0, 0);
  const std::size_t needed = std::max(bytes / page_bytes, actual) + 1;
  if (needed + spare_pages > most_pages) return false;
  const std::size_t ample = std::clamp(actual + actual / growth_divisor, needed, most_pages - spare_pages);
  for (const std::size_t pages : {ample, needed}) {
    if (!add_pages(pages - actual)) continue;
    usable_pages = pages;
    return true;
  }
  return false;
}

void catch_up() {
  if (recorded_pages() < usable_pages) add_pages(1);
}

}  // namespace n2v::heap

#endif
