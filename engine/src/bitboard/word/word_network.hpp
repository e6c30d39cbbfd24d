// The sums of the learned evaluation, for one position. bitboard/learned/classic_network.hpp draws the network.
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

/// A number for each unit of the network, in as many vectors as that takes.
class Units {
 public:
  /// Prepares to add `rows` rows of weights. Each stored byte is zero_byte too great, so the sums start below 0.
  OTHORRO_INLINE explicit Units(int rows) {
    pieces_.fill(Piece{} - static_cast<std::int16_t>(rows * ClassicNetwork::zero_byte));
  }

  OTHORRO_INLINE void add_row(const std::uint8_t* row) {
#pragma GCC unroll 4
    for (std::size_t at = 0; at < pieces_.size(); ++at) pieces_[at] += Piece(widen_bytes(row + at * units_in_piece));
  }

  OTHORRO_INLINE void add_relu(const Units& sums) {
#pragma GCC unroll 4
    for (std::size_t at = 0; at < pieces_.size(); ++at)
      pieces_[at] += sums.pieces_[at] > 0 ? sums.pieces_[at] : Piece{};
  }

  [[nodiscard]] OTHORRO_INLINE int dot(const Units& other) const {
    const auto a = load<std::array<std::int16_t, ClassicNetwork::units>>(pieces_.data());
    const auto b = load<std::array<std::int16_t, ClassicNetwork::units>>(other.pieces_.data());
    int sum = 0;
#pragma GCC unroll 1  // As a loop, it becomes one multiplication of vectors.
    for (std::size_t unit = 0; unit < a.size(); ++unit) sum += a[unit] * b[unit];
    return sum;
  }

 private:
  using Piece = VectorOf<std::int16_t>::Type;
  static constexpr std::size_t units_in_piece = sizeof(Piece) / sizeof(std::int16_t);

  std::array<Piece, ClassicNetwork::units / units_in_piece> pieces_;
};

OTHORRO_INLINE void read_patterns(const ClassicNetwork& evaluation, const NetworkInput& node,
                                  ClassicNetwork::Fillings& fillings) {
  using Some = VectorOf<std::uint16_t>::Type;
#pragma GCC unroll 2
  for (std::size_t first = 0; first < fillings.size(); first += sizeof(Some) / sizeof(std::uint16_t)) {
    Some ones{}, twos{};
#pragma GCC unroll 8
    for (int row = 0; row < 8; ++row) {
      ones += load<Some>(&evaluation.fillings_of(node.mover, row)[first]);
      twos += load<Some>(&evaluation.fillings_of(node.other, row)[first]);
    }
    store(&fillings[first], ones + twos + twos);
  }
}

/// For the side to move, with learned_per_disc to a disc. A finished game has its score.
[[gnu::noinline]] inline int forecast(const ClassicNetwork& evaluation, const NetworkInput& node) {
  using Network = ClassicNetwork;
  if (node.is_over()) return learned_per_disc * node.final_score();
  alignas(64) Network::Fillings fillings;
  read_patterns(evaluation, node, fillings);

  Units whole_board(pattern_count + 3);
  whole_board.add_row(evaluation.row(Network::first_stage_row + node.empties()));
  whole_board.add_row(evaluation.row(Network::moves_row(node)));
  Units units(0);
#pragma GCC unroll 1  // Unrolled, GCC keeps the fillings in vectors, from which they are slow to take.
  for (int quadrant = 0; quadrant < Network::quadrants; ++quadrant) {
    Units shared = whole_board;
    shared.add_row(evaluation.row(Network::quadrant_row(node, quadrant)));
#pragma GCC unroll 2
    for (int view = quadrant; view < Network::views; view += Network::quadrants) {
      Units sums = shared;
#pragma GCC unroll 8
      for (int pattern = 0; pattern < pattern_count; ++pattern) {
        sums.add_row(evaluation.row(first_fillings[pattern] + std::size_t{fillings[view * pattern_count + pattern]}));
      }
      units.add_relu(sums);
    }
  }

  Units output(1);
  output.add_row(evaluation.row(Network::first_output_row + node.empties()));
  constexpr int scale = Network::feature_scale * Network::output_scale / learned_per_disc;
  const int rounded = (units.dot(output) + scale / 2) >> std::countr_zero(unsigned{scale});
  return std::clamp(rounded, -Network::max_forecast, Network::max_forecast);
}

}  // namespace othorro::OTHORRO_ISA
