// The caller of a sandbox outlives whatever its function does.
#include "check/verify/sandbox.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <future>
#include <thread>
#include <vector>

namespace othorro::verify {
namespace {

std::string misbehave(std::string_view how) {
  if (how == "abort") std::abort();
  if (how == "throw") throw Error("thrown");
  if (how == "process") return std::to_string(::getpid());
  while (how == "sleep") ::pause();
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
  EXPECT_EQ(breakdown("sleep", 0.1), "did not end");
  EXPECT_EQ(breakdown("hoard", 60), "took over 128 MiB");
}

/// `guarded` calls its argument while it keeps other threads out. Another thread is in there when the sandbox forks.
void expect_an_answer_despite(void (*guarded)(const std::function<void()>&)) {
  std::promise<void> entered, forked;
  std::thread other(guarded, [&] {
    entered.set_value();
    forked.get_future().wait();
  });
  entered.get_future().wait();
  const auto pass_the_guard = [&](std::string_view text) {
    guarded([] {});
    return std::string(text);
  };
  Sandbox sandbox(1, pass_the_guard, {});
  forked.set_value();
  other.join();
  EXPECT_THAT(sandbox.call({"one", "two"}, Seconds(0.5)), testing::ElementsAre("one", "two"));
}

TEST(Sandbox, OutlivesALockThatAnotherThreadHeldAtTheFork) {
  expect_an_answer_despite([](const std::function<void()>& inside) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    inside();
  });
}

TEST(Sandbox, OutlivesAStaticInitialiserThatAnotherThreadWasInAtTheFork) {
  expect_an_answer_despite(
      [](const std::function<void()>& inside) { [[maybe_unused]] static const bool once = (inside(), true); });
}

TEST(Sandbox, ReplacesAProcessThatDoesNotEvenRead) {
  Sandbox sandbox(1, misbehave, {});
  ASSERT_EQ(::kill(std::stoi(sandbox.call({"process"}, Seconds(60)).at(0)), SIGSTOP), 0);
  const std::string more_than_a_socket_holds(4'000'000, 'c');
  EXPECT_TRUE(sandbox.call({more_than_a_socket_holds}, Seconds(1)).at(0) == more_than_a_socket_holds + '!');
}

TEST(Sandbox, StopsWhenAskedInTheMiddleOfACall) {
  Sandbox sandbox(1, misbehave, [asked = 0]() mutable { return ++asked > 2; });
  EXPECT_THROW(sandbox.call({"spin"}, Seconds(60)), Interrupted);
}

}  // namespace
}  // namespace othorro::verify
