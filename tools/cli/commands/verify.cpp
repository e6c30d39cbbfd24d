// othorro verify: checks the bitboards, or another program, against the reference.
#include "othorro/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "commands/commands.hpp"
#include "flags/ranges.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/notation.hpp"
#include "render/json.hpp"
#include "render/mismatch.hpp"
#include "terminal/figures.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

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
  const std::string name = fmt::format("  {:<14}", to_string(count.check));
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

std::string list_unchecked(const VerifyReport& report) {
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
  return text;
}

class Verify : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"verify",
            "Check the bitboards, or your own program, against the reference",
            {"othorro verify", "othorro verify --sizes 2-12,33 --positions 500 --seed 7",
             "othorro verify --against 'ocaml check.ml'"}};
  }

  void declare(Flags& flags) override {
    flags.text("--against COMMAND", command_, "Check this program instead of the bitboards");
    flags.add("--sizes LIST", "Such as 2-12,33 (default: 2-64, or 2-12 with --against)",
              [this](const std::string& text) {
                options_.sizes = parse_ranges("--sizes", "size", text, min_size, max_size);
              });
    flags.number("--size N", size_, min_size, max_size, "One size");
    flags.number("--positions N", options_.positions, 1, std::numeric_limits<int>::max(),
                 "Positions for each size (default: fewer on larger boards, and every 3x3 board)");
    flags.number("--seed S", options_.seed, 0, std::numeric_limits<std::uint64_t>::max(),
                 "Chooses the positions (default: 1)");
    flags.seconds("--timeout SECONDS", timeout_, "With --against, the time allowed for each answer (default: 10)");
    flags.toggle("--flat", options_.flat, "Flat boards alone");
    declare_isa(flags, engine_).help = "One set of kernels (default: all that the CPU has)";
    declare_threads(flags, options_.threads);
    declare_json(flags, json_);
  }

  Exit run() override {
    settle_options();
    const Stopwatch stopwatch;
    const VerifyReport report = check();
    if (json_) {
      print_json(to_json(report).set("seconds", stopwatch.seconds()));
    } else if (!report.checks.empty()) {
      print(to_text(report, stopwatch.seconds()));
    }
    if (report.failure) note(*report.failure);
    return report.passed() ? Exit::done : report.mismatches > 0 ? Exit::difference : Exit::bad_input;
  }

 private:
  void settle_options() {
    if (size_ && !options_.sizes.empty()) throw Error("give --size or --sizes, not both");
    if (command_ && options_.flat) throw Error("--against checks tori only, so it takes no --flat");
    if (size_) options_.sizes = {*size_};
    if (timeout_) options_.timeout = std::chrono::duration<double>(*timeout_);
    options_.isas = engine_.isa ? std::vector{*engine_.isa} : supported_isas();
    options_.stop = interrupted;
  }

  [[nodiscard]] VerifyReport check() const {
    Progress progress("verify");
    VerifyOptions options = options_;
    options.on_progress = [&](double share) { progress.show_share(share); };
    return command_ ? verify_program(*command_, options) : verify_bitboards(options);
  }

  [[nodiscard]] std::vector<std::string> isa_names() const {
    std::vector<std::string> names(options_.isas.size());
    std::transform(options_.isas.begin(), options_.isas.end(), names.begin(), [](Isa isa) { return to_string(isa); });
    return names;
  }

  [[nodiscard]] Json to_json(const VerifyReport& report) const {
    Json json, checks, skipped = Json::array(), explanations = Json::array(), unchecked = Json::array();
    for (const CheckCount& count : report.checks) {
      checks.set(to_string(count.check),
                 Json().set("answers", count.answers).set("wrong", count.wrong).set("skipped", count.skipped));
      if (count.answers == 0) skipped.append(to_string(count.check));
    }
    for (const auto& [name, detail, left_open] : report.explanations) {
      explanations.append(Json().set("name", name).set("detail", detail).set("left_open", left_open));
    }
    for (const Exercise& exercise : report.unchecked) unchecked.append(exercise.number);
    json.set("positions", report.positions).set("mismatches", report.mismatches).set("passed", report.passed());
    if (report.first) json.set("first", mismatch_json(*report.first));
    if (report.failure) json.set("failure", *report.failure);
    if (command_) json.set("skipped", skipped).set("unchecked", unchecked).set("explanations", explanations);
    if (!command_) json.set("isas", isa_names());
    return json.set("sizes", report.sizes).set("seed", options_.seed).set("checks", checks);
  }

  [[nodiscard]] std::string to_text(const VerifyReport& report, double seconds) const {
    std::string subject;
    for (const std::string& name : isa_names()) subject += (subject.empty() ? "" : ", ") + name;
    std::string text = fmt::format(
        "{} against the reference: {} {}, seed {}\n", command_ ? "The program" : "The bitboards (" + subject + ")",
        report.sizes.size() == 1 ? "size" : "sizes", format_sizes(report.sizes), options_.seed);
    for (const CheckCount& count : report.checks) text += check_row(count);

    const std::string verdict = report.mismatches > 0 ? styled(Style::red, fmt::format("{} wrong", report.mismatches))
                                : report.failure      ? styled(Style::red, "no verdict")
                                                      : styled(Style::green, "no mismatch");
    text += fmt::format("{}, {}, in {}\n", counted(report.positions, "position"), verdict, format_time(seconds));
    if (command_ && !report.failure) text += list_unchecked(report);
    if (report.first) text += '\n' + draw_mismatch(*report.first);
    if (report.first && command_) text += '\n' + list_explanations(report.explanations);
    return text;
  }

  VerifyOptions options_;
  EngineOptions engine_;
  std::optional<std::string> command_;
  std::optional<int> size_;
  std::optional<double> timeout_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_verify() { return std::make_unique<Verify>(); }

}  // namespace othorro::cli
