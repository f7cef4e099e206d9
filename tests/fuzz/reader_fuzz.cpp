// Feeds arbitrary text to one parser, which the environment's FUZZ_TARGET names. It must give a well-formed
// result or an Error, whatever the chunks, and each reading that it offers must work.
// The first three bytes choose the options and the size of the chunks.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#include "io/reader.hpp"
#include "io/sequence_reader.hpp"
#include "io/vectors/text_reader.hpp"
#include "text/json.hpp"
#include "text/text.hpp"

namespace {

using namespace n2v;

// In the order of Format.
constexpr std::string_view formats[] = {
    "edge-list", "adjacency-list",   "matrix-market",    "sif",       "node-link", "gml", "pajek", "metis",
    "dimacs",    "adjacency-matrix", "incidence-matrix", "edge-index"};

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
  if (const unsigned delimiter = take(7); delimiter > 2)
    options.delimiter = std::array{",", "\t", " ", "::"}[delimiter - 3];
  options.header = flag();
  options.directed = options.pairs = flag();
  options.weighted = flag();
  options.bipartite = flag();
  if (take(2) == 1) options.sum_repeats = true;
  if (take(2) == 1) options.comment = "";
  if (take(2) == 1) options.ids = std::string_view("a\0b\0x:1\0", 8);
  if (const auto drop = flag()) options.negatives = *drop ? Negatives::drop : Negatives::absolute;
  if (const auto named = flag()) {
    options.column(Role::source) =
        options.column(Role::node) = {"a", *named ? std::nullopt : std::optional(2)};
    options.column(Role::target) =
        options.column(Role::label) = {"b", *named ? std::nullopt : std::optional(0)};
  }
  if (options.column(Role::source) && take(2) == 1) options.more_targets = {{"", 1}};
  if (take(3) == 1) options.separator = "|";
  if (take(3) == 1) options.numbered = true;
  return options;
}

void check(const NodeTable& table) {
  for (const NodeColumn& column : table.columns) {
    const auto categories = static_cast<std::uint32_t>(std::ranges::count(column.categories, '\0'));
    const bool tags = column.type == NodeColumn::Type::tags;
    require((tags ? column.offsets.size() - 1 : column.codes.size() + column.values.size()) ==
            table.ids.size());
    require(!tags || column.offsets.back() == column.codes.size());
    require(std::ranges::all_of(column.codes, [&](std::uint32_t code) {
      return code < categories || (!tags && code == NodeColumn::missing);
    }));
  }
}

void check(const NamedGraph& read) {
  const Graph& graph = read.graph;
  require(graph.node_count() == read.ids.size() && graph.offsets.back() == graph.targets.size());
  require(read.report.counts.edges + read.report.dropped <= read.report.rows);
  require(
      std::ranges::all_of(graph.weights, [](double weight) { return weight > 0 && std::isfinite(weight); }));
  require(std::ranges::all_of(graph.relations.types,
                              [&](Relation type) { return type < read.relations.size(); }));
  for (Node node = 0; node < read.ids.size(); ++node) {
    require(read.ids.find(read.ids[node]) == node);
    const auto row = graph.neighbors(node);
    require(std::ranges::adjacent_find(row, std::greater_equal()) == row.end());
    for (const Node target : row) {
      require(target < read.ids.size() && (graph.directed || graph.has_edge(target, node)));
      require(graph.sides.empty() || graph.sides[node] != graph.sides[target]);
      require(graph.relations.empty() || !graph.relations.of(graph.find_edge(node, target)).empty());
    }
  }
  require(read.event_ends.size() == 2 * read.event_times.size());
  check(read.attributes);
}

void read(std::string_view text, const ReaderOptions& options) {
  Execution execution;
  Reader reader(options);
  reader.append(text);
  check(reader.close(execution));
}

void read_or_ask(std::string_view text, const ReaderOptions& options) try {
  read(text, options);
} catch (const Ambiguity& question) {
  require(!question.readings.empty());
  // An error here escapes, and is reported.
  read(text, question.readings.back().options);
} catch (const Error& error) {
  // In a JSON array of rows, it is the number of the row.
  require(error.line <= count_line_breaks(text) + std::ranges::count(text, '[') + 2);
}

// What `use` saw of the text in chunks of this size, or the line of its error.
template <class Use>
std::string in_chunks(std::string_view text, std::size_t chunk, const Use& use) try {
  std::string seen;
  auto feed = use(seen);
  for (std::size_t at = 0; at < text.size(); at += chunk) feed(text.substr(at, chunk), false);
  feed({}, true);
  return seen;
} catch (const Error& error) {
  return std::to_string(error.line);
}

auto split_records(const ReaderOptions& options) {
  const std::string delimiter = options.delimiter.value_or(";");
  const Dialect dialect{delimiter[0], true, "#", true, delimiter.size() > 1, options.header == true};
  return [dialect](std::string& seen) {
    return [&seen, splitter = RecordSplitter(dialect)](std::string_view chunk, bool last) mutable {
      last ? splitter.close() : splitter.append(chunk);
      while (const Record* record = splitter.next()) {
        seen += std::to_string(record->line);
        for (const auto field : record->fields) seen.append(field).push_back('\0');
      }
    };
  };
}

auto walk_json(std::string& seen) {
  JsonWalker walker({[](std::string_view key, std::string_view, std::size_t) {
                       return key == "links" ? JsonWalker::Visit::elements : JsonWalker::Visit::parts;
                     },
                     [&seen](std::string_view key, const Record& value, bool /*element*/) {
                       seen.append(key).append(value.text).append(std::to_string(value.line));
                     }});
  return
      [walker](std::string_view chunk, bool last) mutable { last ? walker.close() : walker.append(chunk); };
}

auto read_sequences(std::string& seen) {
  return [&seen, reader = SequenceReader(' ', false)](std::string_view chunk, bool last) mutable {
    for (const Node node : reader.read(chunk, last).nodes) seen += reader.ids()[node];
  };
}

void read_vectors(std::string_view text, const ReaderOptions& options) try {
  const TextRows rows = TextReader(options).read(text, true);
  require(rows.values.size() == rows.id_ends.size() * rows.dimensions);
} catch (const Error& error) {
  require(error.line <= count_line_breaks(text) + 1);
}

// A few bytes can declare millions of nodes, which is valid but too slow to fuzz. So a number that could do
// so gets blanks for its end. Larger ones stay, to reach the limits.
void shorten_numbers(std::span<char> bytes) {
  constexpr double most_declared = 200;
  for (std::size_t at = 0; at < bytes.size();) {
    const std::string_view rest(&bytes[at], bytes.size() - at);
    const std::size_t length = std::min(rest.find_first_not_of("0123456789.eE+"), rest.size());
    const double number = parse_number(rest.substr(0, length)).value_or(0);
    if (number > most_declared && number <= IdTable::most_ids) {
      bytes[at + length - 1] = ' ';
    } else {
      at += std::max<std::size_t>(length, 1);
    }
  }
}

}  // namespace

// A small quarantine and no stack for each allocation make a run cheaper, and find the same faults in one
// input.
extern "C" const char* __asan_default_options() {  // NOLINT(bugprone-reserved-identifier)
  return "malloc_context_size=0:quarantine_size_mb=4";
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const named = std::getenv("FUZZ_TARGET");
  static const std::string_view target = named ? named : "detected";
  if (size < 3) return -1;
  ReaderOptions options = options_from(data[0] | data[1] << 8);
  // The copy has no spare room, so that the address sanitizer sees a read past its end.
  std::vector<char> bytes(data + 3, data + size);
  // TypeScript refuses a NUL before the engine sees it.
  std::ranges::replace(bytes, '\0', '\n');
  if (target != "tokens" && target != "vectors") shorten_numbers(bytes);
  const std::string_view text(bytes.data(), bytes.size());
  const auto ignores_chunks = [&](const auto& use) {
    require(in_chunks(text, 1 + data[2], use) == in_chunks(text, size, use));
  };
  if (target == "tokens") {
    ignores_chunks(split_records(options));
    ignores_chunks(walk_json);
    ignores_chunks(read_sequences);
  } else if (target == "vectors") {
    read_vectors(text, options);
  } else if (target == "labels" || target == "nodes") {
    options.content = target == "labels" ? Content::labels : Content::nodes;
    read_or_ask(text, options);
  } else {
    if (target != "detected")
      options.format = static_cast<Format>(std::ranges::find(formats, target) - formats);
    read_or_ask(text, options);
  }
  return 0;
}
