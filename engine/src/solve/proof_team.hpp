// Runs the provers of one solve on all its threads, and tells the caller how far it has come.
#pragma once

#include <chrono>

#include "othorro/solve.hpp"
#include "runtime/team.hpp"
#include "solve/prover.hpp"

namespace othorro {

template <int Stride>
class ProofTeam {
 public:
  ProofTeam(const Kernels<Stride>& kernels, const Tactics& tactics, Table<Stride>& table, int threads, int empties,
            const SolveOptions& options)
      : shape_(kernels.shape()),
        table_(table),
        options_(options),
        team_(threads, options.stop),
        busy_(threads > 1 ? std::make_unique<BusyBoards>() : nullptr),
        progress_{-shape_.open_count, shape_.open_count} {
    for (int member = 0; member < threads; ++member) {
      provers_.push_back(std::make_unique<Prover<Stride>>(kernels, tactics, table, busy_.get(), empties,
                                                          [this, member] { return should_leave(member); }));
    }
    report();
  }

  Proof prove(const Board<Stride>& board, int target, bool expected) {
    return run(&Prover<Stride>::prove, board, target, expected);
  }
  Proof prove_by_move(const Board<Stride>& board, int target, bool expected) {
    return run(&Prover<Stride>::prove_by_move, board, target, expected);
  }

  void set_bounds(int lower, int upper) {
    if (lower == progress_.lower && upper == progress_.upper) return;
    progress_ = {lower, upper};
    report();
  }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  /// With fewer empty squares, starting threads takes longer than the proof.
  static constexpr int threaded_empties = 12;

 private:
  using Clock = std::chrono::steady_clock;
  using Method = Proof (Prover<Stride>::*)(const Board<Stride>&, int, bool);

  /// The first thread to finish has the answer. All of them leave when the table must grow, and lose little by it: what
  /// they had finished is in the table.
  Proof run(Method method, const Board<Stride>& board, int target, bool expected) {
    Proof proof{};
    const auto work = [&](int member) {
      try {
        const Proof found = (*provers_[member].*method)(board, target, expected);
        if (!proved_.exchange(true)) proof = found;
      } catch (const Interrupted&) {  // The loop below asks why.
      }
      nodes_ += provers_[member]->take_nodes();
    };
    for (proved_ = false; !proved_;) {
      if (stopped_ || (options_.stop && options_.stop())) {
        report();
        throw Interrupted();
      }
      if (Pacer pacer(options_.stop, shape_.size); table_.crowded()) table_.grow(pacer);
      shape_.empties(board) >= threaded_empties ? team_.run(work) : work(0);
    }
    return proof;
  }

  bool should_leave(int member) {
    nodes_ += provers_[member]->take_nodes();
    if (member == 0 && options_.on_progress && Clock::now() >= next_report_) report();
    if (team_stop_()) stopped_ = true;
    return stopped_ || proved_ || table_.crowded();
  }

  void report() {
    progress_.nodes = nodes_;
    next_report_ = Clock::now() + std::chrono::milliseconds(100);
    if (options_.on_progress) options_.on_progress(progress_);
  }

  const Shape<Stride>& shape_;
  Table<Stride>& table_;
  const SolveOptions& options_;
  Team team_;
  StopCheck team_stop_ = team_.stop_check();
  std::unique_ptr<BusyBoards> busy_;
  std::vector<std::unique_ptr<Prover<Stride>>> provers_;
  std::atomic<bool> proved_ = false;
  std::atomic<bool> stopped_ = false;
  std::atomic<std::uint64_t> nodes_ = 0;
  SolveProgress progress_;
  Clock::time_point next_report_;
};

}  // namespace othorro
