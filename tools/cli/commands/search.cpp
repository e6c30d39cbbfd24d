// othorro search: the value and the best move, to a depth or in a time.
#include <fmt/format.h>

#include <atomic>

#include "commands/commands.hpp"
#include "flags/position_flags.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/notation.hpp"
#include "render/analysis.hpp"
#include "render/figures.hpp"
#include "terminal/output.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

class Search : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"search",
            "Find the value and the best move",
            {"othorro search 10", "othorro search --time 2 --all-moves --moves c1c2",
             "othorro search 5 --algorithm minmax --backend reference"}};
  }

  void declare(Flags& flags) override {
    flags.number("DEPTH", depth_, 0, max_depth, "Plies to look ahead; with --time, the most");
    flags.seconds("--time SECONDS", seconds_, "Deepen until the time is up");
    flags.choice(
        "--algorithm", search_.algorithm,
        {{"minmax", Algorithm::minmax}, {"alpha-beta", Algorithm::alpha_beta}, {"ordered", Algorithm::ordered}},
        "Default: ordered, or alpha-beta on the reference");
    flags.toggle("--all-moves", search_.all_moves, "Value every move");
    positions_.declare(flags);
    declare_backend(flags, options_);
    declare_isa(flags, options_);
    declare_one_thread(flags);
    declare_hash(flags, options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    if (!depth_ && !seconds_) throw Error("search needs a DEPTH or --time SECONDS");
    const Engine engine(options_);
    return positions_.for_each(engine, [&](const Position& position) {
      search(engine, position);
      return Exit::done;
    });
  }

 private:
  void search(const Engine& engine, const Position& position) const {
    const Stopwatch stopwatch;
    std::optional<SearchResult> deepest;
    std::atomic<bool> deep_enough = false;
    SearchOptions options = search_;
    options.stop = [&] { return deep_enough || interrupted(); };
    options.on_depth = [&](const SearchResult& result) {
      if (deep_enough || (deepest && deepest->depth == result.depth)) return;
      if (!json_) print_row(engine, position, result, stopwatch.seconds(), !deepest);
      deepest = result;
      deep_enough = result.depth == depth_;
    };

    bool cut_short = false;
    try {
      const SearchResult result = seconds_ && depth_ != 0
                                      ? engine.search_for(position, std::chrono::duration<double>(*seconds_), options)
                                      : engine.search(position, *depth_, options);
      options.on_depth(result);
    } catch (const Interrupted&) {
      if (!deepest) throw;
      cut_short = !deep_enough;
    }
    print_result(position, *deepest, stopwatch.seconds(), cut_short);
    if (cut_short) throw Interrupted();
  }

  void print_row(const Engine& engine, const Position& position, const SearchResult& result, double seconds,
                 bool is_first) const {
    constexpr std::string_view row = "{:>5}  {:>6}  {:>14}  {:>9}  {}\n";
    if (is_first) {
      const bool is_reference = options_.backend == Backend::reference;
      const Algorithm algorithm = search_.algorithm.value_or(is_reference ? Algorithm::alpha_beta : Algorithm::ordered);
      print_section(
          fmt::format("{}; {} search, {}\n", describe(position), to_string(algorithm), describe_kernel(engine)));
      print(styled(Style::bold, fmt::format(row, "depth", "value", "nodes", "time", "line")));
    }
    print(fmt::format(row, result.depth, fmt::format("{:+}", result.value), result.nodes, format_time(seconds),
                      to_string(result.pv)));
  }

  void print_result(const Position& position, const SearchResult& result, double seconds, bool cut_short) const {
    if (!json_) {
      return print(fmt::format("{}best move: {}, value {:+}\n", draw_values(position, result.moves),
                               styled(Style::bold, move_name(result.best_move)), result.value));
    }
    Json json;
    json.set("depth", result.depth).set("value", result.value).set("best_move", result.best_move);
    json.set("pv", result.pv).set("nodes", result.nodes).set("seconds", seconds);
    if (search_.all_moves) json.set("moves", values_as_json(result.moves));
    if (cut_short) json.set("interrupted", true);
    print_json(json);
  }

  PositionFlags positions_;
  EngineOptions options_;
  SearchOptions search_;
  std::optional<int> depth_;
  std::optional<double> seconds_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_search() { return std::make_unique<Search>(); }

}  // namespace othorro::cli
