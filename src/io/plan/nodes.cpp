#include "io/plan/nodes.hpp"

#include <algorithm>
#include <numeric>

#include "io/plan/edges.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

constexpr std::size_t few_classes = 20;

// Each id counts with and without the prefix that a bipartite graph gives it.
std::vector<double> keys_of_ids(std::string_view ids) {
  std::vector<double> keys;
  while (!ids.empty()) {
    std::string_view id = take_until(ids, '\0');
    keys.push_back(key_of(id));
    if (take_until(id, ':'); !id.empty()) keys.push_back(key_of(id));
  }
  return distinct(std::move(keys));
}

bool is_index(const Table& table, std::size_t column) {
  return column == 0 && table.names.size() > 2 && is_row_number_name(table.names[0]) &&
         node_rank(table.names[0]) == 0;
}

// How surely a column's name says that it holds the nodes.
int rank_as_node(const Table& table, std::size_t column) {
  const std::string name = table.name(column);
  // pandas' and R's unnamed first column holds the ids, unless it merely counts the rows.
  if (is_index(table, column)) return table.columns[0].whole() ? -2 : 2;
  const EndName parsed(name);
  const bool is_key = column == 0 &&
                      is_one_of(parsed.word.substr(parsed.thing.size()), "id idx key code no number") &&
                      !table.columns[0].repeats();
  return is_key || (column == 0 && parsed.word == "code") ? std::max(3, node_rank(name))
         : is_label_name(name)                            ? -1
                                                          : node_rank(name);
}

// Rules out the columns that hold fewer of the graph's ids than another does.
void narrow_to_ids(std::vector<std::size_t>& columns, const Table& table, const std::vector<double>& ids) {
  // Ages and counts are small numbers too, so a column that nothing else speaks for must not repeat.
  narrow(columns, [&](std::size_t column) {
    const Column& values = table.columns[column];
    const bool is_key = column == 0 || rank_as_node(table, column) > 0 || !values.repeats() ||
                        !values.numeric() || (table.width() == 2 && table.columns[0].wholes == 0);
    return is_key && count_near(values.values, ids) > 0;
  });
  const auto known = [&](std::size_t column) { return count_near(table.columns[column].keys, ids); };
  const auto known_once = [&](std::size_t column) { return count_near(table.columns[column].values, ids); };
  const std::vector<std::size_t> all = columns;
  narrow(columns, [&](std::size_t column) {
    return std::ranges::none_of(all, [&](std::size_t other) {
      // Numbers match by chance, and words hardly do.
      const double lead = table.columns[other].numeric() ? 2 : 1;
      return known(other) > lead * known(column) && known_once(other) > lead * known_once(column);
    });
  });
}

std::optional<std::size_t> choose_node(const Table& table, const ReaderOptions& options) {
  if (options.numbered == true) return std::nullopt;
  if (table.of_graph) return 0;
  if (const auto& choice = options.column(Role::node)) return table.find(*choice);
  std::vector<std::size_t> columns(table.judged_width());
  std::iota(columns.begin(), columns.end(), 0);
  const auto rank = [&](std::size_t column) { return rank_as_node(table, column); };
  const auto is_unique = [&](std::size_t column) { return !table.columns[column].repeats(); };
  narrow(columns, [&](std::size_t column) {
    return column == 0 || rank(column) > 0 || !table.columns[column].measures();
  });
  narrow(columns, [&](std::size_t column) {
    const auto is_blank = [&](const SampleRow& row) { return row[column].empty(); };
    return rank(column) > 2 ||
           (!table.columns[column].empty() && (column == 0 || std::ranges::none_of(table.rows, is_blank)));
  });
  narrow_to_ids(columns, table, keys_of_ids(options.ids));
  narrow(columns, [&](std::size_t column) { return rank(column) > 3; });
  narrow(columns, [&](std::size_t column) { return rank(column) > 2; });
  // A first column that counts the rows, or is named as labels, gives way to one that may be a key.
  if (rank(columns[0]) < 0)
    narrow(columns, [&](std::size_t column) {
      return rank(column) > 0 || (rank(column) == 0 && (is_unique(column) || table.width() == 2));
    });
  // A later column of names or things is an attribute if it repeats.
  const std::size_t first = columns[0];
  narrow(columns,
         [&](std::size_t column) { return is_unique(column) && (column == first || rank(column) > 0); });
  const int best = rank(*std::ranges::max_element(columns, {}, rank));
  if (columns[0] != first || rank(first) < 2 || !is_unique(first))
    narrow(columns, [&](std::size_t column) {
      return rank(column) == best && (is_unique(column) || rank(first) > 0 || column == first);
    });

  Readings readings(options);
  const Column& chosen = table.columns[columns[0]];
  const bool flags = chosen.numeric() && table.width() > 3 && 2 * chosen.values.size() < chosen.keys.size() &&
                     table.columns[1].numeric();
  // In a wide table, a first column that often repeats is more likely a group than the nodes.
  const bool groups = table.width() > 3 && rank(columns[0]) <= 0 &&
                      2 * chosen.values.size() < chosen.keys.size() && options.pairs != true &&
                      count_near(chosen.values, keys_of_ids(options.ids)) == 0;
  const bool idless = !options.numbered && rank(columns[0]) <= 0 && (chosen.measures() || flags || groups);
  const auto is_thing = [&](std::size_t column) {
    return is_unique(column) ? node_rank(table.name(column)) > 2
                             : rank(column) == 2 && EndName(table.name(column)).kind != Thing::tag;
  };
  std::erase_if(columns, [&, taken = columns[0]](std::size_t column) {
    return column != taken && !(is_thing(taken) && is_thing(column));
  });
  if (!idless && columns.size() == 1) return columns[0];
  for (std::size_t column = table.judged_width(); idless && column-- > 1;) {
    const Column& values = table.columns[column];
    if (!values.numeric() && 10 * values.values.size() > 9 * values.keys.size())
      columns.insert(columns.begin(), column);
  }
  if (idless) readings.add("The rows are the nodes 0, 1, 2 and so on").numbered = true;
  for (const std::size_t column : columns)
    readings.add(concat({"Nodes in ", table.title(column)})).column(Role::node) = table.choice(column);
  readings.ask(idless ? "The first column does not look like ids."
                      : concat({"The columns ", table.list(columns), " could each hold the nodes."}));
}

// Above columns of words, the only sign of a header is that its own words do not come again.
bool has_header_of_words(const NodeLayout& layout, const ReaderOptions& options) {
  const Table& table = layout.table;
  const auto stands_apart = [&](std::size_t column) {
    const Column& values = table.columns[column];
    return !values.empty() && !is_number(table.rows[0][column]) &&
           std::ranges::count(values.keys, values.keys[0]) == 1;
  };
  if (!table.names.empty() || options.header || table.rows.size() < 3 ||
      !std::ranges::all_of(layout.others, stands_apart))
    return false;
  if (!options.ids.empty() && layout.node)
    return count_near({key_of(table.rows[0][*layout.node])}, keys_of_ids(options.ids)) == 0;
  if (options.content == Content::labels) return false;
  Readings readings(options);
  readings.add("The first row names the columns").header = true;
  readings.add("The first row is a node").header = false;
  readings.ask(concat({excerpt(table.rows[0].text), " could be a header or a node."}));
}

bool is_ragged(const Table& table) {
  return table.names.empty() && std::ranges::any_of(table.rows, [&](const SampleRow& row) {
           return row.fields.size() != table.width();
         });
}

// Whether each field of a row is one more label. Those are drawn from one stock, and unlike features or
// one-hot flags they do not repeat within a row.
bool lists_labels(const NodeLayout& layout) {
  const Table& table = layout.table;
  const auto is_alike = [&](std::size_t column) {
    return count_near(table.columns[column].values, table.columns[layout.others[0]].values) > 0;
  };
  const auto repeats = [](const SampleRow& row) {
    std::vector<double> keys;
    for (const std::string& field : std::span(row.fields).subspan(1)) {
      if (!field.empty()) keys.push_back(key_of(field));
    }
    return distinct(keys).size() < keys.size();
  };
  const bool alike =
      layout.others.size() < 2 || is_ragged(table) || std::ranges::all_of(layout.others, is_alike);
  return alike && 2 * std::ranges::count_if(table.rows, repeats) <= std::ssize(table.rows);
}

// label1, label2 and so on all count, unless they are one-hot flags.
bool is_series(const Table& table, const std::vector<std::size_t>& columns) {
  const auto stem = [&](std::size_t column) { return plain_name(without_number(table.name(column))); };
  const auto is_flag = [&](std::size_t column) {
    return table.columns[column].whole() && table.columns[column].highest <= 1;
  };
  return !table.names.empty() && !std::ranges::all_of(columns, is_flag) &&
         std::ranges::all_of(columns, [&](std::size_t column) { return stem(column) == stem(columns[0]); });
}

// Classes recur. Names, such as Gephi's "Label", and measurements do not.
std::size_t choose_label(const NodeLayout& layout, const ReaderOptions& options) {
  const Table& table = layout.table;
  std::vector<std::size_t> columns = layout.others;
  const auto recurs = [&](std::size_t position) {
    const Column& column = table.columns[position];
    const bool lists = table.share(position, [](std::string_view text) {
      return text.find_first_of("|;[") != std::string_view::npos;
    }) > 0;
    return column.keys.size() <= 2 || 10 * column.values.size() <= 9 * column.keys.size() || lists;
  };
  narrow(columns, [&](std::size_t column) { return !table.columns[column].empty(); });
  narrow(columns, [&](std::size_t column) {
    return !table.columns[column].measures() || table.columns[column].values.size() <= few_classes;
  });
  narrow(columns, [&](std::size_t column) { return !detect_tags(table.fields(column), "", {}).vectors; });
  narrow(columns, recurs);
  narrow(columns, [&](std::size_t column) {
    const std::string name = table.name(column);
    return is_label_name(name) && (name != "Label" || table.columns[column].repeats());
  });
  // As in Cora's file, which has a flag for each word and then the class.
  const auto is_flag = [&](std::size_t column) {
    return table.columns[column].numeric() && table.columns[column].highest <= 1;
  };
  if (table.names.empty() && std::ranges::count_if(columns, is_flag) > 2) {
    narrow(columns, [&](std::size_t column) { return !is_flag(column); });
    std::ranges::reverse(columns);
  }
  const Column& first = table.columns[columns[0]];
  const bool names = first.keys.size() >= few_classes && !first.repeats() && !recurs(columns[0]);
  if (columns.size() == 1 && !names) return columns[0];
  Readings readings(options);
  for (const std::size_t column : columns) {
    ReaderOptions& reading = readings.add(concat({"Labels in ", table.title(column)}));
    if (layout.node) reading.column(Role::node) = table.choice(*layout.node);
    reading.column(Role::label) = table.choice(column);
  }
  readings.ask(columns.size() > 1 ? concat({table.of_graph ? "Several attributes hold classes. " : "",
                                            "The columns ", table.list(columns), " could each be the label."})
                                  : concat({"No two nodes share a value of ", table.title(columns[0]),
                                            ", so it may hold names and not classes."}));
}

void plan_labels(NodeLayout& layout, const ReaderOptions& options) {
  const Table& table = layout.table;
  std::vector<std::size_t> named = layout.others;
  std::erase_if(named, [&](std::size_t column) { return !is_label_name(table.name(column)); });
  const std::size_t first = layout.others[0];
  if (const auto& choice = options.column(Role::label)) {
    layout.others = {table.find(*choice)};
  } else if (table.names.empty() ? lists_labels(layout)
                                 : table.names.size() == 2 && layout.node == 0 &&
                                       table.names[1].ends_with('s') && !table.of_graph) {
    layout.others.clear();  // Also "7,red,blue" under "node,labels".
  } else if (named.size() > 1 && is_series(table, named)) {
    layout.others = named;
  } else if (layout.others.size() == 1 || !is_series(table, layout.others)) {
    layout.others = {choose_label(layout, options)};
  }
  const std::size_t column = layout.others.empty() ? first : layout.others[0];
  layout.tags = detect_tags(table.fields(column), table.name(column), options.separator);
  if (!options.separator && layout.tags.separator == '\0') layout.tags.separator = '|';
  layout.pairs = true;
}

void plan_attributes(NodeLayout& layout, const ReaderOptions& options) {
  const Table& table = layout.table;
  const std::vector<std::size_t>& others = layout.others;
  const bool valued =
      others.size() == 2 && table.columns[others[1]].numeric() && !holds_times(table, others[1]);
  const bool ragged = table.dialect.delimiter == ' ' && is_ragged(table);
  layout.may_be_pairs = layout.node && !table.of_graph && (others.size() == 1 || valued) &&
                        !table.columns[others[0]].measures();
  const Column& nodes = table.columns[layout.node.value_or(0)];
  const bool repeats =
      valued ? rows_per_duplicate * (nodes.keys.size() - nodes.values.size()) >= nodes.keys.size()
             : nodes.repeats() && distinct(pair_keys(nodes.keys, table.columns[others[0]].keys)).size() >
                                      nodes.values.size();
  layout.pairs = options.pairs.value_or(ragged || (layout.may_be_pairs && repeats));
  if (!layout.pairs) return;
  if (others.size() == 1 || options.separator)
    layout.tags = detect_tags(table.fields(others[0]), table.name(others[0]), options.separator);
  if (ragged || others.size() > 1U + valued) layout.others.clear();
}

}  // namespace

bool names_nodes(Names names) {
  names = names.first(std::min(names.size(), Table::most_judged));
  return node_rank(names[0]) > 0 || std::ranges::any_of(names, [](const std::string& name) {
           return node_rank(name) > 2 || is_one_of(plain_name(name), "label labels class category community");
         });
}

NodeLayout detect_nodes(const Table& split, const ReaderOptions& options) {
  const std::string_view what = options.content == Content::labels ? "labels" : "attributes";
  NodeLayout layout{with_header(split, options, names_nodes)};
  Table& table = layout.table;
  if (table.rows.empty()) throw Error(ErrorCode::invalid_input, concat({"The input has no ", what, "."}));
  if (table.width() < 2 && options.numbered != true &&
      (!table.names.empty() || (table.dialect.delimiter == ' ' && !options.delimiter) ||
       table.rows.widest() < 2)) {
    table.rows[0].record().fail(concat({"starts a table that has one column, and so no ", what}),
                                "If a row has more than a node, set `delimiter`. If the rows are the nodes "
                                "0, 1, 2 and so on, set `numbered` to true.");
  }
  layout.node = choose_node(table, options);
  // "NA" may be Namibia, but not twice.
  const auto lacks_id = [&](const SampleRow& row) { return layout.node && is_missing(row[*layout.node]); };
  layout.has_idless_rows = std::ranges::count_if(table.rows, lacks_id) > 1;
  // Any column may be the label or the node.
  const std::size_t width =
      std::max({table.width(), table.names.empty() ? table.rows.widest() : 0, layout.node.value_or(0) + 1});
  for (std::size_t column = table.columns.size(); column < width; ++column)
    table.columns.emplace_back(table.rows, column);
  for (std::size_t column = 0; column < width; ++column) {
    if (column != layout.node && !(is_index(table, column) && table.columns[0].whole()))
      layout.others.push_back(column);
  }
  if (!(layout.node && table.columns[*layout.node].repeats()) && !is_ragged(table) &&
      has_header_of_words(layout, options)) {
    ReaderOptions headed = options;
    headed.header = true;
    return detect_nodes(split, headed);
  }
  options.content == Content::labels ? plan_labels(layout, options) : plan_attributes(layout, options);
  return layout;
}

}  // namespace n2v
