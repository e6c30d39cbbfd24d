// The moves and children of ClassicKernels, on the flat 8x8 board.
#pragma once

#include "bitboard/word/word_flips.hpp"

namespace othorro::OTHORRO_ISA {

OTHORRO_INLINE Words classic_moves(Words mover, Words other) {
  return WordRules<8, Topology::flat>::legal_moves(mover, other, ~Words{});
}

/// Finds both sides' moves at once: the mover's in lane 0, and the other side's in lane 1.
inline ClassicNode describe_classic(const Board<8>& board) {
  const Word mover = board.mover.words[0], other = board.other.words[0];
  const Words moves = classic_moves(Words{mover, other}, Words{other, mover});
  return {mover, other, moves[0], moves[1]};
}

inline void expand_classic(const ClassicNode& node, ClassicChildren& children) {
  constexpr Word corners = 0x8100000000000081;
  Word left = node.moves;
  for (int at = 0; left != 0; at += lanes) {
    const auto [mover, other] =
        WordFlips<8, Topology::flat>::play({broadcast(node.mover), broadcast(node.other)}, take_squares<8>(left));
    const Words moves = classic_moves(mover, other);
    store(&children.mover[at], mover);
    store(&children.other[at], other);
    store(&children.moves[at], moves);
    store(&children.threats[at], classic_moves(other, mover));
    store(&children.mobility[at], sum_bytes(count_in_bytes(moves) + count_in_bytes(moves & corners)));
    store(&children.openings[at], count_bits(WordRules<8, Topology::flat>::neighbours(other) & ~(mover | other)));
  }
}

}  // namespace othorro::OTHORRO_ISA
