#include "check/questions/shrink.hpp"

#include <algorithm>
#include <utility>

#include "check/questions/budget.hpp"
#include "check/questions/variant.hpp"

namespace othorro::verify {
namespace {

/// The `size` rows and columns that start at `corner`, round the board.
Position crop(const Position& position, Square corner, int size) {
  // Those that are left keep their order, so that what lay across an edge still does.
  const auto kept = [&](int first, int index) {
    const int wrapped = std::max(0, first + size - position.size());
    return index < wrapped ? index : first + index - wrapped;
  };
  Position smaller(size, position.topology());
  smaller.set_side(position.side());
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      smaller.set({row, column}, position.at({kept(corner.row, row), kept(corner.column, column)}));
    }
  }
  return smaller;
}

class Shrinker {
 public:
  Shrinker(Question question, const std::vector<int>& sizes, const std::function<bool(const Question&)>& is_wrong)
      : best_(std::move(question)),
        sizes_(sizes),
        is_wrong_(is_wrong),
        most_cost_(std::max(1e4, 4 * cost(best_, 1e6))) {}

  void run() {
    while (lower_depth() || remove_discs() || reduce_size()) continue;
  }

 private:
  bool try_instead(Position position, int depth) {
    // Taking discs away can make the tree larger, so the cost of each try is limited, as is their total.
    Question candidate = best_;
    candidate.position = std::move(position);
    candidate.depth = depth;
    if (cost_left_ < 0) return false;
    const double price = cost(candidate, most_cost_);
    cost_left_ -= 100 + (price <= most_cost_ ? price : most_cost_ / 8);  // Pricing walks a tree too.
    if (price > most_cost_ || !is_wrong_(candidate)) return false;
    best_ = std::move(candidate);
    return true;
  }

  bool lower_depth() {
    if (best_.depth == 0 && best_.check != Check::solve) return false;
    const Position position = best_.position;
    const int depth = std::max(0, best_.depth - 1);
    if (best_.depth > 0 && try_instead(position, depth)) return true;
    const Variant rules;
    const std::vector<Square> moves = rules.legal_moves(position);
    if (moves.empty()) return best_.depth > 0 && try_instead(passed(position), depth);
    return std::any_of(moves.begin(), moves.end(),
                       [&](Square move) { return try_instead(rules.play(position, move), depth); });
  }

  /// Clears half of the discs and walls at a time, then a quarter, and so on down to one.
  bool remove_discs() {
    if (best_.check == Check::solve) return false;  // That would only lengthen the ending.
    const int size = best_.position.size();
    bool removed = false;
    for (int batch = size * size; batch >= 1; batch /= 2) {
      for (int index = 0; index < size * size && cost_left_ >= 0;) {
        Position position = best_.position;
        int cleared = 0;
        for (; index < size * size && cleared < batch; ++index) {
          cleared += position.cells()[index] != Cell::empty;
          position.set({index / size, index % size}, Cell::empty);
        }
        removed |= cleared > 0 && try_instead(std::move(position), best_.depth);
      }
    }
    return removed;
  }

  bool reduce_size() {
    const Position position = best_.position;
    const int size = position.size();
    for (const int smaller : sizes_) {
      // Try every size up to 8. Above that, drop only one line, or two to keep the size's parity.
      if (smaller < smallest_clear_size || smaller >= size || (smaller > 8 && smaller < size - 2)) continue;
      const int step = size <= 16 ? 1 : std::max(2, (size - smaller) / 16);
      const int columns = size <= 16 || smaller <= 8 ? size : 1;
      for (int row = 0; row < size; row += step) {
        for (int shift = 0; shift < columns; shift += step) {
          if (try_instead(crop(position, {row, (row + shift) % size}, smaller), best_.depth)) return true;
        }
      }
    }
    return false;
  }

  Question best_;
  const std::vector<int>& sizes_;
  const std::function<bool(const Question&)>& is_wrong_;
  double most_cost_;
  double cost_left_ = 1.5e6;  // In microseconds, as cost() has them.
};

}  // namespace

void shrink(Question question, const std::vector<int>& sizes, const std::function<bool(const Question&)>& is_wrong) {
  // These name no board, or a square that a smaller one would not have.
  for (const Check check :
       {Check::start, Check::combat, Check::combat_with, Check::opponent, Check::cell, Check::place, Check::play}) {
    if (question.check == check) return;
  }
  Shrinker(std::move(question), sizes, is_wrong).run();
}

}  // namespace othorro::verify
