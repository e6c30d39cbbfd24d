// othorro perft: counts the leaves of the game tree.
#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "commands/commands.hpp"
#include "commands/perft_checks.hpp"

namespace othorro::cli {
namespace {

/// Without DEPTH, the count goes deeper while the next depth should take less than this.
constexpr double default_seconds = 3;

struct DepthCount {
  int depth = 0;
  std::uint64_t leaves = 0;
  double seconds = 0;
  int threads = 1;
  std::vector<MoveCount> by_move{};
  std::optional<PerftStatistics> statistics{};
  /// The smallest torus that stood in for the board, if any did.
  std::optional<int> smaller_board{};
};

/// Dividing is a count for each move, so it uses the threads of the largest.
int threads_to_divide(const Engine& engine, const Position& position, const DepthCount& count) {
  int threads = 1;
  for (const MoveCount& entry : count.by_move) {
    threads = std::max(threads, engine.perft_threads(engine.play(position, entry.move), count.depth - 1));
  }
  return threads;
}

/// A deep count takes long to finish even its first share. So this times shallow ones, which cost next to nothing
/// beside it, and supposes that the tree goes on growing as they do. Nothing if the count is small.
std::optional<double> estimate_seconds(const Engine& engine, const Position& position, int depth, bool whole_board) {
  constexpr int plies_short = 4;
  constexpr double long_enough = 0.02;
  const int plies = std::min(depth, position.count(Cell::empty));
  double leaves = 0;
  for (int shallow = 1; shallow <= plies - plies_short; ++shallow) {
    const Stopwatch stopwatch;
    const std::uint64_t count = engine.perft(position, shallow, {.stop = interrupted, .whole_board = whole_board});
    const double before = std::exchange(leaves, static_cast<double>(count));
    const double seconds = stopwatch.seconds();
    if (shallow > 1 && seconds >= long_enough) return seconds * std::pow(leaves / before, plies - shallow);
  }
  return std::nullopt;
}

class PerftCommand : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"perft",
            "Count the leaves of the game tree",
            {"othorro perft 11", "othorro perft 14 --hash 2048", "othorro perft 6 --size 4 --divide --json",
             "othorro perft 9 --flat --stats", "othorro perft 9 --sizes 4-16,32 --isa all",
             "othorro perft --check --file suite.txt", "othorro perft 6 --size 4 --against ./my-engine"}};
  }

  void declare(Flags& flags) override {
    flags.number("DEPTH", depth_, 0, max_depth, "Plies to look ahead (default: what takes a few seconds)");
    flags.toggle("--divide", divide_, "Count the leaves under each first move");
    flags.toggle("--stats", stats_, "Count the last ply's moves, passes, finished games, rings and distinct positions");
    declare_whole_board(flags, whole_board_);
    flags.toggle("--check", checks_.suite, "Compare with the ;D1 4 ;D2 12 fields of each position, up to DEPTH");
    flags.text("--against COMMAND", checks_.command, "Compare with this program, and find where it goes wrong");
    flags.seconds("--timeout SECONDS", checks_.timeout,
                  "With --against, the time allowed for each answer (default: 10)");
    positions_.declare(flags);
    positions_.declare_sizes(flags);
    declare_backend(flags, engine_options_);
    declare_isas(flags, isas_);
    declare_threads(flags, engine_options_.threads);
    declare_hash(flags, engine_options_);
    declare_json(flags, json_);
    flags.toggle("--csv", csv_, "Print a table for a spreadsheet");
  }

  Exit run() override {
    const bool is_check = checks_.suite || checks_.command;
    if (is_check && (divide_ || stats_)) throw Error("--check and --against take no --divide or --stats");
    if (checks_.timeout && !checks_.command) throw Error("--timeout is for --against");
    if (stats_ && !engine_options_.hash_mib) engine_options_.hash_mib = default_hash_mib;
    if (isas_.size() == 1) engine_options_.isa = isas_.front();
    if (positions_.has_sizes() || isas_.size() > 1 || csv_) return sweep(is_check);
    const Engine engine(engine_options_);
    if (is_check) {
      checks_.depth = depth_;
      checks_.json = json_;
      return run_perft_checks(checks_, engine, positions_);
    }
    return positions_.for_each(engine, [&](const Position& position) {
      std::optional<DepthCount> deepest;
      try {
        deepen(engine, position, deepest);
      } catch (const Interrupted&) {
        if (json_ && deepest)
          print_json(as_json(engine, *deepest).merge(positions_.keys_of(position)).set("interrupted", true));
        throw;
      }
      if (json_) {
        print_about(position, as_json(engine, *deepest));
      } else {
        print_divide(*deepest);
      }
      return Exit::done;
    });
  }

 private:
  /// One table of counts, with a row for each position and instruction set.
  [[nodiscard]] Exit sweep(bool is_check) const {
    if (!depth_ || is_check || divide_ || stats_) {
      throw Error("--sizes, --isa all and --csv need a DEPTH, and take no --divide, --stats, --check or --against");
    }
    if (json_ && csv_) throw Error("give --json or --csv, not both");
    if (isas_.size() > 1 && engine_options_.backend == Backend::reference)
      throw Error("--isa all is for the bitboards, not the reference");
    std::vector<EngineOptions> engines(std::max<std::size_t>(isas_.size(), 1), engine_options_);
    for (std::size_t at = 0; at < isas_.size(); ++at) engines[at].isa = isas_[at];
    const Engine first(engines.front());
    bool has_heading = json_ || csv_;
    return positions_.for_each(first, [&](const Position& position) {
      if (!std::exchange(has_heading, true)) {
        print(fmt::format("depth {} on {}, {}\n", *depth_,
                          position.topology() == Topology::flat ? "flat boards" : "tori", describe_table(first)));
        print(styled(Style::bold, fmt::format(sweep_row, "size", "kernel", "leaves", "time", "rate", "threads")) +
              '\n');
      }
      std::set<std::uint64_t> counts;
      for (const EngineOptions& options : engines) {
        const Engine engine(options);
        const DepthCount count = time_count(engine, position);
        print_sweep_row(engine, position, count);
        counts.insert(count.leaves);
      }
      if (counts.size() == 1) return Exit::done;
      note("the instruction sets DISAGREE on the " + describe_board(position));
      return Exit::difference;
    });
  }

  /// A short count mostly pays for touching new pages, so its time is the best of three.
  [[nodiscard]] DepthCount time_count(const Engine& engine, const Position& position) const {
    constexpr double short_count = 0.1;
    Progress progress(fmt::format("{}, {}", describe_board(position), describe_kernel(engine)));
    DepthCount count{*depth_};
    const PerftOptions options{interrupted, [&](double share) { progress.show_share(share); }, whole_board_,
                               [&](int size) { count.smaller_board = size; }};
    for (int runs = 0; runs < 3 && count.seconds < short_count; ++runs) {
      throw_if_interrupted();
      const Stopwatch stopwatch;
      count.leaves = engine.perft(position, count.depth, options);
      count.seconds = runs == 0 ? stopwatch.seconds() : std::min(count.seconds, stopwatch.seconds());
    }
    count.threads = engine.perft_threads(position, count.depth);
    return count;
  }

  void print_sweep_row(const Engine& engine, const Position& position, const DepthCount& count) const {
    if (json_) return print_about(position, as_json(engine, count));
    if (csv_) {
      return print_csv(as_json(engine, count)
                           .set("smallest_size", count.smaller_board)
                           .merge(place_as_json(positions_.number(), position)));
    }
    const bool is_reference = engine.options().backend == Backend::reference;
    print(fmt::format(sweep_row, position.size(), is_reference ? "reference" : to_string(engine.isa()), count.leaves,
                      format_time(count.seconds), format_rate(count.leaves, count.seconds), count.threads));
    end_row(count);
  }

  [[nodiscard]] DepthCount count_at(const Engine& engine, const Position& position, int depth, bool divide) const {
    Progress progress(fmt::format("depth {}", depth));
    DepthCount count{depth};
    const PerftOptions options{
        interrupted, [&](double share) { progress.show_share(share); }, whole_board_,
        [&](int size) { count.smaller_board = std::min(size, count.smaller_board.value_or(size)); }};
    if (shows_status() && engine.options().hash_mib.value_or(0) == 0 && !stats_) {
      progress.expect(estimate_seconds(engine, position, depth, whole_board_).value_or(0));
    }
    const Stopwatch stopwatch;
    if (divide) count.by_move = engine.divide(position, depth, options);
    if (stats_) {
      count.statistics = perft_statistics(engine, position, depth, options);
      count.leaves = count.statistics->nodes();
    } else {
      for (const MoveCount& entry : count.by_move) count.leaves = add_counts(count.leaves, entry.leaves);
      if (count.by_move.empty()) count.leaves = engine.perft(position, depth, options);
    }
    count.seconds = stopwatch.seconds();
    count.threads = count.statistics        ? count.statistics->threads
                    : count.by_move.empty() ? engine.perft_threads(position, depth)
                                            : threads_to_divide(engine, position, count);
    return count;
  }

  /// JSON gives one depth, so with DEPTH it counts no other.
  void deepen(const Engine& engine, const Position& position, std::optional<DepthCount>& deepest) const {
    // Each move fills a square, and at most one pass comes before it.
    const int last = depth_.value_or(std::clamp(2 * position.count(Cell::empty), 1, max_depth));
    for (int depth = json_ && depth_ ? last : std::min(1, last); depth <= last; ++depth) {
      throw_if_interrupted();
      const DepthCount count = count_at(engine, position, depth, divide_ && (!depth_ || depth == last));
      if (!json_ && !deepest) print_heading(engine, position);
      if (!json_) print_row(count);
      const double growth = static_cast<double>(count.leaves) / static_cast<double>(deepest ? deepest->leaves : 1);
      deepest = count;
      if (!depth_ && count.seconds * std::max(growth, 2.0) > default_seconds) return;
    }
  }

  static constexpr std::string_view sweep_row = "{:>4}  {:<9}  {:>20}  {:>10}  {:>10}  {:>7}";
  static constexpr std::string_view plain_row = "{:>5}  {:>20}  {:>10}  {:>10}  {:>7}";
  static constexpr std::string_view statistics_row = "{:>5}  {:>13}  {:>13}  {:>9}  {:>9}  {:>11}  {:>10}  {:>8}";

  /// The threads that the heading names are the most: a small count uses fewer.
  void print_heading(const Engine& engine, const Position& position) const {
    print_section(fmt::format("{}; {}\n", describe(position), describe_counting(engine)));
    print(styled(Style::bold, stats_ ? fmt::format(statistics_row, "depth", "leaves", "moves", "passes", "finished",
                                                   "rings", "distinct", "time")
                                     : fmt::format(plain_row, "depth", "leaves", "time", "rate", "threads")) +
          '\n');
  }

  static void print_row(const DepthCount& count) {
    const std::string time = format_time(count.seconds);
    if (const std::optional<PerftStatistics>& last = count.statistics) {
      print(fmt::format(statistics_row, count.depth, count.leaves, last->moves, last->passes, last->finished,
                        last->rings, last->distinct ? std::to_string(*last->distinct) : "too many", time));
    } else {
      print(fmt::format(plain_row, count.depth, count.leaves, time, format_rate(count.leaves, count.seconds),
                        count.threads));
    }
    end_row(count);
  }

  static void end_row(const DepthCount& count) {
    print(count.smaller_board ? "  " + describe_smaller_board(*count.smaller_board) + '\n' : "\n");
  }

  static void print_divide(const DepthCount& count) {
    if (count.by_move.empty()) return;
    constexpr std::string_view row = "{:>5}  {:>20}\n";
    std::string text = styled(Style::bold, fmt::format(row, "move", "leaves"));
    for (const MoveCount& entry : count.by_move) text += fmt::format(row, to_string(entry.move), entry.leaves);
    print_section(text);
  }

  [[nodiscard]] Json as_json(const Engine& engine, const DepthCount& count) const {
    Json json;
    add_counting(json.set("depth", count.depth).set("nodes", count.leaves).set("seconds", count.seconds), engine,
                 count.threads);
    if (count.smaller_board) json.set("smallest_size", *count.smaller_board);
    if (const std::optional<PerftStatistics>& last = count.statistics) {
      json.set("moves", last->moves).set("passes", last->passes).set("finished", last->finished);
      json.set("rings", last->rings).set("distinct", last->distinct);
    }
    Json by_move;
    for (const MoveCount& entry : count.by_move) by_move.set(to_string(entry.move), entry.leaves);
    return divide_ ? json.set("divide", by_move) : json;
  }

  std::optional<int> depth_;
  std::vector<Isa> isas_;
  PerftChecks checks_;
  bool csv_ = false;
  bool divide_ = false;
  bool stats_ = false;
  bool whole_board_ = false;
};

}  // namespace

std::unique_ptr<Command> make_perft() { return std::make_unique<PerftCommand>(); }

}  // namespace othorro::cli
