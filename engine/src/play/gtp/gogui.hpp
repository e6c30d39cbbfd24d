// The answers to `gogui-rules_*`, by which GoGui takes the rules of a game from a program.
#pragma once

#include <string>
#include <vector>

#include "othorro/game.hpp"
#include "play/gtp/columns.hpp"

namespace othorro::gogui {

/// As in Go, row 1 is at the bottom.
inline std::string board(const Position& position) {
  constexpr std::string_view symbols = ".XO?";  // In the order of Cell.
  std::string text;
  for (int row = position.size() - 1; row >= 0; --row) {
    for (int column = 0; column < position.size(); ++column) {
      text += symbols[static_cast<std::size_t>(position.at({row, column}))];
    }
    if (row > 0) text += '\n';
  }
  return text;
}

inline std::string side_to_move(const Position& position) { return position.side() == Side::black ? "black" : "white"; }

/// GoGui looks for a square in capitals, and for a pass in small letters.
inline std::string legal_moves(const std::vector<Move>& turns, const GtpColumns& columns) {
  std::string list;
  for (const Move move : turns) {
    if (!list.empty()) list += ' ';
    list += move.is_pass() ? columns.write(move) : text::upper(columns.write(move));
  }
  return list;
}

inline std::string discs(const Position& position) {
  return std::to_string(position.count(Cell::black)) + ' ' + std::to_string(position.count(Cell::white));
}

/// For a person to read.
inline std::string result(const Position& position, bool is_over) {
  if (!is_over) return "The game is not over.";
  const Winner side = winner(position);
  const std::string verdict = side == Winner::draw ? "A draw" : side == Winner::black ? "Black wins" : "White wins";
  return verdict + ": Black has " + std::to_string(position.count(Cell::black)) + " and White " +
         std::to_string(position.count(Cell::white)) + '.';
}

}  // namespace othorro::gogui
