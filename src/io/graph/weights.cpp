#include "io/graph/weights.hpp"

#include <algorithm>

#include "io/graph/builder.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

bool could_group_thousands(std::string_view number, char mark) {
  return number.size() >= 5 && number.size() <= 7 && number[number.size() - 4] == mark && number[0] != '0' &&
         std::ranges::all_of(number.substr(number.size() - 3), is_digit);
}

[[noreturn]] void fail(const Record& record, std::string_view fault) {
  record.fail(concat({"has ", fault}),
              "Weights are plain numbers of zero or more. Set `weighted` to false to ignore them.");
}

}  // namespace

double WeightReader::read(std::string_view text, const Record& record) {
  std::optional<double> weight = parse_number(text);
  bool comma = !weight;
  if (comma) weight = parse_number(text, ',');
  if (!weight) {
    weight = parse_grouped(text);
    // 1.234,5 and 1.234.567 come from where the decimal mark is a comma.
    const auto points = std::ranges::count(text, '.');
    comma = points > 1 || (std::ranges::count(text, ',') == 1 && text[text.find_last_of(".,")] == ',');
    has_point_ = has_point_ || (!comma && text.find(',') != std::string_view::npos);
  }
  if (!weight || weight_fault(weight)) fail(record, weight_fault(weight));
  const bool grouped = could_group_thousands(text, comma ? ',' : '.');
  auto& first_grouped = comma ? grouped_comma_ : grouped_point_;
  if (grouped && !first_grouped) first_grouped = SampleRow{{}, std::string(record.text), record.line};
  has_comma_ = has_comma_ || comma;
  has_point_ = has_point_ || (!comma && text.find('.') != std::string_view::npos);
  comma_is_decimal_ = comma_is_decimal_ || (comma && !grouped);
  return *weight;
}

void WeightReader::check_marks() const {
  const auto refuse = [](const SampleRow& row, std::string_view mark) {
    row.record().fail(concat({"has a weight whose ", mark, " could mark decimals or thousands"}),
                      "Save the weights without thousands separators, and all with a decimal point.",
                      ErrorCode::ambiguous_input);
  };
  if (grouped_comma_ && (has_point_ || !comma_is_decimal_)) refuse(*grouped_comma_, "comma");
  if (grouped_point_ && has_comma_) refuse(*grouped_point_, "point");
}

}  // namespace n2v
