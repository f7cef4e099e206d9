// Which columns of an edge list are its ends.
#include <algorithm>
#include <utility>

#include "io/plan/edges.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

// A column with no more values than this, each on several rows, says what sort of row it is.
constexpr std::size_t few_values = 12;
// Fewer rows do not show that a column never repeats.
constexpr std::size_t enough_rows = 20;

bool has_few(const Column& column) { return column.values.size() <= few_values && column.repeats(); }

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

class EndFinder {
 public:
  EndFinder(const Table& table, const ReaderOptions& options) : table_(table), options_(options) {
    for (std::size_t column = 0; column < table.judged_width(); ++column)
      names_.emplace_back(table.name(column));
    for (std::size_t column = 0; column < names_.size(); ++column) {
      if (may_hold_nodes(column)) fit_.push_back(column);
    }
    // One value on every row is a hub only if no other columns can be the ends.
    std::vector<std::size_t> varied = fit_;
    std::erase_if(varied, [&](std::size_t column) {
      return table.columns[column].values.size() == 1 && !names_[column].names_things();
    });
    if (varied.size() > 1 && table.rows.size() >= enough_rows && !table.names.empty()) fit_ = varied;
  }

  [[nodiscard]] EdgeColumns find() const {
    for (const Pairing pairing : {Pairing::standard, Pairing::one_kind, Pairing::two_kinds}) {
      if (const auto ends = named_pair(pairing, fit_.size() > 1)) return unrivalled(*ends, pairing);
    }
    if (fit_.size() > 1) return unrivalled(conventional_pair(), Pairing::none);
    std::vector<std::size_t> filled;
    for (std::size_t column = 0; column < names_.size(); ++column) {
      if (is_filled(column) && !counts_rows(column)) filled.push_back(column);
    }
    if (filled.size() < 2) return {};
    const auto is_measure = [&](std::size_t column) {
      return weight_rank(table_.name(column)) > 0 || is_moment_name(table_.name(column));
    };
    if (!is_measure(filled[0]) && !is_measure(filled[1])) return pair(filled[0], filled[1]);
    Readings readings(options_);
    add_reading(readings, table_, pair(filled[0], filled[1]));
    readings.ask(concat({"Of the columns ", table_.list(filled), ", no two look like the ends of edges."}));
  }

 private:
  [[nodiscard]] bool is_filled(std::size_t column) const {
    return 2 * table_.columns[column].keys.size() >= table_.rows.size();
  }
  [[nodiscard]] bool is_fit(std::size_t column) const { return std::ranges::count(fit_, column) > 0; }
  [[nodiscard]] bool share(std::size_t first, std::size_t second) const {
    return table_.columns[first].shares_values(table_.columns[second]) && !are_loops(first, second);
  }
  [[nodiscard]] bool are_loops(std::size_t first, std::size_t second) const {
    const auto loops =
        std::ranges::count_if(table_.rows, [&](const SampleRow& row) { return row[first] == row[second]; });
    return 2 * loops > std::ssize(table_.rows);
  }
  [[nodiscard]] std::ptrdiff_t named_things() const {
    return std::ranges::count_if(names_, &EndName::names_things);
  }

  [[nodiscard]] bool counts_rows(std::size_t position) const {
    const Column& column = table_.columns[position];
    if (position > 0 || names_.size() < 3 || column.repeats()) return false;
    if (table_.names.empty()) return column.numbers_rows();
    const EndName& name = names_[0];
    const bool of_events = name.kind == Thing::bundle || name.noun == "event" ||
                           (name.names_things() && name.kind == Thing::none);
    return is_row_number_name(table_.name(0)) ||
           (of_events && named_things() > 2 && !share(0, 1) && !share(0, 2));
  }

  [[nodiscard]] bool may_hold_nodes(std::size_t position) const {
    const Column& column = table_.columns[position];
    const std::string name = table_.name(position);
    // "event" is a kind of node beside people alone, and what they did beside people and items.
    const bool relates = relation_rank(name) > 0 &&
                         (names_[position].kind == Thing::none || (has_few(column) && named_things() > 2));
    return is_filled(position) && !column.measures() && !counts_rows(position) && !relates &&
           weight_rank(name) == 0 && !is_sign_name(name) && !is_distance_name(name) &&
           !holds_times(table_, position);
  }

  [[nodiscard]] EdgeColumns pair(std::size_t left, std::size_t right) const {
    const Pairing forward = names_[left].pairing_with(names_[right]);
    const Pairing backward = names_[right].pairing_with(names_[left]);
    const bool turned = is_target_name(table_.name(left)) || is_source_name(table_.name(right));
    return backward > forward || (forward == Pairing::none && turned) ? EdgeColumns{right, left}
                                                                      : EdgeColumns{left, right};
  }

  // The first pair that is named so. If the table has others to offer, values may rule it out.
  [[nodiscard]] std::optional<EdgeColumns> named_pair(Pairing pairing, bool has_others) const {
    for (std::size_t right = 1; right < names_.size(); ++right) {
      for (std::size_t left = 0; left < right; ++left) {
        EdgeColumns ends = pair(left, right);
        if (names_[ends.source].pairing_with(names_[ends.target]) != pairing) continue;
        const bool ruled_out = pairing == Pairing::two_kinds
                                   ? !is_fit(left) || !is_fit(right)
                                   : !is_filled(left) || !is_filled(right) ||
                                         (are_loops(left, right) && table_.rows.size() >= enough_rows) ||
                                         is_span(ends);
        if (pairing == Pairing::standard || !has_others || !ruled_out) return ends;
      }
    }
    return std::nullopt;
  }

  // Whether "start" and "end", or "from" and "to", are those of a stretch of time.
  [[nodiscard]] bool is_span(const EdgeColumns& ends) const {
    if (!table_.columns[ends.source].numeric()) return table_.share(ends.source, is_date) > 0;
    return holds_times(table_, ends.source) && std::ranges::all_of(table_.rows, [&](const SampleRow& row) {
             return is_missing(row[ends.target]) ||
                    parse_number(row[ends.source]) <= parse_number(row[ends.target]);
           });
  }

  // The first two columns. One that has few values and shares none, where two others do, is the relation.
  [[nodiscard]] EdgeColumns conventional_pair() const {
    if (fit_.size() < 3 || share(fit_[0], fit_[1])) return pair(fit_[0], fit_[1]);
    for (const std::size_t skipped : {1, 0}) {
      const bool relates =
          has_few(table_.columns[fit_[skipped]]) || (table_.names.empty() && fit_.size() == 3);
      EdgeColumns ends = pair(fit_[1 - skipped], fit_[2]);
      ends.relation = fit_[skipped];
      if (relates && !names_[fit_[skipped]].names_things() && !table_.columns[fit_[skipped]].numeric() &&
          share(ends.source, ends.target))
        return ends;
    }
    return pair(fit_[0], fit_[1]);
  }

  // Whether a column says the same of a node wherever it comes again, as its name or its genre would.
  [[nodiscard]] bool describes(std::size_t column, std::size_t end) const {
    std::vector<double> nodes, values;
    for (const SampleRow& row : table_.rows) {
      nodes.push_back(key_of(row[end]));
      values.push_back(key_of(row[column]));
    }
    const std::size_t count = distinct(nodes).size();
    return count < nodes.size() && distinct(pair_keys(nodes, values)).size() == count;
  }

  // Whether another column holds entities too.
  [[nodiscard]] bool is_rival(std::size_t position, const EdgeColumns& ends, Pairing pairing) const {
    const Column& column = table_.columns[position];
    const EndName& name = names_[position];
    const auto either = [&](const auto& test) { return test(ends.source) || test(ends.target); };
    if (ends.uses(position) ||
        either([&](std::size_t end) { return (!name.thing.empty() && names_[end].thing == name.thing); }))
      return false;
    if (pairing >= Pairing::one_kind) {
      // Tables of one kind of node often go on to describe both ends.
      const std::string stem = names_[ends.source].word.substr(0, 4);
      if (name.word.starts_with(stem) || name.word.starts_with(names_[ends.target].word.substr(0, 4)))
        return false;
      EdgeColumns timed = ends;
      find_time(table_, timed);
      return name.kind == Thing::trace || (timed.time && column.repeats() && name.kind != Thing::none &&
                                           name.kind != Thing::tag && !has_few(column));
    }
    if (name.kind == Thing::trace || either([&](std::size_t end) { return share(position, end); }))
      return true;
    if (!column.repeats() && column.keys.size() >= enough_rows) return false;
    const bool describing =
        name.kind == Thing::tag || (name.kind == Thing::none && !name.word.ends_with("id"));
    if (!describing) return name.kind != Thing::none || !has_few(column) || column.keys.size() < enough_rows;
    if (column.numeric())
      return pairing == Pairing::none && column.whole() && position == fit_[2] &&
             column.values.size() > table_.columns[fit_[1]].values.size() &&
             !table_.columns[fit_[1]].numeric();
    const bool smaller =
        has_few(column) &&
        (pairing != Pairing::none || column.values.size() <= table_.columns[ends.target].values.size());
    return !smaller && (column.repeats() || pairing == Pairing::none) &&
           !either([&](std::size_t end) { return describes(position, end); });
  }

  [[nodiscard]] EdgeColumns unrivalled(const EdgeColumns& ends, Pairing pairing) const {
    std::vector<std::size_t> rivals;
    for (const std::size_t column : fit_) {
      // "artist_name" says no more than "artist_id".
      const auto is_twin = [&](std::size_t other) {
        return !names_[other].thing.empty() && names_[other].thing == names_[column].thing;
      };
      if (!table_.of_graph && is_rival(column, ends, pairing) && std::ranges::none_of(rivals, is_twin))
        rivals.push_back(column);
    }
    if (rivals.empty()) return ends;
    Readings readings(options_);
    // Two columns of one kind of node are the likeliest ends.
    std::vector<std::size_t> others = rivals;
    for (std::size_t right = 0, offered = 0;
         right < rivals.size() && pairing < Pairing::one_kind && !share(ends.source, ends.target); ++right) {
      for (std::size_t left = 0; left <= right && offered < 2; ++left) {
        const std::size_t first = left == right ? ends.source : rivals[left];
        if (!are_one_kind(table_, first, rivals[right]) || are_loops(first, rivals[right])) continue;
        add_ends(readings, table_, pair(first, rivals[right]), options_);
        if (left == right) std::erase(others, rivals[right]);
        ++offered;
      }
    }
    EdgeColumns all = ends;
    all.more_targets = rivals;
    if (!table_.names.empty()) add_ends(readings, table_, all, options_);
    add_ends(readings, table_, ends, options_);
    for (const std::size_t rival : others) add_ends(readings, table_, {ends.source, rival}, options_);
    for (const std::size_t rival : rivals) add_ends(readings, table_, {ends.target, rival}, options_);
    rivals.insert(rivals.begin(), {ends.source, ends.target});
    readings.ask(concat({"The columns ", table_.list(rivals), " could each hold ends of edges, as in ",
                         excerpt(table_.rows[0].text), "."}));
  }

  const Table& table_;
  const ReaderOptions& options_;
  std::vector<EndName> names_;
  std::vector<std::size_t> fit_;  // The columns that may hold nodes.
};

}  // namespace

bool are_one_kind(const Table& table, std::size_t first, std::size_t second) {
  const EndName one(table.name(first));
  const EndName other(table.name(second));
  return std::max(one.pairing_with(other), other.pairing_with(one)) >= Pairing::one_kind ||
         (!one.noun.empty() && one.noun == other.noun) ||
         ((one.kind == other.kind || !Column(table.rows, first).numeric()) &&
          Column(table.rows, first).shares_values(Column(table.rows, second)));
}

EdgeColumns choose_ends(const Table& table, const ReaderOptions& options) {
  if (table.width() == 2 && std::max(weight_rank(table.name(0)), weight_rank(table.name(1))) > 2) {
    throw Error(ErrorCode::invalid_input,
                concat({"The header has no source and target: its columns are ", table.list({0, 1}),
                        ". If that line is an edge, set `header` to false."}));
  }
  if (!table.names.empty() || !is_plain(table)) return EndFinder(table, options).find();
  if (table.width() < 3 || !may_lead_with_type(table)) return {};
  Readings readings(options);
  add_ends(readings, table, {1, 2}, options);
  add_ends(readings, table, {0, 1}, options);
  readings.ask(concat({"More than one pair of columns could be the ends of edges such as ",
                       excerpt(table.rows[0].text), "."}));
}

}  // namespace n2v
