// othorro_fit_probcut [POSITIONS]: prints engine/src/search/selective/fitted_spreads.hpp, for the built-in weights.
//
// It searches POSITIONS positions of the engine's own games for each number of empty squares, at every depth and with
// no ProbCut, and solves the late ones. The spread between each two depths is then fitted by least squares on its
// logarithm. The errors of the evaluation itself against the scores go to the standard error.
#include <fmt/format.h>

#include <Eigen/QR>
#include <numeric>

#include "othorro/number.hpp"
#include "search/solve/solver.hpp"
#include "self_play.hpp"

namespace othorro {
namespace {

constexpr int default_positions = 60;
constexpr int deepest = 9;
constexpr int most_solved = 20;
/// Positions with a greater lead in discs are left out, since cuts matter most where the game is undecided.
constexpr int most_lead = 24;

/// In discs: a row for each position, and a column for each depth.
struct Values {
  std::vector<int> depths;
  Eigen::ArrayXXd discs;

  [[nodiscard]] double spread(Eigen::Index a, Eigen::Index b) const {
    return std::sqrt((discs.col(a) - discs.col(b)).square().mean());
  }
};

/// The trainer's seeds are others.
NetworkInput open_position(SelfPlay& self_play, int empties, int number) {
  for (Random seeds(std::uint64_t(empties) << 32 | number);;) {
    for (const Example& example : self_play.play(Random(seeds.next()).next(), 2)) {
      if (example.node.empties() == empties && std::abs(example.score) <= most_lead) return example.node;
    }
  }
}

int exact_score(const NetworkInput& node) {
  const Shape<8> shape(Position::start(8, Topology::flat));
  const Position position = shape.to_position({{node.mover}, {node.other}}, Side::black);
  return Solver<8>(supported_isas().back(), shape, 1, 64 << 20).bound_score(position, -65, 65, {}).lower;
}

Values values_at(int empties, int positions) {
  Values values{std::vector<int>(std::min(deepest, empties - 1) + 1), {}};
  std::iota(values.depths.begin(), values.depths.end(), 0);
  if (empties <= most_solved) values.depths.push_back(empties);
  values.discs.resize(positions, std::ssize(values.depths));
  share_out(*model_for(8, Topology::flat, false)->network, positions, [&](SelfPlay& self_play, int number) {
    const NetworkInput node = open_position(self_play, empties, number);
    for (int column = 0; const int depth : values.depths) {
      values.discs(number, column++) = depth == empties ? exact_score(node) : self_play.value(node, depth);
    }
  });
  return values;
}

void fit(int positions) {
  std::vector<SpreadTerms> terms;
  std::vector<double> logarithms;
  for (int empties = 6; empties <= 52; empties += empties < most_solved ? 1 : 2) {
    const Values values = values_at(empties, positions);
    const auto columns = std::ssize(values.depths);
    if (empties <= most_solved)
      fmt::print(stderr, "{} empty squares: {:.1f}\n", empties, values.spread(0, columns - 1));
    for (int deep = 1; deep < columns; ++deep) {
      // ProbCut never looks much more than half as deep.
      for (int shallow = 0; shallow < deep && 3 * shallow <= 2 * values.depths[deep]; ++shallow) {
        terms.push_back(spread_terms(empties, shallow, values.depths[deep]));
        logarithms.push_back(std::log(std::max(values.spread(shallow, deep), 0.5)));
      }
    }
  }
  using Terms = Eigen::Matrix<double, Eigen::Dynamic, std::tuple_size_v<SpreadTerms>, Eigen::RowMajor>;
  const Eigen::VectorXd weights = Terms::Map(terms.front().data(), std::ssize(terms), Terms::ColsAtCompileTime)
                                      .householderQr()
                                      .solve(Eigen::VectorXd::Map(logarithms.data(), std::ssize(logarithms)));
  fmt::print(
      "// Written by tools/train/fit_probcut.cpp.\n#pragma once\n\n#include \"search/selective/probcut.hpp\"\n\n"
      "namespace othorro {{\n\ninline constexpr SpreadTerms spread_weights{{{:.2f}}};\n\n}}  // namespace othorro\n",
      fmt::join(weights, ", "));
}

}  // namespace
}  // namespace othorro

int main(int argc, char** argv) try {
  const std::optional<int> positions = argc == 2 ? othorro::number_in(argv[1], 1, 100'000) : othorro::default_positions;
  if (argc > 2 || !positions) throw othorro::Error("usage: othorro_fit_probcut [POSITIONS, 1 to 100000]");
  othorro::fit(*positions);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
