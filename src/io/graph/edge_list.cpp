#include <cmath>
#include <utility>

#include "io/graph/history.hpp"
#include "io/graph/parser.hpp"
#include "io/graph/review.hpp"
#include "io/graph/weights.hpp"
#include "io/plan/edges.hpp"
#include "text/text.hpp"
#include "text/values.hpp"

namespace n2v {
namespace {

// The weight in networkx's {'weight': 2.5}, where NumPy may have printed np.float64(2.5).
std::optional<std::string_view> weight_in_dictionary(std::string_view text) {
  for (const std::string_view key : {"'weight':", "\"weight\":", "'value':"}) {
    const std::size_t at = text.find(key);
    if (at == std::string_view::npos) continue;
    text.remove_prefix(at + key.size());
    text = text.substr(0, text.find_first_of(",})"));
    text.remove_prefix(text.find('(') + 1);
    text = trimmed(text);
    return text.size() > 2 && text[0] == '\'' ? text.substr(1, text.size() - 2) : text;
  }
  return std::nullopt;
}

class EdgeListParser final : public RowParser {
 public:
  [[gnu::noinline, clang::minsize]] EdgeListParser(EdgeLayout layout, const ReaderOptions& options,
                                                   GraphBuilder& builder)
      : RowParser(layout.table),
        layout_(std::move(layout)),
        options_(options),
        builder_(builder),
        weights_(options, layout_.table.dialect.delimiter),
        source_name_(layout_.table.name(layout_.source)),
        target_name_(layout_.table.name(layout_.target)) {
    builder.begin(layout_.kinds == EdgeLayout::Kinds::two, layout_.kind_names);
    if (layout_.history == EdgeLayout::History::parallel_edges) builder.say_multigraph();
    if (layout_.history > EdgeLayout::History::parallel_edges) history_.emplace(layout_, options);
    if (layout_.directed) builder.say_directed();
    directed_by_default_ = builder.directed();
    builder.report.warnings = layout_.table.warnings;
    builder.report.columns.clear();
    const std::size_t width = layout_.dictionaries ? 3 : layout_.width.value_or(layout_.table.width());
    for (std::size_t column = 0; column < width; ++column) {
      builder.report.columns.push_back({layout_.table.name(column), role_of(column)});
    }
  }

  [[clang::minsize]] ~EdgeListParser() override = default;

  [[gnu::noinline, clang::minsize]] void close() override {
    RowParser::close();
    weights_.check_marks();
    if (history_) history_->add_last_states(builder_);
    review_triples(builder_, layout_, options_);
    if (!options_.partial) review_kinds(builder_, layout_, options_);
    if (unweighted_rows_ == 0 || options_.weighted || layout_.table.of_graph) return;
    builder_.report.warnings.push_back(concat({"Gave a weight of 1 to ", counted(unweighted_rows_, "row"),
                                               " without one. Set `weighted` to true or false."}));
  }

  [[nodiscard]] std::array<std::size_t, 2> ends() const override { return {layout_.source, layout_.target}; }

  [[gnu::noinline, clang::minsize]] void review(NamedGraph& read) const override {
    review_graph(read, layout_, options_);
  }

 private:
  [[nodiscard]] std::string_view role_of(std::size_t column) const {
    if (column == layout_.source) return "source";
    if (column == layout_.target || std::ranges::count(layout_.more_targets, column) > 0) return "target";
    if (column == layout_.time) return "time";
    if (column == layout_.weight || (layout_.dictionaries && options_.weighted != false)) return "weight";
    if (column == layout_.relation) return "relation";
    if (column == layout_.sign) return "sign";
    return column == layout_.direction ? "direction" : "ignored";
  }

  void add_row(const Record& record, std::size_t width) override {
    const auto field = [&](std::size_t column) {
      return column < width ? record.fields[column] : std::string_view();
    };
    const std::string_view source = field(layout_.source);
    const std::string_view target = field(layout_.target);
    const bool usual = !source.empty() && !target.empty() && width <= layout_.width.value_or(width) &&
                       (layout_.numeric_ids ? is_digit(source[0]) : target != target_name_);
    if (!usual && !is_edge(record, source, target, width)) return;
    if (history_) return history_->add(record, source, target);
    const bool dropped = layout_.sign && is_dropped(field(*layout_.sign), record);

    std::optional<double> weight;
    if (layout_.weight) {
      weight = read_weight(field(*layout_.weight), record);
    } else if (layout_.dictionaries && options_.weighted != false) {
      if (const auto text = weight_in_dictionary(record.text)) weight = weights_.read(*text, record);
    }
    const bool mutual = layout_.direction && is_mutual(field(*layout_.direction));
    const std::string_view relation = layout_.relation ? field(*layout_.relation) : std::string_view();
    const std::uint32_t first_edge = builder_.kept_rows();
    if (dropped || layout_.lists.separator != '\0' || !layout_.more_targets.empty()) {
      for_each_pair(record, [&](std::string_view from, std::string_view to, int side) {
        dropped ? builder_.drop_edge(from, to, side)
                : builder_.add_edge(from, to, weight, mutual, relation, side);
      });
    } else {
      builder_.add_edge(source, target, weight, mutual, relation);
    }
    if (layout_.time) builder_.set_times(first_edge, read_time(field(*layout_.time), record));
  }

  // Each source of a row with each of its targets. A source that has none is a node all the same.
  [[gnu::noinline]] void for_each_pair(
      const Record& record, const std::function<void(std::string_view, std::string_view, int)>& visit) {
    const auto for_each_id = [&](std::size_t column, const std::function<void(std::string_view)>& use) {
      const std::string_view text = column < record.fields.size() ? record.fields[column] : "";
      if (!layout_.more_targets.empty() && is_missing(text)) return;
      layout_.lists.separator == '\0' ? use(text) : for_each_tag(text, layout_.lists, use);
    };
    for_each_id(layout_.source, [&](std::string_view source) {
      const std::uint32_t rows = builder_.report.rows;
      for (int side = 1; side < std::ssize(layout_.kind_names); ++side) {
        for_each_id(side == 1 ? layout_.target : layout_.more_targets[side - 2],
                    [&](std::string_view target) { visit(source, target, side); });
      }
      if (builder_.report.rows == rows) builder_.add_node(source, 0);
    });
  }

  [[gnu::noinline]] double read_time(std::string_view text, const Record& record) {
    std::optional<double> time = parse_number(text);
    if (!time) {
      time = parse_date(text, layout_.day_first.value_or(true));
      if (!layout_.day_first && text.find_first_not_of("0123456789") < 4 && time != parse_date(text, false))
        time.reset();
    }
    if (time && std::isfinite(*time)) return *time;
    if (is_missing(text)) return NAN;
    constexpr std::string_view problem =
        "has a time that is neither a number nor a date of sure order, such as 2031-02-01";
    if (options_.column(Role::time)) record.fail(problem);
    if (!std::exchange(has_bad_time_, true))
      builder_.report.warnings.push_back(concat({record.describe(problem), " Such edges have no time."}));
    return NAN;
  }

  // False for a row to skip. A faulty row is an error.
  [[gnu::noinline, clang::minsize]] bool is_edge(const Record& record, std::string_view source,
                                                 std::string_view target, std::size_t width) {
    if (is_header(source, target) || ((target.empty() || layout_.numeric_ids) && is_total(record, source)))
      return false;
    const bool may_lack_target = layout_.lists.separator != '\0' || !layout_.more_targets.empty();
    if (source.empty() || (target.empty() && !may_lack_target)) {
      const bool lone = width == 1 && !source.empty() && layout_.table.rows.widest() > 1;
      record.fail(source.empty() ? "has no source" : "has no target",
                  !record.noun.empty() ? ""
                  : lone && layout_.table.names.empty()
                      ? "If each row is a node and its neighbours, set `format` to \"adjacency-list\"."
                  : layout_.table.rows.widest() > 1 ? "Fill it in, or remove the row."
                                                    : "If it has one, set `delimiter`.");
    }
    if (!layout_.width || width <= *layout_.width) return true;
    const std::string problem =
        concat({"has ", counted(width, "field"), " where the table has ", std::to_string(*layout_.width)});
    if (!layout_.table.names.empty())
      record.fail(problem, "Put quotes around a field that holds the delimiter.");
    Readings readings = ragged_readings();
    if (*layout_.width == 2)
      readings.add("An edge on each row, with a weight on some").columns = {
          ColumnChoice{"", 0}, ColumnChoice{"", 1}, ColumnChoice{"", 2}};
    readings.add("An edge on each row, without weights").weighted = false;
    readings.ask(concat({record.describe(problem), " A field that holds the delimiter needs quotes."}),
                 record.line);
  }

  // Rows of different lengths, and no header, may be an adjacency list.
  [[nodiscard, gnu::noinline, clang::minsize]] Readings ragged_readings() const {
    Readings readings(options_);
    if (layout_.table.names.empty() && !options_.format)
      readings.add("A node and its neighbours on each row").format = Format::adjacency_list;
    return readings;
  }

  [[gnu::noinline, clang::minsize]] bool is_dropped(std::string_view sign, const Record& record) const {
    if (!is_negative_sign(sign)) return false;
    if (!options_.negatives) refuse_weight(-1, options_, record.describe("has a negative sign"), record.line);
    return options_.negatives == Negatives::drop;
  }

  [[gnu::noinline]] bool is_mutual(std::string_view type) {
    if (type.empty()) return layout_.table.of_graph && !directed_by_default_;
    const std::string direction = lower_case(type);
    if (is_one_of(direction, "directed true 1")) builder_.say_directed();
    return is_one_of(direction, "undirected mutual false 0");
  }

  double read_weight(std::string_view text, const Record& record) {
    if (record.weight != 0 && !text.empty()) return record.weight;
    const bool named = !record.noun.empty();
    const bool absent = text.empty() || (!is_digit(text[0]) && is_missing(text) &&
                                         (options_.weighted || !(named || lower_case(text) == "nan")));
    if (!absent)
      return named ? weights_.read(text, {{}, text, record.line, record.noun, record.place})
                   : weights_.read(text, record);
    // A row that names its cells has left this one out on purpose.
    if (!options_.weighted && !(text.empty() && (layout_.optional_weights || named)))
      ask_about_missing_weight(record);
    ++unweighted_rows_;
    return 1;
  }

  [[noreturn, gnu::noinline, clang::minsize]] void ask_about_missing_weight(const Record& record) const {
    Readings readings = ragged_readings();
    readings.add("A row without a weight counts 1").weighted = true;
    readings.add("No edge has a weight").weighted = false;
    readings.ask(record.describe("has no weight"), record.line);
  }

  // Files that were joined end to end repeat their header, and perhaps its byte-order mark.
  [[nodiscard]] bool is_header(std::string_view source, std::string_view target) const {
    if (source_name_.empty() || layout_.table.of_graph || target != target_name_ ||
        !source.ends_with(source_name_))
      return false;
    source.remove_suffix(source_name_.size());
    return source.empty() || source == "#" || source == "\xEF\xBB\xBF";
  }

  // A spreadsheet's row of totals, which is skipped with a warning.
  [[gnu::noinline, clang::minsize]] bool is_total(const Record& record, std::string_view source) {
    if (has_total_ || layout_.table.of_graph || !is_total_name(source)) return false;
    builder_.report.warnings.push_back(concat(
        {"Skipped line ", std::to_string(record.line), " as a row of totals: ", excerpt(record.text), "."}));
    return has_total_ = true;
  }

  EdgeLayout layout_;
  const ReaderOptions& options_;
  GraphBuilder& builder_;
  WeightReader weights_;
  std::optional<EdgeHistory> history_;
  std::string source_name_;
  std::string target_name_;
  std::uint32_t unweighted_rows_ = 0;
  bool has_total_ = false;
  bool has_bad_time_ = false;
  bool directed_by_default_ = false;
};

}  // namespace

[[gnu::noinline, clang::minsize]] std::unique_ptr<RowParser> edge_list_parser(Table table,
                                                                              const ReaderOptions& options,
                                                                              GraphBuilder& builder) {
  table = with_header(std::move(table), options, names_edges);
  describe(table, options, builder.report);
  return std::make_unique<EdgeListParser>(detect_edges(std::move(table), options), options, builder);
}

}  // namespace n2v
