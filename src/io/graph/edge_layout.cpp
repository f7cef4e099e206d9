#include "io/graph/edge_layout.hpp"

#include <algorithm>
#include <utility>

#include "text/text.hpp"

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
  if (pairing == Pairing::standard) return Kinds::likely_one;
  if (pairing == Pairing::one_kind || source.thing == target.thing) return Kinds::one;
  // "depot_id" and "van_id" may count two kinds of thing from 1, or one kind in two roles.
  const auto names_things = [](const EndName& name) { return name.kind != 0 || name.thing != name.word; };
  return names_things(source) || names_things(target) ? Kinds::unsure : Kinds::likely_one;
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
    if (is_sign_name(table.names[column]) && options.weighted != false) layout.sign = column;
  }
}

EdgeColumns given_columns(const Table& table, const ReaderOptions& options) {
  const auto find = [&](Role role) {
    const auto& choice = options.column(role);
    if (!choice) return std::optional<std::size_t>();
    // Weights may start below the first rows.
    const bool late = role == Role::weight && choice->position == 2 && table.names.empty();
    return std::optional(late ? 2 : table.find(*choice));
  };
  const EdgeColumns columns{find(Role::source).value_or(0), find(Role::target).value_or(1),
                            find(Role::weight), find(Role::relation)};
  if (columns.source == columns.target)
    throw Error(ErrorCode::invalid_option, "`columns` names one column as both source and target.");
  return columns;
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

bool is_konect(const Table& table) { return !konect_line(table).empty(); }

EdgeLayout detect_edges(Table split, const ReaderOptions& options) {
  EdgeLayout layout;
  Table& table = layout.table = with_header(std::move(split), options, names_edges);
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
  if (chosen) {
    columns = given_columns(table, options);
  } else if (!layout.dictionaries && konect.empty()) {
    columns = choose_ends(table, options);
  }
  if (options.weighted == false) {
    layout.weight.reset();
  } else if (!konect.empty() && !chosen) {
    if (table.rows.widest() > 2) layout.weight = 2;
  } else if (!layout.weight && !layout.dictionaries && (!chosen || options.weighted)) {
    columns = choose_weight(table, columns, options);
    layout.guessed_weights =
        layout.weight && !options.weighted && weight_rank(table.name(*layout.weight)) == 0;
  }
  find_signs_and_directions(layout, options);
  if (!layout.relation && !layout.dictionaries && (named || !chosen))
    layout.relation = find_relation(table, columns);
  if (layout.relation == layout.direction) layout.relation.reset();
  layout.numeric_ids =
      Column(table.rows, layout.source).numeric() && Column(table.rows, layout.target).numeric();
  layout.kinds = kinds_by_names(layout);
  konect.empty() ? read_comments(layout) : read_konect(layout, konect);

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
