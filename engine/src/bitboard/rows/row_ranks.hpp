// The solver's move ordering on boards above 8x8. A move is named by the number that row_endgame.hpp gives its square.
#pragma once

#include "bitboard/endgame/endgame_batch.hpp"
#include "bitboard/rows/row_grid.hpp"
#include "bitboard/rows/row_rules.hpp"

namespace othorro::OTHORRO_ISA {

/// A set of moves has a bit for each number.
inline constexpr std::size_t move_sets = 1 << max_shared_empties;

/// For each set of moves, their list with the lowest number first.
inline constexpr auto by_number = [] {
  std::array<MoveList, move_sets> lists{};
  for (unsigned set = 1; set < move_sets; ++set) lists[set] = lists[set & (set - 1)].with_first(std::countr_zero(set));
  return lists;
}();

template <int Stride, Topology Geometry>
class RowRanks {
  using Layout = RowLanes<Stride>;
  using Rules = RowRules<Stride, Geometry>;
  using Lanes = typename Layout::Lanes;
  using Rows = typename Layout::Rows;
  using Boards = typename Layout::Boards;
  static constexpr int width = Layout::width;

 public:
  /// The square of each number.
  using Squares = std::array<typename Layout::Row, max_shared_empties>;

  explicit RowRanks(const Shape<Stride>& shape) : open_(shape.open), size_(shape.size) {}

  /// As Endgame::rank.
  void rank(const Nodes<Stride>& nodes, int first, int count, const RankWeights& weights) const {
    for (int at = first; at < first + count; at += width) {
      Boards boards;
      Layout::gather(
          size_, [&](int lane) { return &nodes.mover[at + lane]; }, boards.mover);
      Layout::gather(
          size_, [&](int lane) { return &nodes.other[at + lane]; }, boards.other);
      rank(boards, weights, nodes.value + at);
    }
  }

  /// Ranks the moves of all the positions, a lane for each move, and puts each list in that order. `play` gives the
  /// boards after a vector of pending moves.
  template <class Play>
  void sort_lists(EndgameBatch& batch, int count, const RankWeights& weights, const Play& play) {
    for (int first = 0, end = 0; first < count; first = end) {
      int moves = 0;
      for (; end < count && moves + max_endgame_empties <= max_endgame_batch; ++end) {
        for (MoveList list{batch.untried[end]}; !list.empty(); list = list.rest(), ++moves) {
          children_.mover[moves] = batch.mover[end];
          children_.other[moves] = batch.other[end];
          children_.move[moves] = list.first();
        }
      }
      std::array<std::int64_t, EndgameBatch::room> ranks;
      for (int at = 0; at < moves; at += width) {
        Boards boards;
        play(children_, at, boards);
        rank(boards, weights, &ranks[at]);
      }
      EndgameBatch::Column keys;
      for (int at = 0; at < moves; ++at) keys[at] = move_key(static_cast<Word>(ranks[at]), children_.move[at]);

      const Word* next_keys = keys.data();
      for (int at = first; at < end; ++at) {
        const int length = MoveList{batch.untried[at]}.size();
        batch.untried[at] = MoveList::sorted(next_keys, length).word;
        next_keys += length;
      }
    }
  }

  /// Sets the weights that by_offsets() uses for that number of empty squares.
  void use_offsets(int empties, const OffsetWeights& weights) {
    if (offsets_[empties].digits != weights.digits) forget_orders();
    offsets_[empties] = weights;
  }

  /// Orders a set of moves by their offsets, the best first. Nearly every empty square is a move, so it sums over the
  /// moves in place of the empty squares. The order then depends only on the set and the weights, and can be cached.
  OTHORRO_INLINE MoveList by_offsets(Word set, int empties, const Squares& squares) {
    const Word slot = set + empties % 2 * move_sets;
    if (ordered_for_[slot] != empties) {
      orders_[slot] = best_first(by_number[set], offsets_[empties], squares).word;
      ordered_for_[slot] = static_cast<std::uint8_t>(empties);
    }
    return {orders_[slot]};
  }

  /// Clears the cache of orders. Call it when the squares are renumbered.
  void forget_orders() { ordered_for_.fill(0); }

 private:
  /// Ranks the positions that some moves have led to. A term whose weight is 0 costs nothing.
  [[gnu::noinline]] void rank(const Boards& boards, const RankWeights& weights, std::int64_t* ranks) const {
    std::array<std::int64_t, width> sums;
    sums.fill(rank_offset);
    Rows empty, found;
    Layout::fill(size_, empty, [&](int row) {
      return and_neither(Layout::row_of(open_, row), boards.mover[row], boards.other[row]);
    });
    if (Geometry == Topology::torus && weights.forecast != 0) {
      const auto open = [&](int row) { return Layout::row_of(open_, row); };
      Rows threats;
      Rules::legal_moves(size_, boards.mover, boards.other, open, found, threats);
      TorusForecast<RowGrid<Stride>>::forecast(*weights.model, RowGrid<Stride>(size_), boards.mover, boards.other,
                                               found, threats, width, ranks);
      for (int lane = 0; lane < width; ++lane) ranks[lane] = rank_offset + ranks[lane] * weights.forecast;
      return Layout::add_weighted(ranks, Layout::count(size_, found), weights.replies);
    }
    Layout::add_weighted(sums.data(), Layout::count(size_, boards.mover), weights.discs);
    if (weights.replies != 0) {
      Rules::captures(size_, boards.mover, boards.other, found);
      Layout::add_weighted(sums.data(), Layout::count(size_, [&](int row) { return found[row] & empty[row]; }),
                           weights.replies);
    }
    if (weights.exposed != 0) {
      Rules::exposed(size_, empty, boards.other, found);
      Layout::add_weighted(sums.data(), Layout::count(size_, found), weights.exposed);
    }
    if (weights.crowding != 0) Layout::add_weighted(sums.data(), Rules::count_pairs(size_, empty), weights.crowding);
    std::copy(sums.begin(), sums.end(), ranks);
  }

  /// The weights are those of 8x8, so a greater distance counts as 4.
  [[nodiscard, gnu::noinline]] MoveList best_first(MoveList moves, const OffsetWeights& weights,
                                                   const Squares& squares) const {
    const auto distance = [&](int a, int b) { return std::min({std::abs(a - b), size_ - std::abs(a - b), 4}); };
    std::array<Word, max_shared_empties> sums{};
    std::array<Word, max_endgame_empties> keys;
    int count = 0;
    for (; !moves.empty(); moves = moves.rest()) {
      for (MoveList others = moves.rest(); !others.empty(); others = others.rest()) {
        const int a = squares[moves.first()], b = squares[others.first()];
        const Word multiple =
            weights.multiple_at(8 * distance(a / Stride, b / Stride) + distance(a % Stride, b % Stride));
        sums[moves.first()] += multiple;
        sums[others.first()] += multiple;
      }
      keys[count++] = move_key(sums[moves.first()], moves.first());
    }
    return MoveList::sorted(keys.data(), count);
  }

  Bits<Stride> open_;
  int size_;
  std::array<OffsetWeights, max_endgame_empties + 1> offsets_{};
  /// The cache of by_offsets(): for each slot, the number of empty squares that it was made for (0 if unused), and the
  /// order. A set has two slots, since it often comes up both with and without an empty square that is not a move.
  std::array<std::uint8_t, 2 * move_sets> ordered_for_{};
  std::array<Word, 2 * move_sets> orders_;
  EndgameBatch children_{};
};

}  // namespace othorro::OTHORRO_ISA
