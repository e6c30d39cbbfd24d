// Positions that wait, each with its weight, until there are enough to fill a slice.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "bitboard/node_array.hpp"

namespace othorro {

template <int Stride>
struct LeafBatch {
  Nodes<Stride> nodes;
  /// Null if every weight is 1.
  const std::uint64_t* weights;
  int count;

  [[nodiscard]] std::uint64_t weight(int at) const { return weights == nullptr ? 1 : weights[at]; }
};

/// A batch takes as long as if each position had the most moves of any. So there may be a batch for each number of
/// moves, up to the last, which takes the rest. The batches lie end to end in one array.
template <int Stride>
class LeafBatches {
 public:
  static constexpr int most_batches = 28;

  explicit LeafBatches(int batches)
      : batches_(batches), nodes_(batches * pitch), weights_(new std::uint64_t[batches * pitch]) {
    for (int batch = 0; batch < batches; ++batch) ends_[batch] = batch * pitch;
  }

  static constexpr std::size_t bytes_for(int batches) { return batches * pitch * (2 * sizeof(Bits<Stride>) + 16); }

  /// Until this is called, every weight is 1 and none is kept. The batches must be empty.
  void start_weighing() { weighted_ = true; }
  [[nodiscard]] bool weighted() const { return weighted_; }

  /// Adds nodes [first, end), whose values are their numbers of moves if there are several batches. It calls
  /// on_full(batch) for each one that fills, which is then empty.
  template <class WeightOf, class OnFull>
  void add(const Nodes<Stride> from, int first, int end, const WeightOf& weight_of, const OnFull& on_full) {
    const Nodes<Stride> to = nodes_;
    const std::int64_t last = batches_ - 1;
    const bool weighted = weighted_;
    for (int at = first; at < end; ++at) {
      const auto batch = static_cast<int>(last == 0 ? 0 : std::min(from.value[at], last));
      const int place = ends_[batch]++;
      to.set_board(place, from.board(at));
      if constexpr (Stride == 8) {  // The CPU does not foresee so many streams of writes.
        __builtin_prefetch(to.mover + place + max_lanes<Stride>, 1);
        __builtin_prefetch(to.other + place + max_lanes<Stride>, 1);
      }
      if (weighted) weights_[place] = weight_of(at);
      if (place + 1 == batch * pitch + max_sliced_positions) on_full(take(batch));
    }
  }

  /// Empties them all, in as few batches as it can: what is left of the others joins the last one, in order.
  template <class OnFull>
  void flush(const OnFull& on_full) {
    for (int batch = batches_ - 2; batch >= 0; --batch) {
      const LeafBatch<Stride> rest = take(batch);
      std::fill_n(rest.nodes.value, rest.count, batches_);
      add(
          rest.nodes, 0, rest.count, [&](int at) { return rest.weight(at); }, on_full);
    }
    on_full(take(batches_ - 1));
  }

 private:
  /// With room for a vector to run over, which also keeps the batches in different sets of the cache.
  static constexpr int pitch = max_sliced_positions + max_lanes<Stride>;

  LeafBatch<Stride> take(int batch) {
    const int first = batch * pitch;
    return {{nodes_.mover + first, nodes_.other + first, nullptr, nodes_.value + first, pitch},
            weighted_ ? &weights_[first] : nullptr,
            std::exchange(ends_[batch], first) - first};
  }

  int batches_;
  bool weighted_ = false;
  NodeArray<Stride> nodes_;
  std::unique_ptr<std::uint64_t[]> weights_;
  std::array<int, most_batches> ends_{};
};

}  // namespace othorro
