// The last empty squares on boards of up to 8x8: a null-window alpha-beta with a position in each lane.
//
// The positions of a batch all ask the same question: can the mover reach the target? In each round, those that are
// still open play their next move, and the children are settled as a batch in turn. So no branch waits on one position.
#pragma once

#include "bitboard/word/word_ordering.hpp"

namespace othorro::OTHORRO_ISA {

template <int N>
class WordEndgame final : public Endgame<8> {
 public:
  /// Each empty square takes a batch for the move, and may take one for a pass.
  explicit WordEndgame(const Shape<8>& shape) : shape_(shape), batches_(2 * max_empties + 2) {}

  void rank(const Nodes<8>& nodes, int first, int count, const Weights& weights) const override {
    for (int at = first; at < first + count; at += lanes) {
      store(nodes.value + at, Ordering::rank(load(nodes.mover + at), load(nodes.other + at), open(), weights));
    }
  }

  Answer reaches(const Board<8>& board, int empties, int target, bool expected, const Tactics& tactics) override {
    Batch& root = batches_.front();
    store(root.mover.data(), broadcast(board.mover.words[0]));
    store(root.other.data(), broadcast(board.other.words[0]));
    tactics_ = &tactics;
    answer_ = {};
    answer_.reached = settle(root, 1, {empties, target, expected, false}) == 0;
    return answer_;
  }

 private:
  using Flips = WordFlips<N>;
  using Ordering = WordOrdering<N>;

  static constexpr Word whole_board = first_column * low_bits(N) & low_bits(8 * N);
  static constexpr int capacity = 256;
  using Column = std::array<Word, capacity + 2 * max_lanes>;

  /// In place of a list of untried moves.
  static constexpr Word succeeded = 0;

  struct alignas(64) Batch {
    Column mover;
    Column other;
    Column parent;    ///< Its place in the batch above.
    Column untried;   ///< A list of moves, or `succeeded`.
    Column failures;  ///< The parents of the positions that cannot reach the target.

    Batch& next() { return this[1]; }
  };

  struct Question {
    int empties;
    int target;
    bool expected;
    bool after_pass;

    [[nodiscard]] Question after(bool pass) const { return {empties - (pass ? 0 : 1), 1 - target, !expected, pass}; }
  };

  /// Returns the number of failures.
  int settle(Batch& batch, int count, Question question) {
    int failures = 0;
    const int passes = question.empties == 2 ? try_last_two(batch, count, question.target, failures)
                                             : list_moves(batch, count, question);
    if (passes == 0 && question.empties == 2) return failures;
    if (passes > 0 && question.after_pass) end_games(batch, passes, question);
    if (passes > 0 && !question.after_pass) mark_successes(batch, settle(batch.next(), passes, question.after(true)));

    for (int round = 0; count > 0; ++round) {
      if (tactics_->close) question.expected = still_expected(question.expected, round);
      const int children = play_next(batch, count, moves_at_once(question, round, count));
      if (children > 0) mark_successes(batch, settle(batch.next(), children, question.after(false)));
      count = drop_settled(batch, count, failures);
    }
    return failures;
  }

  /// Trying several moves at once fills the lanes, and wastes work only when one of them succeeds. Near the end,
  /// that waste costs less than a vector that is part empty.
  [[nodiscard]] int moves_at_once(const Question& question, int round, int count) const {
    const bool near_the_end = question.empties <= 4;
    const bool alone = question.expected || (tactics_->close && round == 0 && !near_the_end);
    const int wanted = !alone ? std::min(tactics_->batch_size, capacity) : near_the_end ? max_lanes : 1;
    return std::max(1, wanted / count);
  }

  /// A position succeeds when one of its children fails.
  OTHORRO_INLINE static void mark_successes(Batch& batch, int failed_children) {
    for (int at = 0; at < failed_children; ++at) batch.untried[batch.next().failures[at]] = succeeded;
  }

  /// Scores the positions that would pass, when the other side has just passed.
  void end_games(Batch& batch, int passes, const Question& question) {
    const Batch& passed = batch.next();
    for (int at = 0; at < passes; ++at) {
      const int lead = std::popcount(passed.other[at]) - std::popcount(passed.mover[at]);
      const int score = final_score(lead, question.empties, shape_.topology);
      if (score >= question.target) batch.untried[passed.parent[at]] = succeeded;
      answer_.close_call |= score == question.target || score == question.target - 1;
    }
  }

  /// Positions with no move pass into the next batch. Returns how many.
  int list_moves(Batch& batch, int count, const Question& question) {
    const bool order_matters =
        question.expected || (tactics_->close && 2 * moves_at_once(question, 0, count) <= question.empties);
    const Weights weights = order_matters ? tactics_->weights[question.empties] : Weights{};
    int passes = 0;
    for (int first = 0; first < count; first += lanes) {
      const Words mover = load(&batch.mover[first]);
      const Words other = load(&batch.other[first]);
      const Words list = Ordering::list_moves(mover, other, open(), count - first, question.empties, weights);
      store(&batch.untried[first], list);
      const unsigned passing = ~has_moves(list) & in_use(count - first);
      if (passing != 0) passes = add_children(batch.next(), passes, other, mover, first, passing);
    }
    return passes;
  }

  /// Plays the next moves of each position into the next batch, and returns its size.
  int play_next(Batch& batch, int count, int moves_each) {
    int children = 0;
    for (int first = 0; first < count; first += lanes) {
      const Words mover = load(&batch.mover[first]);
      const Words other = load(&batch.other[first]);
      Words list = load(&batch.untried[first]);
      for (int played = 0; played < moves_each; ++played) {
        const unsigned playing = has_moves(list) & in_use(count - first);
        if (playing == 0) break;
        const Words square = list & 63;
        const Words flips = Flips::at(mover, other, square);
        const Words gained = or3(mover, flips, broadcast(1) << square);
        children = add_children(batch.next(), children, other ^ flips, gained, first, playing);
        list = list >> 6 | where_zero(list >> 6, list);
      }
      store(&batch.untried[first], list);
    }
    answer_.nodes += children;
    return children;
  }

  /// Keeps the positions that have moves left to try, and returns how many.
  static int drop_settled(Batch& batch, int count, int& failures) {
    int kept = 0;
    for (int first = 0; first < count; first += lanes) {
      const Words list = load(&batch.untried[first]);
      const Words parent = load(&batch.parent[first]);
      const unsigned open = has_moves(list) & in_use(count - first);
      failures = append(batch.failures, failures, parent, sign_bits(-list) & ~open & in_use(count - first));
      append(batch.mover, kept, load(&batch.mover[first]), open);
      append(batch.other, kept, load(&batch.other[first]), open);
      append(batch.parent, kept, parent, open);
      kept = append(batch.untried, kept, list, open);
    }
    return kept;
  }

  /// Plays out both orders of the last two squares. Positions with no move pass, as in list_moves.
  int try_last_two(Batch& batch, int count, int target, int& failures) {
    int passes = 0;
    for (int first = 0; first < count; first += lanes) {
      const Words mover = load(&batch.mover[first]);
      const Words other = load(&batch.other[first]);
      const unsigned used = in_use(count - first);
      const Words squares = open() & ~(mover | other);
      const Words a = first_square(squares);
      const Words b = first_square(squares & (squares - 1));
      const View from_a(mover, other, a);
      const View from_b(mover, other, b);
      const auto a_to_b = Translation<N>::between(b, a);
      const Ending by_a = play_out(from_a, from_b, a_to_b, target, used);
      const Ending by_b = play_out(from_b, from_a, a_to_b.back(), target, used);
      const Words stuck = by_a.illegal & by_b.illegal;
      const unsigned failed = sign_bits(by_a.surplus & by_b.surplus & ~stuck) & used;
      failures = append(batch.failures, failures, load(&batch.parent[first]), failed);
      store(&batch.untried[first], stuck & empty_list);
      const unsigned passing = sign_bits(stuck) & used;
      if (passing != 0) passes = add_children(batch.next(), passes, other, mover, first, passing);
    }
    answer_.nodes += 4 * count;
    return passes;
  }

  struct Ending {
    Words illegal;  ///< All ones or 0.
    Words surplus;  ///< Negative where the move is illegal or falls short of the target.
  };

  /// A position, translated to have a move at square 0.
  struct View {
    OTHORRO_INLINE View(Words own, Words opposing, Words square)
        : mover(Translation<N>::to_origin(square)(own)), other(Translation<N>::to_origin(square)(opposing)) {}

    Words mover;
    Words other;
  };

  OTHORRO_INLINE Ending play_out(View first, View last, Translation<N> first_to_last, int target, unsigned used) {
    const Words flips = Flips::at_origin(first.mover, first.other);
    const Words illegal = where_zero(flips, ~Words{});
    const Words own = (last.mover | first_to_last(flips | 1)) & whole_board;
    const Words opposing = last.other & ~own;
    const Words reply = last_flips(opposing, own);
    Words lead = 2 * count_bits(own ^ reply) - static_cast<Word>(shape_.open_count);

    // Where the opponent must pass, the lead can only grow. That matters only where it is short.
    const Words again = where_zero(reply, ~illegal) & -((lead - static_cast<Word>(target)) >> 63);
    if ((sign_bits(again) & used) != 0) {
      const Words gain = last_flips(own, opposing);
      const Words over = where_zero(gain, again);
      Words unfilled = lead + 1;
      if (shape_.topology == Topology::flat) unfilled += (-unfilled >> 63) - (unfilled >> 63);
      lead = select(over, unfilled, lead + (again & (2 * count_bits(gain) + 2)));
      answer_.close_call |= (sign_bits(over) & used) != 0;
    }
    return {illegal, illegal | (lead - static_cast<Word>(target))};
  }

  /// For a move on the only empty square.
  [[nodiscard]] OTHORRO_INLINE Words last_flips(Words mover, Words other) const {
    return shape_.has_walls() ? Flips::at_origin(mover, other) : Flips::template at_origin<false>(mover, other);
  }

  [[nodiscard]] OTHORRO_INLINE Words open() const { return broadcast(shape_.open.words[0]); }

  /// These give a bit for each lane.
  OTHORRO_INLINE static unsigned in_use(int positions) { return (1U << std::min(positions, lanes)) - 1; }
  OTHORRO_INLINE static unsigned has_moves(Words list) { return sign_bits(empty_list - list); }

  /// These return the new size.
  OTHORRO_INLINE static int append(Column& column, int size, Words values, unsigned chosen) {
    store(&column[size], compress(values, chosen));
    return size + (lanes == 2 ? static_cast<int>(chosen - chosen / 2) : std::popcount(chosen));
  }
  OTHORRO_INLINE static int add_children(Batch& next, int size, Words mover, Words other, int first, unsigned chosen) {
    append(next.mover, size, mover, chosen);
    append(next.other, size, other, chosen);
    return append(next.parent, size, lane_numbers() + static_cast<Word>(first), chosen);
  }

  Shape<8> shape_;
  std::vector<Batch> batches_;
  const Tactics* tactics_ = nullptr;
  Answer answer_{};
};

}  // namespace othorro::OTHORRO_ISA
