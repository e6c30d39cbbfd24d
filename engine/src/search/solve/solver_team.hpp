// Runs the searches of one solve on all its threads, and tells the caller how far it has come.
#pragma once

#include <chrono>

#include "othorro/solve.hpp"
#include "search/solve/target_search.hpp"
#include "search/table/table_team.hpp"

namespace othorro {

template <int Stride>
class SolverTeam {
 public:
  /// Each thread has one of the selective tables.
  SolverTeam(const SolverSetup<Stride>& setup, TranspositionTable<Stride>& table,
             std::span<SelectiveTable> selective_tables, int threads, int empties, const SolveOptions& options)
      : setup_(setup),
        shape_(setup_.kernels->shape()),
        options_(options),
        team_(table, threads, shape_.size, options.stop),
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
    report();
  }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  /// With fewer empty squares, starting threads takes longer than the search.
  static constexpr int threaded_empties = 12;

 private:
  using Clock = std::chrono::steady_clock;
  using Method = ScoreBound (TargetSearch<Stride>::*)(const Board<Stride>&, int, bool);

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
  SolveProgress progress_;
  Clock::time_point next_report_;
};

}  // namespace othorro
