// othorro bench: the speed of this build on this machine, as a report to post or to keep as a baseline.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "flags/shared_flags.hpp"
#include "render/benchmark.hpp"
#include "terminal/files.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

class Bench : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"bench",
            "Measure this build on this machine",
            {"othorro bench", "othorro bench --json > before.json", "othorro bench --baseline before.json",
             "othorro bench --baseline before.json --from after.json"}};
  }

  void declare(Flags& flags) override {
    flags.text("--baseline FILE", baseline_path_, "Compare with the saved output of bench --json");
    flags.text("--from FILE", from_path_, "Measure nothing, and report another saved run instead");
    flags.seconds("--time SECONDS", seconds_,
                  fmt::format("Repeat the jobs for that long (default: {:g})", options_.time.count()));
    declare_isa(flags, engine_);
    flags.number("--threads N", options_.threads, 1, max_threads,
                 "For perft, the ordered search and the solver (default: 1)");
    declare_json(flags, json_);
  }

  Exit run() override {
    if (from_path_ && (seconds_ || engine_.isa || options_.threads != 1)) {
      throw Error("--from measures nothing, so it takes no --time, --isa or --threads");
    }
    const std::optional<BenchmarkReport> baseline =
        baseline_path_ ? std::optional(saved("--baseline", *baseline_path_)) : std::nullopt;
    const BenchmarkReport report = from_path_ ? saved("--from", *from_path_) : measure();
    if (json_) {
      print_json(benchmark_as_json(report, baseline));
    } else {
      print(benchmark_as_text(report, baseline));
    }
    return Exit::done;
  }

 private:
  static BenchmarkReport saved(std::string_view flag, const std::string& path) {
    InputFile file(path);
    return read_benchmark(file.stream(), fmt::format("{}: {}", flag, file.name()));
  }

  [[nodiscard]] BenchmarkReport measure() const {
    Progress progress("measuring");
    BenchmarkOptions options = options_;
    options.isa = engine_.isa;
    if (seconds_) options.time = std::chrono::duration<double>(*seconds_);
    options.stop = interrupted;
    options.on_progress = [&](double share) { progress.show_share(share); };
    return run_benchmark(options);
  }

  BenchmarkOptions options_;
  EngineOptions engine_;
  std::optional<std::string> baseline_path_;
  std::optional<std::string> from_path_;
  std::optional<double> seconds_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_bench() { return std::make_unique<Bench>(); }

}  // namespace othorro::cli
