// othorro perft: counts the leaves of the game tree.
#include <fmt/format.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "flags/position_flags.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/notation.hpp"
#include "render/analysis.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

/// Without DEPTH, the count goes deeper while the next depth should take less than this.
constexpr double default_seconds = 3;

struct Count {
  int depth = 0;
  std::uint64_t leaves = 1;
  double seconds = 0;
  std::vector<MoveCount> by_move{};
};

Count count_leaves(const Engine& engine, const Position& position, int depth, bool divide) {
  Progress progress(fmt::format("depth {}", depth));
  const PerftOptions options{interrupted, [&](double share) { progress.show_share(share); }};
  Count count{.depth = depth, .leaves = 0};
  const Stopwatch stopwatch;
  if (divide) count.by_move = engine.divide(position, depth, options);
  for (const MoveCount& entry : count.by_move) count.leaves = add_counts(count.leaves, entry.leaves);
  if (count.by_move.empty()) count.leaves = engine.perft(position, depth, options);
  count.seconds = stopwatch.seconds();
  return count;
}

class Perft : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"perft",
            "Count the leaves of the game tree",
            {"othorro perft 11", "othorro perft 14 --hash 2048", "othorro perft 6 --size 4 --divide --json"}};
  }

  void declare(Flags& flags) override {
    flags.number("DEPTH", depth_, 0, max_depth, "Plies to look ahead (default: what takes a few seconds)");
    flags.toggle("--divide", divide_, "Count the leaves under each first move");
    positions_.declare(flags);
    declare_engine(flags, options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    const Engine engine(options_);
    return positions_.for_each(engine, [&](const Position& position) {
      std::optional<Count> deepest;
      try {
        deepen(engine, position, deepest);
      } catch (const Interrupted&) {
        if (json_ && deepest) print_json(as_json(engine, *deepest).set("interrupted", true));
        throw;
      }
      if (json_) {
        print_json(as_json(engine, *deepest));
      } else {
        print_divide(*deepest);
      }
      return Exit::done;
    });
  }

 private:
  /// JSON gives one depth, so with DEPTH it counts no other.
  void deepen(const Engine& engine, const Position& position, std::optional<Count>& deepest) const {
    // Each move fills a square, and at most one pass comes before it.
    const int last = depth_.value_or(std::clamp(2 * position.count(Cell::empty), 1, max_depth));
    for (int depth = json_ && depth_ ? last : std::min(1, last); depth <= last; ++depth) {
      throw_if_interrupted();
      const Count count = count_leaves(engine, position, depth, divide_ && (!depth_ || depth == last));
      if (!json_) print_row(engine, position, count, !deepest);
      const double growth = static_cast<double>(count.leaves) / static_cast<double>(deepest ? deepest->leaves : 1);
      deepest = count;
      if (!depth_ && count.seconds * std::max(growth, 2.0) > default_seconds) return;
    }
  }

  static void print_row(const Engine& engine, const Position& position, const Count& count, bool is_first) {
    constexpr std::string_view row = "{:>5}  {:>20}  {:>10}  {:>10}\n";
    if (is_first) {
      print_section(fmt::format("{}; {}\n", describe(position), describe_counting(engine)));
      print(styled(Style::bold, fmt::format(row, "depth", "leaves", "time", "rate")));
    }
    print(fmt::format(row, count.depth, count.leaves, format_time(count.seconds),
                      format_rate(count.leaves, count.seconds)));
  }

  static void print_divide(const Count& count) {
    if (count.by_move.empty()) return;
    constexpr std::string_view row = "{:>5}  {:>20}\n";
    std::string text = styled(Style::bold, fmt::format(row, "move", "leaves"));
    for (const MoveCount& entry : count.by_move) text += fmt::format(row, to_string(entry.move), entry.leaves);
    print_section(text);
  }

  [[nodiscard]] Json as_json(const Engine& engine, const Count& count) const {
    Json json;
    add_counting(json.set("depth", count.depth).set("nodes", count.leaves).set("seconds", count.seconds), engine);
    Json by_move;
    for (const MoveCount& entry : count.by_move) by_move.set(to_string(entry.move), entry.leaves);
    return divide_ ? json.set("divide", by_move) : json;
  }

  PositionFlags positions_;
  EngineOptions options_;
  std::optional<int> depth_;
  bool divide_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_perft() { return std::make_unique<Perft>(); }

}  // namespace othorro::cli
