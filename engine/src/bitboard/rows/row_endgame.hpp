// The endgame's batches on boards above 8x8. row_ranks.hpp orders their moves.
//
// A batch's columns hold indexes into a pool of bitboards, so that removing settled positions copies no board. The few
// squares that are empty in any root position are numbered, and a move is named by its square's number.
#pragma once

#include "bitboard/endgame/endgame_batch.hpp"
#include "bitboard/rows/row_flips.hpp"
#include "bitboard/rows/row_ranks.hpp"
#include "bitboard/rows/row_rules.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride, Topology Geometry>
class RowEndgame final : public EndgameLayout<Stride> {
  using Layout = RowLanes<Stride>;
  using Rules = RowRules<Stride, Geometry>;
  using Flips = RowFlips<Stride, Geometry>;
  using Row = typename Layout::Row;
  using Lanes = typename Layout::Lanes;
  using Rows = typename Layout::Rows;
  using Boards = typename Layout::Boards;
  using Result = typename Endgame<Stride>::Result;
  static constexpr int width = Layout::width;

 public:
  explicit RowEndgame(const Shape<Stride>& shape)
      : shape_(shape), size_(shape.size), pool_(new Bits<Stride>[slot_of(max_endgame_empties + 1, 0)]), ranks_(shape) {}

  void rank(const Nodes<Stride>& nodes, int first, int count, const RankWeights& weights) override {
    ranks_.rank(nodes, first, count, weights);
  }

  void start(std::span<const Board<Stride>> boards, EndgameBatch& roots) override {
    const int empties = shape_.empties(boards.front());
    Board<Stride> in_all{shape_.open, {}};
    for (int at = 0; at < std::ssize(boards); ++at) {
      const Board<Stride>& board = boards[at];
      pool_[roots.mover[at] = slot_of(empties, 0) + at] = board.mover;
      pool_[roots.other[at] = slot_of(empties, 1) + at] = board.other;
      for (int word = 0; word < Bits<Stride>::word_count; ++word) {
        in_all.mover.words[word] &= board.mover.words[word] | board.other.words[word];
      }
    }
    number_squares(shape_.empty_squares(in_all));
  }

  [[nodiscard]] int count_discs(Word side) const override { return pool_[side].count(); }

  void list_moves(EndgameBatch& batch, int count, const EndgameTask& task, const RankWeights& weights) override {
    const bool has_offsets = weights.offsets.unit != 0;
    if (has_offsets) ranks_.use_offsets(task.empties, weights.offsets);
    for (int first = 0; first < count; first += width) {
      Boards boards;
      Rows captures;
      fetch(batch, first, task, boards);
      if (task.move_pending) keep(boards, batch, first, task.empties);
      Rules::captures(size_, boards.mover, boards.other, captures);
      Lanes legal{};
      for (int number = 0; number < numbered_; ++number) {
        const Lanes move = where_empty(boards, number) & captures[squares_[number] / Stride];
        legal |= Layout::where_any(move, Layout::all(Word{1} << number));
      }
      const auto sets = Layout::to_array(legal);
      for (int lane = 0; lane < std::min(count - first, width); ++lane) {
        const MoveList list =
            has_offsets ? ranks_.by_offsets(sets[lane], task.empties, squares_) : by_number[sets[lane]];
        batch.untried[first + lane] = list.word;
      }
    }
    if (!weights.looks_ahead()) return;
    ranks_.sort_lists(batch, count, weights, [this](const EndgameBatch& moves, int first, Boards& boards) {
      fetch(moves, first, {.move_pending = true}, boards);
    });
  }

  void play_last_two(EndgameBatch& batch, int count, const EndgameTask& task, Result& result) override {
    for (int first = 0; first < count; first += width) {
      Boards boards;
      fetch(batch, first, task, boards);
      Lanes earlier{}, later{};
      for (int number = 0; number < numbered_; ++number) {
        const Lanes empty = Layout::where_any(where_empty(boards, number), ~Lanes{});
        earlier = select(empty, later, earlier);
        later = select(empty, Layout::all(squares_[number]), later);
      }
      const Crossing a(size_, boards, earlier), b(size_, boards, later);
      const Lanes discs = Layout::count(size_, boards.mover);
      const Lanes used = Lanes(lane_numbers_in_rows() < Layout::all(std::min(count - first, width)));
      const Ending by_a = play_out(discs, a, b, task.target, used, result);
      const Ending by_b = play_out(discs, b, a, task.target, used, result);

      const Lanes stuck = ~(by_a.legal | by_b.legal);
      const Lanes verdict =
          select(stuck, Layout::all(empty_list), ~(by_a.reached | by_b.reached) & Layout::all(all_failed));
      const auto verdicts = Layout::to_array(verdict);
      std::copy(verdicts.begin(), verdicts.end(), &batch.untried[first]);
      if (task.move_pending && any(Words(stuck & used))) keep(boards, batch, first, task.empties);  // For the passes.
    }
  }

 private:
  using Signed = typename VectorOf<std::make_signed_t<Row>>::Type;

  /// Numbers the empty squares. A square keeps its number until the numbers run out, so that the move orders which
  /// `ranks_` has cached stay valid for many batches.
  void number_squares(const Bits<Stride>& empty) {
    assert(empty.count() <= max_shared_empties);
    Bits<Stride> fresh = empty;
    for (int word = 0; word < Bits<Stride>::word_count; ++word) fresh.words[word] &= ~with_numbers_.words[word];
    if (numbered_ + fresh.count() > max_shared_empties) {
      numbered_ = 0;
      with_numbers_ = {};
      ranks_.forget_orders();
      fresh = empty;
    }
    for (int word = 0; word < Bits<Stride>::word_count; ++word) with_numbers_.words[word] |= fresh.words[word];
    fresh.take(max_shared_empties, [&](int square) { squares_[numbered_++] = static_cast<Row>(square); });
  }

  /// The first slot in the pool for one side's discs in the positions with that many empty squares.
  static constexpr int slot_of(int empties, int side) { return (2 * empties + side) * EndgameBatch::room; }

  OTHORRO_INLINE static Lanes lane_numbers_in_rows() {
    Lanes numbers{};
    for (int lane = 0; lane < width; ++lane) numbers[lane] = lane;
    return numbers;
  }

  /// The bit of a numbered square, in the lanes where it is still empty.
  [[nodiscard]] OTHORRO_INLINE Lanes where_empty(const Boards& boards, int number) const {
    const int square = squares_[number];
    return and_neither(Layout::all(Word{1} << square % Stride), boards.mover[square / Stride],
                       boards.other[square / Stride]);
  }

  /// Reads a vector of positions, and plays their pending moves. Lanes past the end of the batch get whatever the
  /// columns last held there, which is some slot in the pool and some move's number.
  [[gnu::noinline]] void fetch(const EndgameBatch& batch, int first, const EndgameTask& task, Boards& boards) const {
    Layout::gather(
        size_, [&](int lane) { return &pool_[batch.mover[first + lane]]; }, boards.mover);
    Layout::gather(
        size_, [&](int lane) { return &pool_[batch.other[first + lane]]; }, boards.other);
    if (!task.move_pending) return;
    std::array<Row, width> numbers;
    std::copy_n(&batch.move[first], width, numbers.begin());
    Lanes squares{};
    for (int number = 0; number < numbered_; ++number) {
      squares = load<Lanes>(numbers.data()) == Layout::all(number) ? Layout::all(squares_[number]) : squares;
    }
    Flips::play(size_, boards, squares, boards);
  }

  void keep(const Boards& boards, EndgameBatch& batch, int first, int empties) {
    Layout::scatter(size_, boards.mover, &pool_[slot_of(empties, 0) + first]);
    Layout::scatter(size_, boards.other, &pool_[slot_of(empties, 1) + first]);
    for (int at = first; at < first + width; ++at) {
      batch.mover[at] = slot_of(empties, 0) + at;
      batch.other[at] = slot_of(empties, 1) + at;
    }
  }

  /// Two masks: each lane is all ones or 0.
  struct Ending {
    Lanes legal;
    Lanes reached;
  };

  /// An empty square, and the discs on the lines through it.
  struct Crossing {
    OTHORRO_INLINE Crossing(int size, const Boards& boards, Lanes square) {
      Flips::trace(size, square, move);
      mover = Flips::gather(size, boards.mover, move);
      other = Flips::gather(size, boards.other, move);
    }

    typename Flips::Move move;
    typename Flips::Lines mover;
    typename Flips::Lines other;
  };

  /// Plays `first` for the mover, who has `discs` discs, and then `last` for whoever can. It makes no board.
  [[gnu::noinline]] Ending play_out(Lanes discs, const Crossing& first, const Crossing& last, int target, Lanes used,
                                    Result& result) const {
    const auto reaches = [&](Lanes lead) { return Lanes(Signed(lead) >= Signed(Layout::all(target))); };
    const auto flipped = Flips::flips(size_, first.mover, first.other, first.move);
    const Lanes legal = Layout::where_any(flipped.merged(), used);
    const auto gains = Flips::gains_seen_from(size_, flipped, first.move, last.move);
    const auto own = last.mover.with(gains);
    const auto opposing = last.other.without(gains);
    const Lanes reply = Flips::count(size_, Flips::flips(size_, opposing, own, last.move), last.move);
    Lanes lead = 2 * (discs + 1 + Flips::count(size_, flipped, first.move) - reply) - Layout::all(shape_.open_count);
    const Lanes replied = Layout::where_any(reply, legal);
    result.nodes += count_chosen(legal) + count_chosen(replied);

    // If the opponent must pass, the mover's lead can only grow, so play on only where it is too small.
    const Lanes again = and_neither(legal, replied, reaches(lead));
    if (any(Words(again))) {
      const Lanes gain = Flips::count(size_, Flips::flips(size_, own, opposing, last.move), last.move);
      const Lanes moved = Layout::where_any(gain, again);
      const Lanes early_lead = lead + 1;  // `lead` counted the last square as the opponent's.
      const auto sign = Lanes((Signed(early_lead) < 0) - (Signed(early_lead) > 0));
      const Lanes early_score = Geometry == Topology::flat ? early_lead + sign : early_lead;
      lead = select(again ^ moved, early_score, lead + (moved & (2 * gain + 2)));
      result.ended_early_near_target |= any(Words(again ^ moved));
      result.nodes += 2 * count_chosen(moved);  // The pass and the move.
    }
    return {legal, legal & reaches(lead)};
  }

  /// The number of lanes that are all ones.
  OTHORRO_INLINE static int count_chosen(Lanes chosen) {
    int count = 0;
#pragma GCC unroll 4
    for (int shift = 0; shift < 64; shift += Stride) count += count_lanes(sign_bits(Words(chosen) << shift));
    return count;
  }

  Shape<Stride> shape_;
  int size_;
  std::unique_ptr<Bits<Stride>[]> pool_;
  std::array<Row, max_shared_empties> squares_{};
  Bits<Stride> with_numbers_{};
  int numbered_ = 0;
  RowRanks<Stride, Geometry> ranks_;
};

}  // namespace othorro::OTHORRO_ISA
