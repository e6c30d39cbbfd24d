// othorro split: cuts a perft into units that any machine can count.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "flags/position_flags.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/jobs.hpp"
#include "render/json.hpp"
#include "terminal/figures.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

class Split : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"split",
            "Cut a perft into units for many machines",
            {"othorro split 13 --at 6 --units 16 --out job", "othorro split 12 --flat --at 5 --units 8 --out flat"}};
  }

  void declare(Flags& flags) override {
    flags.number("DEPTH", plan_.depth, 0, max_depth, "The depth of the whole count").required = true;
    flags.number("--at PLY", plan_.at, 0, max_depth, "The ply whose positions make up the units").required = true;
    flags.number("--units N", plan_.units, 1, jobs::max_units, "How many units to write").required = true;
    flags.text("--out DIR", folder_, "The folder for them").required = true;
    positions_.declare(flags);
    declare_backend(flags, options_);
    declare_isa(flags, options_);
    declare_hash(flags, options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    if (plan_.at > plan_.depth) throw Error(fmt::format("--at must be at most DEPTH, which is {}", plan_.depth));
    const Engine engine(options_);
    const jobs::Split found = split(engine, positions_.only(engine));
    if (json_) {
      Json json;
      json.set("job", found.job.id).set("depth", plan_.depth).set("at", plan_.at).set("units", plan_.units);
      print_json(json.set("positions", found.positions));
    } else {
      print(fmt::format("{} at ply {}, in {} in {}\n", counted(found.positions, "distinct position"), plan_.at,
                        counted(plan_.units, "unit"), folder_.string()));
    }
    return Exit::done;
  }

 private:
  [[nodiscard]] jobs::Split split(const Engine& engine, const Position& root) const {
    const Progress progress("splitting");
    return jobs::split_perft(engine, root, plan_, folder_, interrupted);
  }

  PositionFlags positions_;
  EngineOptions options_;
  jobs::Plan plan_;
  jobs::Path folder_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_split() { return std::make_unique<Split>(); }

}  // namespace othorro::cli
