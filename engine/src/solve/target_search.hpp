// The solver's search, on one thread: a null-window alpha-beta that asks whether the side to move can score a target or
// more. Threads share the tree as table/busy_boards.hpp describes.
#pragma once

#include <cmath>
#include <vector>

#include "bitboard/node_array.hpp"
#include "bitboard/symmetry.hpp"
#include "solve/proof_size.hpp"
#include "solve/shallow_search.hpp"
#include "solve/tactics.hpp"
#include "table/busy_boards.hpp"
#include "table/transposition_table.hpp"

namespace othorro {

/// A bound at or above the target is a lower bound on the score, and one below it an upper bound.
struct ScoreBound {
  int bound;
  /// The move that reaches the target, where one was played.
  int square = Record::no_move;
};

template <int Stride>
class TargetSearch {
 public:
  /// `busy` is null for a thread that works alone. No board will have more than `empties` empty squares.
  TargetSearch(const Kernels<Stride>& kernels, const Tactics& tactics, TranspositionTable<Stride>& table,
               BusyBoards* busy, int empties, StopCheck stop)
      : kernels_(kernels),
        shape_(kernels.shape()),
        tactics_(tactics),
        table_(table),
        busy_(busy),
        endgame_(kernels.make_endgame()),
        pacer_(std::move(stop), shape_.size),
        proof_size_(kernels, empties),
        shallow_search_(kernels, *endgame_, empties >= tactics.searching_empties ? empties : 0),
        stack_(stack_size(empties)),
        candidates_(stack_size(empties)) {}

  /// The most memory that one takes, with its endgame.
  static std::size_t bytes_for(int empties) {
    constexpr std::size_t batches = std::size_t{320} << 10;
    constexpr std::size_t pool = Stride == 8 ? 0 : 3 * max_endgame_empties * max_endgame_batch * sizeof(Bits<Stride>);
    return stack_size(empties) * (3 * sizeof(Bits<Stride>) + 2 * sizeof(Candidate)) + batches + pool;
  }

  /// `expected` is a guess at whether the target is reached.
  ScoreBound test(const Board<Stride>& board, int target, bool expected) {
    goal_ = overtaken_ = nullptr;  // The last search may have been interrupted.
    const int empties = shape_.empties(board);
    return {test(merged(board, empties), {empties, target, expected, 0})};
  }

  /// The same for a board that has a move, and names the move.
  ScoreBound test_by_move(const Board<Stride>& board, int target, bool expected) {
    goal_ = overtaken_ = nullptr;
    ++nodes_;
    return try_moves(board, kernels_.legal_moves(board), {shape_.empties(board), target, expected, 0}, Record::no_move);
  }

  /// The nodes since the last call.
  std::uint64_t take_nodes() { return std::exchange(nodes_, 0); }

 private:
  /// With fewer empty squares, a position is quicker to settle than to look up, or to share between threads.
  static constexpr int table_empties = 5;
  static constexpr int sharing_empties = 11;
  /// With more discs, different lines of play seldom lead to symmetric boards.
  static constexpr int symmetry_discs = 16;

  static std::size_t stack_size(int empties) { return empties * (empties + 1) / 2; }

  struct Frame {
    int empties;
    int target;
    bool expected;
    int top;  ///< The stack is free from here on.

    [[nodiscard]] Frame after(int discs_added, int used, std::ptrdiff_t failed_moves) const {
      return {empties - discs_added, 1 - target, !still_expected(expected, failed_moves), top + used};
    }
  };

  /// A position on the way from the root, and its target.
  struct Goal {
    const Board<Stride>& board;
    Word hash;
    int target;
    const Goal* parent;
  };

  struct Candidate {
    std::int64_t rank;  ///< Lower is tried first.
    int at;
    int square;
    Word hash;
  };

  [[nodiscard, gnu::noinline]] Board<Stride> merged(const Board<Stride>& board, int empties) const {
    if (!shape_.is_symmetric() || shape_.open_count - empties > symmetry_discs) return board;
    return Symmetry<Stride>(shape_.size).canonical(board);
  }

  static std::optional<int> answer(const std::optional<Record>& known, int target) {
    if (known && known->lower >= target) return known->lower;
    if (known && known->upper < target) return known->upper;
    return std::nullopt;
  }

  /// Whether another thread has settled one of the goals that this one is working towards. If so, every search returns
  /// at once, with no result and storing nothing, up to that goal.
  bool is_overtaken() {
    if (overtaken_ != nullptr) return true;
    for (const Goal* goal = goal_; goal != nullptr; goal = goal->parent) {
      if (const std::optional<int> bound = answer(table_.find(goal->board, goal->hash), goal->target)) {
        overtaken_ = goal;
        overtaking_bound_ = *bound;
      }
    }
    return overtaken_ != nullptr;
  }

  int test(const Board<Stride>& board, const Frame& frame) {
    ++nodes_;
    pacer_.advance(1);
    const int most = shape_.open_count;
    if (frame.empties == 0) return board.material();
    if (frame.target > most) return most;
    if (frame.target <= -most) return -most;
    if (frame.empties < table_empties) return search(board, frame, Record::no_move).bound;

    const Word hash = board.hash();
    const std::optional<Record> known = table_.find(board, hash);
    if (const std::optional<int> bound = answer(known, frame.target)) return *bound;

    const Goal goal{board, hash, frame.target, goal_};
    goal_ = &goal;
    const auto [bound, square] = search(board, frame, known ? known->move : Record::no_move);
    goal_ = goal.parent;
    if (overtaken_ != nullptr) {
      if (overtaken_ == &goal) overtaken_ = nullptr;
      return overtaking_bound_;
    }
    store(board, hash, frame, {bound, square});
    return bound;
  }

  void store(const Board<Stride>& board, Word hash, const Frame& frame, ScoreBound found) {
    const int most = shape_.open_count;
    const bool reached = found.bound >= frame.target;
    table_.store(board, hash,
                 {reached ? found.bound : -most, reached ? most : found.bound,
                  static_cast<std::uint16_t>(frame.empties), static_cast<std::uint16_t>(found.square)});
  }

  ScoreBound search(const Board<Stride>& board, const Frame& frame, int hint) {
    if (frame.empties >= 2 && frame.empties <= tactics_.endgame_empties) {
      return {bound_of(settle({&board, 1}, frame), 0, frame)};
    }
    const Bits<Stride> moves = kernels_.legal_moves(board);
    if (moves.any()) return try_moves(board, moves, frame, hint);
    if (kernels_.legal_moves(board.passed()).any()) return {-test(board.passed(), frame.after(0, 0, 0))};
    return {shape_.final_score(board)};
  }

  using Settled = typename Endgame<Stride>::Result;

  Settled settle(std::span<const Board<Stride>> boards, const Frame& frame) {
    const Settled settled = endgame_->reaches(boards, frame.target, frame.expected, tactics_.endgame);
    nodes_ += settled.nodes;
    pacer_.advance(static_cast<int>(settled.nodes / 16));
    return settled;
  }

  [[nodiscard]] int bound_of(const Settled& settled, std::size_t board, const Frame& frame) const {
    // A full board's score has the parity of its squares, which can make the bound one better. So has any score on a
    // flat board with an even number of them.
    const bool reached = settled.reached[board];
    const int bound = reached ? frame.target : frame.target - 1;
    const bool has_parity =
        !settled.ended_early_near_target || (shape_.topology == Topology::flat && shape_.open_count % 2 == 0);
    if (!has_parity || (bound + shape_.open_count) % 2 == 0) return bound;
    return reached ? bound + 1 : bound - 1;
  }

  /// One ending alone makes batches too small to keep the CPU busy. So the endings that the proofs of these children
  /// will probably need are settled together, and put in the table. The search then finds them there.
  [[gnu::noinline]] void settle_likely_endings(const Candidate* first, const Candidate* end, Frame frame) {
    endings_.clear();
    for (const Candidate* child = first; child != end; ++child) gather(stack_.board(child->at), frame);
    if (endings_.empty()) return;
    while (frame.empties > tactics_.endgame_empties) frame = frame.after(1, 0, 0);
    const Settled settled = settle(endings_, frame);
    for (std::size_t at = 0; at < endings_.size(); ++at) {
      store(endings_[at], endings_[at].hash(), frame, {bound_of(settled, at, frame)});
    }
  }

  /// Follows every move of the side that should fail, and the most promising move of the other.
  void gather(const Board<Stride>& board, const Frame& frame) {
    if (endings_.size() == max_endgame_batch || answer(table_.find(board, board.hash()), frame.target)) return;
    if (frame.empties == tactics_.endgame_empties) return endings_.push_back(board);
    const Bits<Stride> moves = kernels_.legal_moves(board);
    if (!moves.any()) return;
    const int count = list_candidates(board, moves, frame, Record::no_move);
    Candidate* const first = &candidates_[frame.top];
    if (known_cutoff(first, first + count, frame)) return;
    sort(first, first + count);
    for (int at = 0; at < (frame.expected ? 1 : count); ++at)
      gather(stack_.board(first[at].at), frame.after(1, count, 0));
  }

  /// Puts the children on the stack and in `candidates_`, and returns how many.
  [[gnu::noinline]] int list_candidates(const Board<Stride>& board, const Bits<Stride>& moves, const Frame& frame,
                                        int hint) {
    Bits<Stride> unexpanded = moves, listed = moves;
    const int count = kernels_.expand(board, unexpanded, every_move, Detail::boards, stack_, frame.top);
    endgame_->rank(stack_, frame.top, count, tactics_.weights_at(frame.empties));
    for (int at = frame.top; at < frame.top + count; ++at) {
      const int square = listed.take_first();
      stack_.set_board(at, merged(stack_.board(at), frame.empties - 1));
      const Word hash = frame.empties > table_empties ? stack_.board(at).hash() : 0;
      table_.prefetch(hash);
      candidates_[at] = {square == hint ? -1 : stack_.value[at], at, square, hash};
    }
    return count;
  }

  static void sort(Candidate* first, Candidate* end) {
    std::sort(first, end,
              [](const auto& a, const auto& b) { return a.rank != b.rank ? a.rank < b.rank : a.at < b.at; });
  }

  /// Where nearly any move succeeds and the trees are large, it pays to measure which is smallest.
  void sort_by_proof_size(Candidate* first, Candidate* end, int empties) {
    for (Candidate* child = first; child != end; ++child) {
      child->rank = std::lround(1024 * std::log(proof_size_.estimate(stack_.board(child->at), empties, pacer_)));
    }
    sort(first, end);
  }

  /// The table's move stays first.
  void add_shallow_searches(Candidate* first, Candidate* end, int empties) {
    // Two plies more for every three empty squares keeps them a small part of the work.
    const int depth = std::min(2 + (empties - tactics_.searching_empties) / 3 * 2, ShallowSearch<Stride>::max_depth);
    for (Candidate* child = first; child != end; ++child) {
      if (child->rank < 0) continue;
      child->rank += 2 * shallow_search_.rank(stack_.board(child->at), depth, tactics_.weights_at(empties), pacer_);
    }
  }

  /// The enhanced transposition cutoff: a child that is already known to fail saves searching any.
  std::optional<ScoreBound> known_cutoff(const Candidate* first, const Candidate* end, const Frame& frame) const {
    for (const Candidate* child = first; child != end && frame.empties > table_empties; ++child) {
      const std::optional<Record> known = table_.find(stack_.board(child->at), child->hash);
      if (known && -known->upper >= frame.target) return ScoreBound{-known->upper, child->square};
    }
    return std::nullopt;
  }

  ScoreBound try_moves(const Board<Stride>& board, const Bits<Stride>& moves, const Frame& frame, int hint) {
    const int count = list_candidates(board, moves, frame, hint);
    Candidate* const first = &candidates_[frame.top];
    Candidate* const end = first + count;
    if (const std::optional<ScoreBound> cutoff = known_cutoff(first, end, frame)) return *cutoff;
    if (frame.empties >= tactics_.searching_empties) add_shallow_searches(first, end, frame.empties);
    sort(first, end);
    if (frame.expected && frame.empties >= tactics_.measuring_empties && hint == Record::no_move) {
      sort_by_proof_size(first, first + std::min(count, tactics_.measured_moves), frame.empties - 1);
    }

    const bool gathers = !frame.expected && frame.empties > tactics_.endgame_empties &&
                         frame.empties <= tactics_.gathering_empties && table_.bytes_in_use() > 0;
    BusyBoards* const busy = frame.empties >= sharing_empties ? busy_ : nullptr;
    int best = -shape_.open_count;
    Candidate* postponed = end;
    for (Candidate* child = first; child != end; ++child) {
      // A side that should fail, and whose best move has, seldom succeeds with another.
      if (gathers && child == first + 1) settle_likely_endings(child, end, frame.after(1, count, 1));
      // Where one move should be enough, every thread joins in on that move.
      const bool likely_enough = child == first && frame.expected;
      if (busy != nullptr && !likely_enough)
        postponed = busy->postpone_busy(child, postponed, end, [](const Candidate& each) { return each.hash; });
      const BusyBoards::Mark mark(busy, child->hash);
      const int bound = -test(stack_.board(child->at), frame.after(1, count, child - first));
      if (busy != nullptr && is_overtaken()) return {};
      if (bound >= frame.target) return {bound, child->square};
      best = std::max(best, bound);
    }
    return {best};
  }

  const Kernels<Stride>& kernels_;
  const Shape<Stride>& shape_;
  const Tactics& tactics_;
  TranspositionTable<Stride>& table_;
  BusyBoards* busy_;
  std::unique_ptr<Endgame<Stride>> endgame_;
  Pacer pacer_;
  ProofSize<Stride> proof_size_;
  ShallowSearch<Stride> shallow_search_;
  NodeArray<Stride> stack_;
  std::vector<Candidate> candidates_;
  std::vector<Board<Stride>> endings_;
  std::uint64_t nodes_ = 0;
  const Goal* goal_ = nullptr;
  const Goal* overtaken_ = nullptr;
  int overtaking_bound_ = 0;
};

}  // namespace othorro
