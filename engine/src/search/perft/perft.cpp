#include "search/perft/perft.hpp"

#include <mutex>
#include <numeric>
#include <string>

#include "base/runtime/allowance.hpp"
#include "bitboard/turns.hpp"
#include "search/perft/leaf_counter.hpp"
#include "search/perft/merger.hpp"

namespace othorro {
namespace {

/// The range of the overall progress, within 0 to 1, that a call covers.
struct Share {
  double from = 0;
  double to = 1;

  [[nodiscard]] double at(std::size_t done, std::size_t count) const {
    return from + (to - from) * static_cast<double>(done) / static_cast<double>(count);
  }
};

/// Knuth's estimator: the product of the numbers of moves along a line, averaged over a few lines.
template <int Stride>
double estimate_leaves(const Kernels<Stride>& kernels, const Board<Stride>& root, int depth) {
  constexpr int lines = 4;
  double sum = 0;
  for (int line = 0; line < lines; ++line) {
    double product = 1;
    Board<Stride> board = root;
    for (int ply = 0; ply < depth && product < 1e12; ++ply) {
      const Bits<Stride> moves = kernels.legal_moves(board);
      const int count = moves.count();
      product *= std::max(count, 1);
      board =
          count == 0 ? board.passed() : kernels.play(board, moves.nth(static_cast<int>((board.hash() + line) % count)));
    }
    sum += product;
  }
  return sum / lines;
}

template <int Stride>
class PerftRun {
 public:
  using Items = std::span<const Weighted<Stride>>;

  PerftRun(const Kernels<Stride>& kernels, int depth, bool several_roots, int threads, const PerftOptions& options)
      : kernels_(kernels), options_(options), team_(threads, options.stop) {
    for (int member = 0; member < threads; ++member) {
      counters_.push_back(std::make_unique<LeafCounter<Stride>>(kernels, depth, several_roots, options.whole_board,
                                                                team_.stop_check()));
    }
  }

  /// Goes down a ply at a time, merging equal positions, and counts the last plies of each once. A ply that does not
  /// fit in half the memory that is left is taken in parts.
  void count_with_table(Items items, int depth, std::size_t bytes, Share share) {
    const Merger<Stride> merger(kernels_, team_, Merger<Stride>::Form::any);
    std::unique_ptr<PositionSet<Stride>> whole_ply;
    for (; depth > unmerged_plies && !items.empty(); --depth) {
      const std::size_t free = bytes - bytes_of(whole_ply.get());
      const std::size_t allowed = depth == unmerged_plies + 1 ? free : free / 2;
      const std::size_t capacity = std::min(allowed / PositionSet<Stride>::bytes_each, merger.room_for_children(items));
      if (capacity < 2 * merger.margin()) break;

      for (std::size_t done = 0; done < items.size();) {
        auto children = std::make_unique<PositionSet<Stride>>(capacity);
        const std::size_t taken = merger.merge(items.subspan(done), *children, capacity, &finished_);
        children->close();
        if (taken == items.size()) {
          whole_ply = std::move(children);
          items = whole_ply->items();
          break;
        }
        count_with_table(children->items(), depth - 1, free - bytes_of(children.get()),
                         {share.at(done, items.size()), share.at(done + taken, items.size())});
        done += taken;
        if (done == items.size()) return;
      }
    }
    count_each(items, depth, share);
  }

  std::uint64_t finish() {
    std::vector<std::uint64_t> counts(team_.size());
    team_.run([&](int member) { counts[member] = counters_[member]->finish(); });
    int smallest = kernels_.shape().size;
    for (const auto& counter : counters_) smallest = std::min(smallest, counter->smallest_size());
    if (smallest < kernels_.shape().size && options_.on_smaller_board) options_.on_smaller_board(smallest);
    return std::accumulate(counts.begin(), counts.end(), finished_.load(), add_counts);
  }

 private:
  /// Nearer to the leaves than this, counting a position again is cheaper than looking it up.
  static constexpr int unmerged_plies = 3;
  /// So many tasks keep the threads busy to the end, and the progress smooth.
  static constexpr std::size_t enough_tasks = 8192;
  /// A task of fewer plies takes longer to hand out than to count.
  static constexpr int unsplit_plies = Stride == 8 ? 5 : Stride == 16 ? 4 : 2;
  static constexpr std::size_t most_tasks = (std::size_t{8} << 20) / sizeof(Weighted<Stride>);

  static std::size_t bytes_of(const PositionSet<Stride>* set) { return set == nullptr ? 0 : set->items().size_bytes(); }

  void count_each(Items items, int depth, Share share) {
    std::vector<Weighted<Stride>> tasks;
    const bool needs_tasks = team_.size() > 1 || options_.on_progress;
    // A sorting slicer needs three plies, so those are split only if the threads would otherwise have too few tasks.
    const auto wanted = [&] { return depth > 3 ? enough_tasks : std::size_t{32} * team_.size(); };
    for (; needs_tasks && depth > unsplit_plies && items.size() < wanted(); --depth) {
      std::vector<Weighted<Stride>> children = Perft<Stride>::split(kernels_, items, most_tasks);
      if (children.empty()) break;
      items = tasks = std::move(children);
    }

    const std::size_t at_once = std::clamp<std::size_t>(items.size() / (enough_tasks * team_.size()), 1, 256);
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    team_.run([&](int member) {
      for (std::size_t first = 0; (first = next.fetch_add(at_once)) < items.size();) {
        const Items part = items.subspan(first, std::min(at_once, items.size() - first));
        counters_[member]->add(part, depth);
        report(share.at(done += part.size(), items.size()));
      }
    });
  }

  void report(double progress) {
    if (!options_.on_progress) return;
    const std::unique_lock lock(reporting_, std::try_to_lock);
    if (lock && progress > reported_) options_.on_progress(reported_ = progress);
  }

  const Kernels<Stride>& kernels_;
  const PerftOptions& options_;
  Team team_;
  std::vector<std::unique_ptr<LeafCounter<Stride>>> counters_;
  std::atomic<std::uint64_t> finished_ = 0;
  std::mutex reporting_;
  double reported_ = 0;
};

}  // namespace

template <int Stride>
std::vector<Weighted<Stride>> Perft<Stride>::split(const Kernels<Stride>& kernels,
                                                   std::span<const Weighted<Stride>> items, std::size_t most) {
  std::size_t total = 0;
  for (const auto& item : items) total += std::max(kernels.legal_moves(item.board).count(), 1);
  std::vector<Weighted<Stride>> children;
  if (total > most) return children;

  children.reserve(total);
  for (const auto& [board, weight] : items) {
    const std::vector<Turn<Stride>> turns = turns_of(kernels, board);
    if (turns.empty()) children.push_back({board.passed(), weight});
    for (const Turn<Stride>& turn : turns) children.push_back({turn.board, weight});
  }
  return children;
}

template <int Stride>
Allowance Perft<Stride>::allowance(const Kernels<Stride>& kernels, std::span<const Weighted<Stride>> roots, int depth,
                                   Allowance most) {
  // A thread takes a few tenths of a millisecond to start and to set up, so each needs some millions of leaves.
  constexpr double leaves_for_a_thread = 2e6;
  if (depth <= 1 && roots.size() == 1) most.threads = 1;  // The estimate would take longer than the count.
  if (most.threads > 1) {
    const double leaves = estimate_leaves(kernels, roots.front().board, depth) * static_cast<double>(roots.size());
    most.threads = static_cast<int>(std::clamp<double>(leaves * Stride / 8 / leaves_for_a_thread, 1, most.threads));
  }
  // A thread's slicer and its children to merge take under 2 KiB a square.
  const int size = kernels.shape().size;
  const std::size_t bytes_each = std::size_t{2048} * (size * size + 64) + Sorters<Stride>::bytes_for(kernels.shape());
  return most.table_bytes > 0 ? most.with_buffers(bytes_each) : most;
}

template <int Stride>
std::uint64_t Perft<Stride>::count(const Kernels<Stride>& kernels, std::span<const Weighted<Stride>> roots, int depth,
                                   Allowance most, const PerftOptions& options) {
  const Allowance used = allowance(kernels, roots, depth, most);
  PerftRun<Stride> run(kernels, depth, roots.size() > 1, used.threads, options);
  run.count_with_table(roots, depth, used.table_bytes, {});
  return run.finish();
}

template <int Stride>
void Perft<Stride>::frontier(const Kernels<Stride>& kernels, const Board<Stride>& root, int plies,
                             std::size_t table_bytes, const std::function<void(const Weighted<Stride>&)>& visit,
                             const StopCheck& stop) {
  Team alone(1, stop);  // So that the order repeats.
  const Merger<Stride> merger(kernels, alone, Merger<Stride>::Form::canonical);
  const Weighted<Stride> start{root, 1};
  std::span<const Weighted<Stride>> items(&start, 1);
  std::unique_ptr<PositionSet<Stride>> last;
  for (int ply = 1; ply <= plies; ++ply) {
    const std::size_t free = table_bytes - std::min(table_bytes, items.size_bytes());
    const std::size_t most = free / PositionSet<Stride>::bytes_each + 2 * merger.margin();
    std::unique_ptr<PositionSet<Stride>> next;
    for (std::size_t capacity = std::min(most, merger.room_for_children(items));;
         capacity = std::min(most, 2 * capacity)) {
      next.reset();
      next = std::make_unique<PositionSet<Stride>>(capacity);
      if (merger.merge(items, *next, capacity, nullptr) == items.size()) break;
      if (capacity < most) continue;
      throw Error("the distinct positions at ply " + std::to_string(ply) + " do not fit in " +
                  std::to_string(table_bytes >> 20) + " MiB: cut at an earlier ply, or ask for a larger hash size");
    }
    next->close();
    last = std::move(next);
    items = last->items();
  }
  for (const Weighted<Stride>& item : items) {
    if (item.weight != 0) visit(item);
  }
}

template struct Perft<8>;
template struct Perft<16>;
template struct Perft<32>;
template struct Perft<64>;

}  // namespace othorro
