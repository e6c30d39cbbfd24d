// Plays one ply from many positions, and merges the children that are the same up to symmetry.
#pragma once

#include <algorithm>
#include <vector>

#include "bitboard/node_array.hpp"
#include "bitboard/symmetry.hpp"
#include "perft/position_set.hpp"
#include "runtime/pacer.hpp"
#include "runtime/team.hpp"

namespace othorro {

template <int Stride>
class Merger {
 public:
  using Parents = std::span<const Weighted<Stride>>;

  Merger(const Kernels<Stride>& kernels, Team& team) : kernels_(kernels), team_(team) {}

  /// The room that a set must have free for the threads to go on.
  [[nodiscard]] std::size_t margin() const { return team_.size() * (most_children() + PositionSet<Stride>::block); }

  /// A capacity that will almost surely hold all the children, going by a sample of the parents.
  [[nodiscard]] std::size_t room_for_children(Parents parents) const {
    const std::size_t step = parents.size() / 4096 + 1;
    std::size_t children = 0;
    for (std::size_t at = 0; at < parents.size(); at += step) {
      children += std::max(kernels_.legal_moves(parents[at].board).count(), 1) * step;
    }
    return children + children / 16 + 2 * margin();
  }

  /// Adds the children of the first parents to `set`, until it nears `capacity`, and tells how many parents that was.
  /// A finished game is its own child; but if `finished` is given, its weight is added there instead.
  std::size_t merge(Parents parents, PositionSet<Stride>& set, std::size_t capacity,
                    std::atomic<std::uint64_t>* finished) const {
    std::atomic<std::size_t> next = 0;
    team_.run([&](int) {
      Worker worker(kernels_, set, most_children(), finished);
      Pacer pacer(team_.stop_check(), kernels_.shape().size);
      while (set.size() + margin() <= capacity) {
        const std::size_t first = next.fetch_add(parents_at_once);
        if (first >= parents.size()) break;
        pacer.advance(worker.add_children(parents.subspan(first, std::min(parents_at_once, parents.size() - first))));
      }
    });
    return std::min(next.load(), parents.size());
  }

 private:
  /// Enough for the look-ups of their children to overlap.
  static constexpr std::size_t parents_at_once = Stride == 8 ? 16 : 1;

  [[nodiscard]] std::size_t most_children() const { return parents_at_once * (kernels_.shape().open_count + 1); }

  class Worker {
   public:
    Worker(const Kernels<Stride>& kernels, PositionSet<Stride>& set, std::size_t room,
           std::atomic<std::uint64_t>* finished)
        : kernels_(kernels), writer_(set), children_(room), weights_(room), hashes_(room), finished_(finished) {}

    /// Returns how many there were.
    int add_children(Parents parents) {
      int count = 0;
      for (const Weighted<Stride>& parent : parents) {
        const int added = parent.weight == 0 ? 0 : make_children(parent, count);
        std::fill_n(weights_.begin() + count, added, parent.weight);
        count += added;
      }
      const Symmetry<Stride> symmetry(kernels_.shape().size);
      for (int at = 0; at < count; ++at) {
        if (kernels_.shape().is_symmetric()) children_.set_board(at, symmetry.canonical(children_.board(at)));
        writer_.prefetch(hashes_[at] = children_.board(at).hash());
      }
      for (int at = 0; at < count; ++at) writer_.add({children_.board(at), weights_[at]}, hashes_[at]);
      return count;
    }

   private:
    int make_children(const Weighted<Stride>& parent, int at) {
      Bits<Stride> moves = kernels_.legal_moves(parent.board);
      if (moves.any()) return kernels_.expand(parent.board, moves, every_move, Detail::boards, children_, at);
      if (finished_ != nullptr && !kernels_.legal_moves(parent.board.passed()).any()) {
        add_counts(finished_->fetch_add(parent.weight), parent.weight);  // Throws if that wrapped.
        return 0;
      }
      children_.set_board(at, parent.board.passed());
      return 1;
    }

    const Kernels<Stride>& kernels_;
    typename PositionSet<Stride>::Writer writer_;
    NodeArray<Stride> children_;
    std::vector<std::uint64_t> weights_;
    std::vector<Word> hashes_;
    std::atomic<std::uint64_t>* finished_;
  };

  const Kernels<Stride>& kernels_;
  Team& team_;
};

}  // namespace othorro
