// Evaluation and the greedy strategy: questions 8 to 13 of the specification.
#pragma once

#include <functional>
#include <optional>

#include "reference/rules.hpp"

namespace othorro::reference {

/// What a board is worth to `player` when `to_move` is to move.
using Evaluator = std::function<int(Side player, const Board& board, Side to_move)>;

/// Question 8, `mobilite`.
int mobility(Side player, const Board& board);

/// Question 9, `materiel`.
int material(Side player, const Board& board);

/// Question 10, `evalue`.
int evaluate(Side player, const Board& board, Side to_move);

/// Question 11, `joue`: the best board that `player` can reach, the first on a tie; none without a move.
std::optional<Board> play_best(const Evaluator& evaluator, const Board& board, Side player);

/// Question 12, `combat`: the last board of a game.
Board combat(int size, const Evaluator& black, const Evaluator& white);

/// Question 13, `gagnant`.
Side winner(const Board& board);

}  // namespace othorro::reference
