#include "search/selective/selective_deepening.hpp"

#include "bitboard/isa/dispatch.hpp"
#include "othorro/limits.hpp"
#include "search/search_clock.hpp"
#include "search/selective/selective_root.hpp"

namespace othorro {
namespace {

/// Gives the result the root's best `count` moves. Equal ones go in list order.
void take_lines(const SelectiveRoot& root, int count, SelectiveResult& result) {
  using RootMove = SelectiveRoot::RootMove;
  std::vector<RootMove> valued = root.moves();
  valued.resize(std::min<std::size_t>(count, valued.size()));
  std::sort(valued.begin(), valued.end(), [](const RootMove& a, const RootMove& b) { return a.square < b.square; });
  result.moves.clear();
  result.lines.clear();
  for (const RootMove& move : valued) {
    result.moves.push_back({move_at<8>(move.square), move.value});
    result.lines.push_back({move.value, root.line_of(move, result.depth)});
  }
  std::stable_sort(result.lines.begin(), result.lines.end(),
                   [](const SelectiveLine& a, const SelectiveLine& b) { return a.value > b.value; });
  result.value = result.lines.front().value;
  result.pv = result.lines.front().pv;
  result.best_move = result.pv.front();
}

}  // namespace

SelectiveResult deepen_selectively(Isa isa, const EndgamePlan& plan, SelectiveTable& table, const Position& position,
                                   const SelectiveOptions& options) {
  // The root's children go straight to the solver's batches, so pruning would save nothing.
  const int empties = position.count(Cell::empty);
  const bool is_small_ending = empties <= SelectiveSearch::batched_empties + 1;
  static constexpr ProbCut no_pruning;
  const ProbCut& probcut = is_small_ending ? no_pruning : ProbCut::fitted();

  SearchClock clock(options.time.value_or(Seconds::max()), options.stop);
  SelectiveResult result;
  Pacer pacer(clock.stop_check(), 8);
  const std::unique_ptr<Endgame<8>> endgame = make_kernels(isa, Shape<8>(position))->make_endgame();
  SelectiveSearch search({isa, LearnedEvaluation::built_in(), probcut, *endgame, plan, table, pacer, result.nodes});

  const SelectiveSearch::Node node = search.node_of(to_board<8>(position));
  if (node.is_over()) {
    result.value = node.forecast;
    result.reaches_end = true;
    result.confidence = 100;
    return result;
  }

  const int last = std::min(options.depth.value_or(max_depth), empties + (is_small_ending ? 0 : confidence_levels - 1));
  SelectiveRoot root(search, node);
  int depth = 1;
  const bool timed_out = clock.deepen([&] {
    root.search(depth, options.lines);
    result.depth = std::min(depth, empties);
    result.reaches_end = depth >= empties;
    result.confidence = is_small_ending && result.reaches_end ? 100 : static_cast<int>(confidence_at(empties, depth));
    take_lines(root, options.lines, result);
    if (options.on_result) options.on_result(result);
    depth = next_depth(empties, depth, last);
    return depth <= last;
  });
  // The unfinished search may have found a better move already. Several lines would mix two depths.
  const bool has_new_best = move_at<8>(root.moves().front().square) != result.best_move;
  if (timed_out && options.lines == 1 && has_new_best) take_lines(root, 1, result);
  return result;
}

}  // namespace othorro
