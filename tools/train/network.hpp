// The learned evaluation in floating point, and one step of gradient descent on it.
#pragma once

#include <Eigen/Core>
#include <cmath>

#include "self_play.hpp"

namespace othorro {

/// It has no pointer, so its bytes are a checkpoint.
class Network {
 public:
  /// Small random weights, which make the units differ.
  explicit Network(std::uint64_t seed) {
    Random random(seed);
    const auto noise = [&](float reach) { return reach * (static_cast<float>(random.below(2001)) / 1000 - 1); };
    for (int unit = 0; unit < Layout::units; ++unit) {
      const float bias = noise(0.17F);
      for (int row = 0; row < Layout::first_stage_row; ++row) rows_[row][unit] = noise(0.017F);
      for (int empties = 0; empties <= 64; ++empties) {
        rows_[Layout::first_stage_row + empties][unit] = bias;
        rows_[Layout::first_output_row + empties][unit] = unit % 2 == 0 ? -4 : 4;
      }
    }
  }

  /// A step for each example in turn. `layout` may have any weights. Returns the mean square of the errors.
  double learn(const ClassicNetwork& layout, std::span<const Example> examples, float rate) {
    double squares = 0;
    Picks next = picks_of(layout, examples.front().node);
    for (std::size_t at = 0; at < examples.size(); ++at) {
      // The next example's rows arrive from memory meanwhile.
      const Picks picks = std::exchange(next, picks_of(layout, examples[(at + 1) % examples.size()].node));
      const float error = step(picks, examples[at].score, rate);
      squares += error * error;
    }
    return squares / static_cast<double>(examples.size());
  }

  void round_to(std::span<std::uint8_t, ClassicNetwork::weight_count> bytes) const {
    for (int weight = 0; weight < Layout::weight_count; ++weight) {
      const int row = weight / Layout::units;
      const float scale = row < Layout::first_output_row ? Layout::feature_scale : Layout::output_scale;
      bytes[weight] =
          static_cast<std::uint8_t>(Layout::zero_byte + std::lrint(scale * rows_[row][weight % Layout::units]));
    }
  }

 private:
  using Layout = ClassicNetwork;
  using Row = Eigen::Array<float, Layout::units, 1>;

  /// The largest weights that fit in a byte once they are scaled.
  static constexpr float most_feature = 127.0F / Layout::feature_scale;
  static constexpr float most_output = 127.0F / Layout::output_scale;
  /// Errors are clamped to this many discs in the gradient, which is Huber's loss.
  static constexpr float most_error = 12;

  /// The rows that a position picks.
  struct Picks {
    std::array<std::array<int, pattern_count + 1>, Layout::views> by_view;
    std::array<int, 2> shared;
    int output;
  };

  [[nodiscard]] Picks picks_of(const ClassicNetwork& layout, const NetworkInput& node) const {
    using Fillings = Eigen::Array<std::uint16_t, Layout::views * pattern_count, 1>;
    Fillings fillings = Fillings::Zero();
    for (int row = 0; row < 8; ++row) {
      fillings += Fillings::Map(layout.fillings_of(node.mover, row).data()) +
                  Fillings::Map(layout.fillings_of(node.other, row).data()) * 2;
    }
    Picks picks{{},
                {Layout::first_stage_row + node.empties(), Layout::moves_row(node)},
                Layout::first_output_row + node.empties()};
    for (int view = 0; view < Layout::views; ++view) {
      for (int pattern = 0; pattern < pattern_count; ++pattern) {
        const int row = picks.by_view[view][pattern] =
            first_fillings[pattern] + fillings[view * pattern_count + pattern];
        __builtin_prefetch(&rows_[row]);
        __builtin_prefetch(&rows_[row][Layout::units / 2]);
      }
      picks.by_view[view].back() = Layout::quadrant_row(node, view % Layout::quadrants);
    }
    return picks;
  }

  /// Returns the error before the step.
  float step(const Picks& picks, float score, float rate) {
    std::array<Row, Layout::views> sums;
    Row units = Row::Zero();
    for (int view = 0; view < Layout::views; ++view) {
      sums[view] = rows_[picks.shared[0]] + rows_[picks.shared[1]];
      for (const int row : picks.by_view[view]) sums[view] += rows_[row];
      units += sums[view].max(0);
    }
    Row& output = rows_[picks.output];
    const float error = score - (units * output).sum();
    const float pull = std::clamp(error, -most_error, most_error);

    Row shared_slope = Row::Zero();
    for (int view = 0; view < Layout::views; ++view) {
      constexpr float steep = 1e9;  // Clamping sums * steep to 0..1 gives a step, the derivative of ReLU.
      const Row slope = pull * output * (steep * sums[view]).max(0).min(1);
      move_rows(picks.by_view[view], slope, rate);
      shared_slope += slope;
    }
    move_rows(picks.shared, shared_slope, rate);
    output = (output + units * (pull * rate / 500)).max(-most_output).min(most_output);
    return error;
  }

  /// RMSProp, with one running sum for a whole row: a rare filling takes long steps, and a common one short ones.
  template <std::size_t Count>
  void move_rows(const std::array<int, Count>& rows, const Row& slope, float rate) {
    constexpr float kept = 0.9995F, least = 20'000;
    const float square = slope.square().mean();
    Eigen::Array<float, 16, 1> steps = Eigen::Array<float, 16, 1>::Zero();
    for (std::size_t at = 0; at < Count; ++at) steps[at] = squares_[rows[at]] = kept * squares_[rows[at]] + square;
    steps = rate * (steps + least).rsqrt();
    for (std::size_t at = 0; at < Count; ++at) {
      rows_[rows[at]] = (rows_[rows[at]] + steps[at] * slope).max(-most_feature).min(most_feature);
    }
  }

  alignas(128) std::array<Row, Layout::row_count> rows_;
  std::array<float, Layout::row_count> squares_{};
};

}  // namespace othorro
