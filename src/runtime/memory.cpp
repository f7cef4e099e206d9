#include "runtime/memory.hpp"

#include <cmath>
#include <cstdlib>
#include <string>

#include "runtime/error.hpp"

namespace n2v {
namespace {

// WebAssembly addresses 4 GiB, part of which holds stacks and the job's inputs.
constexpr double most_bytes = 4.2e9;

bool can_allocate(double bytes) {
  void* volatile block = std::malloc(static_cast<std::size_t>(bytes) + 1);
  const bool allocated = block != nullptr;
  std::free(block);
  return allocated;
}

std::string gigabytes(double bytes) {
  const auto tenths = static_cast<long long>(std::ceil(bytes / 1e8));
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " GB";
}

}  // namespace

void require_memory(double bytes, std::string_view advice) {
  if (bytes <= most_bytes && can_allocate(bytes)) return;
  const std::string limit =
      bytes > most_bytes ? "WebAssembly's limit of " + gigabytes(most_bytes) : "is free for it";
  throw Error(ErrorCode::too_large, "This job needs " + gigabytes(bytes) + " of memory, more than " + limit +
                                        ". " + std::string(advice));
}

}  // namespace n2v
