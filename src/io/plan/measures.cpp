// Which columns of an edge list are its weight, its relation and its time.
#include <algorithm>
#include <utility>

#include "io/plan/edges.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

// The columns that may be the weight: those with the best of weights' names, or else any that measure
// something.
std::vector<std::size_t> weight_candidates(const Table& table, const EdgeColumns& columns) {
  std::vector<std::size_t> best;
  int best_rank = 0;
  for (std::size_t position = 0; position < table.columns.size(); ++position) {
    const Column& column = table.columns[position];
    const std::string name = table.name(position);
    // d3 and Newman's GML files call the weight "value".
    const int rank = weight_rank(name) + (table.of_graph && name == "value" && column.numeric());
    if (columns.uses(position) || rank < best_rank || (table.of_graph && rank == 0)) continue;
    // BioGRID has a score only for some kinds of experiment.
    const bool scarce =
        !table.of_graph && (rank > 0 ? 20 * column.keys.size() < 19 * table.rows.size() && table.width() > 4
                                     : 2 * column.keys.size() < table.rows.size());
    const bool unmeasured = is_code_name(name) || is_time_name(name) || is_distance_name(name) ||
                            is_sign_name(name) || relation_rank(name) > 0 ||
                            EndName(name).kind != Thing::none ||
                            plain_name(name).find("interactor") != std::string::npos;
    // A "value" may well be text, while a "weight" that is not a number is a fault to report.
    const bool fit =
        rank > 2
            ? !std::ranges::all_of(table.rows, [&](const SampleRow& row) { return row[position].empty(); })
            : column.numeric() && (table.names.empty() || (!scarce && (rank > 0 || !unmeasured)));
    if (!fit) continue;
    if (rank > std::exchange(best_rank, rank)) best.clear();
    best.push_back(position);
  }
  const auto is_time = [&](std::size_t column) { return holds_unix_times(table.columns[column]); };
  if (best_rank == 0 && !std::ranges::all_of(best, is_time)) std::erase_if(best, is_time);
  return best;
}

// What a column without a telling name may hold in place of weights, or null.
const char* other_meaning(const Table& table, const EdgeColumns& columns, std::size_t position) {
  const Column& column = table.columns[position];
  if (holds_unix_times(column)) return "Unix times";
  if (!column.whole() || column.keys.size() < 3) return nullptr;
  if (column.lowest >= 1900 && column.highest <= 2100) return "years";
  // A log lists its pairs again and again, nearly in the order of time.
  std::size_t falls = 0;
  for (std::size_t row = 1; row < column.keys.size(); ++row) falls += column.keys[row] < column.keys[row - 1];
  const bool rises =
      20 * falls < column.keys.size() && column.values.size() >= (column.highest >= 1000 ? 6 : 20);
  const Column sources(table.rows, columns.source);
  const Column targets(table.rows, columns.target);
  return rises && share_of_distinct_pairs(sources.keys, targets.keys) < 1 ? "times" : nullptr;
}

// Four or more columns of numbers may also be an adjacency list, or triples with a time or a weight.
void add_wide_readings(Readings& readings, const Table& table) {
  const auto has_few_values = [&](std::size_t column) {
    return table.columns[2].whole() &&
           2 * table.columns[column].values.size() < table.columns[2].values.size();
  };
  if (has_few_values(1)) add_reading(readings, table, {0, 2, {}, 1}).weighted = false;
  readings.add("A node and its neighbours on each row").format = Format::adjacency_list;
  if (has_few_values(0)) add_reading(readings, table, {1, 2, 3, 0});
}

void warn_of_ignored_columns(Table& table, EdgeColumns columns) {
  find_relation(table, columns);
  for (std::size_t column = 0; column < table.judged_width() && !table.of_graph; ++column) {
    const std::string name = table.name(column);
    if (columns.uses(column)) continue;
    const bool far = is_distance_name(name) && table.columns[column].numeric();
    if (!far && weight_rank(name) == 0 && (!table.names.empty() || table.columns[column].empty())) continue;
    table.warnings.push_back(
        concat({"Ignored ", table.title(column),
                far ? ", since a weight says how close two nodes are" : ", which lacks numbers in many rows",
                ". Set `columns` to use it."}));
  }
}

}  // namespace

ReaderOptions& add_reading(Readings& readings, const Table& table, const EdgeColumns& columns) {
  std::string targets = table.title(columns.target);
  for (const std::size_t column : columns.more_targets) targets += concat({" and ", table.title(column)});
  const auto with = [&](std::string_view words, std::optional<std::size_t> column) {
    return column ? concat({words, table.title(*column)}) : "";
  };
  ReaderOptions& options = readings.add(
      concat({"Edges from ", table.title(columns.source), " to ", targets,
              columns.weight ? with(", weighted by ", columns.weight) : ", without weights",
              with(", with relations in ", columns.relation), with(", with times in ", columns.time)}));
  const std::optional<std::size_t> by_role[] = {columns.source, columns.target, columns.weight,
                                                columns.relation, columns.time};
  for (std::size_t role = 0; const auto& column : by_role) {
    if (column) options.columns[role] = table.choice(*column);
    ++role;
  }
  options.more_targets.clear();
  for (const std::size_t column : columns.more_targets) options.more_targets.push_back(table.choice(column));
  return options;
}

void add_ends(Readings& readings, const Table& table, EdgeColumns ends, const ReaderOptions& options) {
  if (!options.column(Role::time)) find_time(table, ends);
  const auto weights = weight_candidates(table, ends);
  const bool clear =
      weights.size() == 1 && (!table.names.empty() || (weights[0] > ends.target && table.width() <= 4));
  if (clear && options.weighted != false && !options.column(Role::weight)) ends.weight = weights[0];
  if (!options.column(Role::relation)) find_relation(table, ends);
  add_reading(readings, table, ends);
}

bool holds_times(const Table& table, std::size_t column) {
  return is_time_name(table.name(column)) || is_date(table.rows[0][column]) ||
         holds_unix_times(table.columns[column]);
}

void find_time(const Table& table, EdgeColumns& columns) {
  std::vector<std::size_t> times;
  const auto is_dated = [&](std::size_t column) {
    return holds_unix_times(table.columns[column])
               ? is_time_name(table.name(column)) || (table.names.empty() && column == 3)
               : 2 * table.share(column, is_date) > 1;
  };
  for (std::size_t column = 0; column < table.judged_width() && !columns.time; ++column) {
    const bool counts = is_moment_name(table.name(column)) && table.columns[column].numeric();
    if (!columns.uses(column) && (counts || is_dated(column))) times.push_back(column);
  }
  narrow(times, is_dated);
  // A time of day says less than a date.
  narrow(times, [&](std::size_t column) { return table.rows[0][column].find(':') > 2; });
  narrow(times, [&](std::size_t column) { return is_moment_name(table.name(column)); });
  if (!times.empty()) columns.time = times[0];
}

// Whole seconds, milliseconds, microseconds or nanoseconds from 1980 to 2100.
bool holds_unix_times(const Column& column) {
  double unit = 1;
  while (unit < 1e9 && column.highest > 4.2e9 * unit) unit *= 1000;
  return column.numeric() && column.lowest >= 3.1e8 * unit && column.highest <= 4.2e9 * unit;
}

void find_relation(const Table& table, EdgeColumns& columns) {
  if (columns.relation) return;
  std::optional<std::size_t> best;
  int best_rank = 0;
  for (std::size_t position = 0; position < table.judged_width(); ++position) {
    const Column& column = table.columns[position];
    if (columns.uses(position) || column.empty()) continue;
    // In a triple, it is whatever lies between the ends or before them, or the word after them.
    const bool third =
        !table.of_graph && table.width() == 3U + columns.weight.has_value() + columns.time.has_value() &&
        !holds_times(table, position) &&
        (table.names.empty() ? !column.numeric() || position < columns.target
                             : position == columns.source + 1 && !column.numeric() && table.width() == 3 &&
                                   2 * column.values.size() <= column.keys.size());
    int rank = third ? 2 : relation_rank(table.name(position));
    const bool recurs =
        2 * column.values.size() <= column.keys.size() ||
        (EndName(table.name(position)).noun == "event" && !column.numeric() && column.repeats());
    if (rank == 1 && !recurs) rank = 0;
    if (rank > best_rank) best = position;
    best_rank = std::max(rank, best_rank);
  }
  columns.relation = best;
}

void choose_weight(Table& table, EdgeColumns& columns, const ReaderOptions& options) {
  std::vector<std::size_t> candidates = weight_candidates(table, columns);
  // What comes before the ends of a table without names is a type, a time or a row number.
  if (table.names.empty())
    std::erase_if(candidates,
                  [&](std::size_t column) { return column < columns.target && !options.weighted; });
  for (std::size_t column = 0; candidates.empty() && options.weighted && column < table.judged_width();
       ++column) {
    if (is_distance_name(table.name(column))) candidates.push_back(column);
  }
  if (candidates.empty()) {
    if (options.weighted)
      throw Error(
          ErrorCode::invalid_input,
          "`weighted` is true, but no edge has a weight by that or a like name. Set `columns` to name one.");
    return warn_of_ignored_columns(table, columns);
  }
  const std::size_t first = candidates[0];
  const bool sure = options.weighted || weight_rank(table.name(first)) > 0;
  const char* meaning = sure ? nullptr : other_meaning(table, columns, first);
  if (candidates.size() == 1 && !meaning) {
    if (!sure && !table.names.empty())
      table.warnings.push_back(
          concat({"Took ", table.title(first), " for the weight. Set `weighted` to false to ignore it."}));
    columns.weight = first;
    return;
  }
  if (!sure && holds_unix_times(table.columns[first]) &&
      (table.columns[first].ascends || candidates.size() > 1)) {
    table.warnings.push_back(concat(
        {"Took ", table.title(first), " for Unix times. Set `weighted` to true if it holds weights."}));
    if (!columns.time) columns.time = first;
    return;
  }
  Readings readings(options);
  EdgeColumns unweighted = columns;
  if (meaning && !columns.time) unweighted.time = first;
  if (meaning) add_reading(readings, table, unweighted).weighted = false;
  for (const std::size_t column :
       std::span(candidates)
           .first(std::min(candidates.size(),
                           table.names.empty() ? std::size_t{2} : Readings::most_offered - 1))) {
    EdgeColumns weighted = columns;
    weighted.weight = column;
    add_reading(readings, table, weighted);
  }
  if (table.names.empty() && candidates.size() > 1) add_wide_readings(readings, table);
  if (!meaning) add_reading(readings, table, unweighted).weighted = false;
  readings.ask(candidates.size() > 1
                   ? concat({"The columns ", table.list(candidates), " could each be the weight."})
                   : concat({"The numbers in ", table.title(first), " could be weights or ", meaning, "."}));
}

}  // namespace n2v
