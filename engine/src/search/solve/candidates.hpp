// Lists and orders the solver's moves above the batched endgame, and finds the cutoffs that need no search.
#pragma once

#include <cmath>
#include <vector>

#include "bitboard/symmetry.hpp"
#include "search/solve/move_ranker.hpp"
#include "search/solve/proof_size.hpp"

namespace othorro {

template <int Stride>
class Candidates {
 public:
  /// No board will have more than `empties` empty squares.
  Candidates(const Kernels<Stride>& kernels, const Endgame<Stride>& endgame, MoveRanker<Stride>& ranker,
             const Tactics& tactics, ScoreTable<Stride> table, int empties, Pacer& pacer)
      : kernels_(kernels),
        shape_(kernels.shape()),
        endgame_(endgame),
        ranker_(ranker),
        tactics_(tactics),
        table_(table),
        pacer_(pacer),
        proof_size_(kernels, empties),
        stack_(first_slot(empties + 1)),
        candidates_(first_slot(empties + 1)) {}

  static std::size_t bytes_for(int empties) {
    return first_slot(empties + 1) * (3 * sizeof(Bits<Stride>) + sizeof(std::int64_t) + sizeof(Candidate));
  }

  struct List {
    /// The moves in the order to try them. They are valid until the next list with the same number of empty squares.
    std::span<Candidate> moves;
    /// The answer, if no move need be searched: stable discs rule the target out, a move reaches it by a wipe-out, or
    /// a child is already known to fail, which is the enhanced transposition cutoff.
    std::optional<ScoreBound> cutoff{};
  };

  /// `hint` goes first, if it is one of the moves.
  [[gnu::noinline]] List list(const Board<Stride>& board, const Bits<Stride>& moves, const TargetQuestion& question,
                              int hint) {
    // Stable discs seldom rule out a lower target than this, so they are not worth counting for one.
    if (question.target > std::min(2 * question.empties, shape_.open_count - 4)) {
      if (const int most = endgame_.most_score(board); most < question.target) return {{}, ScoreBound{most}};
    }
    const std::span<Candidate> list = expand(board, moves, question);
    const Choice<Stride> choice{board, moves, question, stack_, list};
    ranker_.rank(choice);  // This hides the latency of the table's buckets, which expand() prefetched.
    if (question.empties > ScoreTable<Stride>::least_empties) {
      for (const Candidate& child : list) {
        const std::optional<int> bound = table_.find(after(child), child.hash, 1 - question.target).bound;
        if (bound && -*bound >= question.target) return {{}, ScoreBound{-*bound, child.square}};
      }
    }
    for (Candidate& child : list) {
      if (child.square == hint) child.rank = Candidate::hinted;
      // On a torus a side with no disc may still capture a ring.
      const bool wipes_out = shape_.topology == Topology::flat && !stack_.mover[child.at].any();
      if (wipes_out) return {{}, ScoreBound{shape_.open_count, child.square}};
    }
    sort(list);
    if (question.empties >= tactics_.searching_empties && list.size() > 1) {
      ranker_.look_ahead(choice);
      sort(list);
    }
    if (question.expected && question.empties >= tactics_.measuring_empties && hint == Record::no_move) {
      sort_by_proof_size(list.first(std::min<std::size_t>(list.size(), tactics_.measured_moves)), question.empties - 1);
    }
    ranker_.set_outlooks(choice);
    return {list};
  }

  [[nodiscard]] Board<Stride> after(const Candidate& move) const { return stack_.board(move.at); }

  /// The board's canonical form early in a game on a torus, so that symmetric boards share an entry of the table.
  [[nodiscard, gnu::noinline]] Board<Stride> merged(const Board<Stride>& board, int empties) const {
    constexpr int most_discs = 16;  // With more, different lines of play seldom lead to symmetric boards.
    if (!shape_.is_symmetric() || shape_.open_count - empties > most_discs) return board;
    return Symmetry<Stride>(shape_.size).canonical(board);
  }

 private:
  /// Each number of empty squares has its own part of the stack, with room for a vector to run over.
  static int first_slot(int empties) { return empties * (empties - 1) / 2 + empties * max_lanes<Stride>; }

  std::span<Candidate> expand(const Board<Stride>& board, const Bits<Stride>& moves, const TargetQuestion& question) {
    const int first = first_slot(question.empties);
    Bits<Stride> unexpanded = moves;
    const std::span list(&candidates_[first],
                         kernels_.expand(board, unexpanded, every_move, Detail::boards, stack_, first));
    Bits<Stride> unlisted = moves;
    for (int at = first; Candidate & child : list) {
      const Board<Stride> next = merged(stack_.board(at), question.empties - 1);
      stack_.set_board(at, next);
      child = {.hash = next.hash(), .at = at++, .square = unlisted.take_first()};
      table_.prefetch(child.hash);
    }
    return list;
  }

  static void sort(std::span<Candidate> list) {
    std::sort(list.begin(), list.end(),
              [](const auto& a, const auto& b) { return a.rank != b.rank ? a.rank < b.rank : a.at < b.at; });
  }

  /// Where nearly any move succeeds and the trees are large, it pays to measure which is smallest.
  void sort_by_proof_size(std::span<Candidate> list, int empties) {
    for (Candidate& child : list) {
      child.rank = std::lround(1024 * std::log(proof_size_.estimate(after(child), empties, pacer_)));
    }
    sort(list);
  }

  const Kernels<Stride>& kernels_;
  const Shape<Stride>& shape_;
  const Endgame<Stride>& endgame_;
  MoveRanker<Stride>& ranker_;
  const Tactics& tactics_;
  ScoreTable<Stride> table_;
  Pacer& pacer_;
  ProofSize<Stride> proof_size_;
  NodeArray<Stride> stack_;
  std::vector<Candidate> candidates_;
};

}  // namespace othorro
