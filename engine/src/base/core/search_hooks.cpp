#include "base/core/search_hooks.hpp"

#include <algorithm>
#include <chrono>

#include "base/core/deadline.hpp"

namespace othorro {

void SearchHooks::arrange(std::vector<Move>& turns, const std::function<int(Move)>& true_value) {
  if (order_ == MoveOrder::reverse) std::reverse(turns.begin(), turns.end());
  if (!goes_by_value(order_) || turns.size() < 2) return;

  const auto start = std::chrono::steady_clock::now();
  std::vector<MoveValue> ranked;
  ranked.reserve(turns.size());
  for (const Move turn : turns) ranked.push_back({turn, true_value(turn)});
  std::stable_sort(ranked.begin(), ranked.end(), [this](const MoveValue& a, const MoveValue& b) {
    return order_ == MoveOrder::best_first ? a.value > b.value : a.value < b.value;
  });
  std::transform(ranked.begin(), ranked.end(), turns.begin(), [](const MoveValue& entry) { return entry.move; });
  ordering_seconds_ += seconds_since(start);
}

void SearchHooks::complete(SearchResult& result) const {
  result.ordering_seconds = ordering_seconds_;
  std::sort(result.moves.begin(), result.moves.end(),
            [](const MoveValue& a, const MoveValue& b) { return a.move.square() < b.move.square(); });
}

}  // namespace othorro
