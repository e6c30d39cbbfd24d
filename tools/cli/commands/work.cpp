// othorro work: works one unit out, and writes its result beside it.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/jobs.hpp"
#include "render/analysis.hpp"
#include "terminal/figures.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

bool is_solve(const jobs::Work& done) { return done.result.part.job.plan.kind == jobs::Kind::solve; }

class Work : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"work",
            "Work one unit of a split perft or solve",
            {"othorro work job/1.unit", "parallel othorro work --threads 1 ::: job/*.unit"}};
  }

  void declare(Flags& flags) override {
    flags.text("FILE.unit", path_, "A unit that split wrote").required = true;
    declare_engine(flags, options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    Engine engine(options_);
    const jobs::Work done = work(engine);
    if (!done.write_failure.empty()) {
      note(done.write_failure + (is_solve(done) ? "" : fmt::format("; the count was {}", done.result.leaves)));
    }
    if (json_) {
      print_json(as_json(engine, done));
    } else {
      print(as_text(engine, done));
    }
    return done.write_failure.empty() ? Exit::done : Exit::bad_input;
  }

 private:
  [[nodiscard]] jobs::Work work(Engine& engine) const {
    Progress progress(path_.filename().string());
    jobs::WorkOptions options{interrupted, [&](double share) { progress.show_share(share); }};
    if (shows_status()) options.on_estimate = [&](double seconds) { progress.expect(seconds); };
    return jobs::work(engine, path_, options);
  }

  static Json as_json(const Engine& engine, const jobs::Work& done) {
    Json json;
    json.set("counted", done.counted);
    if (done.counted) json.set("seconds", done.seconds);
    if (done.counted && !is_solve(done)) add_counting(json, engine, done.threads);
    json.set("unit", done.result.part.number).set("nodes", is_solve(done) ? done.result.nodes : done.result.leaves);
    if (is_solve(done)) json.set("positions", std::uint64_t{done.result.claims.size()});
    return done.write_failure.empty() ? json : json.set("unsaved_result", jobs::format_result(done.result));
  }

  static std::string describe_result(const Engine& engine, const jobs::Work& done) {
    const jobs::Result& result = done.result;
    if (is_solve(done)) {
      return fmt::format("{}, {}, {}", counted(result.claims.size(), "position"), counted(result.nodes, "node"),
                         done.counted ? format_time(done.seconds) : "already solved");
    }
    if (!done.counted) return fmt::format("{} leaves, already counted", result.leaves);
    return fmt::format("{} leaves, {}; {}", result.leaves, format_time(done.seconds),
                       describe_counting(engine, done.threads));
  }

  [[nodiscard]] std::string as_text(const Engine& engine, const jobs::Work& done) const {
    std::string text = fmt::format("{}: {}\n", path_.string(), describe_result(engine, done));
    if (done.write_failure.empty()) return text;
    return fmt::format("{}To keep the work, save the lines below as {}\n{}", text, jobs::result_path(path_).string(),
                       jobs::format_result(done.result));
  }

  jobs::Path path_;
  EngineOptions options_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_work() { return std::make_unique<Work>(); }

}  // namespace othorro::cli
