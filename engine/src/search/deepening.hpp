// The ordered search as a whole: iterative deepening, on one thread or on several that share the table.
#pragma once

#include <cmath>
#include <mutex>

#include "base/runtime/allowance.hpp"
#include "search/ordered.hpp"
#include "search/table/table_team.hpp"

namespace othorro {

template <int Stride>
class Deepening final : public Searcher {
 public:
  /// No search will go deeper than `deepest`.
  Deepening(const Evaluator<Stride>& evaluator, const Position& position, const SearchOptions& options, int deepest,
            std::size_t table_bytes)
      : empties_(position.count(Cell::empty)),
        allowance_(allowance_for(options.threads, deepest, empties_, table_bytes)),
        table_(likely_entries(position.size(), std::min(deepest, empties_)), allowance_.table_bytes,
               allowance_.threads > 1),
        on_progress_(options.on_progress),
        deepens_(options.parts.deepening) {
    SearchOptions own = options;
    if (on_progress_) own.on_progress = [this](double share) { report(share); };
    if (allowance_.threads > 1) {
      team_.emplace(table_, allowance_.threads, position.size(), options.stop);
      own.stop = [this] { return team_->should_leave(); };
    }
    for (int member = 0; member < allowance_.threads; ++member) {
      members_.push_back(
          std::make_unique<OrderedSearch<Stride>>(evaluator, position, own, table_, team_ ? team_->busy() : nullptr));
    }
  }

  SearchResult search(int depth) override {
    reported_ = 0;
    // Values swing with the side that moves last, so the depths of the same parity predict best.
    const int end = std::min(depth, empties_);
    for (int step = 2 - depth % 2; deepens_ && step < end; step += 2) {
      if (step > reached_) search_to(step, (end - step + 1) / 2);
    }
    return search_to(depth, 0);
  }

 private:
  /// A shallower search is over before another thread could join it.
  static constexpr int threaded_depth = OrderedSearch<Stride>::sharing_depth + (Stride == 8 ? 3 : 0);

  /// Threads share their work through the table, so with none there is one.
  static Allowance allowance_for(int threads, int deepest, int empties, std::size_t table_bytes) {
    if (threads == 1 || table_bytes == 0 || deepest < threaded_depth) return {1, table_bytes};
    return Allowance{threads, table_bytes}.with_buffers(OrderedSearch<Stride>::bytes_for(deepest, empties));
  }

  /// With good ordering, each two plies multiply the tree by the number of moves, which grows with the size.
  static double likely_entries(int size, int plies) {
    return 16 * power(std::sqrt(2.0 * size), plies + 1 - OrderedSearch<Stride>::table_depth);
  }

  /// The first call of std::pow loads pages of its library, which takes a tenth as long as a search of depth 7.
  static double power(double base, int exponent) { return exponent <= 0 ? 1 : base * power(base, exponent - 1); }

  SearchResult search_to(int depth, int steps_left) {
    step_share_ = 1 / power(growth_, steps_left);
    SearchResult result = team_ ? race_to(depth) : members_.front()->search(depth);
    if (nodes_ > 0) growth_ = std::max(2.0, static_cast<double>(result.nodes) / static_cast<double>(nodes_));
    nodes_ = result.nodes;
    reached_ = depth;
    return result;
  }

  SearchResult race_to(int depth) {
    std::vector<SearchResult> results(members_.size());
    const int finisher =
        team_->race([&](int member) { results[member] = members_[member]->search(depth); }, depth >= threaded_depth);
    SearchResult& result = results[finisher];
    result.nodes = 0;
    for (const auto& member : members_) {
      result.nodes += member->nodes();
      member->follow(*members_[finisher]);
    }
    return result;
  }

  /// The steps still to come are taken to grow as the last one did.
  void report(double share_of_step) {
    const std::unique_lock lock(reporting_, std::try_to_lock);
    const double share = step_share_ * (1 + share_of_step * (growth_ - 1)) / growth_;
    if (lock && share > reported_) on_progress_(reported_ = share);
  }

  int empties_;
  Allowance allowance_;
  TranspositionTable<Stride> table_;
  std::function<void(double)> on_progress_;
  bool deepens_;
  std::vector<std::unique_ptr<OrderedSearch<Stride>>> members_;
  std::optional<TableTeam<Stride>> team_;
  int reached_ = 0;
  std::uint64_t nodes_ = 0;
  double growth_ = 16;
  double step_share_ = 1;
  double reported_ = 0;
  std::mutex reporting_;
};

}  // namespace othorro
