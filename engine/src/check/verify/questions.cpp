#include "check/verify/questions.hpp"

#include <algorithm>
#include <bit>

#include "check/questions/budget.hpp"

namespace othorro::verify {
namespace {

/// The largest and the smallest size of each bitboard layout.
bool is_at_layout_edge(int size) {
  return size >= 8 && (std::has_single_bit(size - 0U) || std::has_single_bit(size - 1U));
}

}  // namespace

std::vector<Question> bitboard_questions(const Sample& sample) {
  const Position& position = sample.position;
  const int size = position.size();
  std::vector<Question> questions{{position, Check::moves, 0, 40'000 / (size * size)}, {position, Check::evaluation}};
  if (sample.index < 0) {
    questions.push_back({position, Check::perft, 2});
    return questions;
  }

  // A round has one position of each kind. The first round's budget pays for three plies of a nearly full board. Sizes
  // at the edge of a layout get more, and so does every 25th round, which only a run longer than the default reaches.
  const int round = sample.index / board_kinds;
  const bool favoured = round == 0 ? is_at_layout_edge(size) : round % 25 == 0;
  double budget = round % 25 == 0 ? std::max(millisecond, 0.5 * size * size) : 0.2 * millisecond;
  if (favoured) budget *= round == 0 ? 6 : 100;
  constexpr int deepest = 8;
  TreeSize tree(position);
  add_depths(questions, tree, Check::perft, 1, deepest, budget);
  // However many moves there are, so that the kernel of the last two plies meets crowded boards.
  if (favoured && questions.back().depth < 2) questions.push_back({position, Check::perft, 2});
  for (const Check check : {Check::minmax, Check::alpha_beta, Check::ordered}) {
    add_depths(questions, tree, check, 1, deepest, budget);
  }
  // The solver treats its last eight or ten empty squares apart, so some endings must be longer.
  const int longest = size <= 8 ? 12 : size <= 10 ? 10 : 0;
  const bool long_ending = round % 25 == 0 && position.count(Cell::empty) <= longest;
  if (long_ending || tree.cost(Check::solve, 0, 0) <= 5 * budget) questions.push_back({position, Check::solve});
  return questions;
}

}  // namespace othorro::verify
