#include "search/selective/selective_search.hpp"

#include "search/selective/move_picker.hpp"

namespace othorro {

template <int Stride>
SelectiveSearch<Stride>::SelectiveSearch(const Parts& parts)
    : parts_(parts), model_(*parts.kernels.model()), plies_(parts.kernels.shape().open_count + 1) {
  parts.table.begin_search();
}

template <int Stride>
int SelectiveSearch<Stride>::value(const Node& node, int depth, int alpha, int beta) {
  assert(depth >= 0 && depth < std::min(empties_of(node), ProbCut::max_depth) + confidence_levels && alpha < beta);
  return search(node, empties_of(node), depth, alpha, beta);
}

template <int Stride>
std::optional<int> SelectiveSearch<Stride>::known_move(const Board<Stride>& board) const {
  const std::optional<Record> record = parts_.table.find(board, board.hash());
  if (!record || record->move == Record::no_move) return std::nullopt;
  return record->move;
}

template <int Stride>
auto SelectiveSearch<Stride>::ply_for(int empties) -> Ply& {
  if (!plies_[empties]) plies_[empties] = std::make_unique<Ply>(empties);
  return *plies_[empties];
}

/// The least final score that is `value` or more.
template <int Stride>
int SelectiveSearch<Stride>::score_from(int value) const {
  return (value + model_.score_step - 1) & -model_.score_step;
}

/// What a shallow value must pass to foretell one of `beta` or more. A solve has no value between two scores.
template <int Stride>
int SelectiveSearch<Stride>::threshold(int empties, int depth, int beta) const {
  return depth < empties ? beta : score_from(beta) - model_.score_step / 2;
}

template <int Stride>
int SelectiveSearch<Stride>::search(const Node& node, int empties, int depth, int alpha, int beta) {
  if (depth == 0 || is_over(node)) return node.forecast;
  const bool has_null_window = alpha + 1 == beta;
  if (has_null_window) {
    const int lead = node.forecast - threshold(empties, depth, beta);
    const int margin = parts_.probcut.test(empties, depth).forecast_margin;
    if (lead >= margin && beta <= model_.max_forecast) return beta;
    if (lead < -margin && alpha >= -model_.max_forecast) return alpha;
  }
  if (!node.moves.any()) return -search(node_of(node.board.passed()), empties, depth, -beta, -alpha);
  if (depth >= empties && empties >= 2 && empties <= batched_empties) return solve_ending(node, alpha, beta);
  if (depth == 1) return best_leaf(node, empties, beta);

  const Word hash = node.board.hash();
  std::optional<Record> known = parts_.table.find(node.board, hash);
  if (known && known->draft >= depth) {
    if (known->lower >= beta || known->lower == known->upper) return known->lower;
    if (known->upper <= alpha) return known->upper;
  }
  const bool knows_more = known && known->draft > depth;
  if (has_null_window) {
    if (const std::optional<int> cut = cut_by_search(node, empties, depth, beta)) return *cut;
    if (!known && depth >= 4) known = parts_.table.find(node.board, hash);  // That search may have left a move.
  }
  const Best best = try_moves(node, empties, depth, alpha, beta, known ? known->move : Record::no_move);
  if (!knows_more) store(node, hash, depth, alpha, beta, best);
  return best.value;
}

/// Only the cut on the side of the node's own forecast is likely enough to try.
template <int Stride>
std::optional<int> SelectiveSearch<Stride>::cut_by_search(const Node& node, int empties, int depth, int beta) {
  const ProbCut::Test test = parts_.probcut.test(empties, depth);
  if (test.depth == 0) return std::nullopt;
  const int middle = threshold(empties, depth, beta);
  const int high = middle + test.margin, low = middle - test.margin;
  if (node.forecast >= middle && high <= model_.max_forecast) {
    if (search(node, empties, test.depth, high - 1, high) >= high) return beta;
  }
  if (middle > node.forecast && low > -model_.max_forecast) {
    if (search(node, empties, test.depth, low - 1, low) < low) return beta - 1;
  }
  return std::nullopt;
}

template <int Stride>
auto SelectiveSearch<Stride>::try_moves(const Node& node, int empties, int depth, int alpha, int beta, int hint)
    -> Best {
  Ply& ply = ply_for(empties);
  const Nodes<Stride>& children = ply.children;
  Bits<Stride> unexpanded = node.moves;
  const int count = parts_.kernels.expand(node.board, unexpanded, every_move, Detail::mobility, children, 0);
  parts_.pacer.advance(count);
  Best best{-infinity()};
  const auto cuts_off = [&](const Node& child, int square) {
    const bool is_first = best.square == Record::no_move;
    int value = -search(child, empties - 1, depth - 1, is_first ? -beta : -alpha - 1, -alpha);
    if (!is_first && value > alpha && value < beta) value = -search(child, empties - 1, depth - 1, -beta, -alpha);
    if (value > best.value) best = {value, square};
    alpha = std::max(alpha, value);
    return value >= beta;
  };
  if (hint != Record::no_move) {
    const int at = node.moves.count_before(hint);
    if (cuts_off({children.board(at), children.moves[at], forecast(children.board(at))}, hint)) return best;
  }

  const int reply_cost = depth >= empties ? 6 : depth > 2 ? 2 : 0;  // Fewer replies make a smaller tree.
  for (int at = 0; at < count; ++at)
    ply.keys[at] = model_.is_one_at_a_time() ? reply_cost * Mobility(children.value[at]).moves : 0;
  parts_.kernels.describe(children, count, Detail::evaluation_only);
  MovePicker picker(ply.keys.data());
  for_each_move(node.moves, [&](ListedMove move) {
    if (move.square == hint) return;
    ++parts_.nodes;
    picker.add(children.value[move.at] + ply.keys[move.at], move);
  });
  while (!picker.empty()) {
    const auto [at, square] = picker.take();
    if (cuts_off({children.board(at), children.moves[at], static_cast<int>(children.value[at])}, square)) break;
  }
  return best;
}

template <int Stride>
int SelectiveSearch<Stride>::best_leaf(const Node& node, int empties, int beta) {
  Ply& ply = ply_for(empties);
  const Nodes<Stride>& leaves = ply.children;
  Bits<Stride> untried = node.moves;
  int best = -infinity();
  if (model_.is_one_at_a_time()) {
    parts_.kernels.expand(node.board, untried, every_move, Detail::mobility, leaves, 0);
    MovePicker picker(ply.keys.data());
    for_each_move(node.moves, [&](ListedMove move) {
      picker.add(Mobility(leaves.value[move.at]).moves + square_costs[move.square], move);
    });
    while (best < beta && !picker.empty()) best = std::max(best, -forecast(leaves.board(picker.take().at)));
    return best;
  }
  while (best < beta && untried.any()) {
    const int count = parts_.kernels.expand(node.board, untried, 1, Detail::evaluation_only, leaves, 0);
    parts_.pacer.advance(count);
    for (int at = 0; at < count && best < beta; ++at, ++parts_.nodes)
      best = std::max(best, -static_cast<int>(leaves.value[at]));
  }
  return best;
}

/// The batches tell only whether a target is reached, so the target goes from the forecast towards the score.
template <int Stride>
int SelectiveSearch<Stride>::solve_ending(const Node& node, int alpha, int beta) {
  int lower = -model_.max_forecast, upper = model_.max_forecast;
  while (lower < upper && lower < beta && upper > alpha) {
    const int target = score_from(std::clamp(node.forecast, std::max(lower, alpha) + 1, std::min(upper, beta)));
    const auto settled =
        parts_.endgame.reaches({&node.board, 1}, target / learned_per_disc, node.forecast >= target, parts_.plan);
    parts_.nodes += settled.nodes;
    parts_.pacer.advance(static_cast<int>(settled.nodes / 16));
    if (settled.reached[0]) {
      lower = target;
    } else {
      upper = target - model_.score_step;
    }
  }
  return lower >= beta ? lower : upper;
}

template <int Stride>
void SelectiveSearch<Stride>::store(const Node& node, Word hash, int depth, int alpha, int beta, Best best) {
  parts_.table.store(node.board, hash,
                     {best.value > alpha ? best.value : -model_.max_forecast,
                      best.value < beta ? best.value : model_.max_forecast, static_cast<std::uint16_t>(depth),
                      best.value > alpha ? static_cast<std::uint16_t>(best.square) : Record::no_move},
                     parts_.pacer);
}

template class SelectiveSearch<8>;
template class SelectiveSearch<16>;
template class SelectiveSearch<32>;
template class SelectiveSearch<64>;

}  // namespace othorro
