#pragma once

#include <string_view>

namespace n2v {

// Refuses a job that needs more memory than the engine can get, with a message that ends in `advice`.
// Call it before the job allocates, so that the refusal comes before any work.
void require_memory(double bytes, std::string_view advice);

}  // namespace n2v
