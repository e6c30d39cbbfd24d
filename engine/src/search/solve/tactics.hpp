// The solver's tuning for each kind of board and question. These choices change its speed, and never its results.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

#include "bitboard/kernels.hpp"
#include "search/solve/fitted_weights.hpp"

namespace othorro {

/// A side is no longer expected to reach its target once so many of its moves have failed to.
inline constexpr int patience = 3;

constexpr bool still_expected(bool expected, std::ptrdiff_t failed_moves) {
  return expected && failed_moves < patience;
}

/// Above 8x8, the endings of a wave must not differ in more squares than a batch can number.
template <int Stride>
inline constexpr int max_wave_empties = Stride == 8 ? 18 : max_shared_empties;

struct Tactics {
  /// The ordering weights for the plies above the batched endgame.
  WeightsByEmpties weights;
  /// The batched endgame takes over at this many empty squares.
  int endgame_empties;
  EndgamePlan endgame;
  /// From this many empty squares up, a side expected to succeed sorts its first `measured_moves` moves by proof size.
  int measuring_empties = std::numeric_limits<int>::max();
  int measured_moves = 0;
  /// From this many empty squares up, shallow searches help to order the moves.
  int searching_empties = std::numeric_limits<int>::max();
  /// From this many empty squares down to the batched endgame, wave_search.hpp does the search.
  int wave_empties = 0;
  /// The positions that a solve is likely to store: so many with 20 empty squares, times the growth for each further
  /// one.
  double entries_at_20 = 129e6;
  double growth_per_empty = 3;

  /// Threads share only the plies above the waves, so this starts the waves at least three plies below the root.
  void share_between_threads(int empties) { wave_empties = std::min({wave_empties, 14, empties - 3}); }

  /// For more empty squares than the table has, this is the last row of the same parity, which has the same last mover.
  [[nodiscard]] const RankWeights& weights_at(int empties) const {
    const int last = static_cast<int>(weights.size()) - 1;
    return weights[empties <= last ? empties : last - (empties - last) % 2];
  }
};

/// The weights for a torus. Up to 11x11, the offsets of the other empty squares order the last moves better than the
/// other terms do, and for far less work. Above 8x8 they cannot be mixed with those terms.
constexpr WeightsByEmpties torus_ordering_weights(int size) {
  WeightsByEmpties weights = large_board_weights;
  const LastWeights& last = small_torus_weights[std::clamp(size, smallest_fitted_torus, 8) - smallest_fitted_torus];
  if (size <= 8) std::copy(last.begin(), last.end(), weights.begin());
  for (int empties = 3; size > 8 && size <= 11 && empties <= 6; ++empties)
    weights[empties] = {0, 0, 0, 0, last[empties].offsets};
  return weights;
}

/// The tactics for a target next to the true score. Most moves can fail there and expectations are often wrong, so even
/// the side that is expected to fail tries its most promising move alone first.
template <int Stride>
constexpr Tactics score_tactics(const WeightsByEmpties& weights) {
  // A larger board takes longer for each ply, so the table pays for itself nearer to the end.
  constexpr int endgame_empties = Stride == 8 ? max_endgame_empties : 8;
  // Trying several moves at once fills the lanes, and wastes work only when one of them succeeds. With so few empty
  // squares, that waste costs less than a vector that is part empty.
  constexpr int reaching_fills_lanes = 4;
  constexpr int failing_fills_lanes = Stride == 8 ? 4 : 6;
  // Offset weights find the right move so often that fewer moves are tried beside it in the first round.
  const bool has_offsets = weights[reaching_fills_lanes].offsets.unit != 0;
  const int reaching_first = has_offsets ? max_lanes<Stride> / 2 : max_lanes<Stride>;
  const int failing_first = has_offsets ? 16 : 64;
  const int failing_later = has_offsets ? max_endgame_batch : 64;

  Tactics tactics{weights, endgame_empties, {.reaching = {}, .failing = {}, .patience = Stride == 8 ? patience : 2}};
  tactics.wave_empties = Stride == 8 ? 14 : max_wave_empties<Stride>;
  if (has_offsets && Stride == 8) {
    tactics.measuring_empties = 15;
    tactics.measured_moves = 3;
  }
  for (int empties = 0; empties <= max_endgame_empties; ++empties) {
    const bool fills = empties <= reaching_fills_lanes;
    tactics.endgame.reaching[empties] = {weights[empties], fills ? reaching_first : 1, fills ? max_lanes<Stride> : 1};
    tactics.endgame.failing[empties] = {weights[empties], empties <= failing_fills_lanes ? failing_first : 1,
                                        failing_later};
  }
  return tactics;
}

/// The tactics for flat boards of up to 8x8. These weights are not fitted, but were tuned by the nodes and the time of
/// endings from the engine's own games.
constexpr Tactics small_flat_tactics() {
  WeightsByEmpties weights{};
  for (std::size_t empties = 4; empties < weights.size(); ++empties) {
    weights[empties].replies = empties >= 6 ? 40 : 0;
    weights[empties].tier = 15;
  }
  Tactics tactics = score_tactics<8>(weights);
  tactics.endgame_empties = 9;
  // Check stable discs only for a side that is expected to fail. With three squares left, playing them is as quick.
  for (int empties = 4; empties <= max_endgame_empties; ++empties)
    tactics.endgame.failing[empties].stable_cutoff = true;

  // Above the endgame, corners count too.
  tactics.weights.fill({40, 0, 10, 0, {}, {.offered = 60, .anchored = -60, .risky = 40}});
  tactics.searching_empties = 17;
  return tactics;
}

/// The tactics for NetworkRanker. Its shallow searches pay sooner, and its better odds let waves be larger.
constexpr Tactics network_tactics() {
  Tactics tactics = small_flat_tactics();
  tactics.searching_empties = 14;
  tactics.wave_empties = max_wave_empties<8>;
  tactics.entries_at_20 = 50'000;
  tactics.growth_per_empty = 2;
  return tactics;
}

/// The tactics for FeatureRanker. Flat boards above 8x8 borrow the weights of the large tori, which ignore corners.
template <int Stride>
Tactics feature_tactics(const Shape<Stride>& shape) {
  if (shape.topology == Topology::torus) return score_tactics<Stride>(torus_ordering_weights(shape.size));
  return Stride == 8 ? small_flat_tactics() : score_tactics<Stride>(large_board_weights);
}

/// For a torus that has a model. The model ranks all but the last six moves, where it would cost more than it saves. Up
/// to 6x6 nearly every move keeps the score, so there it pays only above the batches, and looking ahead not at all.
template <int Stride>
Tactics torus_tactics(const Shape<Stride>& shape, const Model& model) {
  WeightsByEmpties weights = torus_ordering_weights(shape.size);
  const RankWeights by_model{.replies = 25, .discs = 0, .exposed = 0, .crowding = 0, .forecast = 8, .model = &model};
  const bool is_small = shape.size <= 6;
  std::fill(weights.begin() + (is_small ? 9 : 7), weights.end(), by_model);
  Tactics tactics = score_tactics<Stride>(weights);
  tactics.endgame_empties = 8;
  if (!is_small) tactics.searching_empties = 13;
  tactics.wave_empties = std::min(16, max_wave_empties<Stride>);
  return tactics;
}

/// The tactics for finding only the winner on a torus, unless the game is close. The last mover is so far ahead that
/// nearly any move wins, so the best to try is the one that leaves the fewest replies. With under six empty squares,
/// moves are not ranked.
template <int Stride>
constexpr Tactics winner_tactics() {
  WeightsByEmpties weights{};
  for (std::size_t empties = 6; empties < weights.size(); ++empties) weights[empties].replies = 1;
  Tactics tactics = score_tactics<Stride>(weights);
  tactics.endgame.failing.fill({{}, max_endgame_batch, max_endgame_batch});
  tactics.endgame.patience = std::numeric_limits<int>::max();
  tactics.endgame_empties = max_endgame_empties;
  tactics.wave_empties = 0;
  tactics.measuring_empties = 17;
  tactics.measured_moves = 6;
  return tactics;
}

/// The first guess at a score. A torus has no corner, so no disc is ever safe, and the last move flips many. Whoever
/// makes it usually ends a dozen discs ahead, and a little more on a larger board.
template <int Stride>
int likely_score(const Shape<Stride>& shape, int empties) {
  if (shape.topology == Topology::flat) return 0;
  int lead = shape.size <= 9 ? std::max(12, shape.size + 6) : shape.size + 4;
  lead += (lead + shape.open_count) % 2;  // The parity of a full board.
  const bool moves_last = empties % 2 == 1;
  return moves_last ? lead : -lead;
}

}  // namespace othorro
