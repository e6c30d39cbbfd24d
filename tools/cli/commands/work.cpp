// othorro work: works one unit out, and writes its result beside it.
#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

/// What there is to say of a unit, by its kind.
struct WorkReport {
  std::string text;
  Json json;
  /// What to add if the result could not be written.
  std::string unsaved_note{};
};

Json common_json(const jobs::Work& done, std::uint64_t nodes) {
  Json json;
  json.set("counted", done.counted);
  if (done.counted) json.set("seconds", done.seconds);
  return json.set("unit", done.result.part.number).set("nodes", nodes);
}

WorkReport report_count(const Engine& engine, const jobs::Work& done, std::optional<int> smaller_board) {
  const std::uint64_t leaves = done.result.leaves;
  Json json = common_json(done, leaves);
  if (!done.counted) return {fmt::format("{} leaves, already counted", leaves), json};
  if (smaller_board) json.set("smallest_size", *smaller_board);
  return {fmt::format("{} leaves, {}; {}{}", leaves, format_time(done.seconds), describe_counting(engine, done.threads),
                      smaller_board ? ", " + describe_smaller_board(*smaller_board) : ""),
          add_counting(json, engine, done.threads), fmt::format("; the count was {}", leaves)};
}

WorkReport report_solve(const jobs::Work& done) {
  const jobs::Result& result = done.result;
  return {fmt::format("{}, {}, {}", counted(result.claims.size(), "position"), counted(result.nodes, "node"),
                      done.counted ? format_time(done.seconds) : "already solved"),
          common_json(done, result.nodes).set("positions", std::uint64_t{result.claims.size()})};
}

class Work : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"work",
            "Work one unit of a split perft or solve",
            {"othorro work job/1.unit", "parallel othorro work --threads 1 ::: job/*.unit"}};
  }

  void declare(Flags& flags) override {
    flags.text("FILE.unit", path_, "A unit that split wrote").required = true;
    declare_engine(flags, engine_options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    Engine engine(engine_options_);
    const jobs::Work done = work(engine);
    WorkReport report = done.result.part.job.plan.kind == jobs::Kind::solve
                            ? report_solve(done)
                            : report_count(engine, done, smaller_board_);
    std::string text = fmt::format("{}: {}\n", path_.string(), report.text);
    if (!done.write_failure.empty()) {
      note(done.write_failure + report.unsaved_note);
      const std::string result = jobs::format_result(done.result);
      report.json.set("unsaved_result", result);
      text +=
          fmt::format("To keep the work, save the lines below as {}\n{}", jobs::result_path(path_).string(), result);
    }
    json_ ? print_json(report.json) : print(text);
    return done.write_failure.empty() ? Exit::done : Exit::bad_input;
  }

 private:
  [[nodiscard]] jobs::Work work(Engine& engine) {
    Progress progress(path_.filename().string());
    jobs::WorkOptions options{interrupted, [&](double share) { progress.show_share(share); }};
    if (shows_status()) options.on_estimate = [&](double seconds) { progress.expect(seconds); };
    options.on_smaller_board = [&](int size) { smaller_board_ = size; };
    return jobs::work(engine, path_, options);
  }

  jobs::Path path_;
  std::optional<int> smaller_board_;
};

}  // namespace

std::unique_ptr<Command> make_work() { return std::make_unique<Work>(); }

}  // namespace othorro::cli
