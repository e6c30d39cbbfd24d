#include "commands/perft_checks.hpp"

#include <algorithm>

#include "commands/commands.hpp"
#include "render/mismatch.hpp"
#include "report/verdict.hpp"

namespace othorro::cli {
namespace {

class PerftCheckRun {
 public:
  PerftCheckRun(const PerftChecks& checks, const Engine& engine, const PositionFlags& positions)
      : checks_(checks), engine_(engine), positions_(positions) {
    VerifyOptions options{.stop = interrupted};
    options.timeout = checks.timeout.value_or(options.timeout);
    if (checks.command) program_.emplace(*checks.command, options);
  }

  Exit run() {
    try {
      if (checks_.suite) return run_suite();
      return positions_.for_each(
          engine_, [&](const Position& position) { return check(position, checks_.depth.value(), std::nullopt); });
    } catch (const ProgramLost& lost) {
      note(lost.why);
      return wrong_ > 0 ? Exit::difference : Exit::bad_input;
    }
  }

 private:
  /// Not an Error, which would be taken for one bad line of a file.
  struct ProgramLost {
    std::string why;
  };

  Exit run_suite() {
    const Exit status =
        positions_.for_each_with_fields(engine_, [&](const Position& position, std::string_view fields) {
          const std::vector<ExpectedCount> counts = parse_perft_fields(fields);
          if (counts.empty()) throw Error("--check needs counts after the position, as in 'XO-OX---- X ;D1 5 ;D2 20'");
          Exit worst = Exit::done;
          for (const auto& [depth, leaves] : counts) {
            // A program that is wrong at one depth is wrong at the next, for the same reason.
            if (depth > checks_.depth.value_or(max_depth) || (program_ && worst != Exit::done)) continue;
            worst = std::max(worst, check(position, depth, leaves));
          }
          return worst;
        });
    if (compared_ == 0 && status == Exit::done) throw Error("nothing was checked: every field is deeper than DEPTH");
    if (!checks_.json && compared_ > 0) {
      print_section(fmt::format(
          "{}, {}\n", counted(compared_, "count"),
          wrong_ == 0 ? styled(Style::green, "no difference") : styled(Style::red, fmt::format("{} wrong", wrong_))));
      if (program_) print(describe_times(our_seconds_, programs_seconds_));
    }
    return status;
  }

  /// Compares the engine's count with the suite's, if there is one, and with the program's, if there is one.
  Exit check(const Position& position, int depth, std::optional<std::uint64_t> expected) {
    const PerftVerdict verdict = count(position, depth);
    const std::uint64_t nodes = verdict.expected;
    const bool differs = expected.value_or(nodes) != nodes;
    const std::optional<Mismatch> cause = program_ && verdict.fault && !verdict.failure
                                              ? program_->narrow_down(*verdict.fault, checks_.suite)
                                              : std::nullopt;
    ++compared_;
    wrong_ += differs || verdict.fault;
    our_seconds_ += verdict.seconds;
    programs_seconds_ += verdict.actual_seconds.value_or(0);

    if (checks_.json) {
      Json json = positions_.keys_of(position);
      json.set("depth", depth).set("nodes", nodes);
      if (expected) json.set("expected", *expected);
      if (program_)
        json.set("actual", verdict.actual)
            .set("seconds", verdict.seconds)
            .set("actual_seconds", verdict.actual_seconds);
      json.set("agree", verdict.agree() && !differs);
      if (verdict.fault) json.set("first", fault_json(*verdict.fault));
      if (cause) json.set("mismatch", mismatch_json(*cause));
      if (verdict.failure) json.set("failure", *verdict.failure);
      print_json(json);
    } else {
      if (differs) {
        print_section(fmt::format("{} {}: the count at depth {} is {}, but the suite expects {}\n",
                                  styled(Style::red, "WRONG"), to_string(position), depth, nodes, *expected));
      }
      if (verdict.actual && (verdict.fault || !expected)) print_verdict(position, depth, verdict, cause);
    }
    if (verdict.failure) throw ProgramLost{*verdict.failure};
    return differs || verdict.fault ? Exit::difference : Exit::done;
  }

  PerftVerdict count(const Position& position, int depth) {
    Progress progress(fmt::format("depth {}", depth));
    if (program_) return program_->check(engine_, position, depth);
    const auto show = [&](double share) { progress.show_share(share); };
    return {engine_.perft(position, depth, {.stop = interrupted, .on_progress = show, .whole_board = true})};
  }

  [[nodiscard]] std::string describe_times(double ours, double programs) const {
    return fmt::format("the program took {}, which is {} as long as our {} ({})\n", format_time(programs),
                       format_ratio(programs / std::max(ours, 1e-9)), format_time(ours), describe_counting(engine_));
  }

  void print_verdict(const Position& position, int depth, const PerftVerdict& verdict,
                     const std::optional<Mismatch>& cause) const {
    const std::string outcome = verdict.fault
                                    ? styled(Style::red, fmt::format("the program counts {}", verdict.actual.value()))
                                    : styled(Style::green, "the program agrees");
    print_section(
        fmt::format("{}: the count at depth {} is {}; {}\n", describe(position), depth, verdict.expected, outcome));
    if (!checks_.suite) print(describe_times(verdict.seconds, verdict.actual_seconds.value_or(0)));
    if (verdict.fault) print('\n' + draw_fault(*verdict.fault, !verdict.failure, cause));
  }

  const PerftChecks& checks_;
  const Engine& engine_;
  const PositionFlags& positions_;
  std::optional<PerftChecker> program_;
  std::uint64_t compared_ = 0;
  std::uint64_t wrong_ = 0;
  double our_seconds_ = 0;
  double programs_seconds_ = 0;
};

}  // namespace

Exit run_perft_checks(const PerftChecks& checks, const Engine& engine, const PositionFlags& positions) {
  if (checks.suite && positions.moves_on()) {
    throw Error("--check takes no --moves or --ply: a suite's counts are for its own positions");
  }
  if (!checks.suite && !checks.depth) throw Error("--against needs a DEPTH, or a suite with --check");
  return PerftCheckRun(checks, engine, positions).run();
}

}  // namespace othorro::cli
