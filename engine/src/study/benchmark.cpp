#include "othorro/benchmark.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <fstream>

#include "base/core/deadline.hpp"
#include "base/core/printable.hpp"
#include "base/core/random.hpp"
#include "base/runtime/pacer.hpp"

namespace othorro {
namespace {

enum class JobKind : std::uint8_t { perft, minmax, alpha_beta, ordered, solve };

struct BenchmarkJob {
  JobKind kind;
  int size;
  /// Random play from the start leaves this many empty squares.
  int empties;
  int depth = 0;
  Topology topology = Topology::torus;
};

/// Each kind on one word and on several, for some tens of milliseconds, so that there are many rounds.
constexpr std::array<BenchmarkJob, 14> benchmark_jobs{{{JobKind::perft, 8, 60, 10},
                                                       {JobKind::perft, 8, 60, 10, Topology::flat},
                                                       {JobKind::perft, 12, 100, 6},
                                                       {JobKind::perft, 32, 980, 5},
                                                       {JobKind::minmax, 8, 60, 9},
                                                       {JobKind::minmax, 12, 100, 5},
                                                       {JobKind::alpha_beta, 8, 60, 11},
                                                       {JobKind::alpha_beta, 12, 100, 6},
                                                       {JobKind::ordered, 8, 40, 9},
                                                       {JobKind::ordered, 12, 100, 8},
                                                       {JobKind::ordered, 32, 900, 6},
                                                       {JobKind::solve, 6, 15},
                                                       {JobKind::solve, 8, 16, 0, Topology::flat},
                                                       {JobKind::solve, 10, 12}}};

Algorithm algorithm_of(JobKind kind) {
  if (kind == JobKind::minmax) return Algorithm::minmax;
  return kind == JobKind::alpha_beta ? Algorithm::alpha_beta : Algorithm::ordered;
}

std::string name_of(const BenchmarkJob& job) {
  const std::string size = std::to_string(job.size);
  const std::string board = '/' + size + 'x' + size + (job.topology == Topology::flat ? "-flat/" : "/");
  if (job.kind == JobKind::solve) return "solve" + board + "empty-" + std::to_string(job.empties);
  const std::string work = job.kind == JobKind::perft ? "perft" : to_string(algorithm_of(job.kind));
  return work + board + "depth-" + std::to_string(job.depth);
}

Position position_of(const BenchmarkJob& job) {
  const Engine engine;
  Random random(job.size);
  const Position start = Position::start(job.size, job.topology);
  Position position = start;
  while (position.count(Cell::empty) > job.empties) {
    const std::vector<Move> turns = engine.turns(position);
    position = turns.empty() ? start : engine.play(position, turns[random.below(turns.size())]);
  }
  return position;
}

struct JobRun {
  std::uint64_t nodes = 0;
  int value = 0;
  double seconds = 0;
};

/// On a new engine, so that no table is warm.
JobRun run_job(const BenchmarkJob& job, const Position& position, int threads, const BenchmarkOptions& options) {
  throw_if_stopped(options.stop);
  Engine engine({.isa = options.isa, .threads = threads});
  const Deadline clock(options.time);
  if (job.kind == JobKind::perft) {
    return {engine.perft(position, job.depth, {.stop = options.stop, .whole_board = true}), 0, clock.spent().count()};
  }
  if (job.kind == JobKind::solve) {
    const Solution solution = engine.solve(position, {.stop = options.stop});
    return {solution.nodes, solution.score, clock.spent().count()};
  }
  const SearchResult result = engine.search(
      position, job.depth,
      {.algorithm = algorithm_of(job.kind), .stop = options.stop, .threads = threads, .whole_board = true});
  return {result.nodes, result.value, clock.spent().count()};
}

std::string signature_of(const std::vector<JobRun>& runs) {
  std::uint64_t hash = 0;
  for (const JobRun& run : runs) {
    hash = Random(hash ^ run.nodes).next();
    hash = Random(hash ^ static_cast<std::uint64_t>(run.value)).next();
  }
  std::array<char, 17> digits{};
  std::snprintf(digits.data(), digits.size(), "%016" PRIx64, hash);
  return digits.data();
}

BenchmarkRow summarise(const BenchmarkJob& job, std::uint64_t nodes, std::vector<double> times) {
  std::sort(times.begin(), times.end());
  const std::size_t last = times.size() - 1;
  BenchmarkRow row{name_of(job), nodes, (times[last / 2] + times[last - last / 2]) / 2};
  if (times.size() >= 3) row.noise = (times[last - last / 4] - times[last / 4]) / row.seconds;
  return row;
}

/// Linux names only some kinds of processor.
std::optional<std::string> cpu_model() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with("model name")) return printable(line.substr(line.find(':') + 1), line.size());
  }
  return std::nullopt;
}

#ifdef __clang__
constexpr const char* compiler_name = __VERSION__;
#else
constexpr const char* compiler_name = "GCC " __VERSION__;
#endif

}  // namespace

BenchmarkMachine this_machine() {
  utsname names{};
  uname(&names);
  return {OTHORRO_VERSION, cpu_model().value_or(names.machine), std::string(names.sysname) + ' ' + names.machine,
          compiler_name};
}

BenchmarkReport run_benchmark(const BenchmarkOptions& options) {
  BenchmarkReport report{.machine = this_machine(), .threads = options.threads};
  report.isa = to_string(Engine({.isa = options.isa, .threads = options.threads}).isa());
  std::vector<Position> positions;
  positions.reserve(benchmark_jobs.size());
  for (const BenchmarkJob& job : benchmark_jobs) positions.push_back(position_of(job));

  // The jobs take turns, so that a slow spell of the machine falls on all alike, and shows as noise.
  const Deadline deadline(options.time);
  const auto run_round = [&](int threads) {
    std::vector<JobRun> runs;
    for (const BenchmarkJob& job : benchmark_jobs) {
      runs.push_back(run_job(job, positions[runs.size()], threads, options));
      if (options.on_progress) options.on_progress(std::min(deadline.spent() / deadline.allowed(), 1.0));
    }
    return runs;
  };
  const std::vector<JobRun> counted = run_round(1);
  std::vector<std::vector<JobRun>> rounds = {options.threads == 1 ? counted : run_round(options.threads)};
  const auto another_fits = [&] { return deadline.spent() + deadline.spent() / rounds.size() < deadline.allowed(); };
  while (another_fits()) rounds.push_back(run_round(options.threads));

  report.signature = signature_of(counted);
  report.rounds = static_cast<int>(rounds.size());
  for (std::size_t job = 0; job < benchmark_jobs.size(); ++job) {
    std::vector<double> times;
    times.reserve(rounds.size());
    for (const std::vector<JobRun>& runs : rounds) times.push_back(runs[job].seconds);
    report.rows.push_back(summarise(benchmark_jobs[job], counted[job].nodes, std::move(times)));
  }
  return report;
}

std::optional<SpeedChange> speed_change(const BenchmarkRow& row, const BenchmarkReport& baseline) {
  const auto before = std::find_if(baseline.rows.begin(), baseline.rows.end(),
                                   [&](const BenchmarkRow& other) { return other.name == row.name; });
  if (before == baseline.rows.end()) return std::nullopt;

  // Two runs of one program differ in ways that its rounds share, such as where its memory lies.
  constexpr double noise_between_runs = 0.05;
  SpeedChange change{.ratio = before->seconds / row.seconds, .nodes_differ = before->nodes != row.nodes};
  if (row.noise && before->noise) {
    const double factor = std::max(change.ratio, 1 / change.ratio);
    change.beyond_noise = factor > 1 + noise_between_runs + *row.noise + *before->noise;
  }
  return change;
}

}  // namespace othorro
