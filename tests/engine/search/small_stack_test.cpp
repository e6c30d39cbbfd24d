// The deepest walks on the largest board fit in a thread's stack of 1 MiB.
#include <pthread.h>

#include "support/engines.hpp"

namespace othorro::testing {
namespace {

/// Runs `work` until its stop check has been asked so many times, which is long after it has first reached a leaf.
void expect_to_stop_on_a_small_stack(int checks, const std::function<void(const StopCheck&)>& work) {
  std::function<void()> job = [&] { EXPECT_THROW(work([&] { return --checks <= 0; }), Interrupted); };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{1} << 20);
  pthread_t thread{};
  const auto run = [](void* function) -> void* { return (*static_cast<std::function<void()>*>(function))(), nullptr; };
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &job), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST(SmallStack, HoldsTheDeepestWalks) {
  const Position start = Position::start(max_size);
  for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta}) {
    expect_to_stop_on_a_small_stack(2000, [&](const StopCheck& stop) {
      (void)Engine().search(start, max_depth, {.algorithm = algorithm, .stop = stop});
    });
  }
  expect_to_stop_on_a_small_stack(
      200, [&](const StopCheck& stop) { (void)Engine().perft(start, max_depth, {.stop = stop}); });
  expect_to_stop_on_a_small_stack(2000, [&](const StopCheck& stop) {
    Engine({.hash_mib = 1}).solve(made_up(max_size, max_solve_empties, 0, 1), {.stop = stop});
  });
}

}  // namespace
}  // namespace othorro::testing
