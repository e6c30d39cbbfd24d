// The caller of a sandbox outlives whatever its function does.
#include "verify/sandbox.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <vector>

namespace othorro::verify {
namespace {

std::string misbehave(std::string_view how) {
  if (how == "abort") std::abort();
  if (how == "throw") throw Error("thrown");
  for (std::atomic<int> turns = 0; how == "spin";) ++turns;
  for (std::vector<std::string> hoard; how == "hoard";) hoard.emplace_back(std::size_t{1} << 20, 'x');
  return std::string(how) + '!';
}

TEST(Sandbox, PassesTextOfAnyLength) {
  Sandbox sandbox(2, misbehave, {});
  const std::string zero("a\0b", 3), huge(1'000'000, 'c');
  EXPECT_TRUE(sandbox.call({"", zero, huge}, Seconds(60)) == (std::vector<std::string>{"!", zero + '!', huge + '!'}));
}

TEST(Sandbox, NamesABreakdownAndThenTakesNoMoreCalls) {
  const auto breakdown = [](const std::string& how, double seconds) -> std::string {
    Sandbox sandbox(2, misbehave, {});
    try {
      return sandbox.call({"fine", how, "fine"}, Seconds(seconds)).at(1);
    } catch (const Breakdown& error) {
      EXPECT_EQ(error.argument(), 1U);
      EXPECT_THAT(sandbox.call({"fine"}, Seconds(60)), testing::IsEmpty());
      return error.what();
    }
  };
  EXPECT_THAT(breakdown("abort", 60), testing::StartsWith("crashed"));
  EXPECT_EQ(breakdown("throw", 60), "crashed");
  EXPECT_EQ(breakdown("spin", 0.05), "did not end");
  EXPECT_EQ(breakdown("hoard", 60), "took over 128 MiB");
}

TEST(Sandbox, StopsWhenAskedInTheMiddleOfACall) {
  Sandbox sandbox(1, misbehave, [asked = 0]() mutable { return ++asked > 2; });
  EXPECT_THROW(sandbox.call({"spin"}, Seconds(60)), Interrupted);
}

}  // namespace
}  // namespace othorro::verify
