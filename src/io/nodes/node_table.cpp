#include "io/nodes/node_table.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <tuple>
#include <utility>

#include "io/plan/tags.hpp"
#include "text/detect/column.hpp"
#include "text/detect/names.hpp"
#include "text/json.hpp"
#include "text/text.hpp"
#include "text/values.hpp"

namespace n2v {
namespace {

constexpr std::size_t judged_fields = 1000;
// A column holds numbers if no more than one of this many values is a word.
constexpr std::size_t values_per_stray = 4;
// Objects with more keys than this between them are bags of tags, and not records.
constexpr std::size_t most_nested_columns = 64;
constexpr int deepest_record = 8;
constexpr double longest_tag = 50;  // In bytes, on average.
constexpr std::size_t enough_parts = 40;

// The values of one column that are not missing, and the node of each.
struct FilledCells {
  std::vector<std::string_view> texts;
  std::vector<Node> nodes;
};

// Postcodes such as 02139, and ids too long for a double, would not survive as numbers.
bool is_code(std::string_view text) {
  return (text.size() > exact_digits || (text.size() > 1 && text[0] == '0')) &&
         std::ranges::all_of(text, is_digit);
}

// Tags recur in other cells, and are short. The pieces of titles, addresses and sentences are not so.
bool are_prose(std::span<const std::string_view> texts, const TagStyle& style, std::string_view name) {
  IdTable cells, parts;
  std::vector<Node> listed;
  std::vector<std::uint32_t> uses;
  double length = 0;
  for (const std::string_view text : texts) {
    if (const Node known = cells.size(); style.separator == '\0' || cells.intern(text) < known) continue;
    for_each_tag(text, style, [&](std::string_view part) {
      const Node code = parts.intern(part);
      uses.resize(parts.size());
      ++uses[code];
      if (part.size() < text.size()) listed.push_back(code), length += static_cast<double>(part.size());
    });
  }
  const auto recurring = std::ranges::count_if(listed, [&](Node code) { return uses[code] > 1; });
  const double least_share = plain_name(name).ends_with('s') && !plain_name(name).ends_with("ss") ? 0.1 : 0.6;
  return length > longest_tag * listed.size() ||
         (listed.size() + cells.size() >= enough_parts && recurring < least_share * listed.size());
}

bool is_dates(char spelling) { return spelling == 'm' || spelling == 'd'; }

// Gives a column its type, by all of its values.
class Typist {
 public:
  Typist(const CellStyle& style, NodeTable& table) : style_(style), table_(table) {}

  void add(const std::string& name, const FilledCells& cells, int depth = 0) {
    if (cells.texts.empty()) return;
    if (depth < deepest_record && add_objects(name, cells, depth)) return;
    if (!add_numbers(name, cells)) add_texts(name, cells);
    if (table_.columns.size() > CellStore::most_columns)
      throw Error(ErrorCode::too_large, "The nodes' attributes are past the limit of 20,000 columns.");
  }

 private:
  bool add_objects(const std::string& name, const FilledCells& cells, int depth) {
    IdTable keys;
    std::vector<FilledCells> parts;
    std::deque<std::string> texts;
    for (std::size_t at = 0; at < cells.texts.size(); ++at) {
      const bool is_object =
          cells.texts[at].starts_with('{') &&
          for_each_member(cells.texts[at], [&](std::string_view key, std::string_view json) {
            const std::string_view text =
                json[0] == '"' ? texts.emplace_back(json_text(json).value_or("")) : json;
            if (key.empty() || is_missing(text)) return;
            const Node part = keys.intern(json_text(concat({"\"", key, "\""})).value_or("?"));
            parts.resize(keys.size());
            parts[part].texts.push_back(text);
            parts[part].nodes.push_back(cells.nodes[at]);
          });
      if (!is_object) return false;
    }
    IdTable tags;
    std::vector<Tagging> taggings;
    for (Node part = 0; part < parts.size(); ++part) {
      if (parts.size() <= most_nested_columns) add(concat({name, ".", keys[part]}), parts[part], depth + 1);
      for (std::size_t at = 0; parts.size() > most_nested_columns && at < parts[part].nodes.size(); ++at) {
        const std::string_view text = parts[part].texts[at];
        const double value = parse_number(text).value_or(NAN);
        const Node tag = tags.intern(std::isfinite(value) ? keys[part] : concat({keys[part], "=", text}));
        taggings.push_back({parts[part].nodes[at], tag, std::isfinite(value) ? value : 1});
      }
    }
    if (!taggings.empty())
      table_.columns.push_back(
          tags_column(name, tags, group_by_row(taggings, table_.ids.size(), tags.size()), true));
    return true;
  }

  // Takes the spelling that reads the most values: a decimal mark, or 'm' or 'd' for dates with the month or
  // the day first.
  bool add_numbers(const std::string& name, const FilledCells& cells) {
    const auto read = [](std::string_view text, char spelling) {
      return is_dates(spelling) ? parse_date(text, spelling == 'd') : parse_amount(text, spelling);
    };
    const auto has_comma = [](std::string_view text) { return text.find(',') != std::string_view::npos; };
    if (std::ranges::any_of(cells.texts, is_code)) return false;
    const bool are_words = is_label_name(name) || is_one_of(plain_name(name), "name title");
    std::size_t fewest = 1 + (are_words ? 0 : cells.texts.size() / values_per_stray);
    std::vector<double> numbers;
    char best = '\0';
    for (const char spelling : std::string_view(
             style_.semicolons && std::ranges::any_of(cells.texts, has_comma) ? ",.md" : ".,md")) {
      if (fewest == 0 || style_.separator == std::string(1, spelling) ||
          (style_.decimal_mark && !is_dates(spelling) && spelling != style_.decimal_mark))
        continue;
      std::vector<double> tried;
      std::size_t strays = 0;
      for (std::size_t at = 0; at < cells.texts.size() && strays < fewest; ++at)
        strays += !std::isfinite(tried.emplace_back(read(cells.texts[at], spelling).value_or(NAN)));
      if (strays < fewest) std::tie(fewest, numbers, best) = std::tuple(strays, std::move(tried), spelling);
    }
    if (!best) return false;
    NodeColumn column{.name = name,
                      .values = std::vector<double>(table_.ids.size(), NAN),
                      .note = is_dates(best) ? "dates" : ""};
    std::vector<std::uint32_t> counts(table_.ids.size());
    std::string_view stray;
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      double& mean = column.values[cells.nodes[at]];
      if (!std::isfinite(numbers[at]))
        stray = cells.texts[at];
      else
        mean = ++counts[cells.nodes[at]] == 1 ? numbers[at]
                                              : mean + (numbers[at] - mean) / counts[cells.nodes[at]];
    }
    if (best == 'm' && order_is_open(cells.texts)) {
      table_.warnings.push_back(concat({"Read the dates in ", excerpt(name),
                                        " with the month first. To be sure, save them like 2031-02-01."}));
    }
    if (fewest > 0) {
      // Some rows of a column of lists may have one number.
      if (stray.find_first_of("|;,") != std::string_view::npos && is_digit(stray[0])) return false;
      column.note = concat({is_dates(best) ? "dates" : "numbers", ", with ", counted(fewest, "value"),
                            " such as ", excerpt(stray), " as missing"});
      table_.warnings.push_back(concat({"Read the attribute ", excerpt(name), " as ", column.note, "."}));
    }
    table_.columns.push_back(std::move(column));
    return true;
  }

  void add_texts(const std::string& name, const FilledCells& cells) {
    std::vector<std::string_view> judged;
    for (std::size_t at = 0; at < cells.texts.size(); at += 1 + cells.texts.size() / judged_fields)
      judged.push_back(cells.texts[at]);
    TagStyle style = detect_tags(judged, name, style_.separator);
    if (!style.lists && !style.vectors && !style_.separator && !name.ends_with("_seq") &&
        are_prose(cells.texts, style, name))
      style = {};
    IdTable tags;
    std::vector<Tagging> taggings;
    for (std::size_t at = 0; at < cells.texts.size(); ++at) {
      std::uint32_t place = 0;
      const auto add_tag = [&](std::string_view tag) {
        const double value = style.vectors ? parse_number(tag).value_or(NAN) : 1;
        const Node code = style.vectors ? tags.intern(std::to_string(place++)) : tags.intern(tag);
        if (std::isfinite(value)) taggings.push_back({cells.nodes[at], code, value});
      };
      style.separator == '\0' ? add_tag(cells.texts[at]) : for_each_tag(cells.texts[at], style, add_tag);
    }
    NodeColumn& column = table_.columns.emplace_back(
        tags_column(name, tags, group_by_row(taggings, table_.ids.size(), tags.size()), style.vectors));
    if (style.vectors) column.note = "vectors";
    const auto has_several = [](std::uint32_t first, std::uint32_t end) { return end - first > 1; };
    if (style.lists || std::ranges::adjacent_find(column.offsets, has_several) != column.offsets.end())
      return;
    column.type = NodeColumn::Type::category;
    column.offsets.clear();
    column.codes.assign(table_.ids.size(), NodeColumn::missing);
    for (const Tagging& tagging : taggings) column.codes[tagging.row] = tagging.code;
    column.values.clear();
  }

  const CellStyle& style_;
  NodeTable& table_;
};

}  // namespace

NodeColumn tags_column(std::string name, const IdTable& tags, Groups groups, bool valued) {
  if (!valued) groups.sums = {};
  return {std::move(name),           NodeColumn::Type::tags,  tags.joined(),
          std::move(groups.offsets), std::move(groups.codes), std::move(groups.sums)};
}

void CellStore::add_row(Node node, std::span<const std::string_view> cells) {
  nodes_.push_back(node);
  if (cells.size() > most_columns || static_cast<double>(cells.size()) * rows() > most_cells) {
    throw Error(ErrorCode::too_large,
                "The nodes' attributes are past the limit of 20,000 columns, or 100 million cells.");
  }
  columns_.resize(cells.size());
  for (std::size_t column = 0; column < cells.size(); ++column)
    columns_[column].append(cells[column]).push_back('\0');
}

void CellStore::finish(std::span<const std::string> names, const CellStyle& style, NodeTable& table) {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const std::string text = std::move(columns_[column]);
    FilledCells cells;
    for (std::string_view rest = text; const Node node : nodes_) {
      const std::string_view cell = take_until(rest, '\0');
      if (is_missing(cell)) continue;
      cells.texts.push_back(cell);
      cells.nodes.push_back(node);
    }
    Typist(style, table).add(names[column], cells);
  }
}

}  // namespace n2v
