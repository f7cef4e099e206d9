// Routes the allocator through src/runtime/heap.hpp, so that any thread can use any block that it is given.
#include <emscripten/bind.h>
#include <emscripten/heap.h>
#include <malloc.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <new>

#include "runtime/heap.hpp"

namespace {

void* within_reach(void* block) {
  n2v::heap::catch_up();
  return block;
}

}  // namespace

extern "C" {

// Emscripten's sbrk calls these two, under the allocator's lock.
std::size_t emscripten_get_heap_size() { return n2v::heap::size(); }
int emscripten_resize_heap(std::size_t bytes) { return n2v::heap::grow_to(bytes); }

// For thread_start.js.
EMSCRIPTEN_KEEPALIVE void catch_up_with_heap() { n2v::heap::catch_up(); }

void* malloc(std::size_t bytes) { return within_reach(emscripten_builtin_malloc(bytes)); }

void* aligned_alloc(std::size_t alignment, std::size_t bytes) {
  return within_reach(emscripten_builtin_memalign(alignment, bytes));
}

int posix_memalign(void** block, std::size_t alignment, std::size_t bytes) {
  *block = aligned_alloc(alignment, bytes);
  return *block == nullptr ? ENOMEM : 0;
}

// The built-in calloc and realloc write to the new block before this thread could catch up.
void* calloc(std::size_t count, std::size_t size) {
  std::size_t bytes = 0;
  void* const block = __builtin_mul_overflow(count, size, &bytes) ? nullptr : malloc(bytes);
  return block == nullptr ? nullptr : std::memset(block, 0, bytes);
}

void* realloc(void* old, std::size_t bytes) {
  void* const block = malloc(bytes);
  if (block == nullptr || old == nullptr) return block;
  std::memcpy(block, old, std::min(bytes, malloc_usable_size(old)));
  free(old);
  return block;
}

}  // extern "C"

// Eigen splits a loop into scalar and vector parts by its operands' addresses, and the parts round
// differently. Aligning every allocation to a whole vector, as native allocators do and Emscripten's
// does not, keeps seeded results independent of where their arrays happen to lie.
void* operator new(std::size_t bytes) {
  void* const block = aligned_alloc(16, bytes);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }

EMSCRIPTEN_BINDINGS(allocation) { emscripten::function("setMostPages", &n2v::heap::set_most_pages); }
