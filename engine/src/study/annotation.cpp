#include "othorro/annotation.hpp"

#include <algorithm>
#include <tuple>

#include "base/core/deadline.hpp"
#include "base/runtime/pacer.hpp"

namespace othorro {
namespace {

/// How far apart the forecasts of two equally good moves may be. On a torus many moves are equally good, and the
/// forecasts err more on a larger one.
int forecast_noise(const Position& position) {
  return position.topology() == Topology::flat ? learned_per_disc : learned_per_disc * position.size() * 2 / 5;
}

/// It takes the moves from last to first, so that each proof finds the later ones in the solver's table.
class Annotator {
 public:
  Annotator(Engine& engine, const AnnotationOptions& options, const SearchOptions& search)
      : engine_(engine), options_(options), search_(search) {}

  AnnotatedMove judge(const Position& before, Move move) {
    throw_if_stopped(options_.stop);
    if (timeouts_in_a_row_ < 2 && before.count(Cell::empty) <= max_solve_empties) {
      try {
        AnnotatedMove proved = prove(before, move);
        timeouts_in_a_row_ = 0;
        next_score_ = proved.value;
        return proved;
      } catch (const Interrupted&) {
        throw_if_stopped(options_.stop);
        if (!move.is_pass()) ++timeouts_in_a_row_;
      }
    }
    next_score_.reset();
    return estimate(before, move);
  }

 private:
  AnnotatedMove prove(const Position& before, Move move) {
    const Deadline deadline(options_.time);
    SolveOptions timed{.stop = [&] { return deadline.passed() || (options_.stop && options_.stop()); }};
    timed.any_best = true;
    const int kept = -(next_score_ ? *next_score_ : engine_.solve(engine_.play(before, move), timed).score);
    timed.guess = kept;
    timed.any_best = false;
    const Solution best = engine_.solve(before, timed);

    AnnotatedMove proved{before.side(), move, best.best_move.value_or(move), best.score, best.score - kept, true};
    proved.best_line = best.pv;
    proved.is_mistake = proved.loss > 0;
    if (winner(before, kept) != best.winner) proved.new_winner = winner(before, kept);
    return proved;
  }

  SearchResult value_every_move(const Position& position) {
    if (options_.depth) return engine_.search(position, *options_.depth, search_);
    if (!search_.learned) return engine_.search_for(position, options_.time, search_);
    return engine_.search_selectively(position, {.time = options_.time, .lines = every_line, .stop = options_.stop});
  }

  AnnotatedMove estimate(const Position& before, Move move) {
    const SearchResult best = value_every_move(before);
    const auto played =
        std::find_if(best.moves.begin(), best.moves.end(), [&](const MoveValue& entry) { return entry.move == move; });
    AnnotatedMove estimated{before.side(), move, best.best_move.value_or(move), best.value, best.value - played->value};
    estimated.depth = best.depth;
    estimated.best_line = best.pv;
    estimated.is_mistake = estimated.loss >= (search_.learned ? forecast_noise(before) : 1);
    return estimated;
  }

  Engine& engine_;
  const AnnotationOptions& options_;
  const SearchOptions& search_;
  int timeouts_in_a_row_ = 0;
  std::optional<int> next_score_;  ///< That of the position after the move, if it was proved.
};

}  // namespace

AnyEvaluation annotation_evaluation(const Engine& engine, const Game& game, const AnnotationOptions& options) {
  if (options.evaluation) return *options.evaluation;
  if (has_learned_evaluation(game.start()) && engine.options().backend == Backend::bitboard) return UseLearned{};
  return EvaluationWeights{};
}

std::vector<AnnotatedMove> annotate_game(Engine& engine, const Game& game, const AnnotationOptions& options) {
  if (!(options.time.count() > 0)) throw Error("the time for a move's annotation must be above 0 seconds");
  if (options.depth.value_or(1) < 1) throw Error("the depth of an annotation must be 1 or more");

  std::vector<Position> positions = {game.start()};
  for (const Move move : game.moves()) positions.push_back(engine.play(positions.back(), move));

  SearchOptions search{.all_moves = true, .stop = options.stop};
  set_evaluation(search, annotation_evaluation(engine, game, options));
  std::ignore = engine.search(game.start(), 0, search);  // Refuses an evaluation that does not suit, before any work.

  Annotator annotator(engine, options, search);
  std::vector<AnnotatedMove> annotated(game.moves().size());
  for (std::size_t ply = annotated.size(); ply-- > 0;) {
    const Move move = game.moves()[ply];
    annotated[ply] = annotator.judge(positions[ply], move.is_pass() ? move : positions[ply].wrap(move.square()));
    if (options.on_progress) options.on_progress(annotated.size() - ply);
  }
  return annotated;
}

}  // namespace othorro
