// Threads that race to one answer through a shared table.
#pragma once

#include <memory>

#include "base/runtime/team.hpp"
#include "search/table/busy_boards.hpp"
#include "search/table/transposition_table.hpp"

namespace othorro {

template <int Stride>
class TableTeam {
 public:
  /// `size` is the board's.
  TableTeam(TranspositionTable<Stride>& table, int threads, int size, const StopCheck& stop)
      : table_(table),
        size_(size),
        stop_(stop),
        team_(threads, stop),
        busy_(threads > 1 ? std::make_unique<BusyBoards>() : nullptr) {}

  /// Null for a thread that works alone.
  [[nodiscard]] BusyBoards* busy() const { return busy_.get(); }

  /// Whether a member should abandon its search. Its stop check asks this, and then throws Interrupted.
  bool should_leave() {
    if (team_stop_()) stopped_ = true;
    return stopped_ || winner_ != nobody || table_.crowded();
  }

  /// Forgets that the stop check has returned true, so that the team can race again.
  void resume() { stopped_ = false; }

  /// Runs `job` on every member until one finishes it, and returns which. When the table must grow, they all stop and
  /// start again. That loses little, since the subtrees that they had finished are in the table.
  int race(const Team::Job& job, bool worth_threads) {
    const auto work = [&](int member) {
      try {
        job(member);
        int none = nobody;
        winner_.compare_exchange_strong(none, member);
      } catch (const Interrupted&) {  // The loop below asks why.
      }
    };
    for (winner_ = nobody; winner_ == nobody;) {
      if (stopped_) throw Interrupted();
      throw_if_stopped(stop_);
      if (Pacer pacer(stop_, size_); table_.crowded()) table_.grow(pacer);
      worth_threads ? team_.run(work) : work(0);
    }
    return winner_;
  }

 private:
  static constexpr int nobody = -1;

  TranspositionTable<Stride>& table_;
  int size_;
  StopCheck stop_;
  Team team_;
  StopCheck team_stop_ = team_.stop_check();
  std::unique_ptr<BusyBoards> busy_;
  std::atomic<int> winner_ = nobody;
  std::atomic<bool> stopped_ = false;
};

}  // namespace othorro
