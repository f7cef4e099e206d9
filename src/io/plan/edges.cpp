#include "io/plan/edges.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "graph/id_table.hpp"
#include "text/text.hpp"
#include "text/values.hpp"

namespace n2v {
namespace {

using Kinds = EdgeLayout::Kinds;
using History = EdgeLayout::History;

// KONECT's first line: "% sym positive".
std::string konect_line(const Table& table) {
  for (const SampleRow& comment : table.comments) {
    std::string text = lower_case(comment[0]);
    std::ranges::replace(text, '\t', ' ');
    if (comment.text[0] == '%' && is_one_of(text.substr(0, text.find(' ')), "sym asym bip")) return text;
  }
  return "";
}

// The words are those of the KONECT handbook's tables of formats and of weight types.
void read_konect(EdgeLayout& layout, std::string_view line) {
  const std::string_view format = take_until(line, ' ');
  const std::string_view weights = trimmed(line);
  layout.directed = format == "asym";
  layout.kinds = format == "bip" ? Kinds::two : Kinds::one;
  if (is_one_of(weights, "positive multisigned multiposweighted")) layout.history = History::parallel_edges;
  if (weights == "multiweighted") layout.history = History::latest_rating;
  if (weights == "dynamic") layout.history = History::added_and_removed;
}

// What SNAP's comments say, and others like them.
void read_comments(EdgeLayout& layout) {
  for (const SampleRow& comment : layout.table.comments) {
    const std::string text = lower_case(comment[0]);
    const std::string words = plain_name(text);
    // "Directed graph: …", "directed, weighted" or "Directed: yes", and not "Directed: no".
    const bool denied =
        is_one_of(words, "directedfalse directedno directed0") || words.starts_with("directedby");
    layout.directed = layout.directed || (text.starts_with("directed") && !denied) || words == "typedirected";
    if (words == "bipartite" || text.starts_with("bipartite graph")) layout.kinds = Kinds::two;
  }
}

Kinds kinds_by_names(const EdgeLayout& layout) {
  const Table& table = layout.table;
  if (table.names.empty()) {
    // User, item, rating and time.
    const bool ratings = table.width() == 4 && layout.target == 1 && table.columns[2].numeric() &&
                         holds_unix_times(table.columns[3]);
    return ratings ? Kinds::unsure : Kinds::likely_one;
  }
  const std::string source_name = table.name(layout.source);
  const std::string target_name = table.name(layout.target);
  if (source_name.ends_with(')') && kind_name(source_name) != source_name &&
      kind_name(target_name) != target_name) {
    return kind_name(source_name) == kind_name(target_name) ? Kinds::one : Kinds::two;
  }
  const EndName source(source_name);
  const EndName target(target_name);
  const Pairing pairing = std::max(source.pairing_with(target), target.pairing_with(source));
  if (pairing == Pairing::two_kinds) return Kinds::two;
  if (pairing == Pairing::standard || is_source_name(source_name)) return Kinds::likely_one;
  if (pairing == Pairing::one_kind || source.thing == target.thing ||
      (!source.noun.empty() && source.noun == target.noun))
    return Kinds::one;
  // "depot_id" and "van_id" may count two kinds of thing from 1, or one kind in two roles.
  return source.names_things() || target.names_things() ? Kinds::unsure : Kinds::likely_one;
}

// A company's customers may be companies, whatever the names say.
void doubt_two_kinds(const EdgeLayout& layout, const ReaderOptions& options) {
  const Table& table = layout.table;
  const auto acts = [&](std::size_t column) {
    const Thing kind = EndName(table.name(column)).kind;
    return kind == Thing::person || kind == Thing::artist || kind == Thing::body;
  };
  const Column sources(table.rows, layout.source);
  const Column targets(table.rows, layout.target);
  const std::size_t shared = count_near(sources.values, targets.values);
  const auto [fewer, more] = std::minmax({sources.values.size(), targets.values.size()});
  const bool actors = acts(layout.source) && acts(layout.target);
  // Two numberings share numbers too, but then some row has the same on both sides.
  const bool loops = std::ranges::any_of(
      table.rows, [&](const SampleRow& row) { return row[layout.source] == row[layout.target]; });
  const bool alike = layout.numeric_ids
                         ? actors && (sources.shares_values(targets) || (!loops && 2 * shared > more))
                     : actors ? 10 * shared > fewer
                              : 2 * shared > more && shared > 10;
  if (!alike) return;
  Readings readings(options);
  readings.add("One kind of node").bipartite = false;
  readings.add("Two kinds of node").bipartite = true;
  readings.ask(concat({"The columns ", table.list({layout.source, layout.target}),
                       " are named like two kinds of node, but hold the same ids."}));
}

// NodeXL writes the number of a pair's rows on each of them, and the sum of those would be its square.
void doubt_counted_repeats(const EdgeLayout& layout, const ReaderOptions& options) {
  IdTable pairs;
  std::vector<double> rows, weights;
  for (const SampleRow& row : layout.table.rows) {
    const auto [low, high] = std::minmax({row[layout.source], row[layout.target]});
    const Node pair = pairs.intern(concat({low, "\n", high}));
    const double weight = parse_number(row[layout.weight.value_or(0)]).value_or(0);
    if (pair == rows.size()) rows.push_back(0), weights.push_back(weight);
    if (weight != weights[pair] || ++rows[pair] > weight) return;
  }
  std::size_t exact = 0;
  for (Node pair = 0; pair < rows.size(); ++pair) exact += rows[pair] == weights[pair];
  // Beyond the sample, a pair may have more rows.
  const bool whole = layout.table.rows.size() < Table::most_sampled;
  if (exact < (whole ? rows.size() : rows.size() / 2) || rows.size() == layout.table.rows.size() ||
      rows.size() < 3 || distinct(weights).size() < 2)
    return;
  Readings readings(options);
  ReaderOptions& counted = readings.add("A pair weighs the number of its rows");
  counted.weighted = false;
  counted.sum_repeats = true;
  readings.add("The weights of a pair's rows add up").sum_repeats = false;
  readings.ask("Each pair's weight is also the number of its rows.");
}

// An end's cell is a list if the other end's are not, and its parts are addresses or ids of their own.
TagStyle find_lists(const EdgeLayout& layout, const ReaderOptions& options) {
  const Table& table = layout.table;
  const std::array fields{table.fields(layout.source), table.fields(layout.target)};
  for (const int end : {1, 0}) {
    if (!fields[end].empty() && (fields[end][0].starts_with("[{") || fields[end][0].starts_with("{\""))) {
      throw Error(
          ErrorCode::invalid_input,
          concat({"The ends in ", table.title(end == 1 ? layout.target : layout.source),
                  " are records, and not ids. Give each edge a row of its own, with an id for each end."}));
    }
    TagStyle style = detect_tags(fields[end], "", options.separator);
    style.vectors = false;
    if (options.separator || (style.lists && !detect_tags(fields[1 - end], "", {}).lists)) return style;
    for (const char mark : {';', ',', '|'}) {
      const auto is_list = [&](std::string_view field) { return field.find(mark) != std::string_view::npos; };
      if (table.of_graph || std::ranges::none_of(fields[end], is_list) ||
          std::ranges::any_of(fields[1 - end], is_list))
        continue;
      std::vector<double> ids = Column(table.rows, layout.source).keys;
      for (const double key : Column(table.rows, layout.target).keys) ids.push_back(key);
      ids = distinct(ids);
      std::size_t parts = 0;
      std::size_t known = 0;
      for (const std::string_view field : fields[end]) {
        if (!is_list(field)) continue;
        for_each_tag(field, {mark}, [&](std::string_view part) {
          ++parts;
          known += part.find('@') != std::string_view::npos || count_near({key_of(part)}, ids) > 0;
        });
      }
      if (3 * known > 2 * parts) return {mark};
      const bool prose = mark == ',' && !table.name(end == 1 ? layout.target : layout.source).ends_with('s');
      if (prose || detect_tags(fields[end], "tags", {}).separator != mark || known == 0) continue;
      ask_about_lists(*std::ranges::find_if(fields[end], is_list), mark, options);
    }
  }
  return {};
}

void find_signs_and_directions(EdgeLayout& layout, const ReaderOptions& options) {
  const Table& table = layout.table;
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    if (layout.uses(column)) continue;
    const auto says = [&](const SampleRow& row) {
      return is_one_of(lower_case(row[column]), "directed undirected");
    };
    if (is_one_of(plain_name(table.names[column]), "type direction") && std::ranges::any_of(table.rows, says))
      layout.direction = column;
    if (table.names[column] == "directed") layout.direction = column;
    if (is_sign_name(table.names[column]) && options.weighted != false) layout.sign = column;
  }
}

void take_given_columns(EdgeLayout& layout, const ReaderOptions& options) {
  const Table& table = layout.table;
  const auto find = [&](Role role) {
    const auto& choice = options.column(role);
    if (!choice) return std::optional<std::size_t>();
    // Weights may start below the first rows.
    const bool late = role == Role::weight && choice->position == 2 && table.names.empty();
    return std::optional(late ? 2 : table.find(*choice));
  };
  layout.source = find(Role::source).value_or(layout.source);
  layout.target = find(Role::target).value_or(layout.target);
  layout.weight = find(Role::weight);
  if (options.column(Role::relation)) layout.relation = find(Role::relation);
  layout.time = find(Role::time);
  for (const ColumnChoice& choice : options.more_targets) layout.more_targets.push_back(table.find(choice));
  if (layout.source == layout.target || std::ranges::count(layout.more_targets, layout.source) > 0)
    throw Error(ErrorCode::invalid_option, "`columns` names one column as both source and target.");
}

// Of several targets, those that hold one kind of node take one name.
std::vector<std::string> name_kinds(const EdgeLayout& layout) {
  std::vector<std::size_t> ends{layout.source, layout.target};
  ends.insert(ends.end(), layout.more_targets.begin(), layout.more_targets.end());
  std::vector<std::string> names;
  for (const std::size_t end : ends) {
    std::string name(kind_name(layout.table.name(end)));
    if (name.empty() && ends.size() > 2) name = concat({"column", std::to_string(end)});
    for (std::size_t earlier = 0; earlier < names.size() && ends.size() > 2; ++earlier) {
      if (are_one_kind(layout.table, ends[earlier], end)) name = names[earlier];
    }
    names.push_back(name);
  }
  return names;
}

}  // namespace

bool names_edges(Names names) {
  names = names.first(std::min(names.size(), Table::most_judged));
  if (std::ranges::all_of(names, is_number)) return false;
  const std::vector<EndName> parsed(names.begin(), names.end());
  return std::ranges::count_if(
             parsed, [](const EndName& name) { return is_one_of(name.word, "source target weight"); }) > 1 ||
         std::ranges::any_of(parsed, [&](const EndName& source) {
           return std::ranges::any_of(
               parsed, [&](const EndName& target) { return source.pairing_with(target) != Pairing::none; });
         });
}

void ask_about_lists(std::string_view field, char mark, const ReaderOptions& options) {
  Readings readings(options);
  readings.add("An edge to each node of a list").separator = std::string(1, mark);
  readings.add("Each field is one node").separator = "";
  readings.ask(concat({excerpt(field), " could be one node or a list of nodes."}));
}

bool is_konect(const Table& table) { return !konect_line(table).empty(); }

EdgeLayout detect_edges(Table given, const ReaderOptions& options) {
  EdgeLayout layout;
  Table& table = layout.table = std::move(given);
  if (table.rows.empty() && table.names.empty() && !table.comments.empty()) {
    throw Error(ErrorCode::invalid_input,
                concat({"The input has no edges: every line is a comment, such as ",
                        excerpt(table.comments[0].text), ". Set `comment` to \"\" if they are data."}));
  }
  if (table.rows.empty()) throw Error(ErrorCode::invalid_input, "The input has no edges.");
  const auto every_row = [&](bool (*test)(const SampleRow&)) {
    return std::ranges::all_of(table.rows, test);
  };
  const bool named = !table.names.empty();
  const bool chosen = options.column(Role::source).has_value();
  const std::string konect = konect_line(table);
  layout.dictionaries = !named && every_row([](const SampleRow& row) { return row[2].starts_with('{'); });
  if (!named && !chosen && !layout.dictionaries && every_row([](const SampleRow& row) {
        return row.text.ends_with('}') && row.text.find(" {") != std::string::npos;
      })) {
    table.rows[0].record().fail("starts a networkx edge list whose ids hold spaces",
                                "Write it with another delimiter, such as a tab.");
  }

  EdgeColumns& columns = layout;
  if (!chosen && !layout.dictionaries && konect.empty()) columns = choose_ends(table, options);
  take_given_columns(layout, options);
  if (layout.dictionaries && layout.weight == 2) layout.weight.reset();
  if (!chosen && !layout.dictionaries) find_time(table, columns);
  if (options.weighted == false) {
    layout.weight.reset();
  } else if (!konect.empty() && !chosen) {
    if (table.rows.widest() > 2) layout.weight = 2;
  } else if (!layout.weight && !layout.dictionaries && (!chosen || options.weighted)) {
    choose_weight(table, columns, options);
    layout.guessed_weights =
        layout.weight && !options.weighted && weight_rank(table.name(*layout.weight)) == 0;
  }
  find_signs_and_directions(layout, options);
  if (!layout.dictionaries && (named || !chosen)) find_relation(table, columns);
  if (layout.relation == layout.direction) layout.relation.reset();
  layout.numeric_ids =
      Column(table.rows, layout.source).numeric() && Column(table.rows, layout.target).numeric();
  layout.kinds = !layout.more_targets.empty() ? Kinds::two
                 : table.of_graph             ? Kinds::one
                                              : kinds_by_names(layout);
  if (layout.kinds == Kinds::two && layout.more_targets.empty() && !options.bipartite)
    doubt_two_kinds(layout, options);
  konect.empty() ? read_comments(layout) : read_konect(layout, konect);
  if (layout.weight && !options.sum_repeats) doubt_counted_repeats(layout, options);
  for (const std::string_view date : table.fields(layout.time.value_or(SIZE_MAX))) {
    if (parse_date(date, true).has_value() != parse_date(date, false).has_value())
      layout.day_first = parse_date(date, true).has_value();
  }
  layout.kind_names = name_kinds(layout);
  layout.lists = find_lists(layout, options);

  // Among whole-number ids, "1 2 3" above "2 3" could also be an adjacency list, so there the reader asks.
  layout.optional_weights = options.weighted == true || !konect.empty() ||
                            (!named && (!layout.numeric_ids || !table.columns[2].whole()));
  // A row with extra fields is a sign of a misread table, unless the caller or the format has placed the
  // columns.
  const bool placed = chosen || !konect.empty() || layout.dictionaries || options.weighted == false;
  if (named ? table.dialect.delimiter != ' ' || !chosen : !placed) {
    layout.width =
        std::max({table.width(), layout.weight.value_or(1) + 1, layout.source + 1, layout.target + 1});
  }
  return layout;
}

}  // namespace n2v
