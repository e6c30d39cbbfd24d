// othorro work: counts one unit, and writes its result beside it.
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

class Work : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"work",
            "Count one unit of a split perft",
            {"othorro work job/1.unit", "parallel othorro work --threads 1 ::: job/*.unit"}};
  }

  void declare(Flags& flags) override {
    flags.text("FILE.unit", path_, "A unit that split wrote").required = true;
    declare_engine(flags, options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    const Engine engine(options_);
    const jobs::Work done = work(engine);
    if (!done.write_failure.empty()) note(fmt::format("{}; the count was {}", done.write_failure, done.result.leaves));
    if (json_) {
      print_json(as_json(engine, done));
    } else {
      print(as_text(engine, done));
    }
    return done.write_failure.empty() ? Exit::done : Exit::bad_input;
  }

 private:
  [[nodiscard]] jobs::Work work(const Engine& engine) const {
    Progress progress(path_.filename().string());
    jobs::WorkOptions options{interrupted, [&](double share) { progress.show_share(share); }};
    if (shows_status()) options.on_estimate = [&](double seconds) { progress.expect(seconds); };
    return jobs::work(engine, path_, options);
  }

  static Json as_json(const Engine& engine, const jobs::Work& done) {
    Json json;
    json.set("counted", done.counted);
    if (done.counted) add_counting(json.set("seconds", done.seconds), engine, done.threads);
    json.set("unit", done.result.part.number).set("nodes", done.result.leaves);
    return done.write_failure.empty() ? json : json.set("unsaved_result", jobs::format_result(done.result));
  }

  [[nodiscard]] std::string as_text(const Engine& engine, const jobs::Work& done) const {
    const std::string how =
        done.counted ? fmt::format("{}; {}", format_time(done.seconds), describe_counting(engine, done.threads))
                     : "already counted";
    std::string text = fmt::format("{}: {} leaves, {}\n", path_.string(), done.result.leaves, how);
    if (done.write_failure.empty()) return text;
    return fmt::format("{}To keep the count, save the lines below as {}\n{}", text, jobs::result_path(path_).string(),
                       jobs::format_result(done.result));
  }

  jobs::Path path_;
  EngineOptions options_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_work() { return std::make_unique<Work>(); }

}  // namespace othorro::cli
