// The solver's move ordering above the endgame: which move to try first, and how likely each is to reach the target.
#pragma once

#include <cmath>
#include <vector>

#include "bitboard/symmetry.hpp"
#include "solve/proof_size.hpp"
#include "solve/score_table.hpp"
#include "solve/shallow_search.hpp"
#include "solve/tactics.hpp"

namespace othorro {

struct Candidate {
  std::int64_t rank = 0;  ///< Lower is tried first.
  Word hash = 0;          ///< Of the board after the move.
  int at = 0;             ///< That board's place on the stack.
  int square = 0;
  /// With a learned evaluation: by how much the move looks to fall short of the target.
  int shortfall = 0;
  /// In percent, how likely it is to reach the target, and so to waste whatever was done for later moves.
  int chance = 0;
  bool reply_expected = false;
};

template <int Stride>
class Candidates {
 public:
  /// No board will have more than `empties` empty squares.
  Candidates(const Kernels<Stride>& kernels, Endgame<Stride>& ranker, const Tactics& tactics, ScoreTable<Stride> table,
             int empties, Pacer& pacer)
      : kernels_(kernels),
        shape_(kernels.shape()),
        ranker_(ranker),
        tactics_(tactics),
        table_(table),
        pacer_(pacer),
        is_learned_(kernels.learned() != nullptr),
        proof_size_(kernels, empties),
        shallow_search_(kernels, {&ranker, tactics.weights.back()}, empties >= tactics.searching_empties ? empties : 0,
                        pacer),
        stack_(first_place(empties + 1)),
        candidates_(first_place(empties + 1)) {}

  static std::size_t bytes_for(int empties) {
    return first_place(empties + 1) * (3 * sizeof(Bits<Stride>) + sizeof(std::int64_t) + sizeof(Candidate));
  }

  struct List {
    /// In the order to try them. They last until the next list with as many empty squares.
    std::span<Candidate> moves;
    /// The answer, if no move need be searched: stable discs rule the target out, a move reaches it by a wipe-out, or
    /// a child is already known to fail, which is the enhanced transposition cutoff.
    std::optional<ScoreBound> cutoff{};
  };

  /// `hint` goes first, if it is one of the moves.
  [[gnu::noinline]] List list(const Board<Stride>& board, const Bits<Stride>& moves, const Trial& trial, int hint) {
    // Enough discs are seldom stable to rule out a lower target.
    if (trial.target > std::min(2 * trial.empties, shape_.open_count - 4)) {
      if (const int most = ranker_.most_score(board); most < trial.target) return {{}, ScoreBound{most}};
    }
    const std::span<Candidate> list = expand(board, moves, trial);
    if (trial.empties > ScoreTable<Stride>::least_empties) {
      for (const Candidate& child : list) {
        const std::optional<int> bound = table_.find(after(child), child.hash, 1 - trial.target).bound;
        if (bound && -*bound >= trial.target) return {{}, ScoreBound{-*bound, child.square}};
      }
    }
    for (Candidate& child : list) {
      if (child.square == hint) child.rank = hinted;
      // On a torus a side with no disc may still capture a ring.
      const bool wipes_out = shape_.topology == Topology::flat && !stack_.mover[child.at].any();
      if (wipes_out) return {{}, ScoreBound{shape_.open_count, child.square}};
    }
    sort(list);
    if (trial.empties >= tactics_.searching_empties && list.size() > 1) {
      is_learned_ ? refine_forecasts(list, trial) : refine_ranks(list, trial);
      sort(list);
    }
    if (trial.expected && trial.empties >= tactics_.measuring_empties && hint == Record::no_move) {
      sort_by_proof_size(list.first(std::min<std::size_t>(list.size(), tactics_.measured_moves)), trial.empties - 1);
    }
    for (int place = 0; place < std::ssize(list); ++place) set_outlook(list[place], place, trial);
    return {list};
  }

  [[nodiscard]] Board<Stride> after(const Candidate& move) const { return stack_.board(move.at); }

  /// The board that stands for its symmetric ones, where they are worth merging.
  [[nodiscard, gnu::noinline]] Board<Stride> merged(const Board<Stride>& board, int empties) const {
    constexpr int most_discs = 16;  // With more, different lines of play seldom lead to symmetric boards.
    if (!shape_.is_symmetric() || shape_.open_count - empties > most_discs) return board;
    return Symmetry<Stride>(shape_.size).canonical(board);
  }

 private:
  static constexpr std::int64_t hinted = -rank_offset;
  /// A reply makes the proof larger, which is as bad as this much shortfall.
  static constexpr int reply_cost = 10;

  /// Each number of empty squares has its own part of the stack, with room for a vector to run over.
  static int first_place(int empties) { return empties * (empties - 1) / 2 + empties * max_lanes<Stride>; }

  std::span<Candidate> expand(const Board<Stride>& board, const Bits<Stride>& moves, const Trial& trial) {
    const int first = first_place(trial.empties);
    const auto make_children = [&](Detail detail) {
      Bits<Stride> unexpanded = moves;
      return kernels_.expand(board, unexpanded, every_move, detail, stack_, first);
    };
    const std::span list(&candidates_[first], make_children(Detail::boards));
    Bits<Stride> unlisted = moves;
    for (int at = first; Candidate & child : list) {
      const Board<Stride> next = merged(stack_.board(at), trial.empties - 1);
      stack_.set_board(at, next);
      child = {.hash = next.hash(), .at = at++, .square = unlisted.take_first()};
      table_.prefetch(child.hash);
    }

    // The table's buckets arrive meanwhile, which is worth making the children twice.
    if (is_learned_) {
      make_children(Detail::evaluation);
      for (Candidate& child : list) {
        child.shortfall = static_cast<int>(stack_.value[child.at]) - least_to_refute(trial);
        child.rank = child.shortfall + reply_cost * stack_.moves[child.at].count();
      }
    } else {
      ranker_.rank(stack_, first, static_cast<int>(list.size()), tactics_.weights_at(trial.empties));
      for (Candidate& child : list) child.rank = stack_.value[child.at];
    }
    return list;
  }

  /// The other side's target, as a learned value.
  static int least_to_refute(const Trial& trial) { return learned_per_disc * (1 - trial.target); }

  static void sort(std::span<Candidate> list) {
    std::sort(list.begin(), list.end(),
              [](const auto& a, const auto& b) { return a.rank != b.rank ? a.rank < b.rank : a.at < b.at; });
  }

  /// A ply more for every two empty squares keeps these searches a small part of the work.
  void refine_forecasts(std::span<Candidate> list, const Trial& trial) {
    using Search = ShallowSearch<Stride>;
    constexpr int rival_margin = 5 * learned_per_disc;  // A move that is further behind the best needs only a bound.
    const int depth = std::min(1 + (trial.empties - tactics_.searching_empties) / 2, Search::max_depth);
    const auto by_shortfall = [](const Candidate& a, const Candidate& b) { return a.shortfall < b.shortfall; };
    const int least = std::min_element(list.begin(), list.end(), by_shortfall)->shortfall;
    if (least > Search::futility_margin + learned_per_disc) return;  // All will fail, in any order.

    int beta = Search::decided;
    for (Candidate& child : list) {
      if (child.rank == hinted || child.shortfall > least + Search::futility_margin) continue;
      const int value = shallow_search_.value(after(child), stack_.moves[child.at], depth, -Search::decided, beta);
      beta = std::min(beta, value + rival_margin);
      // The two forecasts err in different ways, so a mix is better than either.
      const int change = (value - least_to_refute(trial) - child.shortfall) * 3 / 4;
      child.shortfall += change;
      child.rank += change;
    }
  }

  /// Two plies more for every three empty squares.
  void refine_ranks(std::span<Candidate> list, const Trial& trial) {
    const int depth = std::min(2 + (trial.empties - tactics_.searching_empties) / 3 * 2, 10);
    for (Candidate& child : list) {
      if (child.rank == hinted) continue;
      child.rank += 2 * (rank_offset + shallow_search_.value(after(child), kernels_.legal_moves(after(child)), depth));
    }
  }

  /// Where nearly any move succeeds and the trees are large, it pays to measure which is smallest.
  void sort_by_proof_size(std::span<Candidate> list, int empties) {
    for (Candidate& child : list) {
      child.rank = std::lround(1024 * std::log(proof_size_.estimate(after(child), empties, pacer_)));
    }
    sort(list);
  }

  void set_outlook(Candidate& child, int place, const Trial& trial) const {
    if (is_learned_) {
      child.reply_expected = child.shortfall > 0;
      child.chance = 100 >> std::clamp(child.shortfall / (3 * learned_per_disc), 0, 7);  // Three discs halve it.
    } else {
      child.reply_expected = !still_expected(trial.expected, place);
      child.chance = place == 0 || !child.reply_expected ? 100 : 4;
    }
  }

  const Kernels<Stride>& kernels_;
  const Shape<Stride>& shape_;
  Endgame<Stride>& ranker_;
  const Tactics& tactics_;
  ScoreTable<Stride> table_;
  Pacer& pacer_;
  bool is_learned_;
  ProofSize<Stride> proof_size_;
  ShallowSearch<Stride> shallow_search_;
  NodeArray<Stride> stack_;
  std::vector<Candidate> candidates_;
};

}  // namespace othorro
