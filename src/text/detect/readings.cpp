#include "text/detect/readings.hpp"

namespace n2v {

ReaderOptions& Readings::add(std::string description) {
  if (readings_.size() > most_offered) readings_.pop_back();
  return readings_.emplace_back(std::move(description), given_).options;
}

void Readings::ask(const std::string& question, std::uint64_t line) const {
  throw Ambiguity(question, line, readings_);
}

}  // namespace n2v
