// The canonical form of a board without walls, which stands for all its translations, rotations and reflections.
//
// A row's weight, which encodes its numbers of discs, does not change when the columns move, and likewise for a column.
// So rows and columns are each put in the order with the greatest weights. Only ties leave several images to compare.
#pragma once

#include <algorithm>

#include "bitboard/board.hpp"

namespace othorro {

template <int Stride>
class Symmetry {
 public:
  explicit Symmetry(int size) : size_(size) {}

  [[nodiscard]] Board<Stride> canonical(const Board<Stride>& board) const {
    const Board<Stride> turned = transposed(board);
    const Orders rows = best_orders(board);
    const Orders columns = best_orders(turned);
    if (rows.weights == columns.weights) {
      return std::max(best_image(board, rows, columns), best_image(turned, columns, rows));
    }
    const bool as_is = rows.weights > columns.weights;
    return best_image(as_is ? board : turned, as_is ? rows : columns, as_is ? columns : rows);
  }

  /// The same for a flat board, which has only its eight rotations and reflections.
  [[nodiscard]] Board<Stride> canonical_when_flat(Board<Stride> board) const {
    Board<Stride> best{};
    for (int quarter_turns = 0; quarter_turns < 4; ++quarter_turns) {
      const Board<Stride> mirrored{reordered(board.mover, size_ - 1, true), reordered(board.other, size_ - 1, true)};
      best = std::max(best, std::max(board, mirrored));
      board = transposed(mirrored);
    }
    return best;
  }

 private:
  /// The orders of the rows that give the greatest `weights`: a bit for each row to start from, going down or up.
  struct Orders {
    Bits<Stride> weights{};
    Word down = 0;
    Word up = 0;

    /// Removes one of the orders, and returns the board with its rows in that order.
    Board<Stride> take(const Symmetry& symmetry, const Board<Stride>& board) {
      const bool upwards = down == 0;
      Word& starts = upwards ? up : down;
      const int first = __builtin_ctzll(starts);
      starts &= starts - 1;
      return {symmetry.reordered(board.mover, first, upwards), symmetry.reordered(board.other, first, upwards)};
    }
    [[nodiscard]] bool any() const { return (down | up) != 0; }
  };

  [[nodiscard]] Orders best_orders(const Board<Stride>& board) const {
    const Bits<Stride> weights = weigh_rows(board);
    Word heaviest = 0;
    for (int row = 0; row < rows(); ++row) heaviest = std::max(heaviest, weights.row(row));
    Word starts = 0;
    for (int row = 0; row < rows(); ++row) starts |= Word{weights.row(row) == heaviest} << row;

    Orders best;
    for (starts &= low_bits(size_); starts != 0; starts &= starts - 1) {
      const int first = __builtin_ctzll(starts);
      const Bits<Stride> down = reordered(weights, first, false);
      const Bits<Stride> up = reordered(weights, first, true);
      const Bits<Stride> greatest = std::max(std::max(down, up), best.weights);
      const Word still_best = -Word{greatest == best.weights};
      best = {greatest, (best.down & still_best) | Word{down == greatest} << first,
              (best.up & still_best) | Word{up == greatest} << first};
    }
    return best;
  }

  [[nodiscard]] Board<Stride> best_image(const Board<Stride>& board, Orders rows, const Orders& columns) const {
    Board<Stride> best{};
    do {
      const Board<Stride> turned = transposed(rows.take(*this, board));
      Orders left = columns;
      do {
        best = std::max(best, left.take(*this, turned));
      } while (left.any());
    } while (rows.any());
    return best;
  }

  /// The number of rows to loop over. It is a constant on boards of one word, so that the loops unroll.
  [[nodiscard]] int rows() const { return Stride == 8 ? 8 : size_; }

  /// The rows from `first` on, round the torus.
  [[nodiscard]] Bits<Stride> reordered(const Bits<Stride>& bits, int first, bool upwards) const {
    if constexpr (Stride == 8) {
      const Word word = upwards ? __builtin_bswap64(bits.words[0]) >> (64 - 8 * size_) : bits.words[0];
      const int shift = 8 * (upwards ? size_ - 1 - first : first);
      return {(word >> shift | word << ((8 * size_ - shift) & 63)) & low_bits(8 * size_)};
    } else {
      Bits<Stride> result{};
      const int step = upwards ? size_ - 1 : 1;
      for (int row = 0, from = first; row < size_; ++row) {
        result.add_to_row(row, bits.row(from));
        from += from + step < size_ ? step : step - size_;
      }
      return result;
    }
  }

  /// Each row holds a number that tells how many discs of each side it has.
  static Bits<Stride> weigh_rows(const Board<Stride>& board) {
    Bits<Stride> weights;
    for (int at = 0; at < Bits<Stride>::word_count; ++at) {
      weights.words[at] = count_in_rows(board.mover.words[at]) * (Stride + 1) + count_in_rows(board.other.words[at]);
    }
    return weights;
  }

  /// The low half of every group of 2 * half bits.
  static constexpr Word low_halves(int half) { return ~Word{0} / ((Word{1} << half) + 1); }

  static Word count_in_rows(Word word) {
#pragma GCC unroll 6
    for (int half = 1; half < Stride; half *= 2) word = (word & low_halves(half)) + (word >> half & low_halves(half));
    return word;
  }

  /// Swaps the top right and bottom left quarters of the board, then of each quarter, and so on.
  static Bits<Stride> transposed(Bits<Stride> bits) {
    constexpr int rows_in_word = 64 / Stride;
#pragma GCC unroll 6
    for (int half = Stride / 2; half > 0; half /= 2) {
      const int words_apart = half / rows_in_word;
      const int shift = words_apart > 0 ? 0 : half * Stride;
      const Word bottom_left = low_halves(half) & (words_apart > 0 ? ~Word{0} : low_halves(shift));
      for (int top = 0; top < Bits<Stride>::word_count; ++top) {
        if ((top & words_apart) != 0) continue;
        const Word changes = (bits.words[top] >> half ^ bits.words[top + words_apart] >> shift) & bottom_left;
        bits.words[top] ^= changes << half;
        bits.words[top + words_apart] ^= changes << shift;
      }
    }
    return bits;
  }

  static Board<Stride> transposed(const Board<Stride>& board) {
    return {transposed(board.mover), transposed(board.other)};
  }

  int size_;
};

}  // namespace othorro
