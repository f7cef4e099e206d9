#include "text/detect/names.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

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
    {"winner", "loser"},
    {"truster", "trustee"},
    {"trustor", "trustee"},
    {"user", "friend"},
    {"payer", "payee"},
    {"home", "away"},
    {"white", "black"},
    {"node", "neighbor"},
    {"node", "neighbors"},
    {"sender", "recipients"},
};
// Endings that tell two columns of one thing apart: protein1, protein2.
constexpr Pair end_suffixes[] = {{"1", "2"}, {"0", "1"}, {"a", "b"}, {"u", "v"}, {"i", "j"}, {"x", "y"}};

// Kinds of thing, one to a string, in the order of `Thing`. Columns named from different strings hold two
// kinds of node. NOLINTBEGIN(bugprone-suspicious-missing-comma): long lines are wrapped.
constexpr std::string_view kinds[] = {
    "user customer client member person reviewer visitor buyer shopper viewer reader listener player "
    "student patient employee author developer investor voter account",
    "artist actor director band",
    "item product movie film book isbn asin sku song track album video game app anime article paper "
    "publication document doc post page news story recipe course job joke ad repo repository question",
    "group club team company organization organisation business restaurant hotel venue place location "
    "store shop merchant project event community subreddit forum channel",
    "playlist order basket cart session transaction invoice",
    "tag hashtag genre category keyword topic term word skill ingredient",
    "gene protein",
    "drug compound chemical",
    "disease phenotype symptom pathway",
    "device ip ipaddress card phone email wallet terminal cookie imei host domain",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

constexpr std::string_view node_words =
    "node nodes vertex v id name key entity object actor agent interactor partner friend character symbol "
    "city country airport station site species col column var field numeric";
constexpr std::string_view weight_words =
    "w wt value score rating ratings stars count counts n freq frequency strength similarity confidence "
    "probability amount quantity plays playcount clicks intensity";
constexpr std::string_view time_words =
    "time times timestamp ts t date datetime year month week day hour minute "
    "epoch created createdat updated updatedat since until when start end";
constexpr std::string_view code_words =
    "id key type kind class label category group layer relation sign "
    "color colour directed index lat lng lon latitude longitude port zip version episode season chapter book";
constexpr std::string_view label_words =
    "label labels class classes category categories group groups community communities cluster tag tags "
    "genre genres topic topics type kind target y modularityclass";

bool ends_in_one_of(std::string_view word, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); });
}

// A name without its type or its unit, as in "rating:float" and "Weight (kg)".
std::string bare_name(std::string_view name) {
  return plain_name(name.substr(0, name.find_first_of("([:", 1)));
}

std::string thing_named(std::string_view name) {
  std::string word = bare_name(name);
  for (const std::string_view ending : {"id", "ids", "idx", "name", "key", "no", "number", "code", "title"}) {
    if (word.size() > ending.size() && word.ends_with(ending)) {
      word.resize(word.size() - ending.size());
      break;
    }
  }
  return word;
}

// The known noun that a name ends in, and its kind. "Entrez Gene ID" is a gene, and "num_items" is none.
std::pair<std::string, Thing> noun_of(std::string_view name) {
  const std::size_t gap = name.find_first_of(" _");
  if (gap != std::string_view::npos && name.size() < 60) {
    if (is_one_of(lower_case(name.substr(0, gap)), "n no num number total count avg mean is has per"))
      return {};
    if (auto last = noun_of(name.substr(gap + 1)); last.second != Thing::none) return last;
  }
  const std::string word = thing_named(name);
  const std::string_view singular = std::string_view(word).substr(0, word.size() - word.ends_with('s'));
  for (int kind = 0; kind < std::ssize(kinds); ++kind) {
    if (is_one_of(word, kinds[kind]) || is_one_of(singular, kinds[kind]))
      return {word, static_cast<Thing>(kind + 1)};
  }
  return {};
}

bool names_thing(std::string_view name) { return noun_of(name).second != Thing::none; }

// What is left of both words once they lose the pair's two endings, if that is the same.
std::optional<std::string_view> shared_stem(std::string_view first, std::string_view second, Pair pair) {
  if (!first.ends_with(pair[0]) || !second.ends_with(pair[1])) return std::nullopt;
  first.remove_suffix(pair[0].size());
  second.remove_suffix(pair[1].size());
  return first == second ? std::optional(first) : std::nullopt;
}

bool are_ends(std::string_view first, std::string_view second) {
  const auto names_nodes = [](std::optional<std::string_view> stem) {
    return stem &&
           (stem->empty() || (!is_time_name(*stem) && weight_rank(*stem) == 0 &&
                              !is_one_of(*stem, "type label lat lng lon latitude longitude port database")));
  };
  if (first.empty() || second.empty()) return false;
  for (const Pair& pair : end_words) {
    // Every name of a wide table is compared with every other, and this rules out most pairs at once.
    if (first.front() != pair[0].front() && first.back() != pair[0].back()) continue;
    if (names_nodes(shared_stem(first, second, pair))) return true;
    if (!first.starts_with(pair[0]) || !second.starts_with(pair[1])) continue;
    if (names_nodes(shared_stem(first.substr(pair[0].size()), second.substr(pair[1].size()), {})))
      return true;
  }
  return std::ranges::any_of(end_suffixes, [&](const Pair& pair) {
    const auto stem = shared_stem(first, second, pair);
    return stem && (is_one_of(thing_named(*stem), node_words) || names_thing(*stem) ||
                    ends_in_one_of(*stem, {"interactor", "node", "gene", "protein", "symbol"}));
  });
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char c) { return (c & 0x80) == 0 && !is_digit(c) && (c < 'a' || c > 'z'); });
  return plain;
}

std::string_view kind_name(std::string_view name) {
  const std::size_t open = name.find("_ID(");
  if (open != std::string_view::npos && name.ends_with(')'))
    return name.substr(open + 4, name.size() - open - 5);
  return name.ends_with(":token") ? name.substr(0, name.rfind(':')) : name;
}

EndName::EndName(std::string_view name) : word(bare_name(name)), thing(thing_named(name)) {
  std::tie(noun, kind) = noun_of(name);
  // Neo4j's "personId:START_ID(Person)".
  if (name.find(":START_ID") != std::string_view::npos) word = "source";
  if (name.find(":END_ID") != std::string_view::npos) word = "target";
}

Pairing EndName::pairing_with(const EndName& target) const {
  if (word == "source" && target.word == "target") return Pairing::standard;
  const bool shortened = thing != word || target.thing != target.word;
  if (are_ends(word, target.word) || (shortened && are_ends(thing, target.thing))) return Pairing::one_kind;
  if (kind == Thing::none || target.kind <= Thing::person) return Pairing::none;
  return kind != target.kind ? Pairing::two_kinds : Pairing::none;
}

bool is_source_name(std::string_view name) { return is_one_of(thing_named(name), "source src from"); }

bool is_target_name(std::string_view name) {
  return is_one_of(thing_named(name), "target dst dest destination to");
}

bool is_time_name(std::string_view name) {
  const std::string word = bare_name(name);
  return is_one_of(word, time_words) || ends_in_one_of(word, {"time", "timestamp", "date", "year"});
}

bool is_moment_name(std::string_view name) {
  return is_one_of(bare_name(name),
                   "time timestamp ts t date datetime year epoch step timestep when eventtime createdat");
}

bool is_distance_name(std::string_view name) {
  const std::string word = bare_name(name);
  return word.starts_with("dist") || word.starts_with("length") || word.starts_with("cost") ||
         is_one_of(word, "km miles meters metres latency delay price fare resistance fdr") ||
         ends_in_one_of(word, {"distance", "cost", "length", "dissimilarity", "pvalue", "evalue"});
}

bool is_sign_name(std::string_view name) { return is_one_of(bare_name(name), "sign polarity"); }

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
  const std::string word = bare_name(name);
  if (is_one_of(word, "weight weights edgeweight")) return 4;
  if (word == "combinedscore") return 3;
  if (is_one_of(word, weight_words)) return 2;
  return ends_in_one_of(word, {"weight", "score", "rating", "count"}) && !word.ends_with("account");
}

int node_rank(std::string_view name) {
  if (is_one_of(thing_named(name), "node nodes vertex")) return 4;
  if (bare_name(name) == "id" || name.find(":ID") != std::string_view::npos) return 3;
  if (is_label_name(name)) return 0;
  if (names_thing(name)) return 2;
  return is_one_of(plain_name(name), "name key");
}

int relation_rank(std::string_view name) {
  const std::string word = thing_named(name);
  if (is_one_of(word,
                "relation relations relationship rel predicate metaedge edgetype etype linktype relationtype "
                "relationshiptype reltype interactiontype")) {
    return 2;
  }
  return is_one_of(word,
                   "type kind label interaction layer event eventtype action actiontype behavior behaviour "
                   "behaviortype activity");
}

bool is_label_name(std::string_view name) {
  const std::string word(without_number(thing_named(name)));
  return is_one_of(word, label_words) ||
         ends_in_one_of(word, {"label", "labels", "genre", "genres", "category"});
}

}  // namespace n2v
