// What column names mean. Letter case, spaces and punctuation never matter.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace n2v {

using Names = std::span<const std::string>;

// "From_Node ID" becomes "fromnodeid".
std::string plain_name(std::string_view name);

// What a column of ids is called in their prefix: "user_id:token" is "user_id", and ":START_ID(User)" is
// "User".
std::string_view kind_name(std::string_view name);

// What the names of two columns say of them as an edge's source and target, from least to most.
enum class Pairing {
  none,
  two_kinds,  // user, item
  one_kind,   // from_station, to_station; protein1, protein2
  standard,   // source, target
};

// The kinds of thing that names are known for. A trace is what an event leaves, such as a device or a card.
enum class Thing { none, person, artist, item, body, bundle, tag, gene, drug, disease, trace };

// A name that is taken apart once, since it is compared with every other.
struct EndName {
  explicit EndName(std::string_view name);
  [[nodiscard]] Pairing pairing_with(const EndName& target) const;
  [[nodiscard]] bool names_things() const { return kind != Thing::none || thing != word; }

  std::string word;
  std::string thing;  // "userId" and "user name" are "user".
  std::string noun;   // "payer_account" is an "account".
  Thing kind = Thing::none;
};

bool is_source_name(std::string_view name);
bool is_target_name(std::string_view name);
bool is_time_name(std::string_view name);
// A time at which something happened, and surely no duration.
bool is_moment_name(std::string_view name);
// A measure that grows as its two nodes get further apart, unlike a weight.
bool is_distance_name(std::string_view name);
bool is_sign_name(std::string_view name);
bool is_row_number_name(std::string_view name);
// What a spreadsheet calls its row of sums.
bool is_total_name(std::string_view name);
// A code, a category or a place, whose numbers are no measure of an edge.
bool is_code_name(std::string_view name);
bool is_label_name(std::string_view name);

// Each is 0 unless the name is one of that role. Of several such columns, the highest rank has the role.
int weight_rank(std::string_view name);
int node_rank(std::string_view name);
// A relation's name of rank 1, such as "type", counts only if its values recur.
int relation_rank(std::string_view name);

}  // namespace n2v
