// A JSON array of rows, such as a matrix or triples. It is passed on as CSV, to be judged like any table.
#include "io/graph/parser.hpp"
#include "text/json.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

class JsonRowsParser final : public Parser {
 public:
  JsonRowsParser(const ReaderOptions& options, GraphBuilder& builder)
      : options_(options),
        builder_(builder),
        walker_({[](std::string_view) { return true; },
                 [this](std::string_view, const Record& row, bool) { add_row(row); }}) {
    options_.delimiter = ",";
    options_.comment = "";
    options_.file_name = "";
    options_.from_objects = false;
  }

  void append(std::string_view chunk) override { walker_.append(chunk); }

  void close() override {
    walker_.close();
    if (!table_) {
      sample_.close();
      start();
    }
    table_->close();
    builder_.report.delimiter.reset();
  }

  void review(NamedGraph& read) const override { table_->review(read); }

 private:
  void add_row(const Record& row) {
    std::string line;
    const bool valid =
        row.text[0] == '[' && for_each_member(row.text, [&](std::string_view, std::string_view json) {
          const auto text = json_text(json == "null"    ? ""
                                      : json == "true"  ? "1"
                                      : json == "false" ? "0"
                                                        : json);
          if (!text || json[0] == '[' || json[0] == '{')
            row.fail("has a value that is neither text nor a number");
          if (json[0] != '"') {
            line.append(*text).push_back(',');
            return;
          }
          line += '"';
          for (const char c : *text) line.append(c == '"' ? 2 : 1, c);
          line += "\",";
        });
    if (!valid) row.fail("is not an array, as the rows before it are");
    line += '\n';
    if (table_) return table_->append(line);
    if (sample_.add(line)) start();
  }

  void start() {
    table_ = graph_parser(sample_, options_, builder_);
    table_->append(sample_.held());
  }

  ReaderOptions options_;
  GraphBuilder& builder_;
  JsonWalker walker_;
  Sample sample_;
  std::unique_ptr<Parser> table_;
};

}  // namespace

std::unique_ptr<Parser> json_rows_parser(const ReaderOptions& options, GraphBuilder& builder) {
  return std::make_unique<JsonRowsParser>(options, builder);
}

}  // namespace n2v
