// Fits the solver's ordering weights, and prints engine/src/solve/fitted_weights.hpp. Its result repeats.
//
// For each number of empty squares, from the fewest up, it proves every move of some hundreds of positions with the
// weights found so far. A move's cost is the logarithm of its nodes, plus a penalty if it misses the likely score. The
// weights are the least-squares fit of the differences in cost between the moves of a position.
#include <fmt/format.h>

#include <cmath>
#include <random>

#include "bitboard/isa/dispatch.hpp"
#include "bitboard/turns.hpp"
#include "solve/tactics.hpp"
#include "solve/target_search.hpp"

namespace othorro {
namespace {

constexpr std::array terms{&RankWeights::replies, &RankWeights::discs, &RankWeights::exposed, &RankWeights::crowding};
constexpr std::size_t term_count = terms.size();
constexpr double miss_penalty = 5;
/// With fewer empty squares, ranking the moves takes longer than it saves. With just this many, so does counting the
/// replies.
constexpr int least_empties = 5;

/// A move's terms, and then its cost.
using Sample = std::array<double, term_count + 1>;
using NormalEquations = std::array<Sample, term_count>;

template <int Stride>
class Sampler {
 public:
  Sampler(int size, const Tactics& tactics)
      : start_(Position::start(size)),
        kernels_(make_kernels(supported_isas().back(), Shape<Stride>(start_))),
        endgame_(kernels_->make_endgame()),
        search_(*kernels_, tactics, no_table_, nullptr, size * size, {}) {}

  /// The moves of one position; none if no move reaches the target, since their order then makes no difference.
  std::vector<Sample> sample(int empties, std::mt19937& random) {
    const int target = likely_score(kernels_->shape(), empties);
    std::vector<Sample> samples;
    bool any_reaches = false;
    for (const Turn<Stride>& turn : turns_of(*kernels_, play_to(empties, random))) {
      const bool reaches = -search_.test(turn.board, 1 - target, false).bound >= target;
      any_reaches |= reaches;
      Sample& sample = samples.emplace_back();
      for (std::size_t term = 0; term < term_count; ++term) sample[term] = measure(turn.board, term);
      sample.back() = std::log(static_cast<double>(search_.take_nodes())) + (reaches ? 0 : miss_penalty);
    }
    return any_reaches ? samples : std::vector<Sample>{};
  }

 private:
  /// Up to a constant.
  double measure(const Board<Stride>& board, std::size_t term) {
    RankWeights unit{};
    unit.*terms[term] = 1;
    for (int lane = 0; lane < max_lanes<Stride>; ++lane) node_.set_board(lane, board);
    endgame_->rank(node_, 0, 1, unit);
    return static_cast<double>(node_.value[0]);
  }

  /// Random play, except that late in the game the side to be sampled leaves the fewest replies, as in a proof.
  Board<Stride> play_to(int empties, std::mt19937& random) {
    Board<Stride> board = to_board<Stride>(start_);
    for (int left = 0; (left = kernels_->shape().empties(board)) > empties;) {
      const std::vector<Turn<Stride>> turns = turns_of(*kernels_, board);
      if (turns.empty()) return play_to(empties, random);
      const auto by_replies = [&](const Turn<Stride>& a, const Turn<Stride>& b) {
        return measure(a.board, 0) < measure(b.board, 0);
      };
      const bool proving = left <= 18 && (left - empties) % 2 == 0;
      board = proving ? std::min_element(turns.begin(), turns.end(), by_replies)->board
                      : turns[random() % turns.size()].board;
    }
    return board;
  }

  Position start_;
  std::unique_ptr<Kernels<Stride>> kernels_;
  std::unique_ptr<Endgame<Stride>> endgame_;
  NodeArray<Stride> node_{1};
  TranspositionTable<Stride> no_table_{0, 0, false};
  TargetSearch<Stride> search_;
};

void add_position(NormalEquations& equations, std::vector<Sample> moves) {
  for (std::size_t field = 0; field <= term_count; ++field) {
    double sum = 0;
    for (const Sample& move : moves) sum += move[field];
    for (Sample& move : moves) move[field] -= sum / static_cast<double>(moves.size());
  }
  for (const Sample& move : moves) {
    for (std::size_t row = 0; row < term_count; ++row) {
      for (std::size_t field = 0; field <= term_count; ++field) equations[row][field] += move[row] * move[field];
    }
  }
}

/// Gauss-Jordan elimination, for the terms from `first` on. The weights are in hundredths.
RankWeights solve(NormalEquations equations, std::size_t first) {
  for (std::size_t pivot = first; pivot < term_count; ++pivot) {
    for (std::size_t row = first; row < term_count; ++row) {
      const double factor = row == pivot ? 0 : equations[row][pivot] / equations[pivot][pivot];
      for (std::size_t field = 0; field <= term_count; ++field)
        equations[row][field] -= factor * equations[pivot][field];
    }
  }
  RankWeights weights{};
  for (std::size_t term = first; term < term_count; ++term) {
    weights.*terms[term] = static_cast<int>(std::lround(100 * equations[term].back() / equations[term][term]));
  }
  return weights;
}

/// A larger board takes longer, so it may have `fewer` times fewer positions.
template <int Stride>
void print_fit(const char* comment, const char* name, const std::array<int, 4>& sizes, int fewer) {
  Tactics tactics = score_tactics<Stride>({});
  std::array samplers{Sampler<Stride>(sizes[0], tactics), Sampler<Stride>(sizes[1], tactics),
                      Sampler<Stride>(sizes[2], tactics), Sampler<Stride>(sizes[3], tactics)};
  std::mt19937 random(1);
  for (int empties = least_empties; empties < std::ssize(tactics.weights); ++empties) {
    NormalEquations equations{};
    const int positions = (empties <= 10 ? 4000 : empties <= 12 ? 1000 : 400) / (empties <= 8 ? 1 : fewer);
    for (int position = 0; position < positions; ++position) {
      add_position(equations, samplers[position % samplers.size()].sample(empties, random));
    }
    tactics.weights[empties] = solve(equations, empties == least_empties ? 1 : 0);
    tactics = score_tactics<Stride>(tactics.weights);
  }

  fmt::print("/// {}\ninline constexpr WeightsByEmpties {}{{{{\n", comment, name);
  for (const RankWeights& row : tactics.weights) {
    fmt::print("    {{.replies = {}, .discs = {}, .exposed = {}, .crowding = {}}},\n", row.replies, row.discs,
               row.exposed, row.crowding);
  }
  fmt::print("}}}};\n\n");
}

}  // namespace
}  // namespace othorro

int main() {  // NOLINT(bugprone-exception-escape)
  fmt::print(R"(// The solver's ordering weights, as tools/train/fit_ordering.cpp prints them.
#pragma once

#include "bitboard/endgame.hpp"

namespace othorro {{

/// By the number of empty squares before the move.
using WeightsByEmpties = std::array<RankWeights, 15>;

)");
  othorro::print_fit<8>("For boards up to 8x8.", "small_board_weights", {6, 6, 7, 8}, 1);
  othorro::print_fit<16>("For larger ones.", "large_board_weights", {9, 9, 10, 11}, 4);
  fmt::print("}}  // namespace othorro\n");
}
