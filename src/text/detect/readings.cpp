#include "text/detect/readings.hpp"

#include <algorithm>

namespace n2v {

ReaderOptions& Readings::add(std::string description, double points) {
  if (readings_.size() > most_offered) readings_.pop_back();
  const auto place =
      std::ranges::find_if(readings_, [&](const Reading& other) { return other.points < points; });
  return readings_.insert(place, {std::move(description), given_, points})->options;
}

ReaderOptions Readings::choose(const std::string& question) const {
  if (readings_.size() > 1 && readings_[0].points - readings_[1].points < clear_lead) ask(question);
  return readings_[0].options;
}

void Readings::ask(const std::string& question, std::uint64_t line) const {
  std::vector<Reading> offered = readings_;
  while (offered.back().points < offered[0].points - 2 * clear_lead) offered.pop_back();
  throw Ambiguity(question, line, std::move(offered));
}

}  // namespace n2v
