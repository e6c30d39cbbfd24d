// The endgame's batches on boards of up to 8x8, with a position in each lane. A move's number is its square.
#pragma once

#include "bitboard/endgame/endgame_batch.hpp"
#include "bitboard/word/word_ranks.hpp"
#include "bitboard/word/word_stable.hpp"

namespace othorro::OTHORRO_ISA {

template <int N, Topology Geometry>
class WordEndgame final : public EndgameLayout<8> {
 public:
  explicit WordEndgame(const Shape<8>& shape) : shape_(shape) {}

  void rank(const Nodes<8>& nodes, int first, int count, const RankWeights& weights) override {
    for (int at = first; at < first + count; at += lanes) {
      store(nodes.value + at, Ranks::rank(load(nodes.mover + at), load(nodes.other + at), open(), weights));
    }
  }

  void start(std::span<const Board<8>> boards, EndgameBatch& roots) override {
    for (std::size_t at = 0; at < boards.size(); ++at) {
      roots.mover[at] = boards[at].mover.words[0];
      roots.other[at] = boards[at].other.words[0];
    }
  }

  [[nodiscard]] int count_discs(Word side) const override { return std::popcount(side); }

  [[nodiscard]] int count_stable(const Board<8>& board) const override {
    if (Geometry == Topology::torus) return 0;
    const Words empty = broadcast(shape_.empty_squares(board).words[0]);
    return std::popcount(StableDiscs::of(broadcast(board.other.words[0]), empty, open())[0]);
  }

  bool mark_hopeless(EndgameBatch& batch, int count, const EndgameTask& task) override {
    if (Geometry == Topology::torus) return false;  // With no edge, hardly a disc is stable.
    if (task.move_pending) play_pending(batch, count);
    // The mover falls short if the other side keeps more discs than this.
    const auto spare = static_cast<Word>((shape_.open_count - task.target) / 2);
    for (int first = 0; first < count; first += lanes) {
      const Words other = load(&batch.other[first]);
      Words hopeless{};
      if ((sign_bits(spare - count_bits(other)) & lanes_in_use(count - first)) != 0) {
        const Words stable = StableDiscs::of(other, and_neither(open(), load(&batch.mover[first]), other), open());
        hopeless = where_negative(spare - count_bits(stable));
      }
      store(&batch.untried[first], select(hopeless, broadcast(all_failed), broadcast(unlisted)));
    }
    return true;
  }

  void list_moves(EndgameBatch& batch, int count, const EndgameTask& task, const RankWeights& weights) override {
    if (task.move_pending) play_pending(batch, count);
    for (int first = 0; first < count; first += lanes) {
      const MoveLists lists = Ranks::list_moves(load(&batch.mover[first]), load(&batch.other[first]), open(),
                                                count - first, task.empties, weights);
      store(&batch.untried[first], lists.words);
    }
  }

  void play_last_two(EndgameBatch& batch, int count, const EndgameTask& task, Result& result) override {
    if (task.move_pending) play_pending(batch, count);
    for (int first = 0; first < count; first += lanes) {
      const Words mover = load(&batch.mover[first]);
      const Words other = load(&batch.other[first]);
      const unsigned used = lanes_in_use(count - first);
      const Words squares = and_neither(open(), mover, other);
      const Words a = first_square(squares);
      const Words b = first_square(squares & (squares - 1));
      const View from_a(mover, other, a);
      const View from_b(mover, other, b);
      const auto a_to_b = Translation<N, Geometry>::between(b, a);
      const Ending by_a = play_out(from_a, from_b, a_to_b, task.target, used, result);
      const Ending by_b = play_out(from_b, from_a, a_to_b.back(), task.target, used, result);
      const Words both_short = (by_a.surplus & by_b.surplus) >> 63;
      store(&batch.untried[first], select(by_a.illegal & by_b.illegal, broadcast(empty_list), both_short * all_failed));
    }
  }

 private:
  using Flips = WordFlips<N, Geometry>;
  using Ranks = WordRanks<N, Geometry>;
  using View = typename Flips::View;

  static constexpr Word whole_board = first_column * low_bits(N) & low_bits(8 * N);

  [[gnu::noinline]] static void play_pending(EndgameBatch& batch, int count) {
    for (int first = 0; first < count; first += lanes) {
      const Words mover = load(&batch.mover[first]);
      const Words other = load(&batch.other[first]);
      const Words square = load(&batch.move[first]) & last_move_number;  // An idle lane may hold anything.
      const Words flips = Flips::at(mover, other, square);
      store(&batch.mover[first], other ^ flips);
      store(&batch.other[first], or3(mover, flips, broadcast(1) << square));
    }
  }

  struct Ending {
    Words illegal;  ///< All ones or 0.
    Words surplus;  ///< Negative where the move is illegal or falls short of the target.
  };

  /// Plays the move of `first`, and then whoever can plays that of `last`.
  OTHORRO_INLINE Ending play_out(View first, View last, Translation<N, Geometry> first_to_last, int target,
                                 unsigned used, Result& result) {
    const Words flips = Flips::in_view(first.mover, first.other, first.square);
    const Words illegal = where_zero(flips, ~Words{});
    const Words own = (last.mover | first_to_last(flips | broadcast(1) << first.square)) & whole_board;
    const Words opposing = last.other & ~own;
    const Words reply = last_flips(opposing, own, last.square);
    Words lead = 2 * count_bits(own ^ reply) - static_cast<Word>(shape_.open_count);
    const Words no_reply = where_zero(reply, ~Words{});
    result.nodes += count_lanes(sign_bits(~illegal) & used) + count_lanes(sign_bits(~(illegal | no_reply)) & used);

    // If the opponent must pass, the mover's lead can only grow, so play on only where it is too small.
    const Words again = no_reply & ~illegal & where_negative(lead - static_cast<Word>(target));
    if ((sign_bits(again) & used) != 0) {
      const Words gain = last_flips(own, opposing, last.square);
      const Words over = where_zero(gain, again);
      const Words early_lead = lead + 1;  // `lead` counted the last square as the opponent's.
      const Words early_score = Geometry == Topology::flat ? early_lead + sign_of(early_lead) : early_lead;
      lead = select(over, early_score, lead + (again & (2 * count_bits(gain) + 2)));
      result.ended_early_near_target |= (sign_bits(over) & used) != 0;
      result.nodes += 2 * count_lanes(sign_bits(again & ~over) & used);  // The pass and the move.
    }
    return {illegal, illegal | (lead - static_cast<Word>(target))};
  }

  /// All ones or 0.
  OTHORRO_INLINE static Words where_negative(Words x) { return -(x >> 63); }
  /// 1, 0 or -1: added to a lead, it gives the one empty square to the winner.
  OTHORRO_INLINE static Words sign_of(Words x) { return where_negative(x) - where_negative(-x); }

  /// The flips of a move on the only empty square.
  [[nodiscard]] OTHORRO_INLINE Words last_flips(Words mover, Words other, Words square) const {
    if (Geometry == Topology::flat || shape_.has_walls()) return Flips::in_view(mover, other, square);
    return Flips::template in_view<false>(mover, other, square);
  }

  [[nodiscard]] OTHORRO_INLINE Words open() const { return broadcast(shape_.open.words[0]); }

  Shape<8> shape_;
};

}  // namespace othorro::OTHORRO_ISA
