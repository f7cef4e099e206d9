#include "io/graph/edge_layout.hpp"

#include <algorithm>
#include <utility>

#include "graph/id_table.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

using Columns = std::vector<std::size_t>;

[[noreturn]] void ambiguous(std::initializer_list<std::string_view> parts) {
  throw Error(ErrorCode::ambiguous_input, concat(parts));
}

template <class Test>
bool every_row(const Table& table, Test test) {
  return std::ranges::all_of(table.rows, test);
}

bool knows_header(Names names) {
  const auto known = [](std::string_view name) {
    return is_one_of(plain_name(name), "source target weight");
  };
  return find_ends(names) || (std::ranges::count_if(names, known) > 1);
}

// What SNAP's and KONECT's comments say. KONECT's third column is its weight, whatever follows.
bool read_comments(EdgeLayout& layout) {
  for (const SampleRow& comment : layout.table.comments) {
    const std::string text = lower_case(comment[0]);
    std::string_view rest = text;
    const std::string_view first = take_until(rest, ' ');
    if (comment.text[0] == '%' && is_one_of(first, "sym asym bip")) {
      layout.directed = first == "asym";
      layout.bipartite = first == "bip";
      return true;
    }
    const std::string words = plain_name(text);
    layout.directed = layout.directed || is_one_of(words, "directed directedtrue directedyes typedirected");
    for (const std::string_view start : {"directed graph", "directed network", "directed edge"}) {
      layout.directed = layout.directed || text.starts_with(start);
    }
    layout.bipartite = layout.bipartite || words == "bipartite" || text.starts_with("bipartite graph");
  }
  return false;
}

std::size_t count_shared_values(const Table& table, std::size_t column, std::size_t other) {
  IdTable values;
  for (const SampleRow& row : table.rows) {
    if (!row[other].empty()) values.intern(row[other]);
  }
  return std::ranges::count_if(table.rows,
                               [&](const SampleRow& row) { return values.find(row[column]).has_value(); });
}

// Without a header the ends are the first two columns, unless the third is likelier to be one.
void check_unnamed_ends(const Table& table) {
  if (table.width() < 3 || table.rows.size() < 2) return;
  const bool numbered =
      every_row(table, [&, next = parse_number(table.rows[0][0]).value_or(2)](const SampleRow& row) {
        return next < 2 && parse_number(row[0]) == next + static_cast<double>(&row - table.rows.data());
      });
  const bool is_relation =
      !table.is_numeric(1) && count_shared_values(table, 1, 0) == 0 && count_shared_values(table, 2, 0) > 0;
  if (numbered && !table.is_numeric(1) && !table.is_numeric(2)) {
    ambiguous(
        {"Column 0 seems to number the rows. Set `columns` to the source and the target, such as 1 and 2."});
  }
  if (is_relation && !table.is_numeric(2)) {
    ambiguous({"The rows seem to have a relation between source and target, as in ",
               excerpt(table.rows[0].text),
               ". Set `columns` to the source and the target, such as 0 and 2, or `format` to \"sif\"."});
  }
}

// With a header that names no pair, the ends are the first two columns that are nothing else.
Ends guess_ends(Table& table) {
  const Names names = table.names;
  const auto heads_column = [&](const SampleRow& row) {
    return row[0] == table.name(&row - table.rows.data() + 1);
  };
  if (table.rows.size() > 1 && every_row(table, heads_column)) {
    throw Error(ErrorCode::invalid_input,
                "The input is an adjacency matrix. Save it with a row for each edge.");
  }
  Columns free;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (weight_rank(names[column]) == 0 && !is_time_name(names[column])) free.push_back(column);
  }
  if (free.size() > 2 && is_row_number_name(names[free[0]]) &&
      (plain_name(names[free[0]]) != "id" || !names[free[1]].ends_with("id"))) {
    free.erase(free.begin());
  }
  if (free.size() < 2) {
    ambiguous({"The header has no source and target: it names ", table.list({0, 1}),
               names.size() > 2 ? ", …" : "",
               ". Set `columns` to the two that hold nodes, or `header` to false."});
  }
  std::ranges::stable_partition(free, [&](std::size_t column) {
    return is_source_name(names[column]) || is_target_name(names[column]);
  });
  Ends ends{std::min(free[0], free[1]), std::max(free[0], free[1])};
  if (is_target_name(names[ends.source]) || is_source_name(names[ends.target]))
    ends = {ends.target, ends.source};
  if (free.size() > 2) {
    table.warnings.push_back(concat({"Took the columns ", table.list({ends.source, ends.target}),
                                     " for the source and the target. Set `columns` to choose others."}));
  }
  return ends;
}

// Whole seconds, milliseconds, microseconds or nanoseconds from 1980 to 2100.
bool is_unix_time(std::string_view text) {
  double value = parse_number(text).value_or(0);
  for (int unit = 0; unit < 3 && value > 4.2e9; ++unit) value /= 1000;
  return value >= 3.1e8 && value <= 4.2e9;
}

// Takes a column that only its values recommend, unless they are times.
void weigh_by_values(EdgeLayout& layout, Columns numeric, bool insisted) {
  Table& table = layout.table;
  Columns times;
  std::erase_if(numeric, [&](std::size_t column) {
    const bool time = every_row(table, [&](const SampleRow& row) { return is_unix_time(row[column]); });
    if (time) times.push_back(column);
    return time;
  });
  if (numeric.empty() && insisted) numeric = times;
  if (numeric.size() > 1) {
    ambiguous({"The columns ", table.list(numeric),
               " could each be the weight. Set `columns` to choose one, or `weighted` to false.",
               table.names.empty() ? adjacency_advice : ""});
  }
  if (!numeric.empty()) {
    layout.weight = numeric[0];
    if (table.names.empty() || insisted) return;
    table.warnings.push_back(concat(
        {"Took the column ", table.list(numeric), " for the weight. Set `weighted` to false to ignore it."}));
  } else if (!times.empty()) {
    if (!std::ranges::is_sorted(table.rows, {},
                                [&](const SampleRow& row) { return parse_number(row[times[0]]); })) {
      ambiguous({"Column ", table.list({times[0]}), " could hold weights or Unix times, as in ",
                 excerpt(table.rows[0].text), ". Set `weighted` to true or false."});
    }
    table.warnings.push_back(concat({"Ignored column ", table.list({times[0]}),
                                     ", which seems to hold Unix times. Set `weighted` to true to use it."}));
  }
}

void choose_weight(EdgeLayout& layout, bool insisted) {
  Table& table = layout.table;
  const bool named = !table.names.empty();
  Columns best;
  Columns numeric;
  Columns unused;
  int best_rank = 1;
  for (std::size_t column = 0; column < std::max<std::size_t>(table.width(), 3); ++column) {
    const bool empty = every_row(table, [&](const SampleRow& row) { return row[column].empty(); });
    if (column == layout.source || column == layout.target) continue;
    const std::string name = table.name(column);
    const int rank = weight_rank(name);
    if (empty && rank > 1) {
      table.warnings.push_back(concat({"Ignored the column ", excerpt(name), ", which starts out empty."}));
    }
    if (empty) continue;
    // A "value" may well be text, while a "weight" that is not a number is a fault to report.
    if (rank >= best_rank && (rank > 2 || table.is_numeric(column))) {
      if (rank > std::exchange(best_rank, rank)) best.clear();
      best.push_back(column);
    }
    const bool measures = !named || !(is_code_name(name) || is_time_name(name));
    if (table.is_numeric(column) && measures)
      numeric.push_back(column);
    else if (!named || rank > 0)
      unused.push_back(column);
  }
  if (best.size() == 1)
    layout.weight = best[0];
  else
    weigh_by_values(layout, best.empty() ? numeric : best, insisted);
  if (layout.weight) return;
  if (insisted) {
    throw Error(ErrorCode::invalid_input,
                "`weighted` is true, but no column seems to hold weights. Set `columns` to name one.");
  }
  if (unused.empty()) return;
  table.warnings.push_back(
      concat({"Ignored column ", table.list(unused), ", which does not hold numbers, as in ",
              excerpt(table.rows[0].text), ". Set `columns` or `delimiter` if that is wrong."}));
}

// Gephi's "Type" column, whose values are "Directed" and "Undirected".
std::optional<std::size_t> find_direction(const Table& table) {
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    if (!is_one_of(plain_name(table.names[column]), "type direction")) continue;
    const auto says = [&](const SampleRow& row) {
      return is_one_of(lower_case(row[column]), "directed undirected");
    };
    if (std::ranges::any_of(table.rows, says)) return column;
  }
  return std::nullopt;
}

void choose_ends(EdgeLayout& layout, const ReaderOptions& options) {
  Table& table = layout.table;
  Ends ends{0, 1};
  if (!options.columns.empty()) {
    ends = {table.find(options.columns[0]), table.find(options.columns[1])};
    if (options.columns.size() > 2) layout.weight = table.find(options.columns[2]);
    if (ends.source == ends.target) {
      throw Error(ErrorCode::invalid_option, "`columns` names one column as both source and target.");
    }
  } else if (table.names.empty()) {
    check_unnamed_ends(table);
  } else {
    const auto named = find_ends(table.names);
    ends = named ? *named : guess_ends(table);
  }
  layout.source = ends.source;
  layout.target = ends.target;
  layout.numeric_ids = table.is_numeric(ends.source) && table.is_numeric(ends.target);
}

}  // namespace

EdgeLayout detect_edges(const Sample& sample, const ReaderOptions& options) {
  EdgeLayout layout;
  layout.table = detect_table(sample, options, knows_header);
  const Table& table = layout.table;
  if (table.rows.empty() && table.names.empty() && !table.comments.empty()) {
    throw Error(ErrorCode::invalid_input,
                concat({"The input has no edges: every line is a comment, such as ",
                        excerpt(table.comments[0].text), ". Set `comment` to \"\" if they are data."}));
  }
  if (table.rows.empty()) throw Error(ErrorCode::invalid_input, "The input has no edges.");

  const bool konect = read_comments(layout);
  const bool named = !table.names.empty();
  const bool chosen = !options.columns.empty();
  layout.dictionaries =
      !named && every_row(table, [](const SampleRow& row) { return row[2].starts_with('{'); });
  choose_ends(layout, options);
  layout.direction = find_direction(table);
  layout.bipartite =
      layout.bipartite || are_different_kinds(table.name(layout.source), table.name(layout.target));

  if (options.weighted == false) {
    layout.weight.reset();
  } else if (konect && !chosen) {
    if (table.width() > 2) layout.weight = 2;
  } else if (!layout.weight && !layout.dictionaries && (!chosen || options.weighted)) {
    choose_weight(layout, options.weighted.has_value());
  }
  // Among whole-number ids, "1 2 3" above "2 3" may as well be an adjacency list.
  const auto fractional = [](const SampleRow& row) {
    return row[2].find_first_of(".,") != std::string_view::npos;
  };
  layout.optional_weights = options.weighted == true || konect ||
                            (!named && (!layout.numeric_ids || std::ranges::any_of(table.rows, fractional)));
  if (named ? table.dialect.delimiter != ' ' || !chosen
            : !(chosen || konect || layout.dictionaries || options.weighted == false)) {
    layout.width =
        std::max({table.width(), layout.weight.value_or(1) + 1, layout.source + 1, layout.target + 1});
  }
  return layout;
}

}  // namespace n2v
