#include "io/reader.hpp"

#include <utility>

#include "text/text.hpp"

namespace n2v {
namespace {

// An answer may lead to another question. This bounds the work of following them all.
constexpr int most_answers = 4;

}  // namespace

void Reader::append(std::string_view chunk) try {
  if (parser_) return parser_->append(chunk);
  if (sample_.add(chunk)) start();
} catch (Ambiguity& question) {
  try_readings(question);
  throw;
}

void Reader::append_edges(const PackedEdges& edges) try {
  if (!parser_) start();
  parser_->append_edges(edges);
} catch (Ambiguity& question) {
  try_readings(question);
  throw;
}

void Reader::start() {
  parser_ = make_parser(sample_);
  parser_->append(sample_.held());
}

void Reader::close(Execution& execution) try {
  if (!parser_) {
    sample_.close();
    start();
  }
  parser_->close();
  conclude(execution);
} catch (Ambiguity& question) {
  try_readings(question);
  throw;
}

// Drops each reading that fails, and replaces one that leads to another question with the answers to that.
// If all fail, the likeliest one's fault is what the user has to mend first.
void Reader::try_readings(Ambiguity& question) const {
  std::vector<Reading> sound;
  std::optional<Error> first_fault;
  for (Reading& reading : question.readings) {
    if (sound.size() >= Readings::most_offered || ++reading.options.answers > most_answers) break;
    if (looks_like_json(sample_.text()) || options_.from_objects) {
      // What was settled for JSON's rows as CSV is no part of the answer.
      reading.options.delimiter = options_.delimiter;
      reading.options.comment = options_.comment;
      reading.options.from_objects = options_.from_objects;
    }
    try {
      const auto reader = another(reading.options);
      reader->append(sample_.held());
      if (Execution execution; sample_.whole()) reader->close(execution);
      sound.push_back(reading);
    } catch (Ambiguity& further) {
      // Leave room for the other answers to this question.
      further.readings.resize(std::min<std::size_t>(further.readings.size(), 3));
      for (Reading& answer : further.readings) {
        answer.description = concat({reading.description, ". ", answer.description});
        sound.push_back(answer);
      }
    } catch (const Error& fault) {
      if (!first_fault) first_fault = fault;
    }
  }
  if (sound.empty())
    throw first_fault.value_or(Error(ErrorCode::invalid_input, question.what(), question.line));
  question.readings = std::move(sound);
}

std::unique_ptr<Parser> GraphReader::make_parser(const Sample& sample) {
  return graph_parser(sample, options_, builder_);
}

void GraphReader::conclude(Execution& execution) {
  read_ = builder_.finish(execution);
  parser_->review(read_);
}

}  // namespace n2v
