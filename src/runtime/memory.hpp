#pragma once

#include <string_view>

namespace n2v {

// Refuses a job that needs more memory than the engine can get, with a message that ends in `advice`.
// Otherwise grows the heap by that much now, because growing it under running threads is unsafe in
// some browsers. Call it before the job allocates.
void require_memory(double bytes, std::string_view advice);

}  // namespace n2v
