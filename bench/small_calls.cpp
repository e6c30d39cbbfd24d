// The library's calls on tiny inputs, where setting up is most of the work. A name reads small/CALL/size:N.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "othorro/othorro.hpp"
#include "positions.hpp"

namespace othorro::bench {
namespace {

/// `call` takes an engine and a position with that many empty squares, or by default half of them.
template <class Call>
void add_small(const std::string& name, const Call& call, std::optional<int> empties = {}) {
  for (const int size : {8, 16}) {
    benchmark::RegisterBenchmark(fmt::format("small/{}/size:{}", name, size).c_str(), [=](benchmark::State& state) {
      const Position position =
          empties ? random_positions(Position::start(size), 1, *empties).front() : half_full(size);
      Engine engine;
      for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(call(engine, position));
    })->Unit(benchmark::kMicrosecond);
  }
}

bool add_small_calls() {
  using P = const Position&;
  add_small("engine", [](Engine&, P) { return Engine(); });
  add_small("available_cores", [](Engine&, P) { return available_cores(); });
  add_small("turns", [](Engine& engine, P position) { return engine.turns(position); });
  add_small("evaluate", [](Engine& engine, P position) { return engine.evaluate(position); });
  add_small("canonical", [](Engine& engine, P position) { return engine.canonical(position); });
  add_small("parse", [](Engine&, P position) { return parse_position(to_string(position)); });
  add_small("batch", [](Engine&, P position) { return Batch(position, 1); });
  for (const int depth : {1, 2, 3, 4}) {
    add_small(fmt::format("perft_{}", depth),
              [=](Engine& engine, P position) { return engine.perft(position, depth); });
    for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered}) {
      add_small(fmt::format("{}_{}", to_string(algorithm), depth),
                [=](Engine& engine, P position) { return engine.search(position, depth, {.algorithm = algorithm}); });
    }
  }
  add_small("selective_1",
            [](Engine& engine, P position) { return engine.search_selectively(position, {.depth = 1}); });
  add_small("tree_1", [](Engine& engine, P position) { return search_tree(engine, position, 1); });
  add_small(
      "solve_2", [](Engine&, P position) { return Engine().solve(position); }, 2);
  return true;
}

[[maybe_unused]] const bool has_small_calls = add_small_calls();

}  // namespace
}  // namespace othorro::bench
