// The recursions allocate nothing. This is a program of its own, because it replaces operator new.
#include <cstdlib>

#include "support/engines.hpp"

namespace {
std::size_t allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  return std::malloc(bytes);
}
[[gnu::noinline]] void* operator new[](std::size_t bytes) { return operator new(bytes); }
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return operator new(bytes); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete[](void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete[](void* memory, std::size_t) noexcept { std::free(memory); }

namespace othorro::testing {
namespace {

/// Setting up takes a few allocations for each ply and each move of the root; the nodes are thousands of times more.
template <class Work>
void expect_only_set_up(const Work& work) {
  const std::size_t before = allocations;
  EXPECT_GT(work(), 200'000U);
  EXPECT_GT(allocations, before);
  EXPECT_LT(allocations - before, 150U);
}

TEST(Recursion, AllocatesNothing) {
  Engine engine;
  for (const int size : {8, 9}) {
    const Position start = Position::start(size);
    const Position ending = played_out(size, 14, 1);
    expect_only_set_up([&] { return engine.perft(start, 10); });
    expect_only_set_up([&] { return engine.search(start, 8, {.algorithm = Algorithm::minmax}).nodes; });
    expect_only_set_up([&] { return engine.search(start, 11, {.algorithm = Algorithm::alpha_beta}).nodes; });
    expect_only_set_up([&] { return engine.search(start, 14).nodes; });
    expect_only_set_up([&] { return engine.solve(ending).nodes; });
  }
}

}  // namespace
}  // namespace othorro::testing
