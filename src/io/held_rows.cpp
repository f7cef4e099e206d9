#include "io/held_rows.hpp"

#include <cstring>
#include <utility>

#include "io/graph/builder.hpp"

namespace n2v {
namespace {

constexpr std::uint16_t row_end = UINT16_MAX;
constexpr std::size_t block_bytes = 1 << 20;

template <class Number>
void put(char*& at, Number number) {
  std::memcpy(at, &number, sizeof number);
  at += sizeof number;
}

template <class Number>
Number take_number(const char*& at) {
  Number number{};
  std::memcpy(&number, at, sizeof number);
  at += sizeof number;
  return number;
}

void take_row(const char*& at, Record& record) {
  record.fields.clear();
  for (std::uint16_t column = 0; (column = take_number<std::uint16_t>(at)) != row_end; ++at) {
    const char* first = at;
    while (*at != '\0') ++at;
    while (record.fields.size() <= column) record.fields.emplace_back();
    if (record.fields[column].empty()) record.fields[column] = {first, at};
  }
  record.line = take_number<std::uint32_t>(at);
  record.weight = take_number<double>(at);
}

}  // namespace

std::size_t HeldRows::column(std::string_view name) { return names_.intern(name); }

inline char* HeldRows::make_room(std::size_t bytes) {
  if (used_ + bytes > open_.size()) open_.resize(2 * (used_ + bytes));
  return &open_[std::exchange(used_, used_ + bytes)];
}

void HeldRows::set(std::size_t column, std::string_view text) {
  if (column >= CellStore::most_columns)
    throw Error(ErrorCode::too_large, "The input is past the limit of 20,000 columns or attributes.");
  if (text.empty()) return;
  if (column >= width_) width_ = column + 1, widened_ = column < Table::most_judged;
  char* at = make_room(sizeof row_end + text.size() + 1);
  put<std::uint16_t>(at, column);
  // Most cells are a few bytes, for which a loop beats a call.
  for (const char c : text) *at++ = c;
  *at = '\0';
}

void HeldRows::end_row(std::uint64_t line, double weight) {
  if (++size_ > GraphBuilder::most_rows)
    throw Error(ErrorCode::too_large, "The input is past the limit of 100 million rows.");
  char* end = make_room(sizeof row_end + sizeof(std::uint32_t) + sizeof weight);
  put(end, row_end);
  put<std::uint32_t>(end, line);
  put(end, weight);
  if (std::exchange(widened_, false) || size_ <= Table::most_sampled) {
    Record record;
    const char* at = &open_[row_start_];
    take_row(at, record);
    SampleRow& row = sample_.emplace_back(SampleRow{{record.fields.begin(), record.fields.end()}, "", line});
    if (row.fields.empty()) row.fields.emplace_back();
    for (const std::string& field : row.fields)
      row.text.append(row.text.empty() ? "" : ",").append(field, 0, 100);
  }
  if (used_ > block_bytes) blocks_.emplace_back(open_, 0, std::exchange(used_, 0));
  row_start_ = used_;
}

Table HeldRows::table() const {
  Table table;
  for (Node column = 0; column < names_.size(); ++column) table.names.emplace_back(names_[column]);
  table.rows = sample_;
  return table;
}

void HeldRows::for_each(const std::function<void(Record&)>& visit, bool last) {
  Record record{{}, {}, 0, noun_};
  blocks_.emplace_back(open_, 0, std::exchange(used_, 0));
  for (std::string& block : blocks_) {
    for (const char* at = block.data(); at < block.data() + block.size();) {
      take_row(at, record);
      ++record.place;
      visit(record);
    }
    if (last) std::string().swap(block);
  }
}

}  // namespace n2v
