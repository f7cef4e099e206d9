#include "reader_options.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace n2v::glue {
namespace {

using NameList = std::span<const char* const>;

constexpr std::array formats{
    "edge-list", "adjacency-list",   "matrix-market",    "sif",       "node-link", "gml", "pajek", "metis",
    "dimacs",    "adjacency-matrix", "incidence-matrix", "edge-index"};
constexpr std::array roles{"source", "target", "weight", "relation", "time", "node", "label"};
constexpr std::array contents{"graph", "nodes", "labels"};
constexpr std::array negatives{"drop", "absolute"};
constexpr std::array repeats{"merge", "sum"};
constexpr std::array layouts{"columns", "pairs"};

// Calls visit(name, option) or, for a choice, visit(name, option, the names of its values).
template <class Options, class Visit>
void for_each_option(Options& options, const Visit& visit) {
  visit("delimiter", options.delimiter);
  visit("header", options.header);
  visit("comment", options.comment);
  visit("decimal", options.decimal);
  visit("directed", options.directed);
  visit("weighted", options.weighted);
  visit("bipartite", options.bipartite);
  visit("separator", options.separator);
  visit("numbered", options.numbered);
  visit("format", options.format, formats);
  visit("negativeEdges", options.negatives, negatives);
  visit("repeats", options.sum_repeats, repeats);
  visit("layout", options.pairs, layouts);
}

struct Getter {
  const val& args;

  template <class T>
  void operator()(const char* name, std::optional<T>& option) const {
    option = get_optional<T>(args, name);
  }

  template <class T>
  void operator()(const char* name, std::optional<T>& option, NameList names) const {
    if (const auto given = get_optional<std::string>(args, name))
      option = static_cast<T>(std::ranges::find(names, *given) - names.begin());
  }
};

struct Setter {
  val& args;

  template <class T>
  void operator()(const char* name, const std::optional<T>& option) const {
    if (option) args.set(name, *option);
  }

  template <class T>
  void operator()(const char* name, const std::optional<T>& option, NameList names) const {
    if (option) args.set(name, names[static_cast<int>(*option)]);
  }
};

val to_args(const ReaderOptions& options) {
  val args = val::object();
  for_each_option(options, Setter{args});
  const auto spelled = [](const ColumnChoice& choice) {
    return choice.position ? val(*choice.position) : val(choice.name);
  };
  val columns = val::object();
  for (std::size_t role = 0; role < roles.size(); ++role) {
    if (const auto& choice = options.columns[role]) columns.set(roles[role], spelled(*choice));
    if (options.columns[role]) args.set("columns", columns);
  }
  val targets = val::array();
  targets.call<void>("push", columns["target"]);
  for (const ColumnChoice& choice : options.more_targets) targets.call<void>("push", spelled(choice));
  if (!options.more_targets.empty()) columns.set("target", targets);
  return args;
}

}  // namespace

ReaderOptions get_reader_options(const val& args) {
  ReaderOptions options;
  for_each_option(options, Getter{args});
  options.file_name = get_optional<std::string>(args, "name").value_or("");
  options.from_objects = args["fromObjects"].isTrue();
  options.has_schema = args["hasSchema"].isTrue();
  options.inspecting = args["inspecting"].isTrue();
  options.partial = args["partial"].isTrue();
  std::optional<Content> content;
  Getter{args}("content", content, contents);
  options.content = content.value_or(Content::graph);
  const auto choice = [](const val& column) {
    return column.isNumber() ? ColumnChoice{"", column.as<unsigned>()}
                             : ColumnChoice{column.as<std::string>(), {}};
  };
  const val columns = args["columns"];
  for (std::size_t role = 0; role < roles.size() && !columns.isUndefined(); ++role) {
    const val column = columns[roles[role]];
    if (!column.isUndefined()) options.columns[role] = choice(column.isArray() ? column[0] : column);
    for (unsigned at = 1; column.isArray() && at < get<unsigned>(column, "length"); ++at)
      options.more_targets.push_back(choice(column[at]));
  }
  return options;
}

const char* name_of(Format format) { return formats[static_cast<int>(format)]; }

val to_val(const std::vector<Reading>& readings) {
  val list = val::array();
  for (const Reading& reading : readings) {
    val entry = val::object();
    entry.set("description", reading.description);
    entry.set("options", to_args(reading.options));
    list.call<void>("push", entry);
  }
  return list;
}

}  // namespace n2v::glue
