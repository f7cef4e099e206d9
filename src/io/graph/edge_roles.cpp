// Weighs which columns of an edge list are its ends, its weight and its relation.
#include <algorithm>
#include <array>
#include <utility>

#include "io/graph/edge_layout.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

// Points for a pair of columns as the ends. Names outweigh values, and values outweigh positions.
constexpr std::array<double, 4> for_pairing{0, 2, 14, 36};
constexpr double first_of_named_pairs = 8;  // Later ones are mostly other names for the same nodes.
constexpr double first_two_things = 8;      // Among many things, a table may link any two.
constexpr double two_of_few_things = 3;
constexpr double first_fit_pair = 1.5;  // Less than a clear lead, unless numbers follow it as weights would.
constexpr double shared_values = 6;
constexpr double overlapping_values = 4;  // In proportion, where they may be shared by chance.
constexpr double distinct_pairs = 4;      // In proportion.
constexpr double unfit = -6;              // A weight, a time, a relation or a row number.
constexpr double mostly_empty = -20;

bool is_date(std::string_view text) {
  return text.size() >= 8 && is_digit(text[0]) && text.find_first_of("-/:") < 5 &&
         text.find_first_not_of("0123456789-/:. TZ+") == std::string_view::npos;
}

bool holds_times(const Table& table, std::size_t column) {
  return is_time_name(table.name(column)) || is_date(table.rows[0][column]) ||
         holds_unix_times(table.columns[column]);
}

double points_as_end(const Table& table, std::size_t position) {
  const Column& column = table.columns[position];
  const std::string name = table.name(position);
  if (2 * column.keys.size() < table.rows.size()) return mostly_empty;
  const bool measures = column.numeric() && column.wholes == 0 && !table.rows[0][position].ends_with(".0");
  const bool counts_rows =
      position == 0 &&
      (table.names.empty() ? column.numbers_rows() : is_row_number_name(name) && !column.repeats());
  const bool other_role =
      weight_rank(name) > 0 || relation_rank(name) > 0 || is_sign_name(name) || is_distance_name(name);
  if (other_role || measures || counts_rows ||
      (holds_times(table, position) && !is_one_of(plain_name(name), "start end")))
    return unfit;
  return is_source_name(name) || is_target_name(name) ? Readings::clear_lead : 0;
}

double points_for_values(const Column& source, const Column& target) {
  const double overlap =
      static_cast<double>(count_near(source.values, target.values)) /
      static_cast<double>(std::max({source.values.size(), target.values.size(), std::size_t{1}}));
  return (source.shares_values(target) ? shared_values : overlapping_values * overlap) +
         distinct_pairs * share_of_distinct_pairs(source.keys, target.keys);
}

// Whether "7 301 412" is a type or a time and two nodes: the last two share values, which the first lacks.
bool may_lead_with_type(const Table& table) {
  const auto& [first, second, third] = std::tie(table.columns[0], table.columns[1], table.columns[2]);
  return second.whole() && third.whole() && count_near(first.values, second.values) == 0 &&
         second.shares_values(third);
}

// Two columns of ids of one type, and then nothing but numbers and dates.
bool is_plain(const Table& table) {
  for (std::size_t column = 2; column < table.judged_width(); ++column) {
    if (!table.columns[column].numeric() && !table.columns[column].empty() && !holds_times(table, column))
      return false;
  }
  const bool indexed = table.width() > 3 && table.columns[0].numbers_rows() && table.columns[2].whole() &&
                       !holds_times(table, 3);
  return !indexed && (table.columns[0].numeric() == table.columns[1].numeric() ||
                      !table.columns[0].numeric() || table.columns[2].wholes == 0);
}

// The columns that may be the weight: those with the best of weights' names, or else any that measure
// something.
std::vector<std::size_t> weight_candidates(const Table& table, const EdgeColumns& columns) {
  std::vector<std::size_t> best;
  int best_rank = 0;
  for (std::size_t position = 0; position < table.columns.size(); ++position) {
    const Column& column = table.columns[position];
    const std::string name = table.name(position);
    const int rank = weight_rank(name);
    if (columns.uses(position) || rank < best_rank) continue;
    const bool scarce = 2 * column.keys.size() < table.rows.size();
    const bool unmeasured = is_code_name(name) || is_time_name(name) || is_distance_name(name) ||
                            is_sign_name(name) || relation_rank(name) > 0 || EndName(name).kind != 0 ||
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
  if (!column.whole() || column.keys.size() < 5) return nullptr;
  if (column.lowest >= 1900 && column.highest <= 2100) return "years";
  // A log lists its pairs again and again, in the order of time.
  const bool rises = column.ascends && column.values.size() >= (column.highest >= 1000 ? 6 : 20);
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
  readings.add("A node and its neighbours on each row", -1).format = Format::adjacency_list;
  // Few first values may only mean that the file is sorted, so they count for less than few second values.
  if (has_few_values(0)) add_reading(readings, table, {1, 2, 3, 0}, -1);
  if (has_few_values(1)) add_reading(readings, table, {0, 2, {}, 1}, 1).weighted = false;
}

void warn_of_ignored_columns(Table& table, const EdgeColumns& columns) {
  const auto relation = find_relation(table, columns);
  for (std::size_t column = 0; column < table.judged_width(); ++column) {
    const std::string name = table.name(column);
    if (columns.uses(column) || column == relation) continue;
    const bool far = is_distance_name(name) && table.columns[column].numeric();
    if (!far && weight_rank(name) == 0 && (!table.names.empty() || table.columns[column].empty())) continue;
    table.warnings.push_back(concat(
        {"Ignored ", table.title(column),
         far ? ", since a weight says how close two nodes are" : ", which does not start out with numbers",
         ". Set `columns` to use it."}));
  }
}

}  // namespace

ReaderOptions& add_reading(Readings& readings, const Table& table, const EdgeColumns& columns,
                           double points) {
  ReaderOptions& options = readings.add(
      concat({"Edges from ", table.title(columns.source), " to ", table.title(columns.target),
              columns.weight ? concat({", weighted by ", table.title(*columns.weight)}) : ", without weights",
              columns.relation ? concat({", with relations in ", table.title(*columns.relation)}) : ""}),
      points);
  options.column(Role::source) = table.choice(columns.source);
  options.column(Role::target) = table.choice(columns.target);
  if (columns.weight) options.column(Role::weight) = table.choice(*columns.weight);
  if (columns.relation) options.column(Role::relation) = table.choice(*columns.relation);
  return options;
}

// Whole seconds, milliseconds, microseconds or nanoseconds from 1980 to 2100.
bool holds_unix_times(const Column& column) {
  double unit = 1;
  while (unit < 1e9 && column.highest > 4.2e9 * unit) unit *= 1000;
  return column.numeric() && column.lowest >= 3.1e8 * unit && column.highest <= 4.2e9 * unit;
}

std::optional<std::size_t> find_relation(const Table& table, const EdgeColumns& columns) {
  std::optional<std::size_t> best;
  int best_rank = 0;
  for (std::size_t position = 0; position < table.judged_width(); ++position) {
    const Column& column = table.columns[position];
    if (columns.uses(position) || column.empty()) continue;
    // In a triple, it is whatever lies between the ends or before them, or the word after them.
    const bool third =
        table.width() == 3U + columns.weight.has_value() && !holds_times(table, position) &&
        (table.names.empty() ? !column.numeric() || position < columns.target
                             : position == columns.source + 1 && !column.numeric() && table.width() == 3 &&
                                   2 * column.values.size() <= column.keys.size());
    int rank = third ? 2 : relation_rank(table.name(position));
    if (rank == 1 && 2 * column.values.size() > column.keys.size()) rank = 0;
    if (rank > best_rank) best = position;
    best_rank = std::max(rank, best_rank);
  }
  return best;
}

EdgeColumns choose_ends(const Table& table, const ReaderOptions& options) {
  const std::size_t width = table.judged_width();
  const bool plain = table.names.empty() && is_plain(table);
  const bool typed = table.names.empty() && width > 2 && may_lead_with_type(table);
  if (width < 2 || (plain && !typed)) return {};

  struct Candidate {
    EdgeColumns columns;
    double points;
  };
  std::vector<Candidate> candidates;
  std::vector<EndName> names;
  std::vector<double> fitness;
  for (std::size_t column = 0; column < width; ++column) {
    names.emplace_back(table.name(column));
    fitness.push_back(points_as_end(table, column));
  }
  // A named pair beats the later ones, unless they are "source" and "target".
  const auto fit_columns = std::ranges::count_if(fitness, [](double points) { return points >= 0; });
  bool named_before = false;
  bool fit_before = false;
  for (std::size_t right = 1; right < width; ++right) {
    for (std::size_t left = 0; left < right; ++left) {
      const Pairing forward = names[left].pairing_with(names[right]);
      const Pairing backward = names[right].pairing_with(names[left]);
      const Pairing pairing = std::max(forward, backward);
      const bool reversed =
          backward > forward || (pairing == Pairing::none &&
                                 (is_target_name(table.name(left)) || is_source_name(table.name(right))));
      double points = for_pairing[static_cast<int>(pairing)] +
                      points_for_values(table.columns[left], table.columns[right]);
      const double fit = fitness[left] + fitness[right];
      points += pairing == Pairing::none || fit < 2 * unfit ? fit : 0;
      if (pairing >= Pairing::one_kind && fit >= 2 * unfit && !std::exchange(named_before, true))
        points += first_of_named_pairs;
      const bool first = fitness[left] >= 0 && fitness[right] >= 0 && !std::exchange(fit_before, true);
      if (first)
        points += table.names.empty() && table.columns[2].numeric() ? 2 * first_fit_pair : first_fit_pair;
      if (pairing == Pairing::two_kinds)
        points += first ? first_two_things : two_of_few_things * (fit_columns <= 4);
      // A plain table that may lead with a type has two readings, and neither clearly wins.
      if (plain) points = right == left + 1 && right < 3 ? static_cast<double>(left) : mostly_empty;
      candidates.push_back({reversed ? EdgeColumns{right, left} : EdgeColumns{left, right}, points});
    }
  }
  const Candidate& best = *std::ranges::max_element(candidates, {}, &Candidate::points);
  if (width == 2 && std::max(weight_rank(table.name(0)), weight_rank(table.name(1))) > 2) {
    throw Error(ErrorCode::invalid_input,
                concat({"The header has no source and target: its columns are ", table.list({0, 1}),
                        ". If that line is an edge, set `header` to false."}));
  }
  Readings readings(options);
  for (auto [columns, points] : candidates) {
    if (points < best.points - 2 * Readings::clear_lead) continue;
    const auto weights = weight_candidates(table, columns);
    const bool clear = weights.size() == 1 &&
                       (!table.names.empty() || (weights[0] > columns.target && width <= 4)) &&
                       !holds_times(table, weights[0]);
    if (clear && options.weighted != false) columns.weight = weights[0];
    columns.relation = find_relation(table, columns);
    add_reading(readings, table, columns, points);
  }
  // This only asks, if no pair is clearly ahead. The weight is chosen later.
  (void)readings.choose(concat({"More than one pair of columns could be the ends of edges such as ",
                                excerpt(table.rows[0].text), "."}));
  return best.columns;
}

EdgeColumns choose_weight(Table& table, EdgeColumns columns, const ReaderOptions& options) {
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
      throw Error(ErrorCode::invalid_input,
                  "`weighted` is true, but no column seems to hold weights. Set `columns` to name one.");
    warn_of_ignored_columns(table, columns);
    return columns;
  }
  const std::size_t first = candidates[0];
  const bool sure = options.weighted || weight_rank(table.name(first)) > 0;
  const char* meaning = sure ? nullptr : other_meaning(table, columns, first);
  if (candidates.size() == 1 && !meaning) {
    if (!sure && !table.names.empty())
      table.warnings.push_back(
          concat({"Took ", table.title(first), " for the weight. Set `weighted` to false to ignore it."}));
    columns.weight = first;
    return columns;
  }
  if (!sure && holds_unix_times(table.columns[first]) &&
      (table.columns[first].ascends || candidates.size() > 1)) {
    table.warnings.push_back(concat({"Ignored ", table.title(first),
                                     ", which seems to hold Unix times. Set `weighted` to true to use it."}));
    return columns;
  }
  Readings readings(options);
  add_reading(readings, table, columns, meaning ? 1 : -1).weighted = false;
  for (const std::size_t column :
       std::span(candidates).first(std::min(candidates.size(), Readings::most_offered - 2))) {
    add_reading(readings, table, {columns.source, columns.target, column}, 0);
  }
  if (table.names.empty() && candidates.size() > 1) add_wide_readings(readings, table);
  readings.ask(candidates.size() > 1
                   ? concat({"The columns ", table.list(candidates), " could each be the weight."})
                   : concat({"The numbers in ", table.title(first), " could be weights or ", meaning, "."}));
}

}  // namespace n2v
