// The learned evaluation of a torus, for a position in each lane. bitboard/learned/torus_features.hpp defines the
// counts.
//
// It is written once for both layouts, in terms of a Grid. A Grid::Plane is a set of squares for each lane, and
//
//   grid.for_each_row(f)           calls f(row); a board in one word is a single row
//   grid.at(plane, row, step)      is that row, with each square replaced by the one that lies `step` away
//   grid.count_common(a, b)        counts the squares that are in both planes
//   grid.for_each_direction(f)     calls f(step) for the eight directions
//   grid.for_each_axis(f)          calls f(step) for four of them, one along each line
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

struct Step {
  int down;
  int right;

  OTHORRO_INLINE constexpr Step operator*(int times) const { return {down * times, right * times}; }
};

/// The first four go along different lines, and the others go back.
inline constexpr std::array<Step, 8> directions{{{0, 1}, {1, 0}, {1, 1}, {1, -1}, {0, -1}, {-1, 0}, {-1, -1}, {-1, 1}}};

template <class Grid>
class TorusForecast {
  using Plane = typename Grid::Plane;
  using Vector = typename Plane::value_type;
  using Lane = std::remove_cvref_t<decltype(std::declval<Vector>()[0])>;
  static constexpr int width = sizeof(Vector) / sizeof(Lane);

 public:
  /// Writes the forecasts of the first `count` lanes. `threats` are the moves that the other side would have.
  [[gnu::noinline, gnu::flatten]] static void forecast(const Model& model, const Grid grid, const Plane& mover,
                                                       const Plane& other, const Plane& moves, const Plane& threats,
                                                       int count, std::int64_t* values) {
    TorusForecast features(grid, mover, other);
    features.count_all(moves, threats);
    const auto empties = to_lanes(grid.count_common(features.empty_, features.empty_));
    const auto leads = to_lanes(features.counts_[torus::index_of(torus::disc_lead)]);
    const auto all_moves = to_lanes(features.counts_[torus::index_of(torus::moves, true)] |
                                    features.counts_[torus::index_of(torus::moves, false)]);
    // The lanes share their weights, unless a pass has left some with more empty squares.
    std::array<std::int32_t, width> sums{};
    for (int lane = 0, weighed_for = -1; lane < count; ++lane) {
      if (empties[lane] != weighed_for) {
        weighed_for = static_cast<int>(empties[lane]);
        sums = features.weigh(model.stages[weighed_for]);
      }
      const int value = std::clamp(sums[lane] >> torus::fraction_bits, -model.max_forecast, model.max_forecast);
      values[lane] = all_moves[lane] == 0 ? learned_per_disc * leads[lane] : value;
    }
  }

 private:
  /// Plane k holds the squares that have been added more than k times.
  template <std::size_t Most>
  using Tally = std::array<Plane, Most>;

  OTHORRO_INLINE TorusForecast(const Grid& grid, const Plane& mover, const Plane& other)
      : grid_(grid), mover_(mover), other_(other) {
    grid_.for_each_row([&](int row) { empty_[row] = and_neither(grid_.squares(), mover[row], other[row]); });
  }

  OTHORRO_INLINE void count_all(const Plane& moves, const Plane& threats) {
    const Vector own = grid_.count_common(mover_, mover_), opposing = grid_.count_common(other_, other_);
    counts_[index_of(torus::disc_lead)] = own - opposing;
    count_by_neighbours(moves, threats);
    count_exposed();
    count_open_lines();
    for (const bool is_mover : {true, false}) {
      const Vector discs = is_mover ? own : opposing, move_count = counts_[index_of(torus::moves, is_mover)];
      counts_[index_of(torus::discs_up_to_4, is_mover)] = at_most(4, discs);
      counts_[index_of(torus::discs_up_to_8, is_mover)] = at_most(8, discs);
      counts_[index_of(torus::discs_up_to_16, is_mover)] = at_most(16, discs);
      counts_[index_of(torus::discs_up_to_32, is_mover)] = at_most(32, discs);
      counts_[index_of(torus::moves_up_to_2, is_mover)] = at_most(2, move_count);
      counts_[index_of(torus::moves_up_to_8, is_mover)] = at_most(8, move_count);
    }
  }

  OTHORRO_INLINE void count_by_neighbours(const Plane& moves, const Plane& threats) {
    Tally<2> near_empty;
    Plane near_mover, near_other, alone, after_two;
    clear(near_empty[0], near_empty[1], near_mover, near_other, alone, after_two);
    grid_.for_each_direction([&](Step step) {
      grid_.for_each_row([&](int row) {
        const Vector movers = grid_.at(mover_, row, step), others = grid_.at(other_, row, step);
        const Vector empty_behind = grid_.at(empty_, row, step * -1);
        add(near_empty, row, empty_behind);
        near_mover[row] |= movers;
        near_other[row] |= others;
        alone[row] = or_and(alone[row], empty_behind, select(mover_[row], others, movers));
        after_two[row] = or_and(after_two[row], empty_behind, grid_.at(empty_, row, step * -2));
      });
    });
    for (const bool is_mover : {true, false}) {
      const Plane& own_moves = is_mover ? moves : threats;
      const Vector move_count = grid_.count_common(own_moves, own_moves);
      counts_[index_of(torus::moves, is_mover)] = move_count;
      counts_[index_of(torus::isolated_moves, is_mover)] = move_count - grid_.count_common(own_moves, near_empty[0]);
      counts_[index_of(torus::next_to_discs, is_mover)] =
          grid_.count_common(empty_, is_mover ? near_mover : near_other);
    }
    count_discs(torus::frontier, near_empty[0]);
    count_discs(torus::frontier_twice, near_empty[1]);
    count_discs(torus::alone_in_run, alone);
    count_discs(torus::after_two_empty, after_two);
    counts_[index_of(torus::empties_with_a_neighbour)] = grid_.count_common(empty_, near_empty[0]);
    counts_[index_of(torus::empties_with_two)] = grid_.count_common(empty_, near_empty[1]);
  }

  /// A Kogge-Stone fill in each direction, for both colours at once. Each round doubles the length that it has covered.
  OTHORRO_INLINE void count_exposed() {
    Tally<4> exposed;
    clear(exposed[0], exposed[1], exposed[2], exposed[3]);
    grid_.for_each_direction([&](Step step) {
      // reached: the run ends at an empty square within `length`. linked: it goes on for at least `length`.
      std::array<Plane, 2> reached, linked;
      grid_.for_each_row([&](int row) {
        reached[0][row] = grid_.at(empty_, row, step);
        linked[0][row] = select(mover_[row], grid_.at(mover_, row, step), other_[row] & grid_.at(other_, row, step));
      });
      int now = 0;
      const int longest = std::min(grid_.size() - 1, torus::longest_run);
      for (int length = 1; length < longest; length *= 2, now ^= 1) {
        grid_.for_each_row([&](int row) {
          reached[now ^ 1][row] =
              or_and(reached[now][row], linked[now][row], grid_.at(reached[now], row, step * length));
          linked[now ^ 1][row] = linked[now][row] & grid_.at(linked[now], row, step * length);
        });
      }
      grid_.for_each_row([&](int row) { add(exposed, row, reached[now][row]); });
    });
    count_discs(torus::exposed, exposed[0]);
    count_discs(torus::exposed_twice, exposed[1]);
    count_discs(torus::exposed_thrice, exposed[2]);
    count_discs(torus::exposed_four_times, exposed[3]);
  }

  OTHORRO_INLINE void count_open_lines() {
    Tally<4> open;
    clear(open[0], open[1], open[2], open[3]);
    grid_.for_each_axis([&](Step step) {
      std::array<Plane, 2> on_line;
      grid_.for_each_row([&](int row) { on_line[0][row] = empty_[row]; });
      int now = 0;
      for (int length = 1; length < grid_.size(); length *= 2, now ^= 1) {
        grid_.for_each_row(
            [&](int row) { on_line[now ^ 1][row] = on_line[now][row] | grid_.at(on_line[now], row, step * length); });
      }
      grid_.for_each_row([&](int row) { add(open, row, on_line[now][row]); });
    });
    count_lead(torus::lead_on_one_open_line, open[0]);
    count_lead(torus::lead_on_two_open_lines, open[1]);
    count_lead(torus::lead_on_four_open_lines, open[3]);
  }

  /// The sums include the half that rounds them. Lanes of 16 bits are multiplied in pairs, as the halves of 32 bits.
  [[nodiscard]] OTHORRO_INLINE std::array<std::int32_t, width> weigh(const torus::Stage& stage) const {
    using Ints = typename VectorOf<std::int32_t>::Type;
    Ints low = Ints{} + (stage.bias + (1 << (torus::fraction_bits - 1))), high = low;
    for (int feature = 0; feature < torus::feature_count; ++feature) {
      const auto counts = Ints(counts_[feature]);
      low += (sizeof(Lane) == 2 ? counts << 16 >> 16 : counts) * stage.weights[feature];
      if (sizeof(Lane) == 2) high += (counts >> 16) * stage.weights[feature];
    }
    const auto lows = load<std::array<std::int32_t, sizeof(Ints) / 4>>(&low),
               highs = load<std::array<std::int32_t, sizeof(Ints) / 4>>(&high);
    std::array<std::int32_t, width> sums;
    for (int lane = 0; lane < width; ++lane)
      sums[lane] = (lane * sizeof(Lane) % 4 == 0 ? lows : highs)[lane * sizeof(Lane) / 4];
    return sums;
  }

  /// A count fits 16 bits, and every instruction set has a minimum of those.
  OTHORRO_INLINE static Vector at_most(Lane most, Vector counts) {
    using Shorts = typename VectorOf<std::int16_t>::Type;
    const auto a = Shorts(counts), b = Shorts(Vector{} + most);
    return Vector(a < b ? a : b);
  }

  OTHORRO_INLINE static auto to_lanes(Vector counts) {
    return load<std::array<std::make_signed_t<Lane>, width>>(&counts);
  }

  template <class... Planes>
  OTHORRO_INLINE void clear(Planes&... planes) const {
    grid_.for_each_row([&](int row) { ((planes[row] = Vector{}), ...); });
  }

  template <std::size_t Most>
  OTHORRO_INLINE static void add(Tally<Most>& tally, int row, Vector squares) {
    for (std::size_t times = Most - 1; times > 0; --times)
      tally[times][row] = or_and(tally[times][row], tally[times - 1][row], squares);
    tally[0][row] |= squares;
  }

  OTHORRO_INLINE void count_discs(torus::SideFeature feature, const Plane& squares) {
    counts_[index_of(feature, true)] = grid_.count_common(mover_, squares);
    counts_[index_of(feature, false)] = grid_.count_common(other_, squares);
  }
  OTHORRO_INLINE void count_lead(torus::BoardFeature feature, const Plane& squares) {
    counts_[index_of(feature)] = grid_.count_common(mover_, squares) - grid_.count_common(other_, squares);
  }

  const Grid& grid_;
  const Plane& mover_;
  const Plane& other_;
  Plane empty_;
  std::array<Vector, torus::feature_count> counts_;
};

}  // namespace othorro::OTHORRO_ISA
