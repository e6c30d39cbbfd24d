#include "search/solve/solver.hpp"

#include <cmath>

#include "bitboard/turns.hpp"
#include "othorro/limits.hpp"
#include "search/selective/selective_deepening.hpp"
#include "search/solve/solver_team.hpp"
#include "search/solve/tactics.hpp"

namespace othorro {
namespace {

struct Bounds {
  int lower;
  int upper;
};

/// Closes the bounds on a score. `test(target, expected)` must leave them on one side of the target.
///
/// This is MTD(f). The tests go from the guess towards the score, first by single steps, since a guess is usually
/// close, and then by longer ones.
template <class Test>
void close_in(const Bounds& bounds, int guess, const Test& test) {
  bool reached = guess <= bounds.lower;  // If so, the first test should fail.
  int run = 0;                           // Tests in a row that went the same way.
  for (int target = guess; bounds.lower < bounds.upper;) {
    target = std::clamp(target, bounds.lower + 1, bounds.upper);
    test(target, !reached);
    run = (bounds.lower >= target) == reached ? run + 1 : 1;
    reached = bounds.lower >= target;
    const int doubling_step = run < 3 ? 0 : 1 << std::min(run - 1, 12);  // No score needs more than 2^12.
    const int step = std::min(doubling_step, (bounds.upper - bounds.lower) / 2);
    target = reached ? bounds.lower + 1 + step : bounds.upper - step;
  }
}

/// The moves at the root of a solve, and what is proved of each.
template <int Stride>
class Root {
 public:
  /// Only the first root of a solve reports its bounds.
  Root(const Kernels<Stride>& kernels, SolverTeam<Stride>& team, const Board<Stride>& board, bool reports = true)
      : kernels_(kernels),
        shape_(kernels.shape()),
        team_(team),
        board_(board),
        reports_(reports),
        bounds_{-shape_.open_count, shape_.open_count} {
    for (const Turn<Stride>& turn : turns_of(kernels, board)) moves_.push_back({turn, bounds_});
    for (RootMove& move : moves_) {
      if (move.turn.replies.any() || kernels.legal_moves(move.turn.board.passed()).any()) continue;
      const int score = -shape_.final_score(move.turn.board);  // The move ends the game.
      move.bounds = {score, score};
      back_up();
    }
  }

  [[nodiscard]] bool game_over() const { return moves_.empty(); }

  /// A test that should succeed takes the moves in list order, and finds the first best one on the way. That costs the
  /// score little, since the moves that fail must be refuted for its upper bound anyway. But a wipe-out needs no upper
  /// bound, and the other moves can be far harder: where one is in sight, the most promising move goes first.
  int score(bool any_best) {
    if (bounds_.lower == bounds_.upper) return bounds_.lower;
    constexpr int quick_empties = 20;  // With no more, any order is soon done.
    const bool is_long_and_flat = shape_.topology == Topology::flat && shape_.empties(board_) > quick_empties;
    const bool few_are_left = 4 * board_.other.count() <= board_.mover.count();  // A guess may miss a wipe-out.
    close_in(bounds_, first_target(any_best), [&](int target, bool expected) {
      const bool nears_wipe_out = is_long_and_flat && (few_are_left || target > shape_.open_count / 2);
      const bool in_list_order = expected && !any_best && !nears_wipe_out;
      if (in_list_order || moves_.size() == 1) return void(first_reaching(target, expected));
      const auto [bound, square] = team_.test_by_move(board_, target, expected);
      if (bound < target) return narrow({bounds_.lower, bound});
      for (RootMove& move : moves_) {
        if (move.turn.square == square) move.bounds.lower = bound;
      }
      narrow({bound, bounds_.upper});
    });
    return bounds_.lower;
  }

  /// Once the score is known: the first move that is proved to reach it.
  [[nodiscard]] const Turn<Stride>& proved_best() const { return first_move_with(&Bounds::lower); }
  /// Whether every move before that one is proved to score less.
  [[nodiscard]] bool has_first_best() const { return &first_move_with(&Bounds::upper) == &proved_best(); }

  /// The first move in list order that scores `target` or more.
  const Turn<Stride>* first_reaching(int target, bool expected) {
    for (RootMove& move : moves_) {
      if (reaches(move, target, still_expected(expected, &move - moves_.data()))) return &move.turn;
    }
    return nullptr;
  }

  std::vector<MoveValue> all_scores() {
    std::vector<MoveValue> scores;
    for (RootMove& move : moves_) {
      move.bounds.upper = std::min(move.bounds.upper, bounds_.upper);
      close_in(move.bounds, bounds_.lower, [&](int target, bool expected) { reaches(move, target, expected); });
      scores.push_back({move_at<Stride>(move.turn.square), move.bounds.lower});
    }
    return scores;
  }

 private:
  struct RootMove {
    Turn<Stride> turn;
    Bounds bounds;
  };

  /// The first move whose lower or upper bound reaches the score.
  [[nodiscard]] const Turn<Stride>& first_move_with(int Bounds::*bound) const {
    const auto reaches_score = [&](const RootMove& move) { return move.bounds.*bound >= bounds_.lower; };
    return std::find_if(moves_.begin(), moves_.end(), reaches_score)->turn;
  }

  /// A wrong target costs a whole proof. So where the best move can be foretold, its score is found first, and so on
  /// down the principal variation: most errors are then put right low in the tree.
  int first_target(bool any_best) {
    const Guess guess = team_.guess(board_);
    for (RootMove& move : moves_) {
      if (move.turn.square != guess.best) continue;
      if (move.bounds.lower < move.bounds.upper) {
        const int score = -Root(kernels_, team_, move.turn.board, false).score(true);
        move.bounds = {score, score};
      }
      back_up();
      // The moves before it are refuted once, at the harder target that the first best move needs.
      if (!any_best) first_reaching(move.bounds.lower, true);
      return bounds_.lower;
    }
    return guess.score;
  }

  void narrow(Bounds proved) {
    bounds_ = {std::max(bounds_.lower, proved.lower), std::min(bounds_.upper, proved.upper)};
    if (reports_) team_.set_bounds(bounds_.lower, bounds_.upper);
  }

  /// Narrows the root's bounds by those of its moves.
  void back_up() {
    Bounds best = moves_.front().bounds;
    for (const RootMove& move : moves_) {
      best = {std::max(best.lower, move.bounds.lower), std::max(best.upper, move.bounds.upper)};
    }
    narrow(best);
  }

  bool reaches(RootMove& move, int target, bool expected) {
    if (move.bounds.lower < target && target <= move.bounds.upper) {
      const int bound = -team_.test(move.turn.board, 1 - target, !expected).bound;
      (bound >= target ? move.bounds.lower : move.bounds.upper) = bound;
      back_up();
    }
    return move.bounds.lower >= target;
  }

  const Kernels<Stride>& kernels_;
  const Shape<Stride>& shape_;
  SolverTeam<Stride>& team_;
  Board<Stride> board_;
  bool reports_;
  std::vector<RootMove> moves_;
  Bounds bounds_;
};

/// Follows moves that keep `score` to the end of the game. Most of their proofs are still in the table.
template <int Stride>
void append_perfect_game(const Kernels<Stride>& kernels, SolverTeam<Stride>& team, Board<Stride> board, int score,
                         std::vector<Move>& line) {
  for (;; score = -score) {
    const bool can_move = kernels.legal_moves(board).any();
    if (!can_move && !kernels.legal_moves(board.passed()).any()) return;
    const int square = can_move ? team.test_by_move(board, score, true).square : pass_index;
    line.push_back(move_at<Stride>(square));
    board = can_move ? kernels.play(board, square) : board.passed();
  }
}

}  // namespace

/// One allowance serves every position of the shape, so that the table never has to shrink.
template <int Stride>
Solver<Stride>::Solver(Isa isa, const Shape<Stride>& shape, int threads, std::size_t table_bytes)
    : setup_(setup_for(isa, shape)),
      // Threads share their work through the table, so with none there is one.
      allowance_(Allowance{table_bytes == 0 ? 1 : threads, table_bytes}.with_buffers(
          TargetSearch<Stride>::bytes_for(std::min(shape.open_count, max_solve_empties)))) {
  const std::size_t selective_bytes = shape.model() != nullptr ? allowance_.table_bytes / 4 : 0;
  allowance_.table_bytes -= selective_bytes;
  for (int member = 0; member < allowance_.threads; ++member) {
    selective_tables_.emplace_back(selective_bytes / allowance_.threads);
  }
}

template <int Stride>
TranspositionTable<Stride>& Solver<Stride>::table_for(int empties) {
  // A first touch of memory is dear, so the table is no larger than the tree is likely to be.
  const double entries = setup_.tactics.entries_at_20 * std::pow(setup_.tactics.growth_per_empty, empties - 20);
  if (!table_)
    table_ = std::make_unique<TranspositionTable<Stride>>(entries, allowance_.table_bytes, allowance_.threads > 1);
  table_->reserve(entries);
  return *table_;
}

template <int Stride>
SolverTeam<Stride> Solver<Stride>::team_for(int empties, bool for_clear_winner, const SolveOptions& options) {
  const int threads = empties < SolverTeam<Stride>::threaded_empties ? 1 : allowance_.threads;
  SolverSetup<Stride> setup = setup_;
  if (for_clear_winner) setup = {setup.kernels, winner_tactics<Stride>(), make_ranker<Stride, FeatureRanker<Stride>>};
  if (threads > 1) setup.tactics.share_between_threads(empties);
  return {setup, table_for(empties), selective_tables_, threads, empties, options};
}

template <int Stride>
SelectiveResult Solver<Stride>::search_selectively(const Position& position, const SelectiveOptions& options) {
  return SelectiveDeepening<Stride>::search(kernels(), setup_.tactics.endgame, selective_tables_.front(), position,
                                            options);
}

template <int Stride>
Solution Solver<Stride>::solve(const Position& position, const SolveOptions& options) {
  const Board<Stride> board = to_board<Stride>(position);
  const int empties = shape().empties(board);
  SolverTeam<Stride> team = team_for(empties, false, options);
  Root<Stride> root(kernels(), team, board);

  Solution solution{.score = final_score(position)};
  if (!root.game_over()) {
    const auto find_first_best = [&] { root.first_reaching(root.score(false), true); };
    if (options.first_best || (options.all_moves && !options.any_best)) {
      find_first_best();
    } else if (!options.any_best) {
      team.limit_work_after_score(find_first_best);
    }
    solution.score = root.score(true);
    solution.first_best = root.has_first_best();
    const Turn<Stride>& best = root.proved_best();
    solution.best_move = move_at<Stride>(best.square);
    solution.pv.push_back(move_at<Stride>(best.square));
    append_perfect_game(kernels(), team, best.board, -solution.score, solution.pv);
    if (options.all_moves) solution.moves = root.all_scores();
  }
  solution.winner = winner(position, solution.score);
  solution.nodes = 1 + team.nodes();
  return solution;
}

template <int Stride>
Outcome Solver<Stride>::outcome(const Position& position, const SolveOptions& options) {
  const Board<Stride> board = to_board<Stride>(position);
  const int empties = shape().empties(board);
  const std::vector<Turn<Stride>> turns = turns_of(kernels(), board);
  if (turns.empty()) return {winner(position, final_score(position)), std::nullopt, 1};

  const bool flat = shape().topology == Topology::flat;
  const bool is_close = kernels().model() != nullptr && std::abs(kernels().evaluate(board)) < 7 * learned_per_disc;
  SolverTeam<Stride> team = team_for(empties, !flat && !is_close, options);
  const bool must_pass = turns.front().square == pass_index;
  const bool expected = options.guess.value_or(likely_score(shape(), empties)) >= 0;
  const auto move_reaching = [&](int target) -> std::optional<Move> {
    const ScoreBound found =
        must_pass ? team.test(board, target, expected) : team.test_by_move(board, target, expected);
    if (found.bound >= target) return move_at<Stride>(must_pass ? pass_index : found.square);
    team.set_bounds(-shape().open_count, found.bound);
    return std::nullopt;
  };

  // A score of 0 wins for Black on a torus, and is a draw on a flat board.
  int score = !flat && position.side() == Side::black ? 0 : 1;
  std::optional<Move> move = move_reaching(score);
  if (!move && flat) move = move_reaching(score = 0);
  return {winner(position, move ? score : -1), move, team.nodes()};
}

template <int Stride>
SolveProgress Solver<Stride>::bound_score(const Position& position, int alpha, int beta, const SolveOptions& options) {
  const Board<Stride> board = to_board<Stride>(position);
  const int empties = shape().empties(board);
  SolverTeam<Stride> team = team_for(empties, false, options);
  Bounds proved{-shape().open_count, shape().open_count};
  Bounds in_doubt{std::max(proved.lower, alpha), std::min(proved.upper, beta)};
  close_in(in_doubt, team.guess(board).score, [&](int target, bool expected) {
    const int bound = team.test(board, target, expected).bound;
    for (Bounds* bounds : {&proved, &in_doubt}) (bound >= target ? bounds->lower : bounds->upper) = bound;
    team.set_bounds(proved.lower, proved.upper);
  });
  return {proved.lower, proved.upper, team.nodes()};
}

template class Solver<8>;
template class Solver<16>;
template class Solver<32>;
template class Solver<64>;

}  // namespace othorro
