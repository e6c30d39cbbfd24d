// Evaluates the leaves under several siblings together.
//
// One ply from the leaves, most nodes are cut off after a few moves, which would leave most of a batch idle. So the
// spare lanes go to the next moves of the later siblings. A search still reads each node's leaves in list order, and
// counts only those that it reads: it cannot tell how large the batches are.
//
//   sibling   leaves evaluated so far     next batch
//   A         7 9                         A3 A4 A5 A6      A is being searched, with alpha = 3.
//   B         5 2                                          B will be cut off already.
//   C         8 6                         C3 C4
//   D                                     D1 D2
#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <vector>

#include "bitboard/node_array.hpp"
#include "search/evaluation/evaluator.hpp"

namespace othorro {

template <int Stride>
class SiblingLeaves {
 public:
  /// It takes as many siblings as a batch has leaves. None will have more than `most_moves` moves.
  SiblingLeaves(Evaluator<Stride>& evaluator, int most_moves)
      : evaluator_(evaluator),
        width_(evaluator.traits().batch_size),
        most_moves_(most_moves),
        values_(new int[width_ * most_moves]),
        leaves_(width_),
        siblings_(width_),
        moves_(width_),
        shares_(width_ + 1) {}

  /// Starts on new siblings, which are among `nodes` and lie at that ply.
  void reset(const Nodes<Stride>& nodes, int ply) {
    nodes_ = nodes;
    ply_ = ply;
    count_ = 0;
  }

  /// They are numbered from 0, and must be asked for in that order.
  void add(int node) {
    assert(count_ < width_);
    siblings_[count_++] = {.node = node, .untried = nodes_.moves[node]};
  }

  /// The first of a sibling's leaves: all of them, or at least up to one that is `alpha` or less.
  std::span<const int> until(int number, int alpha) {
    while (is_open(siblings_[number], alpha)) evaluate_more(number, alpha);
    return {&values_[number * most_moves_], static_cast<std::size_t>(siblings_[number].known)};
  }

 private:
  struct Sibling {
    int node;
    int known = 0;
    int least = std::numeric_limits<int>::max();
    Bits<Stride> untried;
  };

  /// So many lanes of a batch, side by side, go to one sibling.
  struct Share {
    int number;
    int lanes;
  };

  static bool is_open(const Sibling& sibling, int alpha) { return sibling.least > alpha && sibling.untried.any(); }

  void evaluate_more(int current, int alpha) {
    const int width = width_;
    // The longer a node has gone without a cutoff, the more moves it is likely to need.
    const int first_share = std::clamp(width / 4, 2, 6);
    Share* end = shares_.data();
    int used = 0;
    const auto give = [&](int number, int most) __attribute__((always_inline)) {
      NodeMove* move = &moves_[used];
      const int node = siblings_[number].node;
      const int lanes = siblings_[number].untried.take(std::min(most, width - used), [&](int square) {
        *move++ = {node, square};
      });
      *end++ = {number, lanes};
      used += lanes;
    };
    give(current, std::max(first_share, 2 * siblings_[current].known));
    for (int later = current + 1; later < count_ && used < width; ++later) {
      if (is_open(siblings_[later], alpha)) give(later, std::max(first_share, siblings_[later].known));
    }
    if (used < width) give(current, width);

    evaluator_.evaluate_moves(nodes_, std::span(moves_.data(), used), leaves_, ply_ + 1);
    const std::int64_t* leaf = leaves_.value;
    for (const auto [number, lanes] : std::span(shares_.data(), end)) {
      Sibling& sibling = siblings_[number];
      int* const values = &values_[number * most_moves_ + sibling.known];
      int least = sibling.least;
      for (int at = 0; at < lanes; ++at) least = std::min(least, values[at] = static_cast<int>(*leaf++));
      sibling.least = least;
      sibling.known += lanes;
    }
  }

  Evaluator<Stride>& evaluator_;
  int width_;
  int most_moves_;
  std::unique_ptr<int[]> values_;
  NodeArray<Stride> leaves_;
  std::vector<Sibling> siblings_;
  /// The next batch.
  std::vector<NodeMove> moves_;
  std::vector<Share> shares_;
  Nodes<Stride> nodes_{};
  int ply_ = 0;
  int count_ = 0;
};

}  // namespace othorro
