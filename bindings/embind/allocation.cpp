// Eigen splits a loop into scalar and vector parts by its operands' addresses, and the parts round
// differently. Aligning every allocation to a whole vector, as native allocators do and Emscripten's
// does not, keeps seeded results independent of where their arrays happen to lie.
#include <cstdlib>
#include <new>

void* operator new(std::size_t bytes) {
  void* block = nullptr;
  if (posix_memalign(&block, 16, bytes) != 0) throw std::bad_alloc();
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }
