// perft_statistics, on either backend.
#include "othorro/perft_statistics.hpp"

#include <set>

#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"
#include "bitboard/isa/dispatch.hpp"
#include "search/perft/perft.hpp"

namespace othorro {
namespace {

/// The definitions, written plainly.
class PlainStatistics {
 public:
  PlainStatistics(const Engine& engine, std::size_t table_bytes, const StopCheck& stop)
      : engine_(engine), table_bytes_(table_bytes), stop_(stop) {}

  PerftStatistics run(const Position& position, int depth) {
    walk(position, depth);
    if (fits()) statistics_.distinct = seen_.size();
    return statistics_;
  }

 private:
  void walk(const Position& position, int depth) {
    throw_if_stopped(stop_);
    const std::vector<Move> turns = engine_.turns(position);
    if (turns.empty()) ++statistics_.finished;
    for (const Move turn : turns) {
      const Position after = engine_.play(position, turn);
      if (depth > 1) {
        walk(after, depth - 1);
        continue;
      }
      ++(turn.is_pass() ? statistics_.passes : statistics_.moves);
      if (!turn.is_pass() && closes_ring(position, turn.square())) ++statistics_.rings;
      if (fits()) seen_.insert(after.cells());
    }
  }

  static bool closes_ring(const Position& position, Square move) {
    if (position.topology() == Topology::flat) return false;
    for (const Square line : {Square{0, 1}, Square{1, 0}, Square{1, 1}, Square{1, -1}}) {
      int step = 1;
      while (position.at({move.row + step * line.row, move.column + step * line.column}) ==
             disc(opponent(position.side()))) {
        ++step;
      }
      if (step == position.size()) return true;
    }
    return false;
  }

  [[nodiscard]] bool fits() const {
    constexpr std::size_t bytes_of_node = 96;  // A node of the set, with what the allocator adds to it and its cells.
    return seen_.empty() ? table_bytes_ > 0 : seen_.size() * (bytes_of_node + seen_.begin()->size()) <= table_bytes_;
  }

  const Engine& engine_;
  std::size_t table_bytes_;
  const StopCheck& stop_;
  PerftStatistics statistics_;
  std::set<std::vector<Cell>> seen_;
};

}  // namespace

PerftStatistics perft_statistics(const Engine& engine, const Position& position, int depth,
                                 const PerftOptions& options) {
  check_range("depth", depth, 0, max_depth);
  if (depth == 0) return {.moves = 1, .distinct = 1};
  const std::size_t bytes = engine.options().hash_mib.value_or(default_hash_mib) << 20;
  if (engine.options().backend == Backend::reference) {
    return PlainStatistics(engine, bytes, options.stop).run(position, depth);
  }
  return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
    return LastPly<Stride>::count(*make_kernels(engine.isa(), shape), to_board<Stride>(position), depth,
                                  engine.options().threads, bytes, options);
  });
}

}  // namespace othorro
