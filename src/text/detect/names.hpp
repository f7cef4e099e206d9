// What column names mean. Letter case, spaces and punctuation never matter.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace n2v {

using Names = std::span<const std::string>;

// "From_Node ID" becomes "fromnodeid".
std::string plain_name(std::string_view name);

// Whether `word` is in a list with spaces between its words.
bool is_one_of(std::string_view word, std::string_view list);

struct Ends {
  std::size_t source;
  std::size_t target;
};

// The columns whose names make them an edge's two ends.
std::optional<Ends> find_ends(Names names);

// Whether the names are of plainly different things, such as users and items.
bool are_different_kinds(std::string_view first, std::string_view second);

bool is_source_name(std::string_view name);
bool is_target_name(std::string_view name);
bool is_time_name(std::string_view name);
bool is_row_number_name(std::string_view name);
// What a spreadsheet calls its row of sums.
bool is_total_name(std::string_view name);
// A code or a category, whose numbers are no measure of anything.
bool is_code_name(std::string_view name);

// 0 unless the name is one of a weight. Of several such columns, the highest rank is the weight.
int weight_rank(std::string_view name);
// Likewise for the node's column in a table of labels.
int node_rank(std::string_view name);
bool is_label_name(std::string_view name);

}  // namespace n2v
