// The kinds of evaluation that a search takes.
#pragma once

#include <functional>
#include <span>
#include <variant>

#include "othorro/leaves.hpp"
#include "othorro/position.hpp"

namespace othorro {

/// What `position` is worth to `player`, who is the side to move at the root of the search, when `to_move` is to move.
/// It need be neither antisymmetric nor the same on symmetric boards, but it must depend on its arguments alone and
/// stay within ±max_evaluation.
using Evaluation = std::function<int(Side player, const Position& position, Side to_move)>;

/// The same for many boards at once: it sets values[i] to what board i is worth to leaves.player(). A search gives the
/// same value and move as with an Evaluation, and minmax and alpha-beta the same nodes; but it may ask about boards
/// that it then prunes, and about some twice.
using BatchEvaluation = std::function<void(const Leaves& leaves, std::span<int> values)>;

/// An evaluation that the kernels work out themselves. Each term is the mover's count less the opponent's, and each
/// weight lies within ±max_weight.
struct EvaluationWeights {
  int mobility = 1;  ///< Legal moves.
  int material = 1;  ///< Discs.
  int frontier = 0;  ///< Discs with an empty square among their eight neighbours, which wrap on a torus.

  friend bool operator==(const EvaluationWeights&, const EvaluationWeights&) = default;
};

/// Stands for the learned evaluation, on a position that has_learned_evaluation. On the flat board it needs the
/// bitboard backend.
struct UseLearned {};

/// The learned evaluation forecasts the final score, and gives this much for each disc of it.
inline constexpr int learned_per_disc = 8;

/// True of every torus from 5x5 up and of the flat 8x8 board, if they have no walls.
bool has_learned_evaluation(const Position& position);

/// Whether the board is that of classic Othello: flat, 8x8, and with no walls.
bool is_classic(const Position& position);

/// By default mobility plus material.
using AnyEvaluation = std::variant<EvaluationWeights, UseLearned, Evaluation, BatchEvaluation>;

}  // namespace othorro
