// othorro verify: checks the bitboards, or another program, against the reference.
#include <algorithm>

#include "commands/commands.hpp"
#include "commands/verify_worker.hpp"
#include "flags/sample_flags.hpp"
#include "render/mismatch.hpp"
#include "report/verdict.hpp"

namespace othorro::cli {
namespace {

std::string format_sizes(const std::vector<int>& sizes) {
  std::string text;
  for (auto low = sizes.begin(); low != sizes.end();) {
    auto high = std::adjacent_find(low, sizes.end(), [](int a, int b) { return b != a + 1; });
    if (high == sizes.end()) --high;
    text += fmt::format("{}{}{}", text.empty() ? "" : ",", *low, high == low ? "" : fmt::format("-{}", *high));
    low = high + 1;
  }
  return text;
}

std::string check_row(const CheckCount& count) {
  const std::string name = fmt::format("  {:<15}", to_string(count.check));
  if (count.answers == 0) return name + styled(Style::yellow, "skipped") + '\n';

  std::string row = name + (count.wrong == 0 ? styled(Style::green, "ok   ") : styled(Style::red, "WRONG"));
  row += fmt::format(" {:>8} answer{}", count.answers, count.answers == 1 ? "" : "s");
  if (count.wrong > 0) row += fmt::format(", {} wrong", count.wrong);
  if (count.skipped > 0) row += fmt::format(", {} skipped", count.skipped);
  if (count.deepest > 0) {
    row += count.check == Check::solve ? ", up to " + counted(count.deepest, "empty square")
                                       : fmt::format(", to depth {}", count.deepest);
    if (count.depth_on_every_size > 0 && count.depth_on_every_size < count.deepest) {
      row += fmt::format(" ({} on every size)", count.depth_on_every_size);
    }
  }
  return row + '\n';
}

/// A program that answers only the three basic questions is an engine, and no homework.
std::string list_unchecked(const VerifyReport& report) {
  const auto is_basic = [](const CheckCount& count) {
    return count.answers == 0 || count.check == Check::moves || count.check == Check::minmax ||
           count.check == Check::alpha_beta;
  };
  if (std::all_of(report.checks.begin(), report.checks.end(), is_basic)) return "";
  std::string text;
  for (const auto& [number, function] : report.unchecked) {
    text += fmt::format("{}{} ({})", text.empty() ? "Questions of the specification that went unchecked: " : ", ",
                        number, function);
  }
  if (!text.empty()) text += '\n';
  const auto answered = [&](Check check) {
    return std::any_of(report.checks.begin(), report.checks.end(),
                       [&](const CheckCount& count) { return count.check == check && count.answers > 0; });
  };
  if (answered(Check::minmax) && !answered(Check::minmax_for)) {
    text += "Without minmax-for, minmax was checked only for the side to move.\n";
  }
  if (answered(Check::alpha_beta) && !answered(Check::alpha_beta_for)) {
    text += "Without alphabeta-for, alpha-beta was checked only for the side to move, and not for pruning.\n";
  }
  if ((answered(Check::greedy) && !answered(Check::greedy_with)) ||
      (answered(Check::minmax_for) && !answered(Check::minmax_with))) {
    text += "Without the questions that end in -with, mobility plus material was the only evaluation.\n";
  }
  return text;
}

class Verify : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"verify",
            "Check the bitboards, or your own program, against the reference",
            {"othorro verify", "othorro verify --sizes 2-12,33 --positions 500 --seed 7",
             "othorro verify --against 'ocaml adapter.ml mine.ml'"}};
  }

  void declare(Flags& flags) override {
    flags.text("--against COMMAND", command_, "Check this program instead of the bitboards");
    samples_.declare(flags, "2-64, or 2-12 with --against", "fewer on larger boards, and every 3x3 board");
    flags.toggle("--flat", flat_, "Flat boards alone; with --against, for a program that plays classic Othello");
    declare_isa(flags, engine_options_).help = "One set of kernels (default: all that the CPU has)";
    flags.toggle("--in-process", in_process_, "Run the kernels in this process, for a debugger or an emulator");
    declare_threads(flags, engine_options_.threads);
    declare_json(flags, json_);
  }

  Exit run() override {
    settle_options();
    const Stopwatch stopwatch;
    const VerifyReport report = check();
    if (json_) {
      print_json(verdict_as_json(report, options_, command_.has_value()).set("seconds", stopwatch.seconds()));
    } else if (!report.checks.empty()) {
      print(to_text(report, stopwatch.seconds()));
    }
    if (report.failure) note(*report.failure);
    return report.passed() ? Exit::done : report.mismatches > 0 ? Exit::difference : Exit::bad_input;
  }

 private:
  void settle_options() {
    options_ = samples_.options();
    options_.flat = flat_;
    options_.threads = engine_options_.threads;
    if (engine_options_.isa) options_.isas = {*engine_options_.isa};
    options_.stop = interrupted;
  }

  [[nodiscard]] VerifyReport check() const {
    Progress progress("verify");
    VerifyOptions options = options_;
    options.on_progress = [&](double share) { progress.show_share(share); };
    if (command_) return verify_program(*command_, options);
    return in_process_ ? verify_bitboards(options) : verify_in_workers(verify_worker_command(), options);
  }

  [[nodiscard]] std::string to_text(const VerifyReport& report, double seconds) const {
    std::string subject;
    for (const std::string& name : isa_names(options_)) subject += (subject.empty() ? "" : ", ") + name;
    std::string text = fmt::format(
        "{} against the reference: {} {}, seed {}\n", command_ ? "The program" : "The bitboards (" + subject + ")",
        report.sizes.size() == 1 ? "size" : "sizes", format_sizes(report.sizes), options_.seed);
    for (const CheckCount& count : report.checks) text += check_row(count);

    const std::string verdict = report.mismatches > 0 ? styled(Style::red, fmt::format("{} wrong", report.mismatches))
                                : report.failure      ? styled(Style::red, "no verdict")
                                                      : styled(Style::green, "no mismatch");
    text += fmt::format("{}, {}, in {}\n", counted(report.positions, "position"), verdict, format_time(seconds));
    if (command_ && !report.failure) text += list_unchecked(report);
    text += list_remarks(report.remarks);
    if (report.first) text += '\n' + draw_mismatch(*report.first);
    if (report.first && command_) text += '\n' + list_explanations(report.explanations);
    return text;
  }

  VerifyOptions options_;
  std::optional<std::string> command_;
  SampleFlags samples_;
  bool flat_ = false;
  bool in_process_ = false;
};

}  // namespace

std::unique_ptr<Command> make_verify() { return std::make_unique<Verify>(); }

}  // namespace othorro::cli
