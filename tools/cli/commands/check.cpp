// othorro check: checks the proof of a score.
#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

std::uint64_t parse_leaves(const std::string& text) {
  if (text == "all") return all_leaves;
  if (const auto count = number_in<std::uint64_t>(text)) return *count;
  throw Error(fmt::format("--leaves must be a whole number or 'all', not '{:.40}'", text));
}

class CheckProof : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"check",
            "Check the proof of a score",
            {"othorro check proof.txt", "othorro check docs/proofs/torus-6x6.txt --leaves 3"}};
  }

  void declare(Flags& flags) override {
    flags.text("FILE", path_, "A proof, or - for standard input").required = true;
    flags.add("--leaves K|all", "Solve only a sample of K leaves again, which proves nothing (default: all)",
              [this](const std::string& text) { check_.leaves = parse_leaves(text); });
    flags.number("--seed S", check_.seed, 0, UINT64_MAX, fmt::format("Draws that sample (default {})", check_.seed));
    declare_engine(flags, engine_options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    InputFile file(path_);
    const ProofReport report = check(file);
    if (report.fault) note(fmt::format("{}, line {}: {}", file.name(), report.fault->line, report.fault->reason));
    if (json_) {
      print_json(as_json(report));
    } else if (!report.fault) {
      print(as_text(report));
    }
    return report.fault ? Exit::difference : Exit::done;
  }

 private:
  ProofReport check(InputFile& file) const {
    Engine engine(engine_options_);
    Progress progress("checking");
    ProofCheckOptions options = check_;
    options.stop = interrupted;
    options.on_progress = [&](double share) { progress.show_share(share); };
    return within(file.name(), [&] { return check_proof(engine, file.stream(), options); });
  }

  static Json as_json(const ProofReport& report) {
    const auto bound = [&](int value) { return report.position ? Json(value) : Json(nullptr); };
    Json json;
    json.set("valid", !report.fault)
        .set("complete", report.complete())
        .set("lower", bound(report.lower))
        .set("upper", bound(report.upper));
    json.set("steps", report.steps).set("leaves", report.leaves).set("solved", report.solved);
    if (report.position) json.merge(position_as_json(1, *report.position));
    return report.fault ? json.set("line", report.fault->line).set("reason", report.fault->reason) : json;
  }

  static std::string as_text(const ProofReport& report) {
    const Position& position = report.position.value();
    const std::string side = side_name(position.side());
    const std::string verdict =
        report.complete()
            ? fmt::format("{}: {} for {}", styled(Style::bold, "valid"), describe_bounds(report.lower, report.upper),
                          side)
            : fmt::format("{}: the claim of {} for {} stays unconfirmed until every leaf is solved again",
                          styled(Style::bold, "no fault in this sample"),
                          report.lower == report.upper ? fmt::format("{:+}", report.lower)
                                                       : fmt::format("{:+} to {:+}", report.lower, report.upper),
                          side);
    return fmt::format("{}\n{}\nsteps: {}, all of which follow\nleaves: {}, of which {} solved again\n",
                       describe(position), verdict, report.steps, report.leaves, report.solved);
  }

  std::string path_;
  ProofCheckOptions check_;
};

}  // namespace

std::unique_ptr<Command> make_check() { return std::make_unique<CheckProof>(); }

}  // namespace othorro::cli
