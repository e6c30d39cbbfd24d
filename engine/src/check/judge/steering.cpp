#include "check/judge/steering.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "check/questions/variant.hpp"
#include "othorro/rules.hpp"

namespace othorro::verify {
namespace {

constexpr int full_spread = 999;

/// There must be a choice before the pass and after it. Otherwise a wrong alpha-beta window there changes no value.
bool leads_to_a_pass(const Position& position, int plies) {
  const Variant rules;
  const std::vector<Square> moves = rules.legal_moves(position);
  const auto passes_after = [&](Square move) {
    const Position child = rules.play(position, move);
    if (rules.legal_moves(child).empty()) return moves.size() > 1 && rules.legal_moves(passed(child)).size() > 1;
    return plies > 1 && leads_to_a_pass(child, plies - 1);
  };
  return std::any_of(moves.begin(), moves.end(), passes_after);
}

/// A full board, on which some squares are then emptied. One may be drawn twice.
Position draw_board(Random& random, Position board, std::size_t black_percent, std::size_t least_empties) {
  const std::span<Cell> cells = board.edit_cells();
  for (Cell& cell : cells) cell = random.below(100) < black_percent ? Cell::black : Cell::white;
  for (std::size_t empties = least_empties + random.below(3); empties > 0; --empties)
    cells[random.below(cells.size())] = Cell::empty;
  board.set_side(random.below(2) == 0 ? Side::black : Side::white);
  return board;
}

/// Passes come where one colour has nearly every disc.
Position draw_lopsided_board(Random& random, const Position& like) {
  constexpr std::array black_percents{6U, 15U, 30U, 70U, 85U, 94U};
  return draw_board(random, like, black_percents.at(random.below(black_percents.size())), 4);
}

/// How many lines of so many plies end on a board that is among those `reached`, to which it adds.
int count_transpositions(const Position& position, int plies, std::set<std::vector<Cell>>& reached) {
  if (plies == 0) return reached.insert(position.cells()).second ? 0 : 1;
  int count = 0;
  for (const Square move : rules::legal_moves(position))
    count += count_transpositions(rules::play(position, move), plies - 1, reached);
  return count;
}

}  // namespace

MadeUp draw_evaluation(Random& random, bool ties) {
  return {static_cast<int>(random.below(1'000'000)), ties ? 3 : full_spread};
}

Position draw_board_with_a_pass(Random& random, const Position& like) {
  const int plies = 1 + static_cast<int>(random.below(2));
  Position board = draw_lopsided_board(random, like);
  constexpr int most_tries = 200;  // On the smallest boards, about one in a hundred has one.
  for (int tries = 0; tries < most_tries && !leads_to_a_pass(board, plies); ++tries)
    board = draw_lopsided_board(random, like);
  return board;
}

Position draw_board_with_transpositions(Random& random, const Position& like) {
  Position best = like;
  for (int tries = 0, most = -1; tries < 30; ++tries) {
    const Position board = draw_board(random, like, 50, 7);
    std::set<std::vector<Cell>> reached;
    if (const int count = count_transpositions(board, 3, reached); count > most) best = board, most = count;
  }
  return best;
}

Question draw_combat(Random& random, const Position& start) {
  return {.position = start,
          .check = Check::combat_with,
          .evaluation = draw_evaluation(random),
          .whites_evaluation = draw_evaluation(random)};
}

Question GameWithPasses::combat() const {
  return {.position = Position::start(size),
          .check = Check::combat_with,
          .evaluation = {seed, full_spread},
          .whites_evaluation = {seed + 1, full_spread}};
}

}  // namespace othorro::verify
