// Goes through a game, and finds what each move cost.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "othorro/engine.hpp"
#include "othorro/game.hpp"

namespace othorro {

struct AnnotatedMove {
  Side side = Side::black;
  Move move = Move::pass();
  /// The first best move in list order, which is not always `move` when that is as good.
  Move best_move = Move::pass();
  /// What the best move is worth to `side`.
  int value = 0;
  /// How much less the move that was played is worth.
  int loss = 0;
  /// Whether those are final scores, proved by the solver. Otherwise they are the evaluation's, at `depth`.
  bool exact = false;
  int depth = 0;
  /// Who wins with perfect play after the move, if that is proved to differ from who won before it.
  std::optional<Winner> new_winner{};
  /// Starts with `best_move`, and reaches `value` unless the search was selective.
  std::vector<Move> best_line{};
  /// Whether the loss is proved, or is too large to be the noise of the learned evaluation.
  bool is_mistake = false;
};

struct AnnotationOptions {
  /// The time that the solver gets for one move. If it does not finish, a search gets the same time again. With the
  /// learned evaluation, that search is selective.
  std::chrono::duration<double> time{0.25};
  /// Makes that search a full one of a fixed depth, from 1 up, so that its values repeat.
  std::optional<int> depth{};
  StopCheck stop{};
  /// Told how many moves are done.
  std::function<void(std::size_t)> on_progress{};
  /// For the search. By default it is the learned evaluation where there is one, and otherwise mobility plus material.
  std::optional<AnyEvaluation> evaluation{};
};

/// The evaluation that annotate_game uses with these options. Values that are not exact are in its unit.
AnyEvaluation annotation_evaluation(const Engine& engine, const Game& game, const AnnotationOptions& options = {});

/// Judges each move of the game, forced passes included. It works back from the last move, and stops trying the solver
/// once the solver has run out of time twice in a row.
std::vector<AnnotatedMove> annotate_game(Engine& engine, const Game& game, const AnnotationOptions& options = {});

}  // namespace othorro
