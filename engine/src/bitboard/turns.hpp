// The choices of the side to move, as a list. It allocates, so it suits the root of a search and not its inner nodes.
#pragma once

#include <vector>

#include "bitboard/node_array.hpp"

namespace othorro {

/// Stands for a pass where the index of a square is expected.
inline constexpr int pass_index = every_move;

template <int Stride>
Move move_at(int index) {
  return index == pass_index ? Move::pass() : Move(Bits<Stride>::square_at(index));
}

template <int Stride>
struct Turn {
  int square;
  Board<Stride> board;   ///< After the move.
  Bits<Stride> replies;  ///< The legal moves there.
};

/// The legal moves in list order, or the forced pass; nothing if the game is over.
template <int Stride>
std::vector<Turn<Stride>> turns_of(const Kernels<Stride>& kernels, const Board<Stride>& board) {
  Bits<Stride> moves = kernels.legal_moves(board);
  if (!moves.any()) {
    const Bits<Stride> replies = kernels.legal_moves(board.passed());
    if (!replies.any()) return {};
    return {{pass_index, board.passed(), replies}};
  }
  std::vector<Turn<Stride>> turns;
  turns.reserve(moves.count());
  const NodeArray<Stride> children(1);
  for (Bits<Stride> listed = moves; moves.any();) {
    const int count = kernels.expand(board, moves, 1, Detail::moves, children, 0);
    for (int at = 0; at < count; ++at) turns.push_back({listed.take_first(), children.board(at), children.moves[at]});
  }
  return turns;
}

/// Makes the board of children[i] by turns[i], which is a legal move in one of `nodes`, or a pass.
template <int Stride>
void play_turns(const Kernels<Stride>& kernels, const Nodes<Stride>& nodes, std::span<const NodeMove> turns,
                const Nodes<Stride>& children) {
  kernels.play_moves(nodes, turns, Detail::boards, children);
  for (int at = 0; at < std::ssize(turns); ++at) {
    if (turns[at].square == pass_index) children.set_board(at, nodes.board(turns[at].node).passed());
  }
}

}  // namespace othorro
