#include "commands/perft_sweep.hpp"

#include <fmt/format.h>

#include <set>

#include "render/analysis.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

constexpr std::string_view sweep_columns = "{:>4}  {:<9}  {:>20}  {:>10}  {:>10}  {:>7}";

struct SweptCount {
  std::uint64_t leaves = 0;
  double seconds = 0;
  std::optional<int> smaller_board{};
};

/// A short count mostly pays for touching new pages, so its time is the best of three.
SweptCount time_count(const PerftSweep& sweep, const Engine& engine, const Position& position) {
  constexpr double short_count = 0.1;
  Progress progress(fmt::format("{}, {}", describe_board(position), describe_kernel(engine)));
  SweptCount count;
  const PerftOptions options{interrupted, [&](double share) { progress.show_share(share); }, sweep.whole_board,
                             [&](int size) { count.smaller_board = size; }};
  for (int runs = 0; runs < 3 && count.seconds < short_count; ++runs) {
    throw_if_interrupted();
    const Stopwatch stopwatch;
    count.leaves = engine.perft(position, sweep.depth, options);
    count.seconds = runs == 0 ? stopwatch.seconds() : std::min(count.seconds, stopwatch.seconds());
  }
  return count;
}

void print_count(const PerftSweep& sweep, const Engine& engine, const Position& position, int number,
                 const SweptCount& count) {
  const int threads = engine.perft_threads(position, sweep.depth);
  if (!sweep.json && !sweep.csv) {
    const bool is_reference = engine.options().backend == Backend::reference;
    print(fmt::format(sweep_columns, position.size(), is_reference ? "reference" : to_string(engine.isa()),
                      count.leaves, format_time(count.seconds), format_rate(count.leaves, count.seconds), threads));
    return print(count.smaller_board ? "  " + describe_smaller_board(*count.smaller_board) + '\n' : "\n");
  }
  Json json;
  add_counting(json.set("depth", sweep.depth).set("nodes", count.leaves).set("seconds", count.seconds), engine,
               threads);
  if (count.smaller_board || sweep.csv) json.set("smallest_size", count.smaller_board);
  if (sweep.csv) return print_csv(json.merge(place_as_json(number, position)));
  print_json(json.merge(position_as_json(number, position)));
}

}  // namespace

Exit run_perft_sweep(const PerftSweep& sweep, const PositionFlags& positions) {
  const Engine first(sweep.engines.front());
  bool has_heading = sweep.json || sweep.csv;
  return positions.for_each(first, [&](const Position& position) {
    if (!std::exchange(has_heading, true)) {
      print(fmt::format("depth {} on {}, {}\n", sweep.depth,
                        position.topology() == Topology::flat ? "flat boards" : "tori", describe_table(first)));
      print(styled(Style::bold, fmt::format(sweep_columns, "size", "kernel", "leaves", "time", "rate", "threads")) +
            '\n');
    }
    std::set<std::uint64_t> counts;
    for (const EngineOptions& options : sweep.engines) {
      const Engine engine(options);
      const SweptCount count = time_count(sweep, engine, position);
      print_count(sweep, engine, position, positions.number(), count);
      counts.insert(count.leaves);
    }
    if (counts.size() == 1) return Exit::done;
    note("the instruction sets DISAGREE on the " + describe_board(position));
    return Exit::difference;
  });
}

}  // namespace othorro::cli
