#include "io/labels/label_layout.hpp"

#include <algorithm>

#include "graph/id_table.hpp"
#include "io/graph/format.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

using Columns = std::vector<std::size_t>;

bool knows_header(Names names) {
  names = names.first(std::min<std::size_t>(names.size(), 40));
  return std::ranges::any_of(names, [](const std::string& name) { return node_rank(name) > 2; }) ||
         node_rank(names[0]) > 0 || std::ranges::any_of(names, [](const std::string& name) {
           return is_one_of(plain_name(name), "label labels class category community");
         });
}

void choose_named_columns(LabelLayout& layout) {
  const Table& table = layout.table;
  Columns others;
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    const bool index = column == 0 && table.names.size() > 2 && is_row_number_name(table.names[0]) &&
                       node_rank(table.names[0]) == 0;
    if (!index) others.push_back(column);
  }
  const auto node = std::ranges::max_element(others, {}, [&](std::size_t column) {
    return is_label_name(table.names[column]) ? -1 : node_rank(table.names[column]);
  });
  layout.node = *node;
  others.erase(node);
  for (const std::size_t column : others) {
    if (is_label_name(table.names[column])) layout.labels.push_back(column);
  }
  if (layout.labels.empty()) layout.labels = others;
  if (layout.labels.empty()) {
    throw Error(ErrorCode::invalid_input, "The input has one column. Each row needs a node and its label.");
  }
  // label1, label2 and so on all count.
  const auto unnumbered = [&](std::size_t column) {
    const std::string name = plain_name(table.names[column]);
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  };
  const bool flags = std::ranges::all_of(table.rows, [&](const SampleRow& row) {
    return std::ranges::all_of(layout.labels,
                               [&](std::size_t column) { return is_one_of(row[column], "0 1"); });
  });
  const bool series = std::ranges::all_of(
      layout.labels, [&](std::size_t column) { return unnumbered(column) == unnumbered(layout.labels[0]); });
  if (layout.labels.size() > 1 && (flags || !series)) {
    throw Error(ErrorCode::ambiguous_input,
                concat({"The columns ", table.list(layout.labels),
                        " could each be the label. Set `columns` to the node and the label."}));
  }
  // "7,red,blue" under "node,labels".
  if (table.names.size() == 2 && layout.node == 0 && table.names[1].ends_with('s')) layout.labels.clear();
}

// Features or one-hot flags repeat within a row, which labels do not.
void check_unnamed_columns(const Table& table) {
  const auto repeats = [](const SampleRow& row) {
    IdTable seen;
    for (std::size_t column = 1; column < row.fields.size(); ++column) {
      if (const Node known = seen.size(); !row[column].empty() && seen.intern(row[column]) < known)
        return true;
    }
    return false;
  };
  if (2 * std::ranges::count_if(table.rows, repeats) <= std::ssize(table.rows)) return;
  std::ranges::find_if(table.rows, repeats)
      ->record()
      .fail("repeats a value, so its fields may not all be labels",
            "Set `columns` to the node and the label.", ErrorCode::ambiguous_input);
}

// A bar always divides labels. A comma or semicolon with a space after it may be prose, as in
// "Portland, OR", so it divides only if a part is also a label by itself or the column's name is plural.
void choose_separator(LabelLayout& layout) {
  const std::size_t column = layout.labels.empty() ? 1 : layout.labels[0];
  const SampleRows& rows = layout.table.rows;
  layout.lists = std::ranges::all_of(rows, [&](const SampleRow& row) {
    return row[column].empty() || (row[column].starts_with('[') && row[column].ends_with(']'));
  });
  IdTable whole;
  for (const SampleRow& row : rows) {
    if (!row[column].empty()) whole.intern(row[column]);
  }
  const std::string name = plain_name(layout.table.name(column));
  const bool plural = name.ends_with('s') && is_label_name(name) && name != "class";
  const auto divides = [&](char mark, std::string_view field) {
    if (field.find(mark) == std::string_view::npos || field.ends_with(mark)) return false;
    const std::string_view first = take_until(field, mark);
    return mark == '|' || plural || !field.starts_with(' ') || whole.find(first) ||
           whole.find(trimmed(field));
  };
  layout.separator = layout.lists ? ',' : '|';
  for (const char mark : {',', ';', '|'}) {
    if (std::ranges::any_of(rows, [&](const SampleRow& row) { return divides(mark, row[column]); }) &&
        !layout.lists) {
      layout.separator = mark;
    }
  }
}

}  // namespace

LabelLayout detect_labels(const Sample& sample, const ReaderOptions& options) {
  if (detect_format(sample, options) == Format::node_link) {
    throw Error(ErrorCode::invalid_input,
                "The labels are JSON. Save them as CSV with a node and its label on each row, or pass the "
                "parsed object.");
  }
  LabelLayout layout;
  layout.table = detect_table(sample, options, knows_header);
  const Table& table = layout.table;
  if (table.rows.empty()) throw Error(ErrorCode::invalid_input, "The input has no labels.");
  if (table.dialect.delimiter == ' ' && !options.delimiter && table.rows.commonest_width() < 2) {
    table.rows[0].record().fail("starts a table that has one column, and so no labels",
                                "Each row needs a node and its label. If it has them, set `delimiter`.");
  }
  if (!options.columns.empty()) {
    layout.node = table.find(options.columns[0]);
    layout.labels = {table.find(options.columns[1])};
  } else if (table.names.empty()) {
    check_unnamed_columns(table);
  } else {
    choose_named_columns(layout);
  }
  if (!options.separator)
    choose_separator(layout);
  else if (!options.separator->empty())
    layout.separator = options.separator->front();
  return layout;
}

}  // namespace n2v
