#include "io/nodes/layout.hpp"

#include <algorithm>

#include "text/text.hpp"

namespace n2v {
namespace {

// Points for a column. Holding the graph's ids outweighs any name, and the values outweigh "Label".
constexpr double holds_ids = 12;
constexpr double named_so = 3;
constexpr double unlike_classes = -6;

bool knows_header(Names names) {
  names = names.first(std::min(names.size(), Table::most_judged));
  return node_rank(names[0]) > 0 || std::ranges::any_of(names, [](const std::string& name) {
           return node_rank(name) > 2 || is_one_of(plain_name(name), "label labels class category community");
         });
}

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

std::size_t choose_node(const Table& table, const ReaderOptions& options, const std::vector<double>& ids) {
  if (const auto& choice = options.column(Role::node)) return table.find(*choice);
  // pandas' and R's unnamed first column holds the ids, unless it merely counts the rows.
  const auto rank = [&](std::size_t column) {
    if (is_index(table, column)) return table.columns[0].whole() ? -2 : 2;
    return is_label_name(table.name(column)) ? -1 : node_rank(table.name(column));
  };
  std::size_t likeliest = 0;
  double most_known = 1;
  for (std::size_t column = 0; column < table.judged_width(); ++column) {
    if (rank(column) > rank(likeliest)) likeliest = column;
    most_known = std::max<double>(most_known, count_near(table.columns[column].values, ids));
  }
  if (ids.empty()) return likeliest;
  Readings readings(options);
  for (std::size_t column = 0; column < table.judged_width(); ++column) {
    const double points = holds_ids * count_near(table.columns[column].values, ids) / most_known +
                          (column == likeliest) * named_so;
    ReaderOptions& reading = readings.add(concat({"Nodes in ", table.title(column)}), points);
    reading.column(Role::node) = table.choice(column);
  }
  return table.find(
      readings.choose("Several columns hold the graph's ids.").column(Role::node).value_or(ColumnChoice{}));
}

NodeLayout detect_nodes(const Sample& sample, const ReaderOptions& options, std::string_view what) {
  NodeLayout layout{with_header(split_table(sample, options, knows_header), options, knows_header)};
  Table& table = layout.table;
  if (table.rows.empty()) throw Error(ErrorCode::invalid_input, concat({"The input has no ", what, "."}));
  if (table.names.size() == 1 ||
      (table.dialect.delimiter == ' ' && !options.delimiter && table.width() < 2)) {
    table.rows[0].record().fail(concat({"starts a table that has one column, and so no ", what}),
                                "If a row has more than a node, set `delimiter`.");
  }
  layout.node = choose_node(table, options, keys_of_ids(options.ids));
  // Any column may be the label or the node.
  for (std::size_t column = table.columns.size(); column < std::max(table.width(), layout.node + 1);
       ++column) {
    table.columns.emplace_back(table.rows, column);
  }
  for (std::size_t column = 0; column < table.width(); ++column) {
    const bool skipped = column == layout.node || (is_index(table, column) && table.columns[0].whole());
    if (!skipped) layout.others.push_back(column);
  }
  return layout;
}

// Features or one-hot flags repeat within a row, which labels do not.
bool rows_repeat_values(const Table& table) {
  const auto repeats = [](const SampleRow& row) {
    std::vector<double> keys;
    for (const std::string& field : std::span(row.fields).subspan(1)) {
      if (!field.empty()) keys.push_back(key_of(field));
    }
    return distinct(keys).size() < keys.size();
  };
  return 2 * std::ranges::count_if(table.rows, repeats) > std::ssize(table.rows);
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
  Readings readings(options);
  for (const std::size_t position : layout.others) {
    const Column& column = table.columns[position];
    const std::string name = table.name(position);
    const bool unique = column.keys.size() > 2 && 10 * column.values.size() > 9 * column.keys.size();
    const bool measures = column.numeric() && !column.whole() && column.values.size() > 20;
    // Gephi's "Label" is a name, unless it recurs.
    const bool named = table.names.empty() ? !column.numeric()
                                           : is_label_name(name) && (name != "Label" || column.repeats());
    const double points = named * named_so + (column.empty() || measures || unique) * unlike_classes;
    ReaderOptions& reading = readings.add(concat({"Labels in ", table.title(position)}), points);
    reading.column(Role::node) = table.choice(layout.node);
    reading.column(Role::label) = table.choice(position);
  }
  return table.find(
      readings.choose(concat({"The columns ", table.list(layout.others), " could each be the label."}))
          .column(Role::label)
          .value_or(ColumnChoice{}));
}

// Asks if the only candidate for the label never repeats, as a column of names would not.
void confirm_classes(const NodeLayout& layout, const ReaderOptions& options) {
  const Table& table = layout.table;
  const Column& column = table.columns[layout.others[0]];
  const auto has_tags = [&](const SampleRow& row) {
    return row[layout.others[0]].find_first_of("|;,") != std::string_view::npos;
  };
  if (column.keys.size() < 20 || column.repeats() || std::ranges::all_of(table.rows, has_tags)) return;
  Readings readings(options);
  ReaderOptions& reading = readings.add("Each node has a label of its own");
  reading.column(Role::node) = table.choice(layout.node);
  reading.column(Role::label) = table.choice(layout.others[0]);
  readings.ask(concat({"No two nodes share a value of ", table.title(layout.others[0]),
                       ", so it may hold names and not classes."}));
}

}  // namespace

NodeLayout detect_labels(const Sample& sample, const ReaderOptions& options) {
  NodeLayout layout = detect_nodes(sample, options, "labels");
  const Table& table = layout.table;
  std::vector<std::size_t> named = layout.others;
  std::erase_if(named, [&](std::size_t column) { return !is_label_name(table.name(column)); });
  if (const auto& choice = options.column(Role::label)) {
    layout.others = {table.find(*choice)};
  } else if (table.names.empty()
                 ? !rows_repeat_values(table)
                 : table.names.size() == 2 && layout.node == 0 && table.names[1].ends_with('s')) {
    layout.others.clear();  // Also "7,red,blue" under "node,labels".
  } else if (named.size() > 1 && is_series(table, named)) {
    layout.others = named;
  } else if (layout.others.size() > 1 && !is_series(table, layout.others)) {
    layout.others = {choose_label(layout, options)};
  }

  if (layout.others.size() == 1 && !options.column(Role::label)) confirm_classes(layout, options);

  const std::size_t column = layout.others.empty() ? layout.node == 0 : layout.others[0];
  std::vector<std::string_view> fields;
  for (const SampleRow& row : table.rows) fields.push_back(row[column]);
  layout.tags = detect_tags(fields, table.name(column), options.separator);
  if (!options.separator && layout.tags.separator == '\0') layout.tags.separator = '|';
  return layout;
}

NodeLayout detect_attributes(const Sample& sample, const ReaderOptions& options) {
  NodeLayout layout = detect_nodes(sample, options, "attributes");
  const Table& table = layout.table;
  if (layout.others.empty()) layout.others = {layout.node == 0};
  const bool has_value = layout.others.size() == 2 && table.columns[layout.others[1]].numeric();
  const bool ragged = table.names.empty() && table.dialect.delimiter == ' ' &&
                      std::ranges::any_of(table.rows, [&](const SampleRow& row) {
                        return row.fields.size() != table.width();
                      });
  const bool nodes_repeat = table.columns[layout.node].repeats();
  layout.pairs = options.pairs.value_or(ragged || (nodes_repeat && (layout.others.size() == 1 || has_value)));
  if (layout.pairs && (ragged || layout.others.size() > 1U + has_value)) layout.others.clear();

  // Above columns of words, the only sign of a header is that its own words do not come again.
  const auto stands_apart = [&](std::size_t column) {
    const Column& values = table.columns[column];
    return !values.empty() && !is_number(table.rows[0][column]) &&
           std::ranges::count(values.keys, values.keys[0]) == 1;
  };
  if (!layout.pairs && table.names.empty() && !options.header && table.rows.size() > 2 &&
      std::ranges::all_of(layout.others, stands_apart)) {
    const std::vector<double> ids = keys_of_ids(options.ids);
    if (count_near({key_of(table.rows[0][layout.node])}, ids) > 0) return layout;
    Readings readings(options);
    readings.add("The first row names the columns", ids.empty() ? 0 : holds_ids).header = true;
    readings.add("The first row is a node").header = false;
    return detect_attributes(
        sample, readings.choose(concat({excerpt(table.rows[0].text), " could be a header or a node."})));
  }
  return layout;
}

}  // namespace n2v
