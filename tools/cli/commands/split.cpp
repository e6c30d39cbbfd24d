// othorro split: cuts a perft or a solve into units that any machine can work.
#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

class Split : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"split",
            "Cut a perft or a solve into units for many machines",
            {"othorro split 13 --at 6 --units 16 --out job", "othorro split 12 --flat --at 5 --units 8 --out flat",
             "othorro split --solve --size 6 --at 12 --units 500 --out job"}};
  }

  void declare(Flags& flags) override {
    flags.number("DEPTH", depth_, 0, max_depth, "The depth of the whole count");
    flags.toggle("--solve", solves_, "Cut up a solve; a later split adds the units that are then needed");
    flags.number("--at PLY", plan_.at, 0, max_depth, "The ply whose positions make up the units");
    flags.number("--units N", plan_.units, 1, jobs::max_units, "How many units to write");
    flags.score("--guess G", plan_.guess, "With --solve: the score to try first");
    flags.text("--out DIR", folder_, "The folder for them").required = true;
    positions_.declare(flags);
    declare_backend(flags, engine_options_);
    declare_isa(flags, engine_options_);
    declare_hash(flags, engine_options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    check_flags();
    const Engine engine(engine_options_);
    const Position root = positions_.only(engine);
    const Progress progress("splitting");
    if (solves_) {
      report(root, jobs::split_solve(engine, root, plan_, folder_, interrupted));
    } else {
      report(root, jobs::split_perft(engine, root, {*depth_, *plan_.at, *plan_.units}, folder_, interrupted));
    }
    return Exit::done;
  }

 private:
  void check_flags() const {
    if (solves_) {
      if (depth_) throw Error("--solve goes to the end of the game, so it takes no DEPTH");
      return;
    }
    if (const char* missing = !depth_ ? "DEPTH" : !plan_.at ? "--at" : !plan_.units ? "--units" : nullptr) {
      throw Error(fmt::format("{} is required for a perft; see 'othorro split --help'", missing));
    }
    if (*plan_.at > *depth_) throw Error(fmt::format("--at must be at most DEPTH, which is {}", *depth_));
    if (plan_.guess) throw Error("--guess needs --solve");
  }

  void report(const Position& root, const jobs::Split& split) const {
    const jobs::Plan& plan = split.job.plan;
    if (json_) {
      Json json = positions_.keys_of(root);
      json.set("job", split.job.id).set("depth", plan.depth).set("at", plan.at).set("units", plan.units);
      return print_json(json.set("positions", split.positions));
    }
    print(fmt::format("{} at ply {}, in {} in {}\n", counted(split.positions, "distinct position"), plan.at,
                      counted(plan.units, "unit"), folder_.string()));
  }

  void report(const Position& root, const jobs::SolveSplit& split) const {
    if (json_) {
      Json json = positions_.keys_of(root);
      json.set("job", split.job.id).set("at", split.job.plan.at).set("units", split.job.plan.units);
      return print_json(json.set("added", std::uint64_t{split.units.size()}).set("positions", split.positions));
    }
    if (split.units.empty()) return print(fmt::format("no unit to add; merge says how {} stands\n", folder_.string()));
    const std::string rest = split.units.size() == 1 ? "" : " to " + split.units.back().filename().string();
    print(fmt::format("{} at ply {}, in {}: {}{}\n", counted(split.positions, "position"), split.job.plan.at,
                      counted(split.units.size(), "unit"), split.units.front().string(), rest));
  }

  std::optional<int> depth_;
  /// A perft shares its `at` and `units`.
  jobs::SolvePlan plan_;
  jobs::Path folder_;
  bool solves_ = false;
};

}  // namespace

std::unique_ptr<Command> make_split() { return std::make_unique<Split>(); }

}  // namespace othorro::cli
