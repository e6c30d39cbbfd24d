// The solver's search, on one thread: a null-window alpha-beta that asks whether the side to move can score a target or
// more. Threads share its tree as search/table/busy_boards.hpp describes. It leaves the middle plies to the waves, and
// the last ones to the kernels' batches.
#pragma once

#include "search/solve/solver_setup.hpp"
#include "search/solve/wave_search.hpp"
#include "search/table/busy_boards.hpp"

namespace othorro {

template <int Stride>
class TargetSearch {
 public:
  /// `busy` is null for a thread that works alone. No board will have more than `empties` empty squares.
  TargetSearch(const SolverSetup<Stride>& setup, TranspositionTable<Stride>& table,
               SelectiveTable<Stride>& selective_table, BusyBoards* busy, int empties, StopCheck stop)
      : kernels_(*setup.kernels),
        shape_(kernels_.shape()),
        tactics_(setup.tactics),
        table_(table, shape_.open_count),
        busy_(busy),
        endgame_(kernels_.make_endgame()),
        pacer_(std::move(stop), shape_.size),
        ranker_(setup.make_ranker({kernels_, *endgame_, tactics_, empties, selective_table, pacer_, nodes_})),
        candidates_(kernels_, *endgame_, *ranker_, tactics_, table_, empties, pacer_),
        endings_(shape_, *endgame_, tactics_.endgame, pacer_, nodes_),
        waves_(kernels_, tactics_.endgame_empties, table_, candidates_, endings_, nodes_) {}

  /// An upper bound on the memory of one TargetSearch, including its batched endgame.
  static std::size_t bytes_for(int empties) {
    constexpr std::size_t batches = std::size_t{360} << 10;
    constexpr std::size_t pool = Stride == 8 ? 0 : 3 * max_endgame_empties * max_endgame_batch * sizeof(Bits<Stride>);
    return Candidates<Stride>::bytes_for(empties) + WaveSearch<Stride>::bytes() + batches + pool;
  }

  Guess guess(const Board<Stride>& board) { return ranker_->guess(board); }

  /// `expected` is a guess at whether the target is reached.
  ScoreBound test(const Board<Stride>& board, int target, bool expected) {
    last_ancestor_ = overtaken_ = nullptr;  // The last search may have been interrupted.
    const int empties = shape_.empties(board);
    return {test(candidates_.merged(board, empties), {empties, target, expected})};
  }

  /// Like test(), but also gives the move that reaches the target. The board must have a move.
  ScoreBound test_by_move(const Board<Stride>& board, int target, bool expected) {
    last_ancestor_ = overtaken_ = nullptr;
    ++nodes_;
    Bits<Stride> moves = kernels_.legal_moves(board);
    if (target <= -shape_.open_count) return {-shape_.open_count, moves.take_first()};
    return try_moves(board, moves, {shape_.empties(board), target, expected}, Record::no_move);
  }

  /// The nodes since the last call.
  std::uint64_t take_nodes() { return std::exchange(nodes_, 0); }

 private:
  /// With fewer empty squares, a position is quicker to settle than to share between threads.
  static constexpr int sharing_empties = 11;

  /// A position on the way from the root, and its target.
  struct Ancestor {
    const Board<Stride>& board;
    Word hash;
    int target;
    const Ancestor* parent;
  };

  /// Whether another thread has settled one of the positions on the way to this one. If so, every search returns
  /// at once, with no result and storing nothing, up to that position.
  bool is_overtaken() {
    if (overtaken_ != nullptr) return true;
    for (const Ancestor* ancestor = last_ancestor_; ancestor != nullptr; ancestor = ancestor->parent) {
      if (const std::optional<int> bound = table_.find(ancestor->board, ancestor->hash, ancestor->target).bound) {
        overtaken_ = ancestor;
        overtaking_bound_ = *bound;
      }
    }
    return overtaken_ != nullptr;
  }

  int test(const Board<Stride>& board, const TargetQuestion& question) {
    ++nodes_;
    pacer_.advance(1);
    const int most = shape_.open_count;
    if (question.empties == 0) return board.material();
    if (question.target > most) return most;
    if (question.target <= -most) return -most;
    if (question.empties < ScoreTable<Stride>::least_empties) return search(board, question, Record::no_move).bound;

    const Word hash = board.hash();
    const auto known = table_.find(board, hash, question.target);
    if (known.bound) return *known.bound;

    const Ancestor ancestor{board, hash, question.target, last_ancestor_};
    last_ancestor_ = &ancestor;
    const ScoreBound found = search(board, question, known.move);
    last_ancestor_ = ancestor.parent;
    if (overtaken_ != nullptr) {
      if (overtaken_ == &ancestor) overtaken_ = nullptr;
      return overtaking_bound_;
    }
    table_.store(board, hash, question, found);
    return found.bound;
  }

  ScoreBound search(const Board<Stride>& board, const TargetQuestion& question, int hint) {
    if (question.empties >= 2 && question.empties <= tactics_.endgame_empties) {
      ScoreBound found{};
      endings_.settle({&board, 1}, question, &found.bound);
      return found;
    }
    if (question.empties > tactics_.endgame_empties && question.empties <= tactics_.wave_empties) {
      const auto is_needless = [this] { return busy_ != nullptr && is_overtaken(); };
      return waves_.search(board, question, hint, is_needless).value_or(ScoreBound{});
    }
    const Bits<Stride> moves = kernels_.legal_moves(board);
    if (moves.any()) return try_moves(board, moves, question, hint);
    if (kernels_.legal_moves(board.passed()).any()) return {-test(board.passed(), question.after_pass())};
    return {shape_.final_score(board)};
  }

  ScoreBound try_moves(const Board<Stride>& board, const Bits<Stride>& moves, const TargetQuestion& question,
                       int hint) {
    const auto [list, cutoff] = candidates_.list(board, moves, question, hint);
    if (cutoff) return *cutoff;

    BusyBoards* const busy = question.empties >= sharing_empties ? busy_ : nullptr;
    Candidate* const end = list.data() + list.size();
    Candidate* postponed = end;
    int best = -shape_.open_count;
    for (Candidate* child = list.data(); child != end; ++child) {
      // Where one move should be enough, every thread joins in on that move.
      const bool likely_enough = child == list.data() && !child->reply_expected;
      if (busy != nullptr && !likely_enough) {
        postponed = busy->postpone_busy(child, postponed, end, [](const Candidate& each) { return each.hash; });
      }
      const BusyBoards::Mark mark(busy, child->hash);
      const int bound =
          -test(candidates_.after(*child), question.after_move(child->reply_expected, child->reply_is_hopeless));
      if (busy != nullptr && is_overtaken()) return {};
      if (bound >= question.target) return {bound, child->square};
      best = std::max(best, bound);
    }
    return {best};
  }

  const Kernels<Stride>& kernels_;
  const Shape<Stride>& shape_;
  const Tactics& tactics_;
  ScoreTable<Stride> table_;
  BusyBoards* busy_;
  std::unique_ptr<Endgame<Stride>> endgame_;
  Pacer pacer_;
  std::uint64_t nodes_ = 0;
  std::unique_ptr<MoveRanker<Stride>> ranker_;
  Candidates<Stride> candidates_;
  Endings<Stride> endings_;
  WaveSearch<Stride> waves_;
  const Ancestor* last_ancestor_ = nullptr;
  const Ancestor* overtaken_ = nullptr;
  int overtaking_bound_ = 0;
};

}  // namespace othorro
