#include "verify/budget.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "verify/variant.hpp"

namespace othorro::verify {
namespace {

constexpr double millisecond = 1000;

double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

/// The size of a position's tree. It is measured ply by ply, and not by the bitboards, which may be at fault.
class Tree {
 public:
  explicit Tree(const Position& position)
      : position_(position),
        empties_(position.count(Cell::empty)),
        node_cost_(0.5 + 0.008 * static_cast<double>(position.cells().size()) + 0.15 * empties_) {}

  [[nodiscard]] const Position& position() const { return position_; }
  /// Past this depth, next to no line goes on.
  [[nodiscard]] int height() const { return empties_ + 1; }

  /// Once it is past `limit`, the figure is only a lower bound.
  double cost(Check check, int depth, double limit) {
    switch (check) {
      case Check::moves:
      case Check::evaluation: return 4 * node_cost_;
      case Check::perft: return cost_to(depth - 1, 2 * limit) / 2;  // It evaluates nothing, and plays no leaf.
      case Check::solve: return node_cost_ * std::pow(factorial(empties_ + 1), 0.6);  // What pruning leaves.
      default: return cost_to(depth, limit);
    }
  }

 private:
  double cost_to(int depth, double limit) {
    double total = 0;
    for (int ply = 0; ply <= depth && total <= limit; ++ply) {
      if (ply == std::ssize(leaves_)) leaves_.push_back(Variant().perft(position_, ply));
      total += node_cost_ * static_cast<double>(leaves_[ply]);
    }
    return total;
  }

  const Position& position_;
  int empties_;
  double node_cost_;
  std::vector<std::uint64_t> leaves_{1};
};

/// Adds a question for each depth from `depth` to `deepest` that `budget` pays for.
void add_depths(std::vector<Question>& questions, Tree& tree, Check check, int depth, int deepest, double budget) {
  for (; depth <= std::min(deepest, tree.height()) && tree.cost(check, depth, budget) <= budget; ++depth) {
    questions.push_back({tree.position(), check, depth});
  }
}

/// The largest and the smallest size of each bitboard layout.
bool is_at_layout_edge(int size) {
  return size >= 8 && (std::has_single_bit(size - 0U) || std::has_single_bit(size - 1U));
}

/// The questions that need no search. The first position of each size is the start.
void add_basics(std::vector<Question>& questions, const Sample& sample) {
  constexpr int largest_combat = 8;  // A whole game is one answer.
  const Position& position = sample.position;
  const int size = position.size();
  if (sample.index == 0) {
    questions.push_back({position, Check::start});
    for (const Position& either : {position, passed(position)}) questions.push_back({either, Check::opponent});
    if (size <= largest_combat) questions.push_back({position, Check::combat});
  }
  // The specification allows coordinates from -n up: each of the two takes a turn below, on and past the board.
  const int row = sample.index % size, column = sample.index / 2 % size;
  for (const Square square :
       {Square{row - size, column}, Square{row, column + size}, Square{row + size, column - size}}) {
    questions.push_back({.position = position, .check = Check::cell, .square = square});
  }
  for (const Check check : {Check::copy, Check::mobility, Check::material, Check::evaluation, Check::winner}) {
    questions.push_back({position, check});
  }
}

}  // namespace

double cost(const Question& question, double limit) {
  return Tree(question.position).cost(question.check, question.depth, limit);
}

std::vector<Question> bitboard_questions(const Sample& sample) {
  const Position& position = sample.position;
  const int size = position.size();
  std::vector<Question> questions{{position, Check::moves, 0, 40'000 / (size * size)}, {position, Check::evaluation}};
  if (sample.index < 0) {
    questions.push_back({position, Check::perft, 2});
    return questions;
  }

  // The first position of each kind gets enough for three plies of a nearly full board. More goes to the edges of the
  // layouts, and to one round in 25, which only a run longer than the default reaches.
  const int round = sample.index / board_kinds;
  const bool favoured = round == 0 ? is_at_layout_edge(size) : round % 25 == 0;
  double budget = round % 25 == 0 ? std::max(millisecond, 0.5 * size * size) : 0.2 * millisecond;
  if (favoured) budget *= round == 0 ? 6 : 100;
  constexpr int deepest = 8;
  Tree tree(position);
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

std::vector<Question> program_questions(const Sample& sample) {
  std::vector<Question> questions{{sample.position, Check::moves}};
  if (sample.index < 0) return questions;

  const Position& position = sample.position;
  const double budget =
      std::max<double>(0.1 * millisecond, position.cells().size()) * (sample.index < board_kinds ? 8 : 1);
  // The true tree may be cut short by a ring or a pass that the program misses, so the other side's must be small too.
  const Position other = passed(position);
  Tree tree(position), others_tree(other);
  int deepest = 0;
  while (deepest < 4 && others_tree.cost(Check::minmax, deepest + 1, 4 * budget) <= 4 * budget) ++deepest;
  add_basics(questions, sample);
  if (tree.cost(Check::minmax, 1, 4 * budget) <= 4 * budget) questions.push_back({position, Check::greedy});
  add_depths(questions, tree, Check::perft, 1, deepest, budget);
  for (const Check check : {Check::minmax, Check::alpha_beta, Check::minmax_for, Check::alpha_beta_for}) {
    add_depths(questions, tree, check, 0, deepest, budget);
  }
  // Mostly the side that has just moved, as when `joue` calls a search.
  const Side player = sample.index % 4 == 3 ? position.side() : other.side();
  for (Question& question : questions) question.player = player;
  return questions;
}

}  // namespace othorro::verify
