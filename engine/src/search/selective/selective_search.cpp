#include "search/selective/selective_search.hpp"

#include "bitboard/isa/dispatch.hpp"
#include "search/selective/move_picker.hpp"

namespace othorro {
namespace {

/// The least score that is `value` or more.
constexpr int score_from(int value) { return (value + score_step - 1) & -score_step; }

/// The value that a shallow search must pass to predict `beta` or more. In a solve it lies halfway between two scores.
constexpr int threshold(int empties, int depth, int beta) {
  return depth < empties ? beta : score_from(beta) - score_step / 2;
}

}  // namespace

SelectiveSearch::SelectiveSearch(const Parts& parts)
    : parts_(parts), kernels_(classic_kernels(parts.isa)), children_(new std::array<ClassicChildren, 65>) {
  parts.table.begin_search();
}

std::vector<SelectiveSearch::Node> SelectiveSearch::children_of(const Node& node) {
  if (node.is_over()) return {};
  if (node.moves == 0) return {node_of(node.passed())};
  ClassicChildren& children = (*children_)[node.empties()];
  kernels_.expand(node, children);
  std::vector<Node> nodes;
  nodes.reserve(std::popcount(node.moves));
  for_each_move(node.moves, [&](MovePicker::Pick pick) { nodes.push_back(node_of(children.node(pick.at))); });
  return nodes;
}

int SelectiveSearch::value(const Node& node, int depth, int alpha, int beta) {
  assert(depth >= 0 && depth < node.empties() + confidence_levels && alpha < beta);
  return search(node, node.empties(), depth, alpha, beta);
}

std::optional<int> SelectiveSearch::known_move(const Node& node) const {
  const std::optional<Record> record = parts_.table.find(node.board(), node.board().hash());
  if (!record || record->move == Record::no_move) return std::nullopt;
  return record->move;
}

int SelectiveSearch::search(const Node& node, int empties, int depth, int alpha, int beta) {
  if (depth == 0 || node.is_over()) return node.forecast;
  const bool has_null_window = alpha + 1 == beta;
  if (has_null_window) {
    const int lead = node.forecast - threshold(empties, depth, beta);
    const int margin = parts_.probcut.test(empties, depth).forecast_margin;
    if (lead >= margin && beta <= max_forecast) return beta;
    if (lead < -margin && alpha >= -max_forecast) return alpha;
  }
  if (node.moves == 0) return -search(node_of(node.passed()), empties, depth, -beta, -alpha);
  if (depth >= empties && empties >= 2 && empties <= batched_empties) return solve_ending(node, alpha, beta);
  if (depth == 1) return best_leaf(node, empties, beta);
  parts_.pacer.advance(16);

  const Word hash = node.board().hash();
  std::optional<Record> known = parts_.table.find(node.board(), hash);
  if (known && known->draft >= depth) {
    if (known->lower >= beta || known->lower == known->upper) return known->lower;
    if (known->upper <= alpha) return known->upper;
  }
  const bool knows_more = known && known->draft > depth;
  if (has_null_window) {
    if (const std::optional<int> cut = cut_by_search(node, empties, depth, beta)) return *cut;
    if (!known && depth >= 4) known = parts_.table.find(node.board(), hash);  // That search may have left a move.
  }
  const Best best = try_moves(node, empties, depth, alpha, beta, known ? known->move : Record::no_move);
  if (!knows_more) store(node, hash, depth, alpha, beta, best);
  return best.value;
}

/// Tries ProbCut with a shallow search. It tests only the side of the window that the node's own forecast lies on.
std::optional<int> SelectiveSearch::cut_by_search(const Node& node, int empties, int depth, int beta) {
  const ProbCut::Test& test = parts_.probcut.test(empties, depth);
  if (test.depth == 0) return std::nullopt;
  const int middle = threshold(empties, depth, beta);
  const int high = middle + test.margin, low = middle - test.margin;
  if (node.forecast >= middle && high <= max_forecast) {
    if (search(node, empties, test.depth, high - 1, high) >= high) return beta;
  }
  if (node.forecast < middle && low > -max_forecast) {
    if (search(node, empties, test.depth, low - 1, low) < low) return beta - 1;
  }
  return std::nullopt;
}

SelectiveSearch::Best SelectiveSearch::try_moves(const Node& node, int empties, int depth, int alpha, int beta,
                                                 int hint) {
  ClassicChildren& children = (*children_)[empties];
  kernels_.expand(node, children);
  Best best{-beyond_forecasts};
  const auto cuts_off = [&](const Node& child, int square) {
    const bool is_first = best.square == Record::no_move;
    int value = -search(child, empties - 1, depth - 1, is_first ? -beta : -alpha - 1, -alpha);
    if (!is_first && value > alpha && value < beta) value = -search(child, empties - 1, depth - 1, -beta, -alpha);
    if (value > best.value) best = {value, square};
    alpha = std::max(alpha, value);
    return value >= beta;
  };
  if (hint != Record::no_move) {
    const int at = std::popcount(node.moves & ((Word{1} << hint) - 1));
    if (cuts_off(node_of(children.node(at)), hint)) return best;
  }

  std::array<int, 64> forecasts;
  MovePicker picker;
  const int reply_cost = depth >= empties ? 6 : depth > 2 ? 2 : 0;  // Fewer replies make a smaller tree.
  for_each_move(node.moves, [&](MovePicker::Pick pick) {
    if (pick.square == hint) return;
    forecasts[pick.at] = node_of(children.node(pick.at)).forecast;
    picker.add(forecasts[pick.at] + reply_cost * static_cast<int>(children.mobility[pick.at]), pick);
  });
  while (!picker.empty()) {
    const auto [at, square] = picker.take();
    if (cuts_off({children.node(at), forecasts[at]}, square)) break;
  }
  return best;
}

int SelectiveSearch::best_leaf(const Node& node, int empties, int beta) {
  ClassicChildren& children = (*children_)[empties];
  kernels_.expand(node, children);
  MovePicker picker;
  for_each_move(node.moves, [&](MovePicker::Pick pick) {
    picker.add(static_cast<int>(children.mobility[pick.at]) + square_costs[pick.square], pick);
  });
  int best = -beyond_forecasts;
  while (best < beta && !picker.empty()) best = std::max(best, -node_of(children.node(picker.take().at)).forecast);
  return best;
}

/// The batched endgame says only whether a target is reached, so this steps the target from the forecast to the score.
int SelectiveSearch::solve_ending(const Node& node, int alpha, int beta) {
  const Board<8> board = node.board();
  int lower = -max_forecast, upper = max_forecast;
  while (lower < upper && lower < beta && upper > alpha) {
    const int target = score_from(std::clamp(node.forecast, std::max(lower, alpha) + 1, std::min(upper, beta)));
    const auto settled =
        parts_.endgame.reaches({&board, 1}, target / learned_per_disc, node.forecast >= target, parts_.plan);
    parts_.nodes += settled.nodes;
    if (settled.reached[0]) {
      lower = target;
    } else {
      upper = target - score_step;
    }
  }
  return lower >= beta ? lower : upper;
}

void SelectiveSearch::store(const Node& node, Word hash, int depth, int alpha, int beta, Best best) {
  parts_.table.store(node.board(), hash,
                     {best.value > alpha ? best.value : -max_forecast, best.value < beta ? best.value : max_forecast,
                      static_cast<std::uint16_t>(depth),
                      best.value > alpha ? static_cast<std::uint16_t>(best.square) : Record::no_move},
                     parts_.pacer);
}

}  // namespace othorro
