// The statistics of a perft's last ply.
#include <algorithm>
#include <mutex>
#include <vector>

#include "base/runtime/allowance.hpp"
#include "base/runtime/pacer.hpp"
#include "base/runtime/team.hpp"
#include "bitboard/node_array.hpp"
#include "search/perft/perft.hpp"

namespace othorro {
namespace {

/// How many of `moves` close a ring: each is the one gap in a line of opposing discs.
///
/// Rotating each row one step further than the last turns the diagonals into columns, so each line is one bit:
///
///   a b c        a b c
///   c a b   ->   a b c
///   b c a        a b c
template <int Stride>
int count_ring_moves(const Bits<Stride>& other, const Bits<Stride>& moves, int size) {
  const Word whole_row = low_bits(size);
  const auto turned = [&](Word row, int steps) { return (row >> steps | row << 1 << (size - 1 - steps)) & whole_row; };
  const auto gaps_of = [&](int row) { return ~other.row(row) & whole_row; };

  Bits<Stride> closing{};
  for (int row = 0; row < size; ++row) {
    const Word gaps = gaps_of(row);
    if ((gaps & (gaps - 1)) == 0) closing.add_to_row(row, gaps & moves.row(row));
  }
  for (const int slope : {0, 1, size - 1}) {
    Word one_gap_or_more = 0, two_or_more = 0;
    for (int row = 0, steps = 0; row < size && two_or_more != whole_row; ++row) {
      const Word gaps = turned(gaps_of(row), steps);
      two_or_more |= one_gap_or_more & gaps;
      one_gap_or_more |= gaps;
      steps += steps + slope < size ? slope : slope - size;
    }
    const Word lines = one_gap_or_more & ~two_or_more;
    for (int row = 0; row < size && lines != 0; ++row) {
      closing.add_to_row(row, turned(lines, (size - row * slope % size) % size) & moves.row(row));
    }
  }
  return closing.count();
}

/// Goes down every line of play to the position before its last ply, on one thread.
template <int Stride>
class PlyWalker {
 public:
  /// A frame has a few dozen slots to spare, for a vector to run over.
  static std::size_t bytes_for(int depth) { return depth * (children_at_once + 32) * 4 * sizeof(Bits<Stride>); }

  PlyWalker(const Kernels<Stride>& kernels, int depth, const StopCheck& stop)
      : kernels_(kernels), pacer_(stop, kernels.shape().size) {
    while (std::ssize(frames_) < depth) frames_.emplace_back(children_at_once);
  }

  /// Calls visit(board, moves) on each position with one ply left; a game that ends sooner is given where it ends.
  template <class Visit>
  void walk(const Board<Stride>& board, Bits<Stride> moves, int depth, const Visit& visit) {
    pacer_.advance(1);
    if (depth == 1) return visit(board, moves);
    if (!moves.any()) {
      const Bits<Stride> replies = kernels_.legal_moves(board.passed());
      return replies.any() ? walk(board.passed(), replies, depth - 1, visit) : visit(board, moves);
    }
    const Nodes<Stride>& children = frames_[depth - 1];
    for_each_child(board, moves, Detail::moves, children,
                   [&](int at) { walk(children.board(at), children.moves[at], depth - 1, visit); });
  }

  /// For `visit`: calls take(leaf) on the board after each move.
  template <class Take>
  void for_each_leaf(const Board<Stride>& board, const Bits<Stride>& moves, const Take& take) {
    pacer_.advance(moves.count());
    for_each_child(board, moves, Detail::boards, frames_[0], [&](int at) { take(frames_[0].board(at)); });
  }

 private:
  static constexpr int children_at_once = Stride == 8 ? 64 : max_lanes<Stride>;

  template <class Take>
  void for_each_child(const Board<Stride>& board, Bits<Stride> moves, Detail detail, const Nodes<Stride>& children,
                      const Take& take) {
    while (moves.any()) {
      const int count = kernels_.expand(board, moves, children_at_once, detail, children, 0);
      for (int at = 0; at < count; ++at) take(at);
    }
  }

  const Kernels<Stride>& kernels_;
  Pacer pacer_;
  std::vector<NodeArray<Stride>> frames_;  // For the children at each depth.
};

/// Two walks: the first counts, and so tells how large a table the second needs to collect the distinct positions.
template <int Stride>
class StatisticsRun {
 public:
  StatisticsRun(const Kernels<Stride>& kernels, const Board<Stride>& root, int depth, const PerftOptions& options)
      : kernels_(kernels), options_(options), tasks_{{root, 1}}, depth_(depth) {
    for (; depth_ > unshared_plies && tasks_.size() < enough_tasks; --depth_) {
      std::vector<Weighted<Stride>> children = Perft<Stride>::split(kernels_, tasks_, most_tasks);
      if (children.empty()) break;
      tasks_ = std::move(children);
    }
  }

  PerftStatistics run(Allowance allowance) {
    allowance.threads = static_cast<int>(std::min<std::size_t>(allowance.threads, tasks_.size()));
    allowance = allowance.with_buffers(PlyWalker<Stride>::bytes_for(depth_));
    Team team(allowance.threads, options_.stop);
    PerftStatistics statistics = count(team);
    statistics.threads = team.size();
    statistics.distinct = count_distinct(team, statistics.moves + statistics.passes, allowance.table_bytes);
    return statistics;
  }

 private:
  /// A tree of this depth is not worth sharing out.
  static constexpr int unshared_plies = 3;
  static constexpr std::size_t enough_tasks = 1024;
  static constexpr std::size_t most_tasks = (std::size_t{8} << 20) / sizeof(Board<Stride>);

  struct Outgrown {};

  /// Walks tasks until none is left.
  template <class Visit>
  void take_tasks(PlyWalker<Stride>& walker, const Visit& visit) {
    for (std::size_t task = 0; (task = next_task_++) < tasks_.size();) {
      walker.walk(tasks_[task].board, kernels_.legal_moves(tasks_[task].board), depth_, visit);
      report(static_cast<double>(task + 1) / static_cast<double>(tasks_.size()));
    }
  }

  [[nodiscard]] bool can_pass(const Board<Stride>& board) const { return kernels_.legal_moves(board.passed()).any(); }

  PerftStatistics count(Team& team) {
    const Shape<Stride>& shape = kernels_.shape();
    const bool has_rings = shape.topology == Topology::torus;
    PerftStatistics total;
    team.run([&](int) {
      PlyWalker<Stride> walker(kernels_, depth_, team.stop_check());
      PerftStatistics own;
      const auto visit = [&](const Board<Stride>& board, const Bits<Stride>& moves) {
        if (!moves.any()) return void(++(can_pass(board) ? own.passes : own.finished));
        own.moves += moves.count();
        if (has_rings) own.rings += count_ring_moves(board.other, moves, shape.size);
      };
      take_tasks(walker, visit);
      const std::scoped_lock lock(mutex_);
      total.moves += own.moves;
      total.passes += own.passes;
      total.finished += own.finished;
      total.rings += own.rings;
    });
    return total;
  }

  std::optional<std::uint64_t> count_distinct(Team& team, std::uint64_t leaves, std::size_t table_bytes) {
    using Set = PositionSet<Stride>;
    if (table_bytes == 0) return std::nullopt;
    // Each thread may hold a block of slots that it has not filled, and take one more before it sees the set full.
    const std::size_t in_hand = team.size() * Set::block;
    const std::size_t room = std::min<std::uint64_t>(leaves, table_bytes / Set::bytes_each);
    Set set(room + 2 * in_hand);
    next_task_ = 0;
    try {
      team.run([&](int) {
        PlyWalker<Stride> walker(kernels_, depth_, team.stop_check());
        typename Set::Writer writer(set);
        const auto add = [&](const Board<Stride>& leaf) {
          if (set.size() > room + in_hand) throw Outgrown();
          writer.add({leaf, 1}, leaf.hash());
        };
        const auto visit = [&](const Board<Stride>& board, const Bits<Stride>& moves) {
          if (!moves.any() && can_pass(board)) add(board.passed());
          walker.for_each_leaf(board, moves, add);
        };
        take_tasks(walker, visit);
      });
    } catch (const Outgrown&) {
      return std::nullopt;
    }
    const std::uint64_t distinct =
        std::count_if(set.items().begin(), set.items().end(), [](const auto& item) { return item.weight != 0; });
    return distinct <= room ? std::optional(distinct) : std::nullopt;
  }

  /// Only the first walk reports progress. Where that walk is long, the second soon outgrows its table and stops.
  void report(double share) {
    const std::scoped_lock lock(mutex_);
    if (options_.on_progress && share > reported_) options_.on_progress(reported_ = share);
  }

  const Kernels<Stride>& kernels_;
  const PerftOptions& options_;
  std::vector<Weighted<Stride>> tasks_;
  int depth_;  // The depth that is left under each task.
  std::atomic<std::size_t> next_task_ = 0;
  std::mutex mutex_;
  double reported_ = 0;
};

}  // namespace

template <int Stride>
PerftStatistics LastPly<Stride>::count(const Kernels<Stride>& kernels, const Board<Stride>& root, int depth,
                                       int threads, std::size_t table_bytes, const PerftOptions& options) {
  return StatisticsRun<Stride>(kernels, root, depth, options).run({threads, table_bytes});
}

template struct LastPly<8>;
template struct LastPly<16>;
template struct LastPly<32>;
template struct LastPly<64>;

}  // namespace othorro
