#include "evaluation/learned/learned_evaluation.hpp"

#include <cassert>
#include <vector>

#include "evaluation/learned/weights.hpp"

namespace othorro {

LearnedEvaluation::LearnedEvaluation(std::span<const std::int8_t, weight_count> weights) : weights_(weights.data()) {
  std::vector<std::uint64_t> places;
  for (const Pattern& pattern : patterns) {
    for (int symmetry = 0; symmetry < square_symmetries; ++symmetry) {
      const std::uint64_t squares = turned_squares(pattern.squares, symmetry);
      if (std::find(places.begin(), places.end(), squares) != places.end()) continue;
      add_place(static_cast<int>(places.size()), pattern, symmetry);
      places.push_back(squares);
    }
  }
  assert(places.size() == pattern_places);
}

void LearnedEvaluation::add_place(int place, const Pattern& pattern, int symmetry) {
  int power = 1;
  for (std::uint64_t left = pattern.squares; left != 0; left &= left - 1, power *= 3) {
    const int square = turned_square(std::countr_zero(left), symmetry);
    const int bit = 1 << square % 8;
    for (int columns = bit; columns < 256; columns = (columns + 1) | bit) by_row_[columns][square / 8][place] += power;
  }
}

const LearnedEvaluation& LearnedEvaluation::built_in() {
  static const LearnedEvaluation evaluation{std::span(built_in_weights).first<weight_count>()};
  return evaluation;
}

std::array<int, LearnedEvaluation::feature_count> LearnedEvaluation::features(const ClassicNode& node) const {
  Fillings fillings;
  read_patterns(node.mover, node.other, fillings);
  std::array<int, feature_count> indexes{};
  for (int number = 0; number < feature_count; ++number) {
    indexes[number] = static_cast<int>(feature(number, node, fillings));
  }
  return indexes;
}

}  // namespace othorro
