// What Engine::search takes and gives.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "othorro/evaluation.hpp"
#include "othorro/move_order.hpp"
#include "othorro/position.hpp"
#include "othorro/stop.hpp"

namespace othorro {

/// All three give the same value and the same move.
enum class Algorithm : std::uint8_t { minmax, alpha_beta, ordered };

/// "minmax", "alpha-beta" or "ordered".
std::string to_string(Algorithm algorithm);

/// The ideas that make up the ordered search. A comparison leaves each out in turn, to show what it earns.
struct OrderedParts {
  bool deepening = true;     ///< Iterative deepening: shallower searches first, to fill the table with moves.
  bool table_bounds = true;  ///< A position that was searched to the same depth is not searched again.
  bool table_move = true;    ///< The best move of an earlier search comes first.
  bool evaluation = true;    ///< The other moves go by the evaluation after them,
  bool few_replies = true;   ///< with extra weight on leaving few replies.
  bool killer_reply = true;  ///< Two plies from the leaves, the reply that refuted one move is tried on the rest.
  bool early_try = true;     ///< There too, up to 8x8, a move that looks safe is tried before all are ranked.
  bool null_windows = true;  ///< After the first move, a null window tests whether a move is better.

  friend bool operator==(const OrderedParts&, const OrderedParts&) = default;
};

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
  /// For minmax and the ordered search, whose values and moves stay the same. With more than one, `evaluation` is
  /// called from several threads at once, and the ordered search's nodes vary from run to run.
  int threads = 1;
  /// A weighted sum in place of mobility plus material. It cannot be given beside `evaluation`.
  std::optional<EvaluationWeights> weights{};
  /// With another order or an observer, the default algorithm is plain alpha-beta. The search then makes one child at a
  /// time, which is slower.
  MoveOrder order{};
  SearchObserver* observer = nullptr;
  /// The learned evaluation, in place of any other. It needs a position that has_learned_evaluation.
  bool learned = false;
  /// A function of many boards, in place of any other evaluation. With several threads, it is called from each.
  BatchEvaluation batch_evaluation{};
  /// As in PerftOptions: minmax with a weighted sum may search its last two plies on a smaller torus.
  bool whole_board = false;
  std::function<void(int)> on_smaller_board{};
  /// Makes minmax use its bit slices on a tree that is too small for them to pay, so that a check can reach them.
  bool always_slice = false;
  OrderedParts parts{};
};

/// A value, and the time that another program took to find it.
struct TimedValue {
  std::int64_t value = 0;
  double seconds = 0;
};
/// Another program's minmax or alpha-beta. It gives nothing if there is no answer within the limit.
using OtherSearch =
    std::function<std::optional<TimedValue>(const Position&, Algorithm, int depth, double limit_seconds)>;

/// Makes the options name this evaluation and no other.
void set_evaluation(SearchOptions& options, const AnyEvaluation& evaluation);

}  // namespace othorro
