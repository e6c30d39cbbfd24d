#include "check/questions/budget.hpp"

#include <algorithm>
#include <cmath>

#include "check/questions/variant.hpp"

namespace othorro::verify {
namespace {

double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

}  // namespace

TreeSize::TreeSize(const Position& position)
    : position_(position),
      empties_(position.count(Cell::empty)),
      node_cost_(0.5 + 0.008 * static_cast<double>(position.cells().size()) + 0.15 * empties_) {}

double TreeSize::cost(Check check, int depth, double limit) {
  switch (check) {
    case Check::moves:
    case Check::evaluation: return 4 * node_cost_;
    case Check::perft: return cost_to(depth - 1, 2 * limit) / 2;  // It evaluates nothing, and plays no leaf.
    case Check::solve: return node_cost_ * std::pow(factorial(empties_ + 1), 0.6);  // What pruning leaves.
    default: return cost_to(depth, limit);
  }
}

double TreeSize::cost_to(int depth, double limit) {
  double total = 0;
  for (int ply = 0; ply <= depth && total <= limit; ++ply) {
    if (ply == std::ssize(leaves_)) leaves_.push_back(Variant().perft(position_, ply));
    total += node_cost_ * static_cast<double>(leaves_[ply]);
  }
  return total;
}

double cost(const Question& question, double limit) {
  return TreeSize(question.position).cost(question.check, question.depth, limit);
}

void add_depths(std::vector<Question>& questions, TreeSize& tree, Check check, int depth, int deepest, double budget) {
  for (; depth <= std::min(deepest, tree.height()) && tree.cost(check, depth, budget) <= budget; ++depth) {
    questions.push_back({tree.position(), check, depth});
  }
}

}  // namespace othorro::verify
