// The solver's move ordering on boards of up to 8x8, with a position in each lane.
#pragma once

#include "bitboard/endgame/endgame_batch.hpp"
#include "bitboard/selection_sort.hpp"
#include "bitboard/word/word_flips.hpp"
#include "bitboard/word/word_grid.hpp"
#include "bitboard/word/word_tiers.hpp"

namespace othorro::OTHORRO_ISA {

template <int N, Topology Geometry>
struct WordRanks {
  using Rules = WordRules<N, Geometry>;
  static constexpr bool is_flat = Geometry == Topology::flat;

  /// The weighted sum for the position after a move. A term whose weight is 0 costs nothing.
  OTHORRO_INLINE static Words rank(Words mover, Words other, Words open, const RankWeights& weights) {
    if constexpr (!is_flat && N >= torus::trained_sizes.front()) {
      if (weights.forecast != 0) return rank_by_model(mover, other, weights);
    }
    const Words empty = open & ~(mover | other);
    Halves sum = Halves(count_bits(mover)) * weights.discs;
    if (weights.replies != 0) sum += Halves(count_bits(Rules::captures(mover, other) & empty)) * weights.replies;
    if (weights.exposed != 0) sum += Halves(count_bits(Rules::exposed(empty, other))) * weights.exposed;
    if (weights.crowding != 0) sum += Halves(Rules::count_pairs(empty)) * weights.crowding;
    if (is_flat && weights.corners.anchored != 0) sum += sum_corners(mover, other, open, weights.corners);
    return Words(sum + Halves(broadcast(rank_offset)));
  }

  /// The legal moves as a list, in the order to try them. The first `used` lanes have `empties` empty squares.
  static MoveLists list_moves(Words mover, Words other, Words open, int used, int empties, const RankWeights& weights) {
    if (!weights.looks_ahead() && (is_flat || weights.offsets.unit == 0)) {
      return list_without_keys(mover, other, open, empties, is_flat && weights.tier != 0);
    }
    Keys keys;
    if (!weights.looks_ahead()) {
      Words moves = Rules::legal_moves(mover, other, open);
      for (int at = 0; at < empties; ++at, moves &= moves - 1) {
        const Words square = first_square(moves);
        keys[at] = Halves(key(sum_offsets(and_neither(open, mover, other), square, weights.offsets), square, moves));
      }
      return list_by_keys(keys, empties);
    }

    // On a torus nearly every empty square is a move, so try them all. On a flat board only half are, so find those.
    Words squares = is_flat ? Rules::legal_moves(mover, other, open) & Words(lane_numbers() < broadcast(used))
                            : and_neither(open, mover, other);
    int count = 0;
    if (3 * used <= 2 * lanes) {
      count = keys_of_few(mover, other, open, squares, used, weights, keys);
    } else {
      for (; is_flat ? any(squares) : count < empties; ++count, squares &= squares - 1) {
        keys[count] = Halves(key_of(mover, other, open, first_square(squares), weights));
        if (is_flat) keys[count] |= Halves(where_zero(squares, broadcast(no_move)));
      }
    }
    return list_by_keys(keys, count);
  }

 private:
  /// Small numbers use the low half of each lane, where every instruction set can multiply and compare.
  using Halves = std::int32_t __attribute__((vector_size(sizeof(Words))));

  /// For each empty square: its move_key, or no_move.
  using Keys = std::array<Halves, max_endgame_empties>;
  static constexpr Word no_move = INT32_MAX;

  /// A list grows at its front, so the worst move goes in first.
  OTHORRO_INLINE static MoveLists list_without_keys(Words mover, Words other, Words open, int empties, bool by_tiers) {
    const SquareTiers tiers(and_neither(open, mover, other), open);
    MoveLists lists{broadcast(empty_list)};
    Words moves = Rules::legal_moves(mover, other, open);
    for (int listed = 0; listed < empties; ++listed) {
      const Words worst = by_tiers ? tiers.worst_of(moves) : moves;
      lists.add_first(first_square(worst), moves);
      moves = by_tiers ? moves ^ (worst & -worst) : moves & (moves - 1);
    }
    return lists;
  }

  /// A list grows at its front, so the move with the greatest key goes in first.
  OTHORRO_INLINE static MoveLists list_by_keys(Keys& keys, int count) {
    MoveLists lists{broadcast(empty_list)};
    for (int at = 0; at < count; ++at) {
      bring_forward<Select::greatest>(keys.data() + at, keys.data() + count);
      lists.add_first(move_of_key(Words(keys[at])), Words(keys[at]) ^ no_move);
    }
    return lists;
  }

  /// The move is legal where `legal` is not 0.
  OTHORRO_INLINE static Words key(Words value, Words square, Words legal) {
    return move_key(value, square) | where_zero(legal, broadcast(no_move));
  }

  OTHORRO_INLINE static Halves sum_corners(Words mover, Words other, Words open, const CornerWeights& weights) {
    const Words corners = corners_of(open);
    const Words edges = ~(within_row(open) & within_column(open));
    const Words empty = and_neither(open, mover, other);
    const auto anchored = [&](Words discs) {
      Words joined = discs & corners;
#pragma GCC unroll 4
      for (int step = 0; step < 4; ++step) {
        joined |= and3(discs, edges, or3(joined << 8, joined >> 8, (joined << 1 | joined >> 1) & within_row(open)));
      }
      return Halves(count_bits(joined));
    };
    const Words risky = Rules::neighbours(empty & corners);
    return Halves(count_bits(and3(Rules::captures(mover, other), empty, corners))) * weights.offered +
           (anchored(other) - anchored(mover)) * weights.anchored +
           (Halves(count_bits(other & risky)) - Halves(count_bits(mover & risky))) * weights.risky;
  }

  /// Sums the offset weights of the empty squares as seen from `square`, in multiples of `weights.unit`.
  OTHORRO_INLINE static Words sum_offsets(Words empty, Words square, const OffsetWeights& weights) {
    const Words view = Translation<N, Geometry>::to_origin(square)(empty);
    Words sum{};
#pragma GCC unroll 3
    for (int digit = 0; digit < OffsetWeights::digit_count; ++digit)
      sum += count_in_bytes(view & weights.digits[digit]) << digit;
    return sum_bytes(sum);
  }

  [[gnu::noinline]] static Words rank_by_model(Words mover, Words other, const RankWeights& weights) {
    const Words moves = Rules::legal_moves(mover, other, WordGrid<N>::squares());
    const Words threats = Rules::legal_moves(other, mover, WordGrid<N>::squares());
    std::array<std::int64_t, lanes> forecasts;
    TorusForecast<WordGrid<N>>::forecast(*weights.model, {}, {mover}, {other}, {moves}, {threats}, lanes,
                                         forecasts.data());
    // Masking the sum instead sends Clang 14 into an endless loop when it compiles for WebAssembly.
    const auto low_halves = Halves(load(forecasts.data()) & low_bits(32));
    return Words(Halves(broadcast(rank_offset)) + low_halves * weights.forecast +
                 Halves(count_bits(moves)) * weights.replies);
  }

  OTHORRO_INLINE static Words key_of(Words mover, Words other, Words open, Words square, const RankWeights& weights) {
    const Words flips = WordFlips<N, Geometry>::at(mover, other, square);
    auto value = Halves(rank(other ^ flips, or3(mover, flips, broadcast(1) << square), open, weights));
    if constexpr (is_flat) {
      value += Halves(SquareTiers(and_neither(open, mover, other), open).of(square)) * weights.tier;
    } else if (weights.offsets.unit != 0) {
      value += Halves(sum_offsets(and_neither(open, mover, other), square, weights.offsets)) * weights.offsets.unit;
    }
    return key(Words(value), square, flips);
  }

  /// Computes the keys when few lanes are in use, by giving a lane to each pair of a position and one of its `tried`
  /// squares. Returns the greatest number of such squares that any position has.
  static int keys_of_few(Words mover, Words other, Words open, Words tried, int used, const RankWeights& weights,
                         Keys& keys) {
    std::array<Word, max_endgame_empties * lanes> movers, others, squares;
    std::array<int, lanes + 1> ends{};
    int pairs = 0;
    int most = 0;
    for (int lane = 0; lane < used; ++lane) {
      for (Word left = tried[lane]; left != 0; left &= left - 1, ++pairs) {
        movers[pairs] = mover[lane];
        others[pairs] = other[lane];
        squares[pairs] = std::countr_zero(left);
      }
      ends[lane + 1] = pairs;
      most = std::max(most, pairs - ends[lane]);
    }
    for (auto* column : {&movers, &others, &squares}) store(&(*column)[pairs], Words{});
    for (int at = 0; at < pairs; at += lanes) {
      store(&squares[at], key_of(load(&movers[at]), load(&others[at]), open, load(&squares[at]), weights));
    }
    for (int at = 0; at < most; ++at) {
      Words column = broadcast(no_move);
      for (int lane = 0; lane < used; ++lane) {
        column[lane] = ends[lane] + at < ends[lane + 1] ? squares[ends[lane] + at] : no_move;
      }
      keys[at] = Halves(column);
    }
    return most;
  }
};

}  // namespace othorro::OTHORRO_ISA
