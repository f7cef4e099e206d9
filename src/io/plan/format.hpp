#pragma once

#include "text/detect/table.hpp"

namespace n2v {

// The caller's choice, else what the content shows, else what the file's name says. A known format
// that cannot be read is an error that says what to save it as.
Format detect_format(const Sample& sample, const ReaderOptions& options);

// Whether a format gives its nodes attributes.
constexpr bool has_attributes(Format format) {
  return format == Format::node_link || format == Format::gml || format == Format::pajek;
}

// The format that a table's shape shows: a matrix, METIS's lists, two rows of ends, or else an edge list.
Format detect_shape(const Table& table, bool whole, const ReaderOptions& options);

// Whether the names say that a table lists edges or nodes.
std::optional<Content> named_content(const Table& table);

// Whether a matrix has a row of names above its numbers, and a column of names beside them.
struct MatrixLabels {
  bool columns;
  bool rows;
};
MatrixLabels detect_matrix_labels(const Table& table, const ReaderOptions& options);

}  // namespace n2v
