// Feeds arbitrary text to both readers. They must give a well-formed result or an Error, and the
// tokenizers must not depend on where chunks end. The first three bytes choose the options and the cut.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "io/reader.hpp"
#include "text/json.hpp"
#include "text/text.hpp"

namespace {

using namespace n2v;

void require(bool condition) {
  if (!condition) std::abort();
}

ReaderOptions options_from(unsigned bits) {
  const auto take = [&](unsigned choices) { return std::exchange(bits, bits / choices) % choices; };
  const auto flag = [&] {
    const unsigned choice = take(3);
    return choice == 0 ? std::nullopt : std::optional(choice == 1);
  };
  ReaderOptions options;
  if (const unsigned format = take(8); format > 2) options.format = static_cast<Format>(format - 3);
  if (const unsigned delimiter = take(5); delimiter > 1) options.delimiter = ",\t "[delimiter - 2];
  options.header = flag();
  options.directed = flag();
  options.weighted = flag();
  options.bipartite = flag();
  options.sum_repeats = take(2) == 1;
  if (take(2) == 1) options.comment = "";
  if (const auto named = flag()) options.columns = {{"a", *named ? std::nullopt : std::optional(2)}, {"", 0}};
  return options;
}

void check(const NamedGraph& read) {
  const auto& [graph, ids, report] = read;
  require(graph.node_count() == ids.size() && graph.offsets.back() == graph.targets.size());
  require(report.counts.edges + report.dropped <= report.rows);
  require(
      std::ranges::all_of(graph.weights, [](double weight) { return weight > 0 && std::isfinite(weight); }));
  for (Node node = 0; node < ids.size(); ++node) {
    require(ids.find(ids[node]) == node);
    const auto row = graph.neighbors(node);
    require(std::ranges::adjacent_find(row, std::greater_equal()) == row.end());
    for (const Node target : row) {
      require(target < ids.size() && (graph.directed || graph.has_edge(target, node)));
      require(graph.sides.empty() || graph.sides[node] != graph.sides[target]);
    }
  }
}

void finish(GraphReader& reader) {
  Execution execution;
  check(reader.finish(execution));
}
void finish(LabelReader& reader) { require(reader.finish().pairs.size() % 2 == 0); }

template <class Kind>
void read(std::string_view text, const ReaderOptions& options) try {
  Kind reader(options);
  reader.append(text);
  finish(reader);
} catch (const Error& error) {
  require(error.line <= count_line_breaks(text) + 1);
}

std::string split(std::string_view text, char delimiter, std::size_t chunk) try {
  RecordSplitter splitter({delimiter, true, "#", true});
  std::string seen;
  for (std::size_t at = 0; at < text.size() + chunk; at += chunk) {
    at < text.size() ? splitter.append(text.substr(at, chunk)) : splitter.close();
    while (const Record* record = splitter.next()) {
      seen += std::to_string(record->line);
      for (const auto field : record->fields) seen.append(field).push_back('\0');
    }
  }
  return seen;
} catch (const Error& error) {
  return std::to_string(error.line);
}

std::string walk(std::string_view text, std::size_t chunk) try {
  std::string seen;
  JsonWalker walker({[](std::string_view key) { return key == "links"; },
                     [&](std::string_view key, const Record& value, bool /*element*/) {
                       seen.append(key).append(value.text).append(std::to_string(value.line));
                     }});
  for (std::size_t at = 0; at < text.size(); at += chunk) walker.append(text.substr(at, chunk));
  walker.close();
  return seen;
} catch (const Error& error) {
  return std::to_string(error.line);
}

// A few bytes can declare millions of nodes, which is valid but too slow to fuzz.
bool declares_much(std::string_view text, const ReaderOptions& options) {
  if (options.format != Format::matrix_market && lower_case(text).find("%matrixmarket") == std::string::npos)
    return false;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find_first_not_of("0123456789.eE+"), text.size());
    if (parse_number(text.substr(0, length)) > 5000) return true;
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return false;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 3) return -1;
  const ReaderOptions options = options_from(data[0] | data[1] << 8);
  const std::string_view text(reinterpret_cast<const char*>(data) + 3, size - 3);
  // TypeScript refuses a NUL before the engine sees it.
  if (text.find('\0') != std::string_view::npos || declares_much(text, options)) return -1;
  read<GraphReader>(text, options);
  read<LabelReader>(text, options);
  const char delimiter = options.delimiter.value_or(';');
  require(split(text, delimiter, 1 + data[2]) == split(text, delimiter, size));
  require(walk(text, 1 + data[2]) == walk(text, size));
  return 0;
}
