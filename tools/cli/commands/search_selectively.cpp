#include "commands/search_selectively.hpp"

#include <fmt/format.h>

#include "othorro/evaluation.hpp"
#include "othorro/notation.hpp"
#include "render/analysis.hpp"
#include "terminal/figures.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

constexpr std::string_view selective_row = "{:>5}  {:>10}  {:>6}  {:>14}  {:>9}  {}\n";

void print_selective_heading(const Engine& engine, const Position& position) {
  print_section(
      fmt::format("{}; selective search, {}; values are in eighths of a disc; nodes and time are cumulative\n",
                  describe(position), describe_kernel(engine)));
  print(styled(Style::bold, fmt::format(selective_row, "depth", "confidence", "value", "nodes", "time", "line")));
}

void print_selective_result(const Position& position, const SelectiveResult& result, const SelectiveRequest& request,
                            double seconds, bool cut_short) {
  if (!request.json) {
    if (!result.best_move)
      return print(fmt::format("the game is over: value {:+}, in eighths of a disc\n", result.value));
    return print(fmt::format(
        "{}best move: {}, value {:+}{}\n", request.all_moves ? draw_values(position, result.moves) : "",
        styled(Style::bold, move_name(result.best_move)), result.value, result.is_exact() ? "" : " (not exact)"));
  }
  Json json = search_as_json(result).set("seconds", seconds).set("cumulative", true);
  json.set("exact", result.is_exact()).set("confidence", result.confidence).set("reaches_end", result.reaches_end);
  if (request.all_moves) json.set("moves", values_as_json(result.moves));
  if (cut_short) json.set("interrupted", true);
  print_json(json.merge(request.keys));
}

}  // namespace

void check_selective(const SearchOptions& options) {
  if (options.algorithm) throw Error("--selective is a search of its own, so it takes no --algorithm or --order");
  if (options.weights) throw Error("--selective always uses the learned evaluation, so it takes no other --eval");
  if (options.threads > 1) throw Error("--selective runs on one thread");
}

void search_selectively(Engine& engine, const Position& position, const SelectiveRequest& request) {
  if (!is_classic(position)) throw Error("--selective is for the flat 8x8 board with no walls, which --flat gives");
  const Stopwatch stopwatch;
  Progress progress("searching");
  if (!request.depth) progress.expect(request.seconds.value_or(0));
  std::optional<SelectiveResult> deepest;
  SelectiveOptions options{.depth = request.depth, .lines = request.all_moves ? every_line : 1, .stop = interrupted};
  if (request.seconds) options.time = std::chrono::duration<double>(*request.seconds);
  options.on_result = [&](const SelectiveResult& result) {
    if (!request.json) {
      if (!deepest) print_selective_heading(engine, position);
      print(fmt::format(selective_row, result.depth, fmt::format("{}%", result.confidence),
                        fmt::format("{:+}", result.value), result.nodes, format_time(stopwatch.seconds()),
                        to_string(result.pv)));
    }
    deepest = result;
  };
  try {
    const SelectiveResult result = engine.search_selectively(position, options);
    print_selective_result(position, result, request, stopwatch.seconds(), false);
  } catch (const Interrupted&) {
    if (deepest) print_selective_result(position, *deepest, request, stopwatch.seconds(), true);
    throw;
  }
}

}  // namespace othorro::cli
