// The names of squares in GTP: with Othello's column letters, or with Go's, which leave out `i`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "othorro/notation.hpp"
#include "othorro/words.hpp"
#include "play/players/move_named.hpp"

namespace othorro {

class GtpColumns {
 public:
  explicit GtpColumns(bool as_in_go) : as_in_go_(as_in_go) {}

  [[nodiscard]] bool suffice_for(int size) const { return !as_in_go_ || size <= std::ssize(go_letters); }

  [[nodiscard]] std::string name(int column) const {
    return as_in_go_ ? std::string(1, go_letters.at(column)) : column_name(column);
  }

  [[nodiscard]] std::string write(Move move) const {
    return move.is_pass() ? to_string(move) : name(move.square().column) + std::to_string(move.square().row + 1);
  }

  /// Nothing unless `word` is a pass or a square of the board.
  [[nodiscard]] std::optional<Move> read(const std::string& word, const Position& board) const {
    const bool one_letter = word.find_first_of("0123456789") == 1 && word.front() != '(';
    if (!as_in_go_ || !one_letter) return move_named(word, board);
    const std::size_t column = go_letters.find(text::lower(word[0]));
    if (column == std::string_view::npos) return std::nullopt;
    return move_named(column_name(static_cast<int>(column)) + word.substr(1), board);
  }

 private:
  static constexpr std::string_view go_letters = "abcdefghjklmnopqrstuvwxyz";

  bool as_in_go_;
};

}  // namespace othorro
