// The solver's search, on one thread: can the side to move score a target or more?
//
// Threads all walk the same tree and share the table. One that finds another at work on a move leaves that move for
// last, by when its result is usually in the table.
#pragma once

#include <cmath>
#include <vector>

#include "bitboard/node_array.hpp"
#include "bitboard/symmetry.hpp"
#include "solve/proof_size.hpp"
#include "table/table.hpp"

namespace othorro {

/// The boards that some thread is at work on. It is a hint only: a collision costs time, never the result.
class BusyBoards {
 public:
  [[nodiscard]] bool has(Word hash) const { return slots_[hash % size].load(std::memory_order_relaxed) == hash; }
  void add(Word hash) { slots_[hash % size].store(hash, std::memory_order_relaxed); }
  void remove(Word hash) { slots_[hash % size].store(0, std::memory_order_relaxed); }

 private:
  static constexpr std::size_t size = 4096;
  std::array<std::atomic<Word>, size> slots_{};
};

/// A bound at or above the target is a lower bound on the score, and one below it an upper bound.
struct Proof {
  int bound;
  /// The move that reaches the target, where one was played.
  int square = Record::no_move;
};

template <int Stride>
class Prover {
 public:
  /// `busy` is null for a thread that works alone. No board will have more than `empties` empty squares.
  Prover(const Kernels<Stride>& kernels, const Tactics& tactics, Table<Stride>& table, BusyBoards* busy, int empties,
         StopCheck stop)
      : kernels_(kernels),
        shape_(kernels.shape()),
        tactics_(tactics),
        table_(table),
        busy_(busy),
        endgame_(kernels.make_endgame()),
        pacer_(std::move(stop), shape_.size),
        proof_size_(kernels, empties),
        stack_(stack_size(empties)),
        candidates_(stack_size(empties)) {}

  /// The most memory that one takes, with a quarter of a MiB for its batches.
  static std::size_t bytes_for(int empties) {
    return stack_size(empties) * (3 * sizeof(Bits<Stride>) + 2 * sizeof(Candidate)) + (std::size_t{1} << 18);
  }

  /// `expected` is a guess at whether the target is reached.
  Proof prove(const Board<Stride>& board, int target, bool expected) {
    goal_ = overtaken_ = nullptr;  // The last proof may have been interrupted.
    const int empties = shape_.empties(board);
    return {prove(merged(board, empties), {empties, target, expected, 0})};
  }

  /// The same for a board that has a move, and names the move.
  Proof prove_by_move(const Board<Stride>& board, int target, bool expected) {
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
  /// From here up, a search for the winner measures the trees of its most promising moves.
  static constexpr int measuring_empties = 17;
  static constexpr int measured_moves = 6;
  /// With more discs, different lines of play seldom lead to symmetric boards.
  static constexpr int symmetry_discs = 16;

  static std::size_t stack_size(int empties) { return empties * (empties + 1) / 2; }

  struct Question {
    int empties;
    int target;
    bool expected;
    int top;  ///< The stack is free from here on.

    [[nodiscard]] Question after(int discs_added, int used, std::ptrdiff_t failed_moves) const {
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

  [[nodiscard]] Board<Stride> merged(const Board<Stride>& board, int empties) const {
    if (shape_.has_walls() || shape_.open_count - empties > symmetry_discs) return board;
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

  int prove(const Board<Stride>& board, const Question& question) {
    ++nodes_;
    pacer_.advance(1);
    const int most = shape_.open_count;
    if (question.empties == 0) return board.material();
    if (question.target > most) return most;
    if (question.target <= -most) return -most;
    if (question.empties < table_empties) return search(board, question, Record::no_move).bound;

    const Word hash = board.hash();
    const std::optional<Record> known = table_.find(board, hash);
    if (const std::optional<int> bound = answer(known, question.target)) return *bound;

    const Goal goal{board, hash, question.target, goal_};
    goal_ = &goal;
    const auto [bound, square] = search(board, question, known ? known->move : Record::no_move);
    goal_ = goal.parent;
    if (overtaken_ != nullptr) {
      if (overtaken_ == &goal) overtaken_ = nullptr;
      return overtaking_bound_;
    }
    const bool reached = bound >= question.target;
    table_.store(board, hash,
                 {reached ? bound : -most, reached ? most : bound, static_cast<std::uint16_t>(question.empties),
                  static_cast<std::uint16_t>(square)});
    return bound;
  }

  Proof search(const Board<Stride>& board, const Question& question, int hint) {
    if (endgame_ && question.empties >= 2 && question.empties <= Endgame<Stride>::max_empties)
      return {settle(board, question)};
    const Bits<Stride> moves = kernels_.legal_moves(board);
    if (moves.any()) return try_moves(board, moves, question, hint);
    if (kernels_.legal_moves(board.passed()).any()) return {-prove(board.passed(), question.after(0, 0, 0))};
    return {shape_.final_score(board)};
  }

  int settle(const Board<Stride>& board, const Question& question) {
    const auto answer = endgame_->reaches(board, question.empties, question.target, question.expected, tactics_);
    nodes_ += answer.nodes;
    pacer_.advance(static_cast<int>(answer.nodes / 16));
    // A full board's score has the parity of its squares, which can make the bound one better. So has any score on a
    // flat board with an even number of them.
    const int bound = answer.reached ? question.target : question.target - 1;
    const bool has_parity = !answer.close_call || (shape_.topology == Topology::flat && shape_.open_count % 2 == 0);
    if (!has_parity || (bound + shape_.open_count) % 2 == 0) return bound;
    return answer.reached ? bound + 1 : bound - 1;
  }

  /// Puts the children on the stack and in `candidates_`, and returns how many.
  int list_candidates(const Board<Stride>& board, Bits<Stride> moves, const Question& question, int hint) {
    Bits<Stride> listed = moves;
    const Detail detail = endgame_ || question.empties <= 3 ? Detail::boards : Detail::moves;
    const int count = kernels_.expand(board, moves, all_moves, detail, stack_, question.top);
    if (endgame_) endgame_->rank(stack_, question.top, count, tactics_.weights_at(question.empties));
    for (int at = question.top; at < question.top + count; ++at) {
      const int square = listed.take_first();
      const std::int64_t rank = endgame_ || detail == Detail::moves ? stack_.value[at] : 0;
      stack_.set_board(at, merged(stack_.board(at), question.empties - 1));
      const Word hash = question.empties > table_empties ? stack_.board(at).hash() : 0;
      table_.prefetch(hash);
      candidates_[at] = {square == hint ? -1 : rank, at, square, hash};
    }
    return count;
  }

  static void sort(Candidate* first, Candidate* end) {
    std::sort(first, end,
              [](const auto& a, const auto& b) { return a.rank != b.rank ? a.rank < b.rank : a.at < b.at; });
  }

  /// Where nearly any move succeeds and the trees are large, it pays to measure which is smallest.
  void sort_by_proof_size(Candidate* first, Candidate* end, int empties) {
    const int lines = 32 << std::min(empties + 1 - measuring_empties, 7);
    for (Candidate* child = first; child != end; ++child) {
      child->rank = std::lround(1024 * std::log(proof_size_.estimate(stack_.board(child->at), empties, lines, pacer_)));
    }
    sort(first, end);
  }

  Proof try_moves(const Board<Stride>& board, const Bits<Stride>& moves, const Question& question, int hint) {
    const int count = list_candidates(board, moves, question, hint);
    Candidate* const first = &candidates_[question.top];
    Candidate* const end = first + count;
    // A child that is already known to fail saves searching any.
    for (const Candidate* child = first; child != end && question.empties > table_empties; ++child) {
      const std::optional<Record> known = table_.find(stack_.board(child->at), child->hash);
      if (known && -known->upper >= question.target) return {-known->upper, child->square};
    }
    sort(first, end);
    if (!tactics_.close && question.expected && question.empties >= measuring_empties && hint == Record::no_move) {
      sort_by_proof_size(first, first + std::min(count, measured_moves), question.empties - 1);
    }

    const bool sharing = busy_ != nullptr && question.empties >= sharing_empties;
    int best = -shape_.open_count;
    Candidate* postponed = end;
    for (Candidate* child = first; child != end; ++child) {
      while (sharing && (child != first || !question.expected) && child < postponed && busy_->has(child->hash)) {
        std::rotate(child, child + 1, end);
        --postponed;
      }
      if (sharing) busy_->add(child->hash);
      const int bound = -prove(stack_.board(child->at), question.after(1, count, child - first));
      if (sharing) busy_->remove(child->hash);
      if (sharing && is_overtaken()) return {};
      if (bound >= question.target) return {bound, child->square};
      best = std::max(best, bound);
    }
    return {best};
  }

  const Kernels<Stride>& kernels_;
  const Shape<Stride>& shape_;
  const Tactics& tactics_;
  Table<Stride>& table_;
  BusyBoards* busy_;
  std::unique_ptr<Endgame<Stride>> endgame_;
  Pacer pacer_;
  ProofSize<Stride> proof_size_;
  NodeArray<Stride> stack_;
  std::vector<Candidate> candidates_;
  std::uint64_t nodes_ = 0;
  const Goal* goal_ = nullptr;
  const Goal* overtaken_ = nullptr;
  int overtaking_bound_ = 0;
};

}  // namespace othorro
