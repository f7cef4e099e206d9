#include "io/reader.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <map>
#include <random>

#include "graph/relations.hpp"
#include "graphs.hpp"

using namespace n2v;

namespace {

using Fields = std::vector<std::string>;

std::vector<Fields> split(std::string_view text, std::size_t chunk) {
  RecordSplitter splitter;
  std::vector<Fields> records;
  const auto drain = [&] {
    while (const Record* record = splitter.next())
      records.emplace_back(record->fields.begin(), record->fields.end());
  };
  for (std::size_t at = 0; at < text.size(); at += chunk) {
    splitter.append(text.substr(at, chunk));
    drain();
  }
  splitter.close();
  drain();
  return records;
}

}  // namespace

TEST_CASE("CSV records come back whatever their fields hold and wherever chunks end") {
  std::mt19937 random(GENERATE(1, 2, 3, 4, 5));
  std::vector<Fields> records(200, Fields(3));
  std::string text;
  for (Fields& record : records) {
    for (std::string& field : record) {
      for (auto length = random() % 12; length > 0; --length) field += "abcdefg ,\"\r\n\t#"[random() % 14];
      const std::string_view quote = field.find_first_of(",\"\r\n") == std::string::npos ? "" : "\"";
      text += quote;
      for (const char c : field) text.append(c == '"' ? 2 : 1, c);
      text.append(quote).push_back(',');
    }
    text.pop_back();
    text += std::array{"\n", "\r\n", "\r"}[random() % 3];
  }
  for (const std::size_t chunk : {1, 2, 7, 100, 100'000}) CHECK(split(text, chunk) == records);
}

TEST_CASE("Ids are numbered in order of first appearance, however they are spelled") {
  std::mt19937 random(1);
  IdTable table;
  std::map<std::string, Node> model;
  std::vector<Node> nodes;
  std::vector<Node> expected;
  for (int count = 0; count < 60'000; ++count) {
    const char* prefix = std::array{"", "", "0", "10", "-", "a long prefix: é"}[random() % 6];
    const std::string id = prefix + std::to_string(random() % 4000 * (random() % 2 == 0 ? 1 : 331));
    table.queue(id, nodes);
    expected.push_back(model.try_emplace(id, model.size()).first->second);
  }
  table.flush(nodes);
  CHECK(nodes == expected);
  CHECK(std::ranges::all_of(model, [&](const auto& known) {
    return table[known.second] == known.first && table.find(known.first) == known.second;
  }));
  CHECK_FALSE(table.find("absent"));
}

TEST_CASE("Rows match those built the obvious way, across several buckets") {
  const bool directed = GENERATE(false, true);
  const Node nodes = GENERATE(1, 64, 70'000);
  std::mt19937 random(nodes);
  std::vector<EdgeBlock> blocks(3);
  std::map<std::pair<Node, Node>, double> totals;
  for (EdgeBlock& block : blocks) {
    for (int edge = 0; edge < 12'000; ++edge) {
      const Node source = random() % nodes;
      const Node target = random() % 4 == 0 ? nodes - 1 : random() % nodes;
      block.ends.insert(block.ends.end(), {source, target});
      totals[{source, target}] += block.weights.emplace_back(1 + random() % 9);
    }
  }
  std::vector<test::Edge> edges;
  for (const auto& [ends, total] : totals) {
    const auto back = directed ? totals.end() : totals.find({ends.second, ends.first});
    edges.push_back({ends.first, ends.second, std::max(total, back == totals.end() ? 0 : back->second)});
  }
  RowCounts counts;
  Execution execution;
  const Graph graph = build_rows(blocks, nodes, directed, Repeats::larger, counts, execution);
  const Graph expected = test::make_graph(nodes, edges, directed);
  CHECK(graph.offsets == expected.offsets);
  CHECK(graph.targets == expected.targets);
  CHECK(graph.weights == expected.weights);
}

TEST_CASE("A file longer than the sample gives one graph at any chunk size") {
  const bool json = GENERATE(false, true);
  constexpr Node edges = 14'000;
  std::string text = json ? R"({"links": [)" : "# A path\r\nfrom,to,weight\r\n";
  for (Node edge = 0; edge < edges; ++edge) {
    const std::string ends = "\"n" + std::to_string(edge) + "\",\"n" + std::to_string(edge + 1) + "\",";
    const std::string row = ends + (edge < edges / 2 ? "1" : "2.5");
    text += json ? "[" + row + (edge + 1 < edges ? "],\r\n" : "]]}") : row + "\r\n";
  }
  for (const std::size_t chunk : {13, 4096, 1 << 20}) {
    Reader reader(ReaderOptions{});
    for (std::size_t at = 0; at < text.size(); at += chunk)
      reader.append(std::string_view(text).substr(at, chunk));
    Execution execution;
    const NamedGraph read = reader.close(execution);
    CHECK(read.report.counts.edges == edges);
    CHECK(read.ids[edges] == "n14000");
    CHECK(read.graph.weights.front() == 1);
    CHECK(read.graph.weights.back() == 2.5);
  }
}

TEST_CASE("Scaling a relation gives the graph of a file whose rows of that relation were scaled") {
  const auto read = [](const std::string& text) {
    ReaderOptions options;
    options.sum_repeats = true;
    options.nodes = std::string_view("a\0b\0c\0d", 7);
    Reader reader(options);
    Execution execution;
    reader.append("source,target,relation,weight\n" + text);
    return reader.close(execution).graph;
  };
  const Graph graph = read("a,b,x,1\nb,a,y,3\nb,c,y,2\nc,d,z,4\nc,c,x,2\n");
  CHECK(scale_relations(graph, std::array{1.0, 1.0, 1.0}).weights == graph.weights);
  const Graph scaled = scale_relations(graph, std::array{4.0, 0.5, 0.0});
  const Graph expected = read("a,b,x,4\nb,a,y,1.5\nb,c,y,1\nc,c,x,8\n");
  CHECK(scaled.offsets == expected.offsets);
  CHECK(scaled.targets == expected.targets);
  CHECK(scaled.weights == expected.weights);
}
