#include "io/graph/format.hpp"

#include "text/detect/names.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

// `start` is in lower case.
const char* foreign_format(std::string_view start) {
  for (const std::string_view tag : {"<!doctype html", "<html"}) {
    if (start.starts_with(tag)) return "a web page";
  }
  for (const std::string_view tag : {"<?xml", "<graphml", "<gexf"}) {
    if (start.starts_with(tag)) return "XML, such as GraphML or GEXF";
  }
  if (start.starts_with("{\\rtf")) return "rich text";
  if (start.starts_with("version https://git-lfs")) return "a Git LFS pointer, not the file itself";
  if (std::string_view rest = start;
      start.starts_with("```") || start.starts_with("//") || start.starts_with("/*")) {
    take_line(rest);
    if (looks_like_json(rest)) return "JSON below a comment or a code fence, which JSON does not allow";
  }
  for (int lines = 0; lines < 8 && !start.empty(); ++lines) {
    std::string_view line = trimmed(take_line(start));
    const bool opens_block = line.find('{') != std::string_view::npos && line.find('}') != line.size() - 1;
    if (line == "graph [" || (line == "graph" && trimmed(start).starts_with('['))) return "GML";
    const std::string_view word = take_until(line, ' ');
    if (word == "*vertices") return "a Pajek network";
    if (is_one_of(word, "graph digraph strict") && (opens_block || word == "digraph") &&
        line.find('{') != std::string_view::npos) {
      return "Graphviz DOT";
    }
    if (word.starts_with("nodedef>")) return "GDF";
    if (word == "p" && (line.starts_with("edge ") || line.starts_with("sp "))) return "a DIMACS graph";
  }
  return nullptr;
}

}  // namespace

Format detect_format(const Sample& sample, const ReaderOptions& options) {
  if (options.format) return *options.format;
  if (looks_like_json(sample.text())) return Format::node_link;
  std::string start = lower_case(sample.text().substr(0, 1000));
  start.erase(0, start.find_first_not_of(" \t\r\n"));
  if (start.starts_with("%%matrixmarket") || start.starts_with("%matrixmarket")) return Format::matrix_market;
  if (const char* format = foreign_format(start)) {
    throw Error(
        ErrorCode::invalid_input,
        concat({"The input is ", format, ". Save the data as CSV, with a row for each edge or label."}));
  }
  const std::string name = lower_case(options.file_name);
  if (name.ends_with(".sif")) return Format::sif;
  if (name.ends_with(".adjlist") || name.ends_with(".adj")) return Format::adjacency_list;
  return name.ends_with(".mtx") ? Format::matrix_market : Format::edge_list;
}

}  // namespace n2v
