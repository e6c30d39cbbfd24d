// Walks of the game tree: questions 14 and 15 of the specification, then perft and perfect play.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "reference/strategy.hpp"

namespace othorro::reference {

/// Called once for each node. It may count them, or throw to end the walk.
using OnNode = std::function<void()>;

/// A value, and the line of first best moves that reaches it.
struct Verdict {
  int value = 0;
  std::vector<Move> line{};
};

/// The legal moves, or a pass if only the opponent has any; nothing once the game is over.
std::vector<Move> turns(const Board& board, Side to_move);
Board take_turn(const Board& board, Side to_move, Move turn);

/// Question 14, `minmax`. A pass uses a ply, and a finished game is evaluated at once.
Verdict minmax(const Evaluator& evaluator, int depth, Side player, const Board& board, Side to_move,
               const OnNode& on_node);

/// Question 15, `alpha_beta`: fail-soft, moves in list order, cutting off on equality.
Verdict alpha_beta(const Evaluator& evaluator, int depth, Side player, const Board& board, Side to_move,
                   const OnNode& on_node);

std::uint64_t perft(int depth, const Board& board, Side to_move, const OnNode& on_node);

}  // namespace othorro::reference
