#include "io/graph/weights.hpp"

#include <algorithm>
#include <cmath>

#include "text/detect/readings.hpp"
#include "text/text.hpp"
#include "text/values.hpp"

namespace n2v {
namespace {

bool could_group_thousands(std::string_view number, char mark) {
  return number.size() >= 5 && number.size() <= 7 && number[number.size() - 4] == mark && number[0] != '0' &&
         std::ranges::all_of(number.substr(number.size() - 3), is_digit);
}

[[gnu::noinline, clang::minsize]] std::optional<double> parse_with_mark(std::string_view text,
                                                                        char decimal_mark) {
  std::string plain(text);
  std::erase(plain, decimal_mark == '.' ? ',' : '.');
  const auto number = parse_number(plain, decimal_mark);
  return number ? number : parse_amount(text, decimal_mark);
}

}  // namespace

// Why `weight` cannot be an edge's weight, to follow "has", or null if it can.
static const char* weight_fault(std::optional<double> weight, const ReaderOptions& options) {
  if (!weight || std::isnan(*weight)) return "a weight that is not a number";
  if (std::isinf(*weight)) return "an infinite weight";
  return *weight < 0 && !options.negatives ? "a negative weight" : nullptr;
}

bool is_negative_sign(std::string_view text) {
  return text.starts_with('-') || lower_case(text).starts_with("neg");
}

[[gnu::noinline, clang::minsize]] void refuse_weight(std::optional<double> weight,
                                                     const ReaderOptions& options, const std::string& problem,
                                                     std::uint64_t line) {
  if (!weight || !std::isfinite(*weight)) {
    throw Error(ErrorCode::invalid_input,
                concat({problem, " Weights are plain numbers. Set `weighted` to false to ignore them."}),
                line);
  }
  Readings readings(options);
  readings.add("Negative edges, such as distrust, are left out").negatives = Negatives::drop;
  readings.add("Negative edges count as much as positive ones").negatives = Negatives::absolute;
  readings.add("Every edge counts alike, without weights").weighted = false;
  readings.ask(problem, line);
}

inline double WeightReader::checked(std::optional<double> weight, const Record& record) const {
  const char* fault = weight_fault(weight, options_);
  // A matrix's cells and METIS's weights are read even if they are to be ignored.
  if (fault && options_.weighted == false) return 1;
  if (fault || !weight)
    refuse_weight(weight, options_, record.describe(concat({"has ", fault})), record.line);
  return *weight;
}

double WeightReader::read(std::string_view text, const Record& record) {
  if (options_.decimal) return checked(parse_with_mark(text, options_.decimal->front()), record);
  std::optional<double> weight = parse_number(text);
  bool comma = !weight;
  if (comma) weight = parse_number(text, ',');
  if (!weight) {
    weight = parse_grouped(text);
    if (!weight) weight = parse_amount(text, '.');
    // 1.234,5 and 1.234.567 come from where the decimal mark is a comma.
    const auto points = std::ranges::count(text, '.');
    comma = points > 1 || (std::ranges::count(text, ',') == 1 && text[text.find_last_of(".,")] == ',');
    has_point_ = has_point_ || (!comma && text.find(',') != std::string_view::npos);
  }
  const bool grouped = could_group_thousands(text, comma ? ',' : '.');
  auto& first_grouped = comma ? grouped_comma_ : grouped_point_;
  if (grouped && !first_grouped) first_grouped = SampleRow{{}, std::string(record.text), record.line};
  has_comma_ = has_comma_ || comma;
  has_point_ = has_point_ || (!comma && text.find('.') != std::string_view::npos);
  comma_is_decimal_ = comma_is_decimal_ || (comma && !grouped);
  return checked(weight, record);
}

[[gnu::noinline, clang::minsize]] void WeightReader::check_marks() const {
  const bool comma = grouped_comma_ && (has_point_ || !comma_is_decimal_);
  const std::optional<SampleRow>& row = comma ? grouped_comma_ : grouped_point_;
  if (!row || !(comma || has_comma_)) return;
  Readings readings(options_);
  for (const bool point : {comma, !comma}) {
    readings
        .add(point ? "A point marks decimals, and a comma thousands"
                   : "A comma marks decimals, and a point thousands")
        .decimal = point ? "." : ",";
  }
  readings.ask(row->record().describe(concat(
                   {"has a weight whose ", comma ? "comma" : "point", " could mark decimals or thousands"})),
               row->line);
}

}  // namespace n2v
