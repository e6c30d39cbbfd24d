// The searches, the solver and perft.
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
  explicit NodeLimit(int most) : most_(most) {}

  void enter(const std::vector<Move>& /*turns*/, const SearchWindow& /*window*/) override {
    if (++nodes_ <= most_) return;
    throw Error("this tree has over " + std::to_string(most_) +
                " nodes: lower the depth, or use alpha-beta with the best move first");
  }
  void leave(int /*value*/) override {}

 private:
  int most_;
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
  AnnotationOptions options{.time = Seconds(0.1), .depth = game.start().size() <= 8 ? 6 : 4};
  options.on_progress = [&](std::size_t done) {
    tell(request, static_cast<double>(done) / static_cast<double>(game.moves().size()));
  };
  Json plies = Json::array();
  for (const AnnotatedMove& move : annotate_game(engine, game, options)) {
    const double unit = !move.exact && has_learned_evaluation(game.start()) ? learned_per_disc : 1;
    Json ply;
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

  NodeLimit limit(number_in(request, "most"));
  SearchOptions counted = options;
  counted.observer = &limit;
  std::ignore = engine.search(position, depth, counted);
  return node_as_json(search_tree(engine, position, depth, options).root, position);
}

Json answer_race(const val& request) {
  const Position position = game_in(request).position();
  const Engine engine(page_engine);
  const ComparisonOptions options{
      .engine = page_engine, .limit_seconds = request["limit"].as<double>(), .evaluation = evaluation_in(request)};
  Comparer comparer(position, options);
  for (int depth = 1; depth <= number_in(request, "depth"); ++depth) {
    const Comparison comparison = comparer.compare(depth);
    if (std::none_of(comparison.rows.begin(), comparison.rows.end(),
                     [](const SearchTrial& row) { return row.result.has_value(); }))
      break;
    tell(request, comparison_as_json({engine, position, options, 1}, comparison));
  }
  return nullptr;
}

Json answer_perft(const val& request) {
  constexpr Seconds long_for_the_reference(0.15), long_for_bitboards(0.8);
  const Position position = game_in(request).position();
  bool has_reference = true, goes_on = true;
  for (int depth = 1; depth <= number_in(request, "depth") && goes_on; ++depth) {
    const auto count_on = [&](Backend backend) {
      const Seconds start = now();
      const std::uint64_t leaves = Engine({.backend = backend}).perft(position, depth, {.whole_board = true});
      const Seconds time = now() - start;
      if (backend == Backend::reference) has_reference = time < long_for_the_reference;
      if (backend == Backend::bitboard) goes_on = time < long_for_bitboards;
      return Json().set("leaves", leaves).set("seconds", time.count());
    };
    Json row = Json().set("depth", depth).set("bitboard", count_on(Backend::bitboard));
    tell(request, row.set("reference", has_reference ? count_on(Backend::reference) : nullptr));
  }
  return nullptr;
}

}  // namespace othorro::page
