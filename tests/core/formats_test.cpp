#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <random>

#include "io/sequence_reader.hpp"
#include "io/vectors/text_reader.hpp"
#include "io/vectors/text_writer.hpp"
#include "linalg/vectors.hpp"
#include "text/float_text.hpp"

using namespace n2v;

namespace {

bool matches_library(float value) {
  std::array<char, widest_float> ours{};
  std::array<char, widest_float> theirs{};
  return std::string_view(ours.data(), write_float(ours.data(), value)) ==
         std::string_view(theirs.data(),
                          std::to_chars(theirs.data(), theirs.data() + widest_float, value).ptr);
}

// Calls `read` with `text` cut at random places.
template <class Read>
void in_chunks(std::string_view text, std::size_t longest, std::mt19937& random, const Read& read) {
  while (!text.empty()) {
    const std::string_view chunk = text.substr(0, 1 + random() % longest);
    text.remove_prefix(chunk.size());
    read(chunk, false);
  }
  read({}, true);
}

}  // namespace

TEST_CASE("a float is written as std::to_chars writes it", "[formats]") {
  std::size_t mismatches = 0;
  for (std::uint64_t bits = 0; bits < std::uint64_t{1} << 32; bits += 4099) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    mismatches += std::isfinite(value) && !matches_library(value);
  }
  // Short decimals end in zeros, and short binary fractions lie halfway between two decimals.
  for (int step = 0; step < 90'000; ++step) {
    mismatches += !matches_library(step / 10'000.0F) + !matches_library(step / -8192.0F);
    mismatches += !matches_library(static_cast<float>(step * 1e-8)) + !matches_library(step / -0x1p26F);
  }
  REQUIRE(mismatches == 0);
}

TEST_CASE("rows of text read back as the same vectors, wherever the chunks are cut", "[formats]") {
  const char separator = GENERATE(' ', ',');
  std::mt19937 random(separator);
  std::normal_distribution<float> normal;
  Vectors vectors{9, {}};
  std::string ids;
  std::string prefixes;
  std::vector<std::uint32_t> ends;
  for (int row = 0; row < 12'000; ++row) {
    for (std::size_t column = 0; column < vectors.dimensions; ++column)
      vectors.values.push_back(normal(random));
    ids += "n" + std::to_string(row);
    prefixes += "n" + std::to_string(row) + separator;
    ends.push_back(prefixes.size());
  }
  Execution execution(3);
  const auto row_at = [&](std::size_t row, std::span<float> out) {
    std::ranges::copy(vectors.row(row), out.begin());
  };
  const WrittenText written =
      write_text_rows(vectors.dimensions, row_at, {prefixes, ends}, separator, execution);
  const std::string_view text(written.room.get(), written.length);

  TextReader reader;
  TextRows all;
  in_chunks(text, 300, random, [&](std::string_view chunk, bool last) {
    const TextRows rows = reader.read(chunk, last);
    all.ids += rows.ids;
    all.values.insert(all.values.end(), rows.values.begin(), rows.values.end());
  });
  REQUIRE((all.ids == ids));
  REQUIRE((all.values == vectors.values));
}

TEST_CASE("any text gives whole rows or an error", "[formats]") {
  std::mt19937 random(1);
  const std::array<std::string_view, 18> words{"\n", "\n", ",",  ",",  " ", "\t", ";",   "\"", "0",
                                               "1",  "2",  ".5", "id", "#", "v0", "nan", "v1", ",1,2\n"};
  std::size_t accepted = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    std::string text;
    for (auto left = random() % 16; left > 0; --left) text += words[random() % words.size()];
    ReaderOptions options;
    if (trial % 4 > 1) options.header = trial % 2 == 0;
    try {
      const TextRows rows = TextReader(options).read(text, true);
      REQUIRE(rows.values.size() == rows.id_ends.size() * rows.dimensions);
      accepted += !rows.values.empty();
    } catch (const Error& error) {
      REQUIRE((error.code == ErrorCode::invalid_input || error.code == ErrorCode::ambiguous_input));
    }
  }
  REQUIRE(accepted > 50);
}

TEST_CASE("sequences are bare words between spaces, and cells between other delimiters", "[formats]") {
  const auto sequences = [](std::string_view text, char delimiter, bool header) {
    SequenceReader reader(delimiter, header);
    std::mt19937 random(1);
    std::string found;
    in_chunks(text, 3, random, [&](std::string_view chunk, bool last) {
      const SequenceRows rows = reader.read(chunk, last);
      std::size_t at = 0;
      for (const std::uint32_t end : rows.ends) {
        while (at < end) found.append(reader.ids()[rows.nodes[at++]]).append("|");
        found.back() = '/';
      }
    });
    return found;
  };
  REQUIRE(sequences("a  b\tc\r\n\n\"a b\" #c", ' ', false) == "a|b|c/\"a|b\"|#c/");
  REQUIRE(sequences("first,second\n\"a, b\",c,,\n,,\nc, d\n", ',', true) == "a, b|c/c|d/");
}
