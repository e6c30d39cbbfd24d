#include "othorro/notation.hpp"

#include <string_view>

namespace othorro {

std::string column_name(int column) {
  constexpr int letters = 26;
  std::string name = column < letters ? "" : column_name(column / letters - 1);
  name += static_cast<char>('a' + column % letters);
  return name;
}

std::string to_string(Side side) { return side == Side::black ? "X" : "O"; }

std::string to_string(Winner winner) {
  if (winner == Winner::draw) return "draw";
  return to_string(winner == Winner::black ? Side::black : Side::white);
}

std::string to_string(Square square) { return column_name(square.column) + std::to_string(square.row + 1); }

std::string to_string(Move move) { return move.is_pass() ? "pass" : to_string(move.square()); }

std::string to_string(const std::vector<Move>& moves) {
  std::string text;
  for (const Move move : moves) {
    if (!text.empty()) text += ' ';
    text += to_string(move);
  }
  return text;
}

std::string board_string(const Position& position) {
  constexpr std::string_view symbols = "-XO+";  // In the order of Cell.
  std::string text;
  for (const Cell cell : position.cells()) text += symbols[static_cast<std::size_t>(cell)];
  return text;
}

std::string to_string(const Position& position) { return board_string(position) + ' ' + to_string(position.side()); }

}  // namespace othorro
