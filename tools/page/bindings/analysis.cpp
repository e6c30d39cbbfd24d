// The searches, the solver and perft.
#include <algorithm>
#include <chrono>

#include "bindings/values.hpp"
#include "othorro/annotation.hpp"
#include "othorro/notation.hpp"
#include "othorro/rules.hpp"
#include "othorro/search_tree.hpp"
#include "report/comparisons.hpp"
#include "report/results.hpp"

namespace othorro::page {
namespace {

using Seconds = std::chrono::duration<double>;

Seconds now() { return std::chrono::steady_clock::now().time_since_epoch(); }

/// A browser's clock ticks every 0.1 ms, or every 1 ms. Short work is repeated for 10 ms, and for 20 ticks.
Seconds least_timed() {
  Seconds tick(1);
  for (int trial = 0; trial < 3; ++trial) {
    const Seconds start = now();
    Seconds next = start;
    while (next == start) next = now();
    tick = std::min(tick, next - start);
  }
  return std::max(20 * tick, Seconds(0.01));
}

Json node_as_json(const SearchNode& node, const Position& position) {
  Json children = Json::array();
  for (const SearchNode& child : node.children)
    children.append(node_as_json(child, rules::play(position, child.move.value())));
  Json json;
  json.set("move", node.move)
      .set("board", board_string(position))
      .set("side", position.side())
      .set("value", node.value);
  json.set("alpha", node.window.alpha).set("beta", node.window.beta).set("best", node.on_best_line);
  json.set("pruned", node.pruned).set("children", std::move(children));
  return json;
}

/// Stops a search that has too many nodes to draw.
class NodeLimit final : public SearchObserver {
 public:
  NodeLimit(int most, const SearchOptions& options) : most_(most), options_(options) {}

  void enter(const std::vector<Move>& /*turns*/, const SearchWindow& /*window*/) override {
    if (++nodes_ <= most_) return;
    std::string advice = "lower the depth";
    if (options_.algorithm == Algorithm::minmax) {
      advice += ", or use alpha-beta";
    } else if (options_.order != MoveOrder::best_first) {
      advice += ", or try the best move first";
    }
    throw Error("this tree has over " + std::to_string(most_) + " nodes: " + advice);
  }
  void leave(int /*value*/) override {}

 private:
  int most_;
  const SearchOptions& options_;
  int nodes_ = 0;
};

}  // namespace

Json answer_values(const val& request) {
  const Position position = game_in(request).position();
  Engine engine(page_engine);
  const bool learned = has_learned_evaluation(position);
  const auto tell_depth = [&](const SearchResult& result) {
    tell(request, Json()
                      .set("depth", result.depth)
                      .set("values", values_as_json(result.moves))
                      .set("unit", learned ? learned_per_disc : 1));
  };
  std::ignore = engine.search_for(position, Seconds(request["seconds"].as<double>()),
                                  {.all_moves = true, .on_depth = tell_depth, .learned = learned});
  if (position.count(Cell::empty) > number_in(request, "solvable")) return nullptr;
  const Solution solution = engine.solve(position, {.all_moves = true});
  return solution_as_json(solution).set("values", values_as_json(solution.moves));
}

Json answer_annotate(const val& request) {
  const Game game = game_in(request);
  Engine engine(page_engine);
  // Without a learned evaluation, a search says nothing in discs, so only what is exact is given.
  const bool learned = has_learned_evaluation(game.start());
  const int depth = game.start().size() <= 8 ? 6 : 4;
  AnnotationOptions options{.time = Seconds(0.1), .depth = learned ? depth : 1};
  options.on_progress = [&](std::size_t done) {
    tell(request, static_cast<double>(done) / static_cast<double>(game.moves().size()));
  };
  Json plies = Json::array();
  int played = 0;
  for (const AnnotatedMove& move : annotate_game(engine, game, options)) {
    Json ply = Json().set("ply", played++);
    if (!move.exact && !learned) continue;
    const double unit = move.exact ? 1 : learned_per_disc;
    ply.set("move", move.move).set("side", move.side).set("best", move.best_move).set("exact", move.exact);
    plies.append(ply.set("value", move.value / unit).set("loss", move.loss / unit).set("mistake", move.is_mistake));
  }
  return plies;
}

Json answer_tree(const val& request) {
  const Position position = game_in(request).position();
  const Engine engine(page_engine);
  const int depth = number_in(request, "depth");
  const bool prunes = text_in(request, "algorithm") == to_string(Algorithm::alpha_beta);
  SearchOptions options{.algorithm = prunes ? Algorithm::alpha_beta : Algorithm::minmax,
                        .order = prunes ? parse_move_order(text_in(request, "order")) : MoveOrder::list};
  set_evaluation(options, evaluation_in(request));

  NodeLimit limit(number_in(request, "most"), options);
  SearchOptions counted = options;
  counted.observer = &limit;
  std::ignore = engine.search(position, depth, counted);
  return node_as_json(search_tree(engine, position, depth, options).root, position);
}

Json answer_race(const val& request) {
  const Position position = game_in(request).position();
  ComparisonOptions options{.orders = {parse_move_order(text_in(request, "order"))},
                            .engine = page_engine,
                            .evaluation = evaluation_in(request),
                            .limit_seconds = request["limit"].as<double>(),
                            .least_timed_seconds = least_timed().count()};
  for (int depth = number_in(request, "from"); depth <= number_in(request, "to"); ++depth)
    options.depths.push_back(depth);
  if (options.depths.empty()) throw Error("the first depth is greater than the last");
  compare_searches(std::span(&position, 1), options, [&](const std::vector<Comparison>& set) {
    tell(request, comparison_as_json({position, options}, set.front()));
  });
  return nullptr;
}

Json answer_perft(const val& request) {
  constexpr Seconds long_for_the_reference(0.3);
  const Position position = game_in(request).position();
  const Seconds least = least_timed();
  bool has_reference = true;
  for (int depth = 1; depth <= number_in(request, "depth"); ++depth) {
    const auto count_on = [&](Backend backend) {
      Engine engine({.backend = backend});
      std::ignore = engine.perft(position, 2, {.whole_board = true});  // A browser compiles code at its first call.
      const Seconds start = now();
      for (int runs = 1;; ++runs) {
        const std::uint64_t leaves = engine.perft(position, depth, {.whole_board = true});
        const Seconds time = now() - start;
        if (time < least) continue;
        if (backend == Backend::reference) has_reference = time / runs < long_for_the_reference;
        return Json().set("leaves", leaves).set("seconds", time.count() / runs);
      }
    };
    Json row = Json().set("depth", depth).set("bitboard", count_on(Backend::bitboard));
    tell(request, row.set("reference", has_reference ? count_on(Backend::reference) : nullptr));
  }
  return nullptr;
}

}  // namespace othorro::page
