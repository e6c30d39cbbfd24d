// The specification as an API: its fifteen questions, in its order and with its arguments, on an array of arrays.
//
// The reference is written to be read and trusted. It shares no rule with the bitboards, so that each checks the other.
// A board that is not square, or whose size is past the limits, is an Error in every function that takes one.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "othorro/error.hpp"
#include "othorro/position.hpp"

namespace othorro::reference {

/// `plateau`, always a torus. board[x][y] is on row x and column y.
using Board = std::vector<std::vector<Cell>>;

/// A flat position becomes a torus one larger, whose last row and column are walls.
Board to_board(const Position& position);
/// The inverse of to_board, for a position of that topology.
Position to_position(const Board& board, Side to_move, Topology topology = Topology::torus);

// The rules.

/// Question 1, `plateau_initial`.
Board initial_board(int size);

/// Question 2, `plateau_affiche`. It gives the text, and prints nothing.
std::string draw(const Board& board);

/// Question 3, `opposant`.
using othorro::opponent;

/// Question 4, `plateau_case` and `plateau_place`. Here and below, any coordinates name a square.
Cell cell_at(const Board& board, int x, int y);
void place(Board& board, int x, int y, Cell cell);

/// Whether the square is empty, and a disc there would flip at least one.
bool is_legal(const Board& board, Side player, Square move);

/// Question 5, `coups`: row by row, left to right, each once.
std::vector<Square> legal_moves(const Board& board, Side player);

/// Question 6, `plateau_copie`.
Board copy_board(const Board& board);

/// Question 7, `joue_coup`. An illegal move is an Error.
Board play_move(const Board& board, Side player, Square move);

// Evaluation and the greedy strategy.

/// What a board is worth to `player` when `to_move` is to move. Any int will do, and it need not be antisymmetric.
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

// The searches.

/// Called once for each node. It may count them, or throw to end the search.
using OnNode = std::function<void()>;

/// The specification's value, and the line of first best moves that reaches it.
struct Verdict {
  int value = 0;
  std::vector<Move> line{};
};

/// Question 14, `minmax`: what `board` is worth to `player`, who need not be the side to move. A pass uses a ply, and
/// a finished game is evaluated at once.
Verdict minmax(const Evaluator& evaluator, int depth, Side player, const Board& board, Side to_move,
               const OnNode& on_node = {});

/// Question 15, `alpha_beta`: the same verdict. It is fail-soft, tries moves in list order and cuts off on equality.
Verdict alpha_beta(const Evaluator& evaluator, int depth, Side player, const Board& board, Side to_move,
                   const OnNode& on_node = {});

}  // namespace othorro::reference
