// The last empty squares: a null-window alpha-beta that works on a batch of positions at each ply.
//
// The positions of a batch all ask whether the mover can reach the same target. In each round, those that are still
// open play their next move, and the children are settled as a batch in turn. So no branch waits on one position.
//
//   batch           A      B      C      D         A position succeeds as soon as one of its children fails,
//   round 1         a1     b1     c1     d1        and fails when its moves run out.
//   children fail   yes    no     no     yes       A and D succeed, and leave the batch.
//   round 2                b2 b3  c2               The rest close up, and may play several moves to fill the lanes.
//   children fail          no yes no               B succeeds. C has no move left, so its own parent succeeds.
#pragma once

#include "bitboard/endgame/endgame_batch.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride>
class BatchedEndgame final : public Endgame<Stride> {
 public:
  using Result = typename Endgame<Stride>::Result;

  /// Each empty square takes a batch for the move, and may take one for a pass.
  BatchedEndgame(const Shape<Stride>& shape, std::unique_ptr<EndgameLayout<Stride>> layout)
      : shape_(shape), layout_(std::move(layout)), batches_(2 * max_endgame_empties + 2) {}

  void rank(const Nodes<Stride>& nodes, int first, int count, const RankWeights& weights) override {
    assert(nodes.has_room_to_run_over(first + count));
    layout_->rank(nodes, first, count, weights);
  }

  [[nodiscard]] int most_score(const Board<Stride>& board) const override {
    return shape_.open_count - 2 * layout_->count_stable(board);
  }

  Result reaches(std::span<const Board<Stride>> boards, int target, bool expected, const EndgamePlan& plan) override {
    const int count = static_cast<int>(boards.size());
    const int empties = shape_.empties(boards.front());
    assert(empties >= 2 && empties <= max_endgame_empties);
    plan_ = &plan;
    result_ = {};
    Batch& roots = batches_.front();
    layout_->start(boards, roots);
    for (int at = 0; at < count; ++at) roots.parent[at] = at;
    const int failures = settle(batches_.data(), count, {empties, target, expected, false, false});
    result_.reached.set();
    for (int at = 0; at < failures; ++at) result_.reached[roots.failures[at]] = false;
    return result_;
  }

 private:
  using Batch = EndgameBatch;

  static constexpr RankWeights unranked{};

  /// Settles the first `count` positions of batch[0], and returns how many fail. Their children go in batch[1].
  int settle(Batch* batch, int count, EndgameTask task) {
    assert(count <= max_endgame_batch && batch + 1 < batches_.data() + batches_.size());
    if (task.empties == 2) {
      layout_->play_last_two(*batch, count, task, result_);
      settle_passes(batch, count, task);
      int failures = 0;
      for (int first = 0; first < count; first += lanes) failures = add_failures(*batch, first, count, failures);
      return failures;
    }

    int failures = 0;
    if (ply_of(task).stable_cutoff && layout_->mark_hopeless(*batch, count, task)) {
      task.move_pending = false;
      count = drop_settled(*batch, count, failures);
      if (count == 0) return failures;
    }

    // Ranking the moves is not worth its cost if over half of them are played in the first round anyway.
    const bool order_matters = 2 * moves_at_once(task, 0, count) <= task.empties;
    layout_->list_moves(*batch, count, task, order_matters ? ply_of(task).weights : unranked);
    settle_passes(batch, count, task);

    for (int round = 0; count > 0; ++round) {
      if (round >= plan_->patience) task.expected = false;
      const int children = take_moves(batch, count, moves_at_once(task, round, count));
      result_.nodes += children;
      if (children > 0) settle_children(batch, children, task.after_move());
      count = drop_settled(*batch, count, failures);
    }
    return failures;
  }

  void settle_children(Batch* batch, int children, const EndgameTask& task) {
    const int failures = settle(batch + 1, children, task);
    for (int at = 0; at < failures; ++at) batch[0].untried[batch[1].failures[at]] = succeeded;
  }

  [[nodiscard]] const EndgamePlan::Ply& ply_of(const EndgameTask& task) const {
    return (task.expected ? plan_->reaching : plan_->failing)[task.empties];
  }

  [[nodiscard]] int moves_at_once(const EndgameTask& task, int round, int count) const {
    return std::max(1, (round == 0 ? ply_of(task).first_round : ply_of(task).later_rounds) / count);
  }

  /// Positions with no move pass, or end the game if the other side has just passed.
  void settle_passes(Batch* batch, int count, const EndgameTask& task) {
    int passes = 0;
    for (int first = 0; first < count; first += lanes) {
      const unsigned passing = batch->untried_from(first).equal_to(empty_list) & lanes_in_use(count - first);
      if (passing == 0) continue;
      passes = add_children(batch[1], passes, load(&batch->other[first]), load(&batch->mover[first]), first, passing);
    }
    if (passes == 0) return;
    if (!task.after_pass) {
      result_.nodes += passes;
      return settle_children(batch, passes, task.passed());
    }
    for (int at = 0; at < passes; ++at) {
      const int lead = layout_->count_discs(batch[1].other[at]) - layout_->count_discs(batch[1].mover[at]);
      const int score = final_score(lead, task.empties, shape_.topology);
      if (score >= task.target) batch[0].untried[batch[1].parent[at]] = succeeded;
      result_.ended_early_near_target |= score == task.target || score == task.target - 1;
    }
    result_.nodes -= passes;  // The pass that led here was no move: the game was already over.
  }

  /// Takes each position's next moves, and adds them to the next batch as pending moves. Returns that batch's size.
  static int take_moves(Batch* batch, int count, int moves_each) {
    int children = 0;
    for (int first = 0; first < count; first += lanes) {
      const Words mover = load(&batch->mover[first]);
      const Words other = load(&batch->other[first]);
      MoveLists lists = batch->untried_from(first);
      for (int taken = 0; taken < moves_each; ++taken) {
        const unsigned playing = lists.with_moves() & lanes_in_use(count - first);
        if (playing == 0) break;
        append(batch[1].move, children, lists.first(), playing);
        children = add_children(batch[1], children, mover, other, first, playing);
        lists.drop_first();
      }
      store(&batch->untried[first], lists.words);
    }
    return children;
  }

  /// Notes the parents of the positions in one vector that have run out of moves. Returns the new number of failures.
  OTHORRO_INLINE static int add_failures(Batch& batch, int first, int count, int failures) {
    const MoveLists lists = batch.untried_from(first);
    const unsigned failed = ~lists.with_moves() & ~lists.equal_to(succeeded) & lanes_in_use(count - first);
    return append(batch.failures, failures, load(&batch.parent[first]), failed);
  }

  /// Removes the settled positions from the batch, and returns how many are left. Those that failed add to `failures`.
  static int drop_settled(Batch& batch, int count, int& failures) {
    int kept = 0;
    for (int first = 0; first < count; first += lanes) {
      failures = add_failures(batch, first, count, failures);
      const MoveLists lists = batch.untried_from(first);
      const unsigned open = lists.with_moves() & lanes_in_use(count - first);
      append(batch.mover, kept, load(&batch.mover[first]), open);
      append(batch.other, kept, load(&batch.other[first]), open);
      append(batch.parent, kept, load(&batch.parent[first]), open);
      kept = append(batch.untried, kept, lists.words, open);
    }
    return kept;
  }

  /// These two append the `chosen` lanes to a batch, and return its new size.
  OTHORRO_INLINE static int append(Batch::Column& column, int size, Words values, unsigned chosen) {
    assert(size + lanes <= Batch::room);
    store(&column[size], compress(values, chosen));
    return size + count_lanes(chosen);
  }
  OTHORRO_INLINE static int add_children(Batch& next, int size, Words mover, Words other, int first, unsigned chosen) {
    append(next.mover, size, mover, chosen);
    append(next.other, size, other, chosen);
    return append(next.parent, size, lane_numbers() + static_cast<Word>(first), chosen);
  }

  Shape<Stride> shape_;
  std::unique_ptr<EndgameLayout<Stride>> layout_;
  std::vector<Batch> batches_;
  const EndgamePlan* plan_ = nullptr;
  Result result_{};
};

}  // namespace othorro::OTHORRO_ISA
