// What the engine has learned about one shape of board. model_for() is the only place that knows which shapes have a
// model, and which kind.
#pragma once

#include <vector>

#include "bitboard/learned/classic_network.hpp"
#include "bitboard/learned/torus_features.hpp"

namespace othorro {

/// Its evaluation forecasts the final score, with learned_per_disc to a disc. A finished game gets its exact score.
struct Model {
  /// Classic Othello has a network, which takes one position at a time. It is null for a torus.
  const ClassicNetwork* network = nullptr;
  /// A torus has weights for each number of empty squares, and takes a vector of positions at a time.
  std::vector<torus::Stage> stages{};
  /// The score of a full board of one colour. No forecast is beyond it.
  int max_forecast = 0;
  /// Every final score is a multiple of this.
  int score_step = learned_per_disc;

  static Model of_network(const ClassicNetwork& network) {
    return {.network = &network, .max_forecast = ClassicNetwork::max_forecast, .score_step = 2 * learned_per_disc};
  }
  /// With all weights 0.
  static Model of_torus(int size) {
    return {.stages = std::vector<torus::Stage>(size * size + 1), .max_forecast = size * size * learned_per_disc};
  }

  /// Whether a search should ask for as few forecasts as it can, and not for a vector of them.
  [[nodiscard]] bool is_one_at_a_time() const { return network != nullptr; }
};

/// Null if the shape has none. A model lasts as long as the program.
const Model* model_for(int size, Topology topology, bool has_walls);

}  // namespace othorro
