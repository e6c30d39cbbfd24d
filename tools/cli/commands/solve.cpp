// othorro solve: the result of perfect play.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "flags/position_flags.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/notation.hpp"
#include "render/analysis.hpp"
#include "render/drawing.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

std::string describe_bounds(const SolveProgress& proved) {
  return fmt::format("the score is from {:+} to {:+}", proved.lower, proved.upper);
}

std::string describe_work(std::uint64_t nodes, double seconds) {
  return fmt::format("{} in {}, {}\n", counted(nodes, "node"), format_time(seconds), format_rate(nodes, seconds));
}

class Solve : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"solve",
            "Find the result of perfect play",
            {"othorro solve --size 4", "othorro solve --size 5 --outcome",
             "othorro solve --flat --all-moves --file endings.obf"}};
  }

  void declare(Flags& flags) override {
    flags.toggle("--outcome", outcome_, "Find only the winner, which is much faster");
    flags.toggle("--all-moves", all_moves_, "Score every move");
    positions_.declare(flags);
    declare_engine(flags, options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    if (outcome_ && all_moves_) throw Error("--outcome finds no score, so it does not go with --all-moves");
    Engine engine(options_);
    return positions_.for_each(engine, [&](const Position& position) {
      solve(engine, position);
      return Exit::done;
    });
  }

 private:
  void solve(Engine& engine, const Position& position) const {
    const int squares = position.size() * position.size();
    SolveProgress proved{.lower = -squares, .upper = squares};
    Progress progress("solving");
    SolveOptions options{.all_moves = all_moves_, .stop = interrupted};
    options.on_progress = [&](const SolveProgress& now) {
      proved = now;
      progress.show_text(
          fmt::format("{}, {} nodes", describe_bounds(now), format_amount(static_cast<double>(now.nodes))));
    };

    const Stopwatch stopwatch;
    try {
      if (outcome_) {
        const Outcome outcome = engine.outcome(position, options);
        report(position, outcome, stopwatch.seconds());
      } else {
        const Solution solution = engine.solve(position, options);
        report(position, solution, stopwatch.seconds());
      }
    } catch (const Interrupted&) {
      report(position, proved, stopwatch.seconds());
      throw;
    }
  }

  void report(const Position& position, const Outcome& outcome, double seconds) const {
    if (json_)
      return print_json(Json().set("winner", outcome.winner).set("nodes", outcome.nodes).set("seconds", seconds));
    print_section(fmt::format("{}\nperfect play: {}\n{}", describe(position),
                              styled(Style::bold, describe(outcome.winner)), describe_work(outcome.nodes, seconds)));
  }

  void report(const Position& position, const Solution& solution, double seconds) const {
    if (json_) {
      Json json;
      json.set("score", solution.score).set("winner", solution.winner).set("best_move", solution.best_move);
      json.set("pv", solution.pv).set("nodes", solution.nodes).set("seconds", seconds);
      return print_json(all_moves_ ? json.set("moves", values_as_json(solution.moves)) : json);
    }
    print_section(
        fmt::format("{}\n{}perfect play: {}, score {:+} for {}\nbest move: {}\nline: {}\n{}", describe(position),
                    draw_values(position, solution.moves), styled(Style::bold, describe(solution.winner)),
                    solution.score, side_name(position.side()), move_name(solution.best_move),
                    solution.pv.empty() ? "none" : to_string(solution.pv), describe_work(solution.nodes, seconds)));
  }

  void report(const Position& position, const SolveProgress& proved, double seconds) const {
    if (json_) {
      Json json;
      json.set("interrupted", true).set("lower", proved.lower).set("upper", proved.upper);
      return print_json(json.set("nodes", proved.nodes).set("seconds", seconds));
    }
    print_section(fmt::format("{}\nbounds proved so far: {} for {}\n{}", describe(position), describe_bounds(proved),
                              side_name(position.side()), describe_work(proved.nodes, seconds)));
  }

  PositionFlags positions_;
  EngineOptions options_;
  bool outcome_ = false;
  bool all_moves_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_solve() { return std::make_unique<Solve>(); }

}  // namespace othorro::cli
