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
  parser_ = choose_parser(sample_, options_, builder_);
  parser_->append(sample_.held());
}

NamedGraph Reader::close(Execution& execution) try {
  if (!parser_) {
    sample_.close();
    start();
  }
  parser_->close();
  NamedGraph read;
  if (options_.content == Content::graph) {
    read = builder_.finish(execution);
    parser_->review(read);
  } else {
    read.attributes = std::move(builder_.attributes);
    read.report = builder_.report;
  }
  return read;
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
    try {
      Reader reader(reading.options);
      reader.append(sample_.held());
      if (Execution execution; sample_.whole()) reader.close(execution);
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

}  // namespace n2v
