#include "bitboard/learned/model.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <mutex>

#include "bitboard/learned/weights.hpp"
#include "othorro/limits.hpp"

namespace othorro {
namespace {

/// The number of empty squares that plays the same part on a smaller board. An ending is alike on all large boards,
/// and the rest of the game is stretched. The same side must have the last move.
int matching_empties(int empties, int squares, int fewer_squares) {
  constexpr int ending = 16;
  if (empties <= ending) return empties;
  const int matching = ending + (empties - ending) * (fewer_squares - ending) / (squares - ending);
  return matching - (matching + empties) % 2;
}

/// The trainer's labels assume perfect play, under which a side does well to live on two or three discs. A real search
/// does not see every wipe-out coming, so a side's first discs get a premium until the ending. It was chosen by
/// matches: a larger board needs more, since its searches are shallower and a wipe-out loses more.
void add_caution(int size, int empties, torus::Stage& stage) {
  constexpr std::array features{torus::discs_up_to_4, torus::discs_up_to_8, torus::discs_up_to_16,
                                torus::discs_up_to_32};
  using Premiums = std::array<double, features.size()>;  // In discs of the score.
  const Premiums premiums = size <= 8    ? Premiums{0.5}
                            : size <= 10 ? Premiums{2, 0.3}
                            : size <= 12 ? Premiums{2, 0.7, 0.1}
                                         : Premiums{2, 1, 0.3, 0.05};
  if (size <= 6 || 4 * empties < size * size) return;
  const int stake = std::clamp(size * size - empties - 6, 0, 18);  // In 18ths. An early wipe-out loses few discs.
  for (std::size_t at = 0; at < features.size(); ++at) {
    const int premium = static_cast<int>(premiums[at] * (learned_per_disc << torus::fraction_bits)) * stake / 18;
    for (const bool is_mover : {true, false}) {
      std::int16_t& weight = stage.weights[index_of(features[at], is_mover)];
      weight = static_cast<std::int16_t>(std::clamp(weight + (is_mover ? premium : -premium), -32'000, 32'000));
    }
  }
}

Model load_torus_model(int size) {
  int trained = 0;
  std::size_t first_stage = 0;
  for (const int each : torus::trained_sizes) {
    if (each > size) break;
    if (trained > 0) first_stage += trained * trained + 1;
    trained = each;
  }

  Model model = Model::of_torus(size);
  for (int empties = 0; empties <= size * size; ++empties) {
    const int matching = matching_empties(empties, size * size, trained * trained);
    const std::size_t offset = (first_stage + matching) * sizeof(torus::Stage);
    assert(offset + sizeof(torus::Stage) <= torus_weights().size());
    torus::Stage& stage = model.stages[empties];
    std::memcpy(&stage, torus_weights().data() + offset, sizeof stage);
    // Nearly every empty square is in these two counts, so the further ones must not move the forecast.
    for (const torus::BoardFeature feature : {torus::empties_with_a_neighbour, torus::empties_with_two}) {
      stage.bias -= stage.weights[index_of(feature)] * (empties - matching);
    }
    add_caution(size, empties, stage);
  }
  return model;
}

}  // namespace

const Model* model_for(int size, Topology topology, bool has_walls) {
  if (has_walls) return nullptr;
  if (topology == Topology::flat) {
    if (size != 8) return nullptr;
    static const ClassicNetwork network(classic_weights().first<ClassicNetwork::weight_count>());
    static const Model classic = Model::of_network(network);
    return &classic;
  }
  if (size < torus::trained_sizes.front()) return nullptr;
  static std::array<Model, max_size + 1> models;
  static std::array<std::once_flag, max_size + 1> loaded;
  std::call_once(loaded.at(size), [size] { models[size] = load_torus_model(size); });
  return &models[size];
}

bool has_learned_evaluation(const Position& position) {
  return model_for(position.size(), position.topology(), position.count(Cell::wall) > 0) != nullptr;
}

}  // namespace othorro
