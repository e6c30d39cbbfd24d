#include "search/selective/selective_deepening.hpp"

#include "othorro/limits.hpp"
#include "search/search_clock.hpp"
#include "search/selective/selective_root.hpp"

namespace othorro {
namespace {

/// Gives the result the root's best `count` moves. Equal ones go in list order.
template <int Stride>
void take_lines(const SelectiveRoot<Stride>& root, int count, SelectiveResult& result) {
  using RootMove = typename SelectiveRoot<Stride>::RootMove;
  std::vector<RootMove> valued = root.moves();
  valued.resize(std::min<std::size_t>(count, valued.size()));
  std::sort(valued.begin(), valued.end(), [](const RootMove& a, const RootMove& b) { return a.square < b.square; });
  result.moves.clear();
  result.lines.clear();
  for (const RootMove& move : valued) {
    result.moves.push_back({move_at<Stride>(move.square), move.value});
    result.lines.push_back({move.value, root.line_of(move, result.depth)});
  }
  std::stable_sort(result.lines.begin(), result.lines.end(),
                   [](const SelectiveLine& a, const SelectiveLine& b) { return a.value > b.value; });
  result.value = result.lines.front().value;
  result.pv = result.lines.front().pv;
  result.best_move = result.pv.front();
}

}  // namespace

template <int Stride>
SelectiveResult SelectiveDeepening<Stride>::search(const Kernels<Stride>& kernels, const EndgamePlan& plan,
                                                   SelectiveTable<Stride>& table, const Position& position,
                                                   const SelectiveOptions& options) {
  // The root's children go straight to the solver's batches, so pruning would save nothing.
  const int empties = position.count(Cell::empty);
  const bool is_small_ending = empties <= SelectiveSearch<Stride>::batched_empties + 1;
  const ProbCut no_pruning;
  const ProbCut& probcut = is_small_ending ? no_pruning : ProbCut::of(*kernels.model());

  SearchClock clock(options.time.value_or(Seconds::max()), options.stop);
  SelectiveResult result;
  Pacer pacer(clock.stop_check(), position.size());
  const std::unique_ptr<Endgame<Stride>> endgame = kernels.make_endgame();
  SelectiveSearch<Stride> search({kernels, probcut, *endgame, plan, table, pacer, result.nodes});

  const auto node = search.node_of(to_board<Stride>(position));
  if (search.is_over(node)) {
    result.value = node.forecast;
    result.reaches_end = true;
    result.confidence = 100;
    return result;
  }

  const int deepest = std::min(empties, ProbCut::max_depth) + (is_small_ending ? 0 : confidence_levels - 1);
  const int last = std::min(options.depth.value_or(max_depth), deepest);
  SelectiveRoot<Stride> root(search, node.board);
  int depth = 1;
  const bool timed_out = clock.deepen([&] {
    root.search(depth, options.lines);
    result.depth = std::min(depth, empties);
    result.reaches_end = depth >= empties;
    result.confidence = is_small_ending && result.reaches_end ? 100 : static_cast<int>(confidence_at(empties, depth));
    take_lines(root, options.lines, result);
    if (options.on_result) options.on_result(result);
    depth = root.next_depth(depth, last);
    return depth <= last;
  });
  // The unfinished search may have found a better move already. Several lines would mix two depths.
  const bool has_new_best = move_at<Stride>(root.moves().front().square) != result.best_move;
  if (timed_out && options.lines == 1 && has_new_best) take_lines(root, 1, result);
  return result;
}

template struct SelectiveDeepening<8>;
template struct SelectiveDeepening<16>;
template struct SelectiveDeepening<32>;
template struct SelectiveDeepening<64>;

}  // namespace othorro
