// The rules of the game: questions 1 to 7 of the specification, on an array of arrays.
//
// The reference is written to be read and trusted. It shares no rule with the bitboards, so that each checks the other.
#pragma once

#include <string>
#include <vector>

#include "othorro/position.hpp"

namespace othorro::reference {

/// `plateau`. board[x][y] is on row x and column y.
using Board = std::vector<std::vector<Cell>>;

/// Question 1, `plateau_initial`.
Board initial_board(int size);

/// Question 2, `plateau_affiche`.
std::string draw(const Board& board);

/// Question 3, `opposant`.
using othorro::opponent;

/// Question 4, `plateau_case` and `plateau_place`. Any coordinates name a square.
Cell cell_at(const Board& board, int x, int y);
void place(Board& board, int x, int y, Cell cell);

/// Whether the square is empty, and a disc there would flip at least one.
bool is_legal(const Board& board, Side player, Square move);

/// Question 5, `coups`: row by row, left to right, each once.
std::vector<Square> legal_moves(const Board& board, Side player);

/// Question 6, `plateau_copie`.
Board copy_board(const Board& board);

/// Question 7, `joue_coup`.
Board play_move(const Board& board, Side player, Square move);

}  // namespace othorro::reference
