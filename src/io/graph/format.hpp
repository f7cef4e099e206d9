#pragma once

#include "io/options.hpp"
#include "text/detect/sample.hpp"

namespace n2v {

// The caller's choice, else what the content shows, else what the file's name says. A known format
// that cannot be read is an error that says what to save it as.
Format detect_format(const Sample& sample, const ReaderOptions& options);

}  // namespace n2v
