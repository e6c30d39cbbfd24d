// othorro merge: adds up the results of a split perft.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/jobs.hpp"
#include "render/json.hpp"
#include "terminal/figures.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

/// In the order in which to mend them.
void note_faults(const jobs::Collection& found) {
  for (const jobs::Path& path : found.foreign)
    note(fmt::format("{} is foreign to this job; move it away", path.string()));
  const std::string_view advice =
      found.foreign.empty()
          ? "; the unit is lost too, so run the same split again first"
          : "; the unit is lost too, so move the foreign files away and run the same split again first";
  for (const jobs::Pending& pending : found.pending) {
    note(fmt::format("redo {}: {}{}", pending.unit.string(), pending.reason, pending.unit_is_lost ? advice : ""));
  }
}

class Merge : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"merge",
            "Add up the results of a split perft",
            {"othorro merge job", "othorro merge job --pending | parallel othorro work"}};
  }

  void declare(Flags& flags) override {
    flags.text("DIR", folder_, "The folder that split wrote").required = true;
    flags.toggle("--pending", pending_, "Only list the units that have no good result yet, one a line");
    declare_json(flags, json_);
  }

  Exit run() override {
    const jobs::Collection found = jobs::collect(folder_);
    if (pending_) {
      for (const jobs::Pending& pending : found.pending) report(pending);
    } else if (found.complete()) {
      report(found.job.plan, jobs::total_leaves(found));
    } else {
      note_faults(found);
      return Exit::bad_input;
    }
    return Exit::done;
  }

 private:
  void report(const jobs::Pending& pending) const {
    if (json_) return print_json(Json().set("path", pending.unit.string()).set("reason", pending.reason));
    print(pending.unit.string() + '\n');
  }

  void report(const jobs::Plan& plan, std::uint64_t total) const {
    if (json_) return print_json(Json().set("depth", plan.depth).set("nodes", total).set("units", plan.units));
    print(fmt::format("depth {}: {} leaves, from {}\n", plan.depth, total, counted(plan.units, "unit")));
  }

  jobs::Path folder_;
  bool pending_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_merge() { return std::make_unique<Merge>(); }

}  // namespace othorro::cli
