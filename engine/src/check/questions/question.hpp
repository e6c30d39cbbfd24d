// Questions about a position, and their answers.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "othorro/engine.hpp"
#include "othorro/verify.hpp"

namespace othorro::verify {

/// One of the evaluations that the protocol defines: check/judge/made_up.hpp.
struct MadeUp {
  int seed = 0;
  /// How many values it takes.
  int spread = 1;
};

struct Question {
  Position position;
  Check check = Check::moves;
  /// For perft and the searches.
  int depth = 0;
  /// For Check::moves. A large board has over a thousand moves, so at most this many of them are played.
  int most_boards = max_size * max_size;
  /// For a search that names a player: whose value it is.
  Side player = Side::black;
  /// For Check::cell, Check::place and Check::play. It may lie outside a torus.
  Square square{};
  /// For Check::place.
  Cell cell = Cell::empty;
  /// For the kinds that give an evaluation. In Check::combat_with, that is Black's.
  MadeUp evaluation{};
  MadeUp whites_evaluation{};
};

struct Child {
  Square move;
  /// None for a move that Question::most_boards leaves out.
  std::optional<Position> position{};

  friend bool operator==(const Child&, const Child&) = default;
};

/// Two answers agree when they are equal.
struct Answer {
  std::string text{};
  /// For Check::moves, in list order.
  std::vector<Child> children{};
  /// For a question that asks for one board.
  std::optional<Position> board{};
  /// Whether the program broke down instead of answering. The text then says how.
  bool is_breakdown = false;

  friend bool operator==(const Answer&, const Answer&) = default;
};

/// One for each question, and none for a question that is skipped.
using Answers = std::vector<std::optional<Answer>>;

/// The answer that is this board, whoever is to move.
Answer show_board(Position board);
/// The answer to Check::moves that lists `children`.
Answer list_children(std::vector<Child> children);
/// The answer to Check::list: each square once, in list order.
Answer name_squares(const Position& position, const std::vector<Square>& squares);
/// The answer to Check::moves under some rules.
Answer list_moves(const Question& question, const std::vector<Square>& moves,
                  const std::function<Position(Square)>& play);

inline constexpr EngineOptions reference_options{.backend = Backend::reference};

}  // namespace othorro::verify
