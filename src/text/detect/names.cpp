#include "text/detect/names.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "text/text.hpp"

namespace n2v {
namespace {

using Pair = std::array<std::string_view, 2>;

// Names of a source and its target, alone or as part of a name: from_station, id_to.
constexpr Pair end_words[] = {
    {"source", "target"},
    {"source", "destination"},
    {"source", "dest"},
    {"source", "sink"},
    {"src", "dst"},
    {"src", "dest"},
    {"src", "tgt"},
    {"src", "trg"},
    {"src", "target"},
    {"from", "to"},
    {"origin", "destination"},
    {"origin", "dest"},
    {"sender", "receiver"},
    {"sender", "recipient"},
    {"head", "tail"},
    {"subject", "object"},
    {"parent", "child"},
    {"follower", "followee"},
    {"follower", "followed"},
    {"follower", "following"},
    {"citing", "cited"},
    {"caller", "callee"},
    {"ego", "alter"},
    {"bait", "prey"},
    {"start", "end"},
};
// Endings that tell two columns of one thing apart: protein1, protein2.
constexpr Pair end_suffixes[] = {{"1", "2"}, {"0", "1"}, {"a", "b"}, {"u", "v"}, {"i", "j"}};

// Two words of one line may name the same nodes. Words of different lines do not.
// NOLINTBEGIN(bugprone-suspicious-missing-comma): long lines are wrapped.
constexpr std::string_view kinds[] = {
    "user customer client member person reviewer visitor buyer shopper viewer reader listener player "
    "student patient employee author actor artist director developer investor voter account",
    "item product movie film book isbn asin sku song track album video game app anime article paper "
    "publication document doc post page news story recipe course job joke ad repo repository question",
    "group club team company organization organisation business restaurant hotel venue place location "
    "store shop merchant project event community subreddit forum channel",
    "playlist order basket cart session transaction invoice",
    "tag hashtag genre category keyword topic term word skill ingredient",
    "gene protein",
    "drug compound chemical",
    "disease phenotype symptom pathway",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

constexpr std::string_view node_words =
    "node nodes vertex v id name key entity object actor agent interactor partner friend character symbol "
    "city country airport station site species col column var field numeric";
constexpr std::string_view weight_words =
    "w wt value score rating ratings stars count counts n freq frequency strength similarity confidence "
    "probability amount quantity plays playcount clicks intensity";
constexpr std::string_view time_words =
    "time times timestamp ts t date datetime year month week day hour "
    "epoch created createdat updated updatedat since until start end";
constexpr std::string_view code_words =
    "id key type kind class label category group layer relation sign "
    "color colour directed index";
constexpr std::string_view label_words =
    "label labels class classes category categories group groups community communities cluster tag tags "
    "genre genres topic topics type kind target y modularityclass";

bool ends_in_one_of(std::string_view word, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); });
}

// "userId" and "user name" become "user".
std::string thing_named(std::string_view name) {
  std::string word = plain_name(name);
  for (const std::string_view ending : {"id", "idx", "name", "key", "no", "number", "code", "title"}) {
    if (word.size() > ending.size() && word.ends_with(ending)) {
      word.resize(word.size() - ending.size());
      break;
    }
  }
  return word;
}

// A line of `kinds`, counted from 1, or 0.
int kind_of(std::string_view name) {
  const std::string word = thing_named(name);
  const std::string_view singular = std::string_view(word).substr(0, word.size() - word.ends_with('s'));
  for (int kind = 0; kind < std::ssize(kinds); ++kind) {
    if (is_one_of(word, kinds[kind]) || is_one_of(singular, kinds[kind])) return kind + 1;
  }
  return 0;
}

// What is left of both words once they lose the pair's two endings, if that is the same.
std::optional<std::string_view> shared_stem(std::string_view first, std::string_view second, Pair pair) {
  if (!first.ends_with(pair[0]) || !second.ends_with(pair[1])) return std::nullopt;
  first.remove_suffix(pair[0].size());
  second.remove_suffix(pair[1].size());
  return first == second ? std::optional(first) : std::nullopt;
}

bool are_ends(std::string_view first, std::string_view second) {
  const auto names_nodes = [](std::optional<std::string_view> stem) {
    return stem && (stem->empty() || (!is_time_name(*stem) && weight_rank(*stem) == 0 &&
                                      !is_one_of(*stem, "type label lat lng lon latitude longitude port")));
  };
  for (const Pair& pair : end_words) {
    if (names_nodes(shared_stem(first, second, pair))) return true;
    if (!first.starts_with(pair[0]) || !second.starts_with(pair[1])) continue;
    if (names_nodes(shared_stem(first.substr(pair[0].size()), second.substr(pair[1].size()), {})))
      return true;
  }
  return std::ranges::any_of(end_suffixes, [&](const Pair& pair) {
    const auto stem = shared_stem(first, second, pair);
    return stem && (is_one_of(thing_named(*stem), node_words) || kind_of(*stem) != 0);
  });
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char c) { return (c & 0x80) == 0 && !is_digit(c) && (c < 'a' || c > 'z'); });
  return plain;
}

bool is_one_of(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    if (take_until(list, ' ') == word) return true;
  }
  return false;
}

// "source" and "target" win. Otherwise the leftmost pair does.
std::optional<Ends> find_ends(Names names) {
  names = names.first(std::min<std::size_t>(names.size(), 40));
  std::vector<std::string> words;
  std::vector<std::string> things;
  std::vector<int> kind;
  for (const std::string& name : names) {
    words.push_back(plain_name(name));
    things.push_back(thing_named(name));
    kind.push_back(kind_of(name));
  }
  const std::size_t source = std::ranges::find(words, "source") - words.begin();
  const std::size_t target = std::ranges::find(words, "target") - words.begin();
  if (source < words.size() && target < words.size()) return Ends{source, target};

  std::optional<Ends> of_kinds;
  for (std::size_t left = 0; left < words.size(); ++left) {
    for (std::size_t right = left + 1; right < words.size(); ++right) {
      for (const auto& [from, to] : {Ends{left, right}, Ends{right, left}}) {
        if (!are_ends(words[from], words[to]) && !are_ends(things[from], things[to])) continue;
        return of_kinds && of_kinds->target < left ? of_kinds : Ends{from, to};
      }
      if (of_kinds || kind[left] == 0 || kind[right] == 0 || kind[left] == kind[right]) continue;
      of_kinds = kind[right] == 1 ? Ends{right, left} : Ends{left, right};
    }
  }
  return of_kinds;
}

bool are_different_kinds(std::string_view first, std::string_view second) {
  return kind_of(first) != 0 && kind_of(second) != 0 && kind_of(first) != kind_of(second);
}

bool is_source_name(std::string_view name) { return is_one_of(thing_named(name), "source src from"); }

bool is_target_name(std::string_view name) {
  return is_one_of(thing_named(name), "target dst dest destination to");
}

bool is_time_name(std::string_view name) {
  const std::string word = plain_name(name);
  return is_one_of(word, time_words) || ends_in_one_of(word, {"time", "timestamp", "date", "year"});
}

bool is_row_number_name(std::string_view name) {
  const std::string word = plain_name(name);
  return word.empty() || is_one_of(word, "unnamed0 index idx row rowid no nr id edgeid");
}

bool is_total_name(std::string_view name) {
  return name.size() <= 12 && is_one_of(plain_name(name), "total totals sum grandtotal");
}

bool is_code_name(std::string_view name) {
  const std::string word = plain_name(name);
  return is_row_number_name(name) || is_one_of(word, code_words) ||
         ends_in_one_of(word, {"id", "type", "code", "label"});
}

int weight_rank(std::string_view name) {
  const std::string word = plain_name(name.substr(0, name.find_first_of("([:")));
  if (is_one_of(word, "weight weights edgeweight")) return 4;
  if (word == "combinedscore") return 3;
  if (is_one_of(word, weight_words)) return 2;
  return ends_in_one_of(word, {"weight", "score", "rating", "count"}) && !word.ends_with("account");
}

int node_rank(std::string_view name) {
  if (is_one_of(thing_named(name), "node nodes vertex")) return 4;
  if (plain_name(name) == "id") return 3;
  if (is_label_name(name)) return 0;
  if (kind_of(name) != 0) return 2;
  return is_one_of(plain_name(name), "name key");
}

bool is_label_name(std::string_view name) {
  std::string word = thing_named(name);
  while (!word.empty() && is_digit(word.back())) word.pop_back();
  return is_one_of(word, label_words) || ends_in_one_of(word, {"label", "labels"});
}

}  // namespace n2v
