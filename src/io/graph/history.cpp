#include "io/graph/history.hpp"

#include "text/text.hpp"

namespace n2v {

EdgeHistory::EdgeHistory(const EdgeLayout& layout, const ReaderOptions& options)
    : symmetric_(!layout.directed && layout.kinds == EdgeLayout::Kinds::one),
      ratings_(layout.history == EdgeLayout::History::latest_rating),
      weighted_(ratings_ && options.weighted != false),
      weights_(options, ' ') {}

void EdgeHistory::add(const Record& record, std::string_view source, std::string_view target) {
  if (record.fields.size() < 3) record.fail("has no third column, which this kind of KONECT network needs");
  if (source.find('\n') != std::string_view::npos) record.fail("has a line break in an id");
  if (++rows_ > GraphBuilder::most_rows)
    record.fail("is past the limit of 100 million edges", {}, ErrorCode::too_large);
  const Event event{record.fields.size() > 3 ? parse_number(record.fields[3]).value_or(0) : 0,
                    weighted_ ? weights_.read(record.fields[2], record)
                    : ratings_ || !is_negative_sign(record.fields[2]) ? 1
                                                                      : -1};
  std::optional<Node> pair = symmetric_ ? pairs_.find(concat({target, "\n", source})) : std::nullopt;
  if (!pair) pair = pairs_.intern(concat({source, "\n", target}));
  if (*pair == last_.size()) last_.push_back(event);
  if (event.time >= last_[*pair].time) last_[*pair] = event;
}

void EdgeHistory::add_last_states(GraphBuilder& builder) const {
  for (Node pair = 0; pair < pairs_.size(); ++pair) {
    std::string_view target = pairs_[pair];
    const std::string_view source = take_until(target, '\n');
    const std::uint32_t edge = builder.kept_rows();
    if (!ratings_ && last_[pair].value < 0) {
      builder.drop_edge(source, target);
    } else {
      builder.add_edge(source, target, weighted_ ? std::optional(last_[pair].value) : std::nullopt);
      if (last_[pair].time != 0) builder.set_times(edge, last_[pair].time);
    }
  }
  builder.report.rows = rows_;
}

}  // namespace n2v
