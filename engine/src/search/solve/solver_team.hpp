// Runs the searches of one solve on all its threads, and tells the caller how far it has come.
#pragma once

#include <chrono>
#include <optional>

#include "base/core/deadline.hpp"
#include "othorro/solve.hpp"
#include "search/solve/target_search.hpp"
#include "search/table/table_team.hpp"

namespace othorro {

template <int Stride>
class SolverTeam {
 public:
  /// Each thread has one of the selective tables.
  SolverTeam(const SolverSetup<Stride>& setup, TranspositionTable<Stride>& table,
             std::span<SelectiveTable<Stride>> selective_tables, int threads, int empties, const SolveOptions& options)
      : setup_(setup),
        shape_(setup_.kernels->shape()),
        options_(options),
        team_(table, threads, shape_.size, [this] { return is_stopped() || is_over_limit(); }),
        bounds_(threads),
        progress_{-shape_.open_count, shape_.open_count} {
    for (int member = 0; member < threads; ++member) {
      searches_.push_back(std::make_unique<TargetSearch<Stride>>(setup_, table, selective_tables[member], team_.busy(),
                                                                 empties,
                                                                 [this, member] { return should_leave(member); }));
    }
    report();
  }

  /// The caller's, or else the ranker's.
  Guess guess(const Board<Stride>& board) {
    if (options_.guess) return {*options_.guess};
    Guess guess{};
    race([&](int member) { guess = searches_[member]->guess(board); }, false);
    return guess;
  }

  ScoreBound test(const Board<Stride>& board, int target, bool expected) {
    return run(&TargetSearch<Stride>::test, board, target, expected);
  }
  ScoreBound test_by_move(const Board<Stride>& board, int target, bool expected) {
    return run(&TargetSearch<Stride>::test_by_move, board, target, expected);
  }

  void set_bounds(int lower, int upper) {
    if (lower == progress_.lower && upper == progress_.upper) return;
    progress_ = {lower, upper};
    start_limit_if_proved();
    report();
  }

  /// Runs `work`, but cuts it short if it goes on for long after set_bounds() has been told the exact score.
  template <class Work>
  void limit_work_after_score(const Work& work) {
    limits_work_ = true;
    start_limit_if_proved();
    try {
      work();
    } catch (const Interrupted&) {
      if (stopped_ || !is_over_limit()) throw;
    }
    limits_work_ = false;
    limit_.reset();
    team_.resume();
  }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  /// With fewer empty squares, starting threads takes longer than the search.
  static constexpr int threaded_empties = 12;

 private:
  using Clock = std::chrono::steady_clock;
  using Method = ScoreBound (TargetSearch<Stride>::*)(const Board<Stride>&, int, bool);

  /// Work stops once it is past both. The least number of nodes keeps a slow or busy machine from giving up early.
  struct Limit {
    std::uint64_t nodes;
    Deadline deadline{Seconds(1.5)};
  };

  void start_limit_if_proved() {
    constexpr std::uint64_t least_nodes = 1'000'000'000 / (Stride * Stride);
    if (limits_work_ && progress_.lower == progress_.upper) limit_ = {nodes_ + std::max(4 * nodes_, least_nodes)};
  }
  [[nodiscard]] bool is_over_limit() const { return limit_ && nodes_ > limit_->nodes && limit_->deadline.passed(); }

  bool is_stopped() {
    if (options_.stop && options_.stop()) stopped_ = true;
    return stopped_;
  }

  ScoreBound run(Method method, const Board<Stride>& board, int target, bool expected) {
    const auto search = [&](int member) { bounds_[member] = (*searches_[member].*method)(board, target, expected); };
    return bounds_[race(search, shape_.empties(board) >= threaded_empties)];
  }

  /// Tells which member finished.
  int race(const Team::Job& job, bool worth_threads) {
    try {
      const int finisher = team_.race(job, worth_threads);
      collect_nodes();
      return finisher;
    } catch (const Interrupted&) {
      collect_nodes();
      report();
      throw;
    }
  }

  void collect_nodes() {
    for (const auto& search : searches_) nodes_ += search->take_nodes();
  }

  bool should_leave(int member) {
    nodes_ += searches_[member]->take_nodes();
    if (member == 0 && options_.on_progress && Clock::now() >= next_report_) report();
    return team_.should_leave();
  }

  void report() {
    progress_.nodes = nodes_;
    next_report_ = Clock::now() + std::chrono::milliseconds(100);
    if (options_.on_progress) options_.on_progress(progress_);
  }

  SolverSetup<Stride> setup_;
  const Shape<Stride>& shape_;
  const SolveOptions& options_;
  TableTeam<Stride> team_;
  std::vector<std::unique_ptr<TargetSearch<Stride>>> searches_;
  std::vector<ScoreBound> bounds_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<bool> stopped_ = false;  ///< By the caller.
  bool limits_work_ = false;
  std::optional<Limit> limit_;
  SolveProgress progress_;
  Clock::time_point next_report_;
};

}  // namespace othorro
