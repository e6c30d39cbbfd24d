// Plays one ply from many positions, and merges the children that are the same up to symmetry.
#pragma once

#include <algorithm>
#include <vector>

#include "base/runtime/pacer.hpp"
#include "base/runtime/team.hpp"
#include "bitboard/symmetry.hpp"
#include "bitboard/turns.hpp"
#include "search/perft/position_set.hpp"

namespace othorro {

template <int Stride>
class Merger {
 public:
  using Parents = std::span<const Weighted<Stride>>;

  enum class Form : std::uint8_t {
    canonical,  ///< as Engine::canonical gives it, which leaves a flat board as it is
    any,        ///< whichever merges the most for the least work
  };

  Merger(const Kernels<Stride>& kernels, Team& team, Form form) : kernels_(kernels), team_(team), form_(form) {}

  /// The most slots that the threads can take from a set between two checks of its size.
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
      Worker worker(*this, set, finished);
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
  /// The parents that a thread takes at a time: enough for the memory accesses of their children's look-ups to overlap.
  static constexpr std::size_t parents_at_once = Stride == 8 ? 16 : Stride == 16 ? 8 : 1;

  [[nodiscard]] std::size_t most_children() const { return parents_at_once * (kernels_.shape().open_count + 1); }

  void turn(const Nodes<Stride>& nodes, int count) const {
    const Shape<Stride>& shape = kernels_.shape();
    const Symmetry<Stride> symmetry(shape.size);
    if (shape.is_symmetric()) {
      if (form_ == Form::any && kernels_.turn_alike(nodes, count)) return;
      for (int at = 0; at < count; ++at) nodes.set_board(at, symmetry.canonical(nodes.board(at)));
    } else if (form_ == Form::any && !shape.has_walls()) {
      for (int at = 0; at < count; ++at) nodes.set_board(at, symmetry.canonical_when_flat(nodes.board(at)));
    }
  }

  class Worker {
   public:
    Worker(const Merger& merger, PositionSet<Stride>& set, std::atomic<std::uint64_t>* finished)
        : merger_(merger),
          kernels_(merger.kernels_),
          writer_(set),
          children_(merger.most_children()),
          turns_(merger.most_children()),
          hashes_(merger.most_children()),
          finished_(finished) {}

    /// Returns the number of children.
    int add_children(Parents parents) {
      const int count = list_turns(parents);
      play_turns(kernels_, parents_, std::span<const NodeMove>(turns_.data(), count), children_);
      merger_.turn(children_, count);
      for (int at = 0; at < count; ++at) writer_.prefetch(hashes_[at] = children_.board(at).hash());
      for (int at = 0; at < count; ++at) {
        writer_.add({children_.board(at), parents[turns_[at].node].weight}, hashes_[at]);
      }
      return count;
    }

   private:
    /// Puts the parents in `parents_` and their turns in `turns_`, and returns the number of those.
    int list_turns(Parents parents) {
      const int count = static_cast<int>(parents.size());
      for (int at = 0; at < count; ++at) parents_.set_board(at, parents[at].board);
      kernels_.describe(parents_, count, Detail::moves);
      NodeMove* turn = turns_.data();
      for (int at = 0; at < count; ++at) {
        const auto& [board, weight] = parents[at];
        if (weight == 0 || parents_.moves[at].take(every_move, [&](int square) { *turn++ = {at, square}; }) > 0)
          continue;
        if (finished_ != nullptr && !kernels_.legal_moves(board.passed()).any()) {
          add_counts(finished_->fetch_add(weight), weight);  // Throws if that wrapped.
        } else {
          *turn++ = {at, pass_index};
        }
      }
      return static_cast<int>(turn - turns_.data());
    }

    const Merger& merger_;
    const Kernels<Stride>& kernels_;
    typename PositionSet<Stride>::Writer writer_;
    NodeArray<Stride> parents_{parents_at_once};
    NodeArray<Stride> children_;
    std::vector<NodeMove> turns_;
    std::vector<Word> hashes_;
    std::atomic<std::uint64_t>* finished_;
  };

  const Kernels<Stride>& kernels_;
  Team& team_;
  Form form_;
};

}  // namespace othorro
