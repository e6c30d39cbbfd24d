#include "check/judge/questions.hpp"

#include <algorithm>

#include "check/judge/steering.hpp"
#include "check/questions/budget.hpp"
#include "check/questions/kinds.hpp"
#include "check/questions/variant.hpp"

namespace othorro::verify {
namespace {

constexpr int deepest_search = 4;

/// The questions that need no search.
void add_basics(std::vector<Question>& questions, const Sample& sample) {
  const Position& position = sample.position;
  if (sample.index == 0) {
    for (const Position& either : {position, passed(position)}) questions.push_back({either, Check::opponent});
  }
  // The specification allows coordinates from -n up: each of the two takes a turn below, on and past a torus.
  const int size = position.size(), lap = position.topology() == Topology::torus ? size : 0;
  const int row = sample.index % size, column = sample.index / 2 % size;
  int turn = sample.index;
  for (const Square square : {Square{row - lap, column}, Square{row, column + lap}, Square{row + lap, column - lap}}) {
    questions.push_back({.position = position, .check = Check::cell, .square = square});
    questions.push_back(
        {.position = position, .check = Check::place, .square = square, .cell = static_cast<Cell>(++turn % 3)});
  }
  for (const Check check : {Check::copy, Check::mobility, Check::material, Check::evaluation, Check::winner}) {
    questions.push_back({position, check});
  }
}

/// A whole game is one answer, so only small boards get them, and the smallest the most.
void add_games(std::vector<Question>& questions, const Sample& sample, Random& random) {
  constexpr int largest_combat = 8;
  const int size = sample.position.size();
  if (sample.position.topology() == Topology::flat && size % 2 != 0) return;
  const Position start = Position::start(size, sample.position.topology());
  if (sample.index == 0) questions.push_back({start, Check::start});
  if (size > largest_combat) return;
  if (sample.index == 0) questions.push_back({start, Check::combat});
  if (sample.index % (size <= 5 ? 7 : 42) == 0) questions.push_back(draw_combat(random, start));
  for (const GameWithPasses& game : games_with_passes) {
    if (sample.index == 0 && game.size == size && start.topology() == Topology::torus)
      questions.push_back(game.combat());
  }
}

void add_searches(std::vector<Question>& questions, const Sample& sample, Random& random) {
  const Position& position = sample.position;
  const double budget =
      std::max<double>(0.1 * millisecond, position.cells().size()) * (sample.index < board_kinds ? 8 : 1);
  // The true tree may be cut short by a ring or a pass that the program misses, so the other side's must be small too.
  const Position other = passed(position);
  TreeSize tree(position), others_tree(other);
  int deepest = 0;
  while (deepest < deepest_search && others_tree.cost(Check::minmax, deepest + 1, 4 * budget) <= 4 * budget) ++deepest;

  const std::size_t first = questions.size();
  if (tree.cost(Check::minmax, 1, 4 * budget) <= 4 * budget) {
    for (const Check check : {Check::greedy, Check::greedy_with}) questions.push_back({position, check});
  }
  add_depths(questions, tree, Check::perft, 1, deepest, budget);
  for (const Check check : {Check::minmax, Check::alpha_beta, Check::minmax_for, Check::alpha_beta_for,
                            Check::minmax_with, Check::alpha_beta_with}) {
    add_depths(questions, tree, check, 0, deepest, budget);
  }
  for (Question& question : std::span(questions).subspan(first)) {
    // Mostly the side that has just moved, as when `joue` calls a search.
    question.player = sample.index % 4 == 3 ? position.side() : other.side();
    question.evaluation = draw_evaluation(random, sample.index % 3 == 1);
  }
}

/// Deep searches, for both players, of boards whose trees are small, and have passes or transpositions.
void add_steered_searches(std::vector<Question>& questions, const Sample& sample, Random& random) {
  const Position board = draw_board_with_a_pass(random, sample.position);
  const auto add = [&](Check check, int depth, Side player) {
    questions.push_back(
        {.position = board, .check = check, .depth = depth, .player = player, .evaluation = draw_evaluation(random)});
  };
  add(Check::minmax_with, 3, sample.index % 2 == 0 ? Side::black : Side::white);
  for (const Side player : {Side::black, Side::white}) {
    for (const int depth : {3, deepest_search}) add(Check::alpha_beta_with, depth, player);
  }
  for (const int depth : {3, deepest_search}) questions.push_back({board, Check::alpha_beta, depth});

  // A search that remembers its results goes wrong only where lines meet again, with plies still to go.
  if (const int size = sample.position.size(); size == 4 || (size == 5 && sample.index % 4 == 0)) {
    const Position merging = draw_board_with_transpositions(random, sample.position);
    questions.push_back({.position = merging,
                         .check = Check::alpha_beta_with,
                         .depth = deepest_search + 1,
                         .player = static_cast<Side>(sample.index % 2),
                         .evaluation = draw_evaluation(random)});
  }
}

}  // namespace

Samples program_samples(const VerifyOptions& options) {
  constexpr int largest_default_size = 12;
  return {options, options.flat ? Terrain::plain_flat : Terrain::torus, largest_default_size};
}

std::vector<Question> program_questions(const Sample& sample) {
  std::vector<Question> questions{{sample.position, Check::moves}};
  if (sample.index < 0) return questions;
  Random random(Random(sample.seed).next());
  add_basics(questions, sample);
  add_games(questions, sample, random);
  add_searches(questions, sample, random);
  if (sample.position.size() > 2) add_steered_searches(questions, sample, random);
  return questions;
}

}  // namespace othorro::verify
