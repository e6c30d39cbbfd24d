// Adapters that set the values of nodes by a caller's evaluation, which takes either one board or many in a call.
//
// The evaluation is always asked for the value to the player at the root, which is then negated for the other side. So
// it need not be antisymmetric.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "bitboard/nodes.hpp"
#include "othorro/evaluation.hpp"

namespace othorro {

template <int Stride>
class FunctionOfOne {
 public:
  FunctionOfOne(Evaluation function, const Shape<Stride>& shape, Side player)
      : function_(std::move(function)), shape_(shape), player_(player), position_(shape.size, shape.topology) {}

  /// Stops after the first value of `enough` or less, which will cause a cutoff.
  void operator()(const Nodes<Stride>& nodes, int count, Side mover, int enough) {
    for (int at = 0; at < count; ++at) {
      shape_.write_position(nodes.board(at), mover, position_);
      const int value = function_(player_, position_, mover);
      nodes.value[at] = mover == player_ ? value : -value;
      if (nodes.value[at] <= enough) return;
    }
  }

 private:
  Evaluation function_;
  Shape<Stride> shape_;
  Side player_;
  Position position_;
};

template <int Stride>
class FunctionOfMany {
 public:
  FunctionOfMany(BatchEvaluation function, const Shape<Stride>& shape, Side player)
      : function_(std::move(function)), shape_(shape), player_(player) {}

  void operator()(const Nodes<Stride>& nodes, int count, Side mover, int /*enough*/) {
    values_.assign(count, 0);
    function_(leaves_of(shape_, player_, mover, nodes.mover, nodes.other, count), values_);
    std::transform(values_.begin(), values_.end(), nodes.value,
                   [sign = mover == player_ ? 1 : -1](int value) { return sign * value; });
  }

  static Leaves leaves_of(const Shape<Stride>& shape, Side player, Side mover, const Bits<Stride>* movers,
                          const Bits<Stride>* others, int count) {
    const auto [black, white] = mover == Side::black ? std::pair(movers, others) : std::pair(others, movers);
    const auto words = [](const Bits<Stride>* bits) { return reinterpret_cast<const Word*>(bits); };
    return {shape.size, shape.topology, player, mover, {count, Stride, words(black), words(white), words(&shape.open)}};
  }

 private:
  BatchEvaluation function_;
  Shape<Stride> shape_;
  Side player_;
  std::vector<int> values_;
};

}  // namespace othorro
