#include "io/sequence_reader.hpp"

#include <algorithm>
#include <utility>

#include "text/text.hpp"

namespace n2v {

SequenceRows SequenceReader::read(std::string_view chunk, bool last) {
  splitter_.append(chunk);
  if (last) splitter_.close();
  SequenceRows rows;
  const auto add = [&](std::string_view id) {
    if (!id.empty()) rows.nodes.push_back(ids_.intern(id));
  };
  while (const Record* record = splitter_.next()) {
    if (std::exchange(at_header_, false)) continue;
    const std::string_view text = record->text;
    const std::size_t before = rows.nodes.size();
    if (bare_ && text.find('"') != std::string_view::npos) {
      for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
        end = std::min(text.find_first_of(" \t", at), text.size());
        add(text.substr(at, end - at));
      }
    } else {
      std::ranges::for_each(record->fields, add);
    }
    if (rows.nodes.size() > before) rows.ends.push_back(static_cast<std::uint32_t>(rows.nodes.size()));
  }
  return rows;
}

}  // namespace n2v
