// The kernels for boards of up to 8x8: the children of a position share the lanes of a vector.
#pragma once

#include "bitboard/sliced/slicer.hpp"
#include "bitboard/word/word_endgame.hpp"
#include "bitboard/word/word_flips.hpp"
#include "bitboard/word/word_rules.hpp"

namespace othorro::OTHORRO_ISA {

template <int N>
class WordKernels final : public Kernels<8> {
 public:
  using Kernels::Kernels;

  [[nodiscard]] Bits<8> legal_moves(const Board<8>& board) const override {
    return {Rules::legal_moves(spread(board.mover), spread(board.other), spread(shape().open))[0]};
  }

  int expand(const Board<8>& board, Bits<8>& moves, int wanted, Detail detail, const Nodes<8>& nodes,
             int at) const override {
    switch (detail) {
      case Detail::boards: return expand<Detail::boards>(board, moves, wanted, nodes, at);
      case Detail::moves: return expand<Detail::moves>(board, moves, wanted, nodes, at);
      default: return expand<Detail::evaluation>(board, moves, wanted, nodes, at);
    }
  }

  void evaluate_move(const Nodes<8>& nodes, int count, int square) const override {
    for (int at = 0; at < count; at += lanes) {
      make_children<Detail::evaluation>(load(nodes.mover + at), load(nodes.other + at), broadcast(square), nodes, at);
    }
  }

  [[nodiscard]] std::unique_ptr<Slicer<8>> make_slicer() const override {
    return std::unique_ptr<Slicer<8>>(new BitSlicer < 8, N <= 4 ? any_size : N > (shape()));
  }

  [[nodiscard]] std::unique_ptr<Endgame<8>> make_endgame() const override {
    return std::unique_ptr<Endgame<8>>(new WordEndgame<N>(shape()));
  }

 private:
  using Rules = WordRules<N>;

  OTHORRO_INLINE static Words spread(Bits<8> bits) { return broadcast(bits.words[0]); }

  /// Takes a move for each lane, and gives their squares. Lanes that are left over get the last square, which takes no
  /// branch.
  OTHORRO_INLINE static Words take_squares(Word& moves) {
    constexpr Word last_square = Word{1} << (9 * (N - 1));
    Word packed = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < lanes; ++lane) {
      packed |= static_cast<Word>(std::countr_zero(moves | last_square)) << (8 * lane);
      moves &= moves - 1;
    }
    return broadcast(packed) >> (8 * lane_numbers()) & 63;
  }

  template <Detail Wanted>
  OTHORRO_INLINE void make_children(Words parent_mover, Words parent_other, Words square, const Nodes<8>& nodes,
                                    int at) const {
    const Words flips = WordFlips<N>::at(parent_mover, parent_other, square);
    const Words mover = parent_other ^ flips;
    const Words other = or3(parent_mover, flips, broadcast(1) << square);
    store(nodes.mover + at, mover);
    store(nodes.other + at, other);
    if constexpr (Wanted != Detail::boards) {
      const Words replies = Rules::legal_moves(mover, other, spread(shape().open));
      store(nodes.moves + at, replies);
      if constexpr (Wanted == Detail::moves) {
        store(nodes.value + at, count_bits(replies));
      } else {
        const Words threats = Rules::legal_moves(other, mover, spread(shape().open));
        store(nodes.value + at, sum_bytes(count_in_bytes(mover) + count_in_bytes(replies)) -
                                    sum_bytes(count_in_bytes(other) + count_in_bytes(threats)));
      }
    }
  }

  /// The parent and `nodes` are copies, which the compiler knows that no store can change.
  template <Detail Wanted>
  int expand(Board<8> parent, Bits<8>& moves, int wanted, Nodes<8> nodes, int at) const {
    Word left = moves.words[0];
    const int available = std::popcount(left);
    int taken = 0;
    do {
      make_children<Wanted>(spread(parent.mover), spread(parent.other), take_squares(left), nodes, at + taken);
      taken += lanes;
    } while (taken < std::min(wanted, available));
    moves.words[0] = left;
    return std::min(taken, available);
  }
};

}  // namespace othorro::OTHORRO_ISA
