// Fits the solver's ordering weights, and prints engine/src/search/solve/fitted_weights.hpp. It is deterministic.
//
// For each number of empty squares, from the fewest up, it proves every move of some hundreds of positions with the
// weights found so far. A move's cost is the logarithm of its nodes, plus a penalty if it misses the likely score. The
// weights are the least-squares fit of the differences in cost between the moves of a position.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <random>
#include <span>

#include "bitboard/isa/dispatch.hpp"
#include "bitboard/turns.hpp"
#include "search/solve/tactics.hpp"
#include "search/solve/target_search.hpp"

namespace othorro {
namespace {

constexpr std::array board_terms{&RankWeights::replies, &RankWeights::discs, &RankWeights::exposed,
                                 &RankWeights::crowding};
enum Term : std::uint8_t { replies, discs, exposed, crowding, first_offset };
constexpr std::size_t term_count = first_offset + offset_kinds;
constexpr double miss_penalty = 5;

/// A move's terms, and then its cost.
using Sample = std::array<double, term_count + 1>;
using NormalEquations = std::array<Sample, term_count>;

/// Whether a term saves more time than it takes, with so many empty squares.
bool is_worthwhile(std::size_t term, int empties, bool one_word) {
  const bool has_offsets = one_word && empties <= max_endgame_empties;
  if (term >= first_offset) return has_offsets;
  if (term == crowding && has_offsets) return false;
  return empties >= (term == replies || has_offsets ? 6 : 5);
}

template <int Stride>
class Sampler {
 public:
  explicit Sampler(int size)
      : start_(Position::start(size)),
        setup_(setup_by_features(supported_isas().back(), Shape<Stride>(start_))),
        endgame_(kernels_->make_endgame()),
        search_(setup_, no_table_, no_selective_table_, nullptr, size * size, {}) {}

  void use(const Tactics& tactics) { setup_.tactics = tactics; }

  /// The moves of one position; none if no move reaches the target, since their order then makes no difference.
  std::vector<Sample> sample(int empties, std::mt19937& random) {
    const int target = likely_score(kernels_->shape(), empties);
    std::vector<Sample> samples;
    bool any_reaches = false;
    for (const Turn<Stride>& turn : turns_of(*kernels_, play_to(empties, random))) {
      if (turn.square == pass_index) break;
      const bool reaches = -search_.test(turn.board, 1 - target, false).bound >= target;
      any_reaches |= reaches;
      Sample& sample = samples.emplace_back();
      for (std::size_t term = 0; term < first_offset; ++term) sample[term] = measure(turn.board, term);
      if constexpr (Stride == 8) count_offsets(turn, sample);
      sample.back() = std::log(static_cast<double>(search_.take_nodes())) + (reaches ? 0 : miss_penalty);
    }
    return any_reaches ? samples : std::vector<Sample>{};
  }

 private:
  /// The value of one term on the board, plus a constant that cancels between the moves of a position.
  double measure(const Board<Stride>& board, std::size_t term) {
    RankWeights unit{};
    unit.*board_terms[term] = 1;
    for (int lane = 0; lane < max_lanes<Stride>; ++lane) node_.set_board(lane, board);
    endgame_->rank(node_, 0, 1, unit);
    return static_cast<double>(node_.value[0]);
  }

  void count_offsets(const Turn<8>& turn, Sample& sample) const {
    const Square move = Bits<8>::square_at(turn.square);
    const Word taken = turn.board.mover.words[0] | turn.board.other.words[0];
    for (Bits<8> empty{kernels_->shape().open.words[0] & ~taken}; empty.any();) {
      const Square other = Bits<8>::square_at(empty.take_first());
      ++sample[first_offset + kind_of_offset(start_.size(), other.row - move.row, other.column - move.column)];
    }
  }

  /// Random play, except that late in the game the side to be sampled leaves the fewest replies, as in a proof.
  Board<Stride> play_to(int empties, std::mt19937& random) {
    Board<Stride> board = to_board<Stride>(start_);
    for (int left = 0; (left = kernels_->shape().empties(board)) > empties;) {
      const std::vector<Turn<Stride>> turns = turns_of(*kernels_, board);
      if (turns.empty()) return play_to(empties, random);
      const auto by_replies = [&](const Turn<Stride>& a, const Turn<Stride>& b) {
        return measure(a.board, replies) < measure(b.board, replies);
      };
      const bool proving = left <= 18 && (left - empties) % 2 == 0;
      board = proving ? std::min_element(turns.begin(), turns.end(), by_replies)->board
                      : turns[random() % turns.size()].board;
    }
    return board;
  }

  Position start_;
  SolverSetup<Stride> setup_;
  const Kernels<Stride>* kernels_ = setup_.kernels.get();
  std::unique_ptr<Endgame<Stride>> endgame_;
  NodeArray<Stride> node_{1};
  TranspositionTable<Stride> no_table_{0, 0, false};
  SelectiveTable<Stride> no_selective_table_{0};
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

/// Gauss-Jordan elimination, for the worthwhile terms. The weights are in hundredths.
Sample solve(NormalEquations equations, int empties, bool one_word) {
  constexpr double ridge = 1;  // The counts of the offsets have a constant sum, and a small torus lacks some kinds.
  for (std::size_t pivot = 0; pivot < term_count; ++pivot) equations[pivot][pivot] += ridge;
  for (std::size_t pivot = 0; pivot < term_count; ++pivot) {
    if (!is_worthwhile(pivot, empties, one_word)) continue;
    for (std::size_t row = 0; row < term_count; ++row) {
      const double factor = row == pivot ? 0 : equations[row][pivot] / equations[pivot][pivot];
      for (std::size_t field = 0; field <= term_count; ++field)
        equations[row][field] -= factor * equations[pivot][field];
    }
  }
  Sample weights{};
  for (std::size_t term = 0; term < term_count; ++term) {
    if (is_worthwhile(term, empties, one_word)) weights[term] = 100 * equations[term].back() / equations[term][term];
  }
  return weights;
}

/// Rounds the weights, and prints their row. The same amount added to every offset changes no order, so the least is 0.
RankWeights print_row(const Sample& fitted, int size) {
  RankWeights row{};
  for (std::size_t term = 0; term < first_offset; ++term)
    row.*board_terms[term] = static_cast<int>(std::lround(fitted[term]));
  fmt::print("{{{}, {}, {}, {}", row.replies, row.discs, row.exposed, row.crowding);

  const int kinds = std::min(kind_of_offset(size, size / 2, size / 2) + 1, offset_kinds);
  const std::span offsets(&fitted[first_offset], kinds);
  const double least = *std::min_element(offsets.begin(), offsets.end());
  if (const double most = *std::max_element(offsets.begin(), offsets.end()); least < most) {
    const int unit = static_cast<int>(std::ceil((most - least) / ((1 << OffsetWeights::digit_count) - 1)));
    std::array<int, offset_kinds> multiples{};
    for (int kind = 0; kind < kinds; ++kind)
      multiples[kind] = static_cast<int>(std::lround((offsets[kind] - least) / unit));
    row.offsets = by_offset(size, unit, multiples);
    fmt::print(", by_offset({}, {}, {{{}}})", size, unit,
               fmt::join(multiples.begin(), multiples.begin() + kinds, ", "));
  }
  fmt::print("}},\n");
  return row;
}

/// Tactics without waves, so that a move's node count measures the move, and not the extra work that fills batches.
template <int Stride>
Tactics plain_tactics(const WeightsByEmpties& weights) {
  Tactics tactics = score_tactics<Stride>(weights);
  tactics.wave_empties = 0;
  tactics.endgame.patience = patience;
  return tactics;
}

/// Samples each size in turn.
template <int Stride>
void print_fit(const std::vector<int>& sizes, std::string_view indent) {
  constexpr int least_empties = Stride == 8 ? 3 : 5;
  WeightsByEmpties weights{};
  std::deque<Sampler<Stride>> samplers;
  for (const int size : sizes) samplers.emplace_back(size);
  std::mt19937 random(1);
  constexpr int rows = std::tuple_size_v<std::conditional_t<Stride == 8, LastWeights, WeightsByEmpties>>;
  for (int empties = 0; empties < rows; ++empties) {
    for (Sampler<Stride>& sampler : samplers) sampler.use(plain_tactics<Stride>(weights));
    NormalEquations equations{};
    const int positions = empties <= 8 ? 4000 : empties <= 10 ? 1000 : empties <= 12 ? 250 : 100;
    for (int position = 0; empties >= least_empties && position < positions; ++position) {
      add_position(equations, samplers[position % samplers.size()].sample(empties, random));
    }
    fmt::print("{}", indent);
    weights[empties] = print_row(solve(equations, empties, Stride == 8), sizes.front());
  }
}

}  // namespace
}  // namespace othorro

int main() {  // NOLINT(bugprone-exception-escape)
  fmt::print(R"(// The solver's ordering weights, as tools/train/fit_ordering.cpp prints them.
#pragma once

#include "bitboard/endgame.hpp"

namespace othorro {{

/// By the number of empty squares before the move. A row is replies, discs, exposed, crowding and offsets.
using WeightsByEmpties = std::array<RankWeights, 15>;
using LastWeights = std::array<RankWeights, 9>;

inline constexpr int smallest_fitted_torus = 5;

/// For the last eight empty squares, from that size up to 8x8.
inline constexpr std::array<LastWeights, 4> small_torus_weights{{{{
)");
  for (const int size : {5, 6, 7, 8}) {
    fmt::print("    {{{{\n");
    othorro::print_fit<8>({size}, "        ");
    fmt::print("    }}}},\n");
  }
  fmt::print(
      "}}}};\n\n/// For the rest, where there is no model.\ninline constexpr WeightsByEmpties "
      "large_board_weights{{{{\n");
  othorro::print_fit<16>({9, 9, 10, 11}, "    ");
  fmt::print("}}}};\n\n}}  // namespace othorro\n");
}
