// othorro work: counts one unit, and writes its result beside it.
#include <fmt/format.h>

#include "cluster/folder.hpp"
#include "commands/commands.hpp"
#include "flags/shared_flags.hpp"
#include "render/analysis.hpp"
#include "terminal/files.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

/// A result that is missing, damaged or foreign is counted afresh.
std::optional<Result> finished_result(const Path& path, const Part& part) {
  try {
    if (Result result = read_result(path); result.part == part) return result;
  } catch (const Error&) {
    return std::nullopt;
  }
  return std::nullopt;
}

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
    const Unit unit = load();
    if (const std::optional<Result> result = finished_result(result_path(path_), unit.part)) {
      report(*result, Json().set("counted", false), "already counted");
      return Exit::done;
    }

    Progress progress(path_.string());
    const PerftOptions options{interrupted, [&](double share) { progress.show_share(share); }};
    const int depth = unit.part.job.depth - unit.part.job.at;
    const Stopwatch stopwatch;
    const Result result{unit.part, unit.positions.empty() ? 0 : engine.perft(unit.positions, depth, options)};
    const double seconds = stopwatch.seconds();
    write_file(result_path(path_), format_result(result));
    report(result, add_counting(Json().set("counted", true).set("seconds", seconds), engine),
           fmt::format("{}; {}", format_time(seconds), describe_counting(engine)));
    return Exit::done;
  }

 private:
  [[nodiscard]] Unit load() const {
    try {
      if (path_.extension() != ".unit") throw Error("its name does not end in .unit");
      return read_unit(path_);
    } catch (const Error& error) {
      throw Error(fmt::format("cannot use {} as a unit: {}", path_.string(), error.what()));
    }
  }

  void report(const Result& result, Json json, std::string_view how) const {
    if (json_) return print_json(json.set("unit", result.part.number).set("nodes", result.leaves));
    print(fmt::format("{}: {} leaves, {}\n", path_.string(), result.leaves, how));
  }

  Path path_;
  EngineOptions options_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_work() { return std::make_unique<Work>(); }

}  // namespace othorro::cli
