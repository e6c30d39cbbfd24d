#include "search/selective/selective_deepening.hpp"

#include "base/core/deadline.hpp"
#include "bitboard/isa/dispatch.hpp"
#include "othorro/limits.hpp"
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
  const Deadline deadline(options.time.value_or(Seconds::max()));
  SelectiveResult result;
  bool timed_out = false;
  const auto should_stop = [&] {
    if (options.stop && options.stop()) return true;
    return timed_out = result.best_move && deadline.passed();
  };
  Pacer pacer(should_stop, 8);
  const std::unique_ptr<Endgame<8>> endgame = make_kernels(isa, Shape<8>(position))->make_endgame();
  SelectiveSearch search(
      {isa, LearnedEvaluation::built_in(), ProbCut::fitted(), *endgame, plan, table, pacer, result.nodes});

  const SelectiveSearch::Node node = search.node_of(to_board<8>(position));
  if (node.is_over()) {
    result.value = node.forecast;
    result.reaches_end = true;
    result.confidence = 100;
    return result;
  }

  const int empties = node.empties();
  const int last = std::min(options.depth.value_or(max_depth), empties + confidence_levels - 1);
  SelectiveRoot root(search, node);
  try {
    for (int depth = 1; depth <= last; depth = next_depth(empties, depth, last)) {
      root.search(depth, options.lines);
      result.depth = std::min(depth, empties);
      result.reaches_end = depth >= empties;
      result.confidence = static_cast<int>(confidence_at(empties, depth));
      take_lines(root, options.lines, result);
      if (options.on_result) options.on_result(result);
      if (depth < last) throw_if_stopped(should_stop);
    }
  } catch (const Interrupted&) {
    if (!timed_out) throw;
    // The unfinished search may have found a better move already. Several lines would mix two depths.
    if (options.lines == 1 && move_at<8>(root.moves().front().square) != result.best_move) take_lines(root, 1, result);
  }
  return result;
}

}  // namespace othorro
