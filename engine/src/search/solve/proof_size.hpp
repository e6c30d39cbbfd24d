// Estimates the size of a proof in which one side may play anything and the other needs just one answer to each move.
//
// This is Knuth's estimator: the product of the numbers of choices along a random line, averaged over many lines.
#pragma once

#include <algorithm>

#include "base/runtime/pacer.hpp"
#include "bitboard/node_array.hpp"

namespace othorro {

template <int Stride>
class ProofSize {
 public:
  ProofSize(const Kernels<Stride>& kernels, int most_empties) : kernels_(kernels), answers_(most_empties) {}

  /// `board` has the side that may play anything to move. The result depends on the arguments alone.
  double estimate(const Board<Stride>& board, int empties, Pacer& pacer) {
    const int lines = fewest_lines << std::clamp(empties - doubling_empties, 0, most_doublings);
    const Bits<Stride> moves = kernels_.legal_moves(board);
    double sum = 0;
    for (int line = 0; line < lines; ++line) {
      pacer.advance(empties);
      sum += follow_line(board, moves, empties, line);
    }
    return sum / lines;
  }

 private:
  /// With fewer empty squares than this, all lines have much the same size, so the estimate stops there.
  static constexpr int last_empties = 6;
  /// The number of random lines. It doubles with each empty square past `doubling_empties`, as a bad choice costs more.
  static constexpr int fewest_lines = 32;
  static constexpr int doubling_empties = 16;
  static constexpr int most_doublings = 7;

  double follow_line(Board<Stride> board, Bits<Stride> moves, int empties, Word random) {
    double product = 1;
    for (; empties >= last_empties && moves.any(); empties -= 2) {
      const int choices = moves.count();
      product *= choices;
      board = kernels_.play(board, moves.nth(static_cast<int>(random % choices)));
      random = (random + 1) * 0x9e3779b97f4a7c15 >> 32;

      moves = kernels_.legal_moves(board);
      if (!moves.any()) break;
      const int count = kernels_.expand(board, moves, every_move, Detail::moves, answers_, 0);
      const auto fewest = static_cast<int>(std::min_element(answers_.value, answers_.value + count) - answers_.value);
      board = answers_.board(fewest);
      moves = answers_.moves[fewest];
    }
    // A pass ends the line early. Every empty square then counts as a move, so the solver avoids such unknown lines.
    for (; empties >= last_empties; empties -= 2) product *= empties;
    return product;
  }

  const Kernels<Stride>& kernels_;
  NodeArray<Stride> answers_;
};

}  // namespace othorro
