// othorro solve: the result of perfect play.
#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

std::string describe_work(std::uint64_t nodes, double seconds) {
  return fmt::format("{} in {}, {}\n", counted(nodes, "node"), format_time(seconds), format_rate(nodes, seconds));
}

/// Some of the nodes may be those of earlier runs, so there is no rate.
std::string describe_job_work(std::uint64_t nodes, double seconds) {
  return fmt::format("{} in the whole job, {} in this run\n", counted(nodes, "node"), format_time(seconds));
}

class Solve : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"solve",
            "Find the result of perfect play",
            {"othorro solve --size 4", "othorro solve --size 5 --outcome",
             "othorro solve --flat --all-moves --file endings.obf", "othorro solve --size 6 --target -12",
             "othorro solve --size 5 --job job --proof proof.txt"}};
  }

  void declare(Flags& flags) override {
    flags.toggle("--outcome", outcome_, "Find only the winner, which is much faster");
    flags.toggle("--all-moves", all_moves_, "Score every move");
    flags.toggle("--any-best", any_best_, "Give any best move, and spend nothing on finding the first");
    flags.toggle("--first-best", first_best_, "Prove which best move comes first in list order, whatever that costs");
    flags.score("--target T", target_, "Prove only whether the score is T or more");
    flags.score("--guess G", plan_.guess, "The score to try first; a wrong one costs time only");
    flags.text("--job DIR", folder_, "Keep the work in DIR, so that the same command resumes it").use = Use::input;
    flags.text("--proof FILE", proof_, "With --job: write the proof of the score").use = Use::output;
    flags.number("--at PLY", plan_.at, 1, max_solve_empties, "With --job: the ply of the proof's leaves");
    flags.number("--units N", plan_.units, 1, jobs::max_units, "With --job: how many units to cut the work into");
    positions_.declare(flags);
    declare_engine(flags, engine_options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    check_flags();
    Engine engine(engine_options_);
    const auto solve_one = [&](const Position& position) {
      solve(engine, position);
      return Exit::done;
    };
    return folder_ ? solve_one(positions_.only(engine)) : positions_.for_each(engine, solve_one);
  }

 private:
  void check_flags() const {
    if (any_best_ && first_best_) throw Error("give --any-best or --first-best, not both");
    if (outcome_ && all_moves_) throw Error("--outcome finds no score, so it does not go with --all-moves");
    if (target_ && (outcome_ || all_moves_)) {
      throw Error("--target asks a question of its own, so it does not go with --outcome or --all-moves");
    }
    if (folder_ && (outcome_ || all_moves_ || target_)) {
      throw Error("--job finds the score, so it does not go with --outcome, --all-moves or --target");
    }
    if (!folder_ && (proof_ || plan_.at || plan_.units)) throw Error("--proof, --at and --units need --job DIR");
  }

  void solve(Engine& engine, const Position& position) const {
    const int squares = position.size() * position.size();
    SolveProgress proved{.lower = -squares, .upper = squares};
    Progress progress("solving");
    SolveOptions options{.all_moves = all_moves_,
                         .guess = plan_.guess,
                         .stop = interrupted,
                         .any_best = any_best_,
                         .first_best = first_best_};
    options.on_progress = [&](const SolveProgress& now) {
      proved = now;
      progress.show_text(fmt::format("{}, {} nodes", describe_bounds(now.lower, now.upper),
                                     format_amount(static_cast<double>(now.nodes))));
    };

    const Stopwatch stopwatch;
    try {
      if (folder_) {
        const Solution solution = solve_as_job(engine, position, progress, proved);
        report(position, solution, stopwatch.seconds());
        if (proof_) write_file(*proof_, jobs::format_proof(jobs::collect(*folder_)));
      } else if (target_) {
        proved = engine.bound_score(position, *target_ - 1, *target_, options);
        report_target(position, proved, stopwatch.seconds());
      } else if (outcome_) {
        const Outcome outcome = engine.outcome(position, options);
        report(position, outcome, stopwatch.seconds());
      } else {
        const Solution solution = engine.solve(position, options);
        report(position, solution, stopwatch.seconds());
      }
    } catch (const Interrupted&) {
      report(position, proved, stopwatch.seconds());
      if (folder_) note(fmt::format("the finished units are in {}; the same command resumes", folder_->string()));
      throw;
    }
  }

  /// Keeps `proved` up to date.
  Solution solve_as_job(Engine& engine, const Position& position, Progress& progress, SolveProgress& proved) const {
    if (proof_) {
      std::error_code reported_later;
      std::filesystem::create_directories(*folder_, reported_later);  // The proof may be meant to go there.
      check_writable(*proof_, 1);
    }
    const auto show = [&](const jobs::JobProgress& now) {
      proved = now.proved;
      const std::string left = now.seconds_left ? ", about " + format_time(*now.seconds_left) + " left" : "";
      progress.show_text(fmt::format("{} of {} done{}", now.units_done, counted(now.units, "unit"), left));
    };
    return jobs::solve_job(engine, position, plan_, *folder_, {interrupted, show, any_best_, first_best_});
  }

  void report_target(const Position& position, const SolveProgress& proved, double seconds) const {
    const bool reached = proved.lower >= *target_;
    if (json_) {
      Json json;
      json.set("target", target_).set("reached", reached).set("lower", proved.lower).set("upper", proved.upper);
      return print_about(position, json.set("nodes", proved.nodes).set("seconds", seconds));
    }
    const std::string verdict =
        fmt::format("{} {} score {:+} or more", side_name(position.side()), reached ? "can" : "cannot", *target_);
    print_section(fmt::format("{}\n{}: {}\n{}", describe(position), styled(Style::bold, verdict),
                              describe_bounds(proved.lower, proved.upper), describe_work(proved.nodes, seconds)));
  }

  void report(const Position& position, const Outcome& outcome, double seconds) const {
    if (json_)
      return print_about(position,
                         Json().set("winner", outcome.winner).set("nodes", outcome.nodes).set("seconds", seconds));
    print_section(fmt::format("{}\nperfect play: {}\n{}", describe(position),
                              styled(Style::bold, describe(outcome.winner)), describe_work(outcome.nodes, seconds)));
  }

  void report(const Position& position, const Solution& solution, double seconds) const {
    if (json_) {
      Json json = solution_as_json(solution).set("seconds", seconds);
      return print_about(position, all_moves_ ? json.set("moves", values_as_json(solution.moves)) : json);
    }
    print_section(
        fmt::format("{}\n{}perfect play: {}, score {:+} for {}\nbest move: {}{}\nline: {}\n{}", describe(position),
                    draw_values(position, solution.moves), styled(Style::bold, describe(solution.winner)),
                    solution.score, side_name(position.side()), move_name(solution.best_move),
                    solution.first_best ? "" : " (an earlier move may be as good; --first-best finds out)",
                    solution.pv.empty() ? "none" : to_string(solution.pv),
                    folder_ ? describe_job_work(solution.nodes, seconds) : describe_work(solution.nodes, seconds)));
  }

  void report(const Position& position, const SolveProgress& proved, double seconds) const {
    if (json_) {
      Json json;
      json.set("interrupted", true).set("lower", proved.lower).set("upper", proved.upper);
      return print_about(position, json.set("nodes", proved.nodes).set("seconds", seconds));
    }
    print_section(fmt::format("{}\nbounds proved so far: {} for {}\n{}", describe(position),
                              describe_bounds(proved.lower, proved.upper), side_name(position.side()),
                              describe_work(proved.nodes, seconds)));
  }

  std::optional<int> target_;
  std::optional<jobs::Path> folder_;
  std::optional<std::string> proof_;
  jobs::SolvePlan plan_;
  bool outcome_ = false;
  bool all_moves_ = false;
  bool any_best_ = false;
  bool first_best_ = false;
};

}  // namespace

std::unique_ptr<Command> make_solve() { return std::make_unique<Solve>(); }

}  // namespace othorro::cli
