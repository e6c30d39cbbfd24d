// The rules of the game: questions 1 to 7 of the specification.
#include <algorithm>
#include <array>

#include "othorro/reference.hpp"
#include "reference/checks.hpp"

namespace othorro::reference {
namespace {

struct Direction {
  int x;
  int y;
};

constexpr std::array<Direction, 8> directions{{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}};

int size_of(const Board& board) { return static_cast<int>(board.size()); }

int wrap(int coordinate, int size) { return (coordinate % size + size) % size; }

/// The cell at any coordinates, on a board that has been checked.
auto& at(auto& board, int x, int y) { return board[wrap(x, size_of(board))][wrap(y, size_of(board))]; }

/// The same square with small coordinates, to which steps can be added without overflow.
Square wrapped(const Board& board, Square square) {
  return {wrap(square.row, size_of(board)), wrap(square.column, size_of(board))};
}

/// How many discs a move of `player` flips in one direction.
int flipped_run(const Board& board, Side player, Square move, Direction direction) {
  const int others = size_of(board) - 1;
  for (int step = 1; step <= others; ++step) {
    const Cell cell = at(board, move.row + step * direction.x, move.column + step * direction.y);
    if (cell == disc(player)) return step - 1;
    if (cell != disc(opponent(player))) return 0;
  }
  return others;  // A ring: the run went all the way round, and the new disc closes it.
}

bool can_play(const Board& board, Side player, Square move) {
  return board[move.row][move.column] == Cell::empty &&
         std::any_of(directions.begin(), directions.end(),
                     [&](Direction direction) { return flipped_run(board, player, move, direction) > 0; });
}

char symbol(Cell cell) {
  switch (cell) {
    case Cell::black: return '#';
    case Cell::white: return 'O';
    case Cell::wall: return '+';
    default: return '.';
  }
}

}  // namespace

Board initial_board(int size) {
  check_size(size);
  Board board(size, std::vector<Cell>(size, Cell::empty));
  board[0][0] = board[1][1] = Cell::black;
  board[0][1] = board[1][0] = Cell::white;
  return board;
}

std::string draw(const Board& board) {
  check_board(board);
  std::string text;
  for (const auto& row : board) {
    for (const Cell cell : row) text += symbol(cell);
    text += '\n';
  }
  return text;
}

Cell cell_at(const Board& board, int x, int y) {
  check_board(board);
  return at(board, x, y);
}

void place(Board& board, int x, int y, Cell cell) {
  check_board(board);
  at(board, x, y) = cell;
}

bool is_legal(const Board& board, Side player, Square move) {
  check_board(board);
  return can_play(board, player, wrapped(board, move));
}

std::vector<Square> legal_moves(const Board& board, Side player) {
  check_board(board);
  std::vector<Square> moves;
  for (int x = 0; x < size_of(board); ++x) {
    for (int y = 0; y < size_of(board); ++y) {
      if (can_play(board, player, {x, y})) moves.push_back({x, y});
    }
  }
  return moves;
}

Board copy_board(const Board& board) {
  check_board(board);
  return board;
}

Board play_move(const Board& board, Side player, Square move) {
  if (!is_legal(board, player, move)) {
    throw Error("(" + std::to_string(move.row) + "," + std::to_string(move.column) + ") is not a legal move: " +
                (at(board, move.row, move.column) == Cell::empty ? "it flips no disc" : "the square is not empty"));
  }
  move = wrapped(board, move);
  Board after = board;
  after[move.row][move.column] = disc(player);
  for (const Direction direction : directions) {
    // Runs are measured on the board as it was: two lines can cross twice, and one flip must not affect another.
    const int run = flipped_run(board, player, move, direction);
    for (int step = 1; step <= run; ++step) {
      at(after, move.row + step * direction.x, move.column + step * direction.y) = disc(player);
    }
  }
  return after;
}

}  // namespace othorro::reference
