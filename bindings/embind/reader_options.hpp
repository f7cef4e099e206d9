// The readers' options, to and from ReaderArgs in bindings/ts/engine/jobs/reader.ts.
#pragma once

#include "convert.hpp"
#include "text/detect/readings.hpp"

namespace n2v::glue {

// All but the lists of ids, which need a place to live.
ReaderOptions get_reader_options(const val& args);

const char* name_of(Format format);

// [{ description, options }]
val to_val(const std::vector<Reading>& readings);

}  // namespace n2v::glue
