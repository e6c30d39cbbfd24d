// What Engine::search takes and gives.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "othorro/evaluation.hpp"
#include "othorro/position.hpp"
#include "othorro/stop.hpp"

namespace othorro {

/// All three give the same value and the same move.
enum class Algorithm : std::uint8_t { minmax, alpha_beta, ordered };

/// "minmax", "alpha-beta" or "ordered".
std::string to_string(Algorithm algorithm);

/// The order in which plain alpha-beta tries the moves at every node. The last two go by each move's true value at the
/// depth that is left, ties in list order, and so show the most and the least that pruning can gain.
enum class MoveOrder : std::uint8_t { list, reverse, best_first, worst_first };

constexpr bool goes_by_value(MoveOrder order) {
  return order == MoveOrder::best_first || order == MoveOrder::worst_first;
}

/// "list", "reverse", "best-first" or "worst-first".
std::string to_string(MoveOrder order);

/// Alpha and beta. An infinite end is nothing.
struct SearchWindow {
  std::optional<int> alpha{};
  std::optional<int> beta{};
};

/// Watches minmax or plain alpha-beta, depth first. Windows and values are for the side to move at the root.
class SearchObserver {
 public:
  virtual ~SearchObserver() = default;

  /// The search starts on a node, and will try `turns` in that order until one cuts off the rest. A leaf has none.
  virtual void enter(const std::vector<Move>& turns, const SearchWindow& window) = 0;
  virtual void leave(int value) = 0;
};

/// With SearchOptions::play_to_win, a won game is worth this much more than its final score, and a lost one less.
inline constexpr int win_bonus = 400'000'000;

struct MoveValue {
  Move move;
  int value = 0;

  friend bool operator==(const MoveValue&, const MoveValue&) = default;
};

struct SearchResult {
  int depth = 0;
  /// For the side to move.
  int value = 0;
  /// The first best move in list order, or in SearchOptions::order; a pass if that is forced; none if the game is over
  /// or the depth is 0.
  std::optional<Move> best_move{};
  /// A line that reaches the value.
  std::vector<Move> pv{};
  /// With all_moves: each move in list order, or the forced pass.
  std::vector<MoveValue> moves{};
  /// Calls on a position: the root, passes and leaves included.
  std::uint64_t nodes = 0;
  /// The part of the search's time that went on finding true values for SearchOptions::order. It counts no nodes.
  double ordering_seconds = 0;
};

struct SearchOptions {
  /// By default the fastest that the backend has.
  std::optional<Algorithm> algorithm{};
  /// By default mobility plus material.
  Evaluation evaluation{};
  bool all_moves = false;
  /// Ranks finished games above and below a weighted sum or the learned evaluation, by win_bonus. For the ordered
  /// search only.
  bool play_to_win = false;
  StopCheck stop{};
  /// Engine::search_for reports each depth that it finishes.
  std::function<void(const SearchResult&)> on_depth{};
  /// Told an estimate of the share of the search that is done, from 0 to 1. Engine::search_for starts again from 0 at
  /// each depth. It is called from any thread, but from one at a time.
  std::function<void(double)> on_progress{};
  /// For the ordered search, whose value and move stay the same. With more than one, `evaluation` is called from
  /// several threads at once, and the node count varies from run to run.
  int threads = 1;
  /// A weighted sum in place of mobility plus material. It cannot be given beside `evaluation`.
  std::optional<EvaluationWeights> weights{};
  /// With another order or an observer, the default algorithm is plain alpha-beta. The search then makes one child at a
  /// time, which is slower.
  MoveOrder order = MoveOrder::list;
  SearchObserver* observer = nullptr;
  /// The learned evaluation, in place of any other. It needs a position that has_learned_evaluation.
  bool learned = false;
  /// A function of many boards, in place of any other evaluation. With several threads, it is called from each.
  BatchEvaluation batch_evaluation{};
  /// As in PerftOptions: minmax with a weighted sum may search its last two plies on a smaller torus.
  bool whole_board = false;
  std::function<void(int)> on_smaller_board{};
};

/// Makes the options name this evaluation and no other.
void set_evaluation(SearchOptions& options, const AnyEvaluation& evaluation);

}  // namespace othorro
