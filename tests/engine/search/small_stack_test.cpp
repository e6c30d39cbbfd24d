// A caller's thread may have a small stack. Ordinary calls fit in musl's 128 KiB, and the deepest walks in 1 MiB.
#include <pthread.h>

#include "othorro/selective.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

void run_on_a_stack_of(std::size_t kib, std::function<void()> job) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kib << 10);
  pthread_t thread{};
  const auto run = [](void* function) -> void* { return (*static_cast<std::function<void()>*>(function))(), nullptr; };
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &job), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

/// Runs `work` until its stop check has been asked so many times, which is long after it has first reached a leaf.
void expect_to_stop_on_a_small_stack(int checks, const std::function<void(const StopCheck&)>& work) {
  run_on_a_stack_of(1024, [&] { EXPECT_THROW(work([&] { return --checks <= 0; }), Interrupted); });
}

TEST(SmallStack, ThatOfMuslHoldsOrdinaryCalls) {
  run_on_a_stack_of(128, [] {
    Engine engine({.hash_mib = 1});
    for (const int size : {8, 16, 64}) {
      const Position start = Position::start(size);
      EXPECT_GT(engine.perft(start, 7), 0U);
      EXPECT_GT(engine.search(start, 6, {.algorithm = Algorithm::ordered}).nodes, 0U);
      EXPECT_GT(engine.solve(made_up(size, 10, 0, 1)).nodes, 0U);
    }
    EXPECT_GT(engine.search_selectively(Position::start(8, Topology::flat), {.depth = 12}).nodes, 0U);
  });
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
