// othorro merge: adds up the results of a split perft, or finds the score from those of a solve.
#include "commands/commands.hpp"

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

class Merge : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"merge",
            "Give the total of a split perft, or the score of a split solve",
            {"othorro merge job", "othorro merge job --pending | parallel othorro work",
             "othorro merge job --proof proof.txt"}};
  }

  void declare(Flags& flags) override {
    Flag& folder = flags.text("DIR", folder_, "The folder that split wrote");
    folder.required = true;
    folder.use = Use::input;
    flags.toggle("--pending", pending_, "Only list the units that have no good result yet, one a line");
    flags.text("--proof FILE", proof_, "For a solve: write the proof of the score").use = Use::output;
    declare_json(flags, json_);
  }

  Exit run() override {
    if (pending_ && proof_) throw Error("--pending only lists units, so it does not go with --proof");
    const jobs::Collection found = jobs::collect(folder_);
    const bool is_solve = found.job.plan.kind == jobs::Kind::solve;
    if (proof_ && !is_solve)
      throw Error(fmt::format("{} holds a perft, and only a solve has a proof", folder_.string()));
    if (pending_) {
      for (const jobs::Pending& pending : found.pending) report(pending);
    } else if (!found.complete()) {
      note_faults(found);
      return Exit::bad_input;
    } else if (is_solve) {
      merge_solve(found);
    } else {
      report(found.job.plan, jobs::total_leaves(found));
    }
    return Exit::done;
  }

 private:
  void merge_solve(const jobs::Collection& found) const {
    const jobs::ProvedSoFar so_far = jobs::proved_so_far(found);
    const auto& [start, lower, upper] = so_far.proved;
    if (!so_far.solved) {
      throw Error(fmt::format("so far {}{}; run the same split again, which adds the units that are now needed",
                              describe_bounds(lower, upper),
                              lower == upper ? ", but the first best move is open" : ""));
    }
    const std::optional<Move> best = so_far.line.empty() ? std::nullopt : std::optional(so_far.line.front());
    if (json_) {
      Json json = position_as_json(1, start);
      json.set("score", lower).set("winner", winner(start, lower)).set("best_move", best).set("nodes", so_far.nodes);
      json.set("first_best", true);
      print_json(json.set("seconds", so_far.seconds).set("units", std::uint64_t{found.results.size()}));
    } else {
      print(fmt::format("{}\nperfect play: {}, score {:+} for {}\nbest move: {}\n{} in {} of work, from {}\n",
                        describe(start), styled(Style::bold, describe(winner(start, lower))), lower,
                        side_name(start.side()), move_name(best), counted(so_far.nodes, "node"),
                        format_time(so_far.seconds), counted(found.results.size(), "unit")));
    }
    if (proof_) write_file(*proof_, jobs::format_proof(found));
  }

  void report(const jobs::Pending& pending) const {
    if (json_) return print_json(Json().set("path", pending.unit.string()).set("reason", pending.reason));
    print(pending.unit.string() + '\n');
  }

  void report(const jobs::Plan& plan, std::uint64_t total) const {
    if (json_) return print_json(Json().set("depth", plan.depth).set("nodes", total).set("units", plan.units));
    print(fmt::format("depth {}: {} leaves, from {}\n", plan.depth, total, counted(plan.units, "unit")));
  }

  jobs::Path folder_;
  std::optional<std::string> proof_;
  bool pending_ = false;
};

}  // namespace

std::unique_ptr<Command> make_merge() { return std::make_unique<Merge>(); }

}  // namespace othorro::cli
