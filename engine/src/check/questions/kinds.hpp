// The kinds of question, in one table: their names, their form in the protocol, and their place in the specification.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "othorro/verify.hpp"

namespace othorro::verify {

/// What an answer's line holds.
enum class Form : std::uint8_t {
  children,
  squares,
  number,
  number_and_evaluations,
  number_and_fingerprints,
  board,
  board_or_nothing,
  side,
  cell
};

struct QuestionKind {
  Check check;
  /// The name that reports use.
  std::string_view name;
  /// The line that asks another program, with capitals for what varies. Empty if only the bitboards are asked.
  std::string_view pattern;
  Form form = Form::number;
  /// Whether every program is asked this kind. The other kinds must be announced.
  bool is_standard = false;

  [[nodiscard]] std::string_view word() const { return pattern.substr(0, pattern.find(' ')); }
};

/// Each kind comes after those that it is built from, so the first that is wrong is the one to mend.
inline constexpr std::array<QuestionKind, 25> kinds{{
    {Check::start, "start", "start SIZE", Form::board},
    {Check::opponent, "opponent", "opponent SIDE", Form::side},
    {Check::cell, "cell", "cell BOARD ROW COLUMN", Form::cell},
    {Check::place, "place", "place BOARD ROW COLUMN CELL", Form::board},
    {Check::copy, "copy", "copy BOARD", Form::board},
    {Check::moves, "moves", "moves BOARD SIDE", Form::children, true},
    {Check::list, "list", "list BOARD SIDE", Form::squares},
    {Check::play, "play", "play BOARD SIDE ROW COLUMN", Form::board},
    {Check::mobility, "mobility", "mobility BOARD SIDE"},
    {Check::material, "material", "material BOARD SIDE"},
    {Check::evaluation, "evaluation", "evaluation BOARD SIDE"},
    {Check::perft, "perft", "perft BOARD SIDE DEPTH"},
    {Check::greedy, "greedy", "greedy BOARD SIDE", Form::board_or_nothing},
    {Check::greedy_with, "greedy-with", "greedy-with BOARD SIDE EVAL", Form::board_or_nothing},
    {Check::combat, "combat", "combat SIZE", Form::board},
    {Check::combat_with, "combat-with", "combat-with SIZE EVAL WHITE_EVAL", Form::board},
    {Check::winner, "winner", "winner BOARD", Form::side},
    {Check::minmax, "minmax", "minmax BOARD SIDE DEPTH", Form::number, true},
    {Check::minmax_for, "minmax-for", "minmax-for BOARD SIDE DEPTH PLAYER", Form::number_and_evaluations},
    {Check::minmax_with, "minmax-with", "minmax-with BOARD SIDE DEPTH PLAYER EVAL"},
    {Check::alpha_beta, "alpha-beta", "alphabeta BOARD SIDE DEPTH", Form::number, true},
    {Check::alpha_beta_for, "alphabeta-for", "alphabeta-for BOARD SIDE DEPTH PLAYER", Form::number_and_evaluations},
    {Check::alpha_beta_with, "alphabeta-with", "alphabeta-with BOARD SIDE DEPTH PLAYER EVAL",
     Form::number_and_fingerprints},
    {Check::ordered, "ordered", ""},
    {Check::solve, "solve", ""},
}};

/// Its index in `kinds`.
constexpr int place_of(Check check) {
  int place = 0;
  while (kinds.at(place).check != check) ++place;
  return place;
}

constexpr const QuestionKind& kind_of(Check check) { return kinds.at(place_of(check)); }

/// Orders checks as `kinds` does.
struct MoreBasic {
  bool operator()(Check a, Check b) const { return place_of(a) < place_of(b); }
};

/// Whether the value is for Question::player, who need not be the side to move.
constexpr bool names_player(Check check) { return kind_of(check).pattern.find("PLAYER") != std::string_view::npos; }
/// Whether it takes a made-up evaluation, in place of mobility plus material.
constexpr bool gives_evaluation(Check check) { return kind_of(check).pattern.find("EVAL") != std::string_view::npos; }
constexpr bool is_search(Check check) {
  return check == Check::minmax || check == Check::alpha_beta || names_player(check);
}

}  // namespace othorro::verify
