#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/execution.hpp"
#include "runtime/memory.hpp"

using namespace n2v;

TEST_CASE("a loop visits every item once, however many loops came before", "[threads]") {
  Execution execution(GENERATE(1, 2, 8));
  for (std::size_t count = 0; count < 200; ++count) {
    std::vector<int> visits(count);
    execution.for_each(count, [&](std::size_t item, unsigned) { ++visits[item]; });
    REQUIRE(visits == std::vector<int>(count, 1));
  }
}

TEST_CASE("a task's exception reaches the caller, and the next loop runs", "[threads]") {
  Execution execution(3);
  const auto failing = [](std::size_t item, unsigned) {
    if (item == 17) throw Error(ErrorCode::invalid_input, "item 17");
  };
  CHECK_THROWS_WITH(execution.for_each(100, failing), "item 17");
  std::atomic<std::size_t> total = 0;
  execution.for_ranges(100, 7, [&](std::size_t begin, std::size_t end, unsigned) { total += end - begin; });
  CHECK(total == 100);
}

TEST_CASE("an observer cancels by returning false") {
  const Execution execution(1, [](const Progress& progress) { return progress.fraction < 0.5; });
  CHECK_NOTHROW(execution.report("phase", 0.25));
  CHECK_THROWS_AS(execution.report("phase", 0.75), Cancelled);
}

TEST_CASE("a job that is too large is told its size and what to lower") {
  using Catch::Matchers::ContainsSubstring;
  CHECK_THROWS_WITH(require_memory(8.15e9, "Lower dimensions."),
                    ContainsSubstring("8.2 GB") && ContainsSubstring("Lower dimensions."));
}
