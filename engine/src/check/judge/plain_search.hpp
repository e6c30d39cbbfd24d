// Alpha-beta under any rules: a Variant's, or those of a program's own answers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <utility>
#include <vector>

#include "check/questions/variant.hpp"
#include "othorro/limits.hpp"

namespace othorro::verify {

/// What a position is worth to its side to move.
using LeafValue = std::function<int(const Position&)>;

/// How often moves were left out: by the side to move, and by whether that was at the last ply.
using Cutoffs = std::map<std::pair<Side, bool>, int>;

/// The specification does not say whose turn it is in a finished game. A search may evaluate it at once, or first play
/// one pass, or two, or pass until the depth runs out.
inline constexpr std::array closing_passes{0, 1, 2, max_depth};

/// It prunes as little as a right alpha-beta well can: it goes in list order, and cuts off only past equality. `Rules`
/// has legal_moves, play and mistakes, as a Variant does.
template <class Rules>
class PlainSearch {
 public:
  PlainSearch(const Rules& rules, LeafValue leaf_value, int passes_at_the_end = 0)
      : rules_(rules), leaf_value_(std::move(leaf_value)), passes_at_the_end_(passes_at_the_end) {}

  /// Makes it prune as much as a right alpha-beta can in that order.
  void cut_at_equality() { cuts_at_equality_ = true; }

  /// The minmax value for the side to move.
  int value(const Position& position, int depth, int alpha = -infinity, int beta = infinity) {
    const std::vector<Square> moves = depth > 0 ? rules_.legal_moves(position) : std::vector<Square>();
    if (moves.empty()) {
      const Position other = passed(position);
      if (depth == 0 || rules_.mistakes[pass_is_leaf] || rules_.legal_moves(other).empty()) {
        ++evaluations_;
        return std::min(depth, passes_at_the_end_) % 2 == 0 ? leaf_value_(position) : -leaf_value_(other);
      }
      return -value(other, rules_.mistakes[free_pass] ? depth : depth - 1, -beta, -alpha);
    }
    int best = -infinity;
    for (const Square move : moves) {
      if (best > beta || (best == beta && cuts_at_equality_)) {
        ++cutoffs_[{position.side(), depth == 1}];
        break;
      }
      best = std::max(best, -value(rules_.play(position, move), depth - 1, -beta, -std::max(alpha, best)));
    }
    return best;
  }

  [[nodiscard]] std::int64_t evaluations() const { return evaluations_; }
  [[nodiscard]] const Cutoffs& cutoffs() const { return cutoffs_; }

 private:
  static constexpr int infinity = std::numeric_limits<int>::max();

  const Rules& rules_;
  LeafValue leaf_value_;
  int passes_at_the_end_;
  bool cuts_at_equality_ = false;
  std::int64_t evaluations_ = 0;
  Cutoffs cutoffs_;
};

}  // namespace othorro::verify
