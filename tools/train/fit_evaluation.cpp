// othorro_fit_evaluation FILE [GAMES]: fits the learned evaluation, writes its weights to FILE, and prints its error on
// games that it was not fitted to. It starts from weights of 0, and its result repeats on any number of cores.
//
// Each generation plays games with the weights so far, and then corrects each stage by a ridge regression. The last one
// has GAMES games, and each earlier one a third as many as the next.
#include <fmt/format.h>

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>
#include <atomic>
#include <cmath>
#include <numeric>

#include "othorro/cores.hpp"
#include "othorro/number.hpp"
#include "othorro/whole_file.hpp"
#include "runtime/team.hpp"
#include "self_play.hpp"

namespace othorro {
namespace {

constexpr int stage_size = LearnedEvaluation::stage_size;
constexpr int stage_count = LearnedEvaluation::stage_count;

/// The penalty on a correction's square. A weight with this many examples gets half of the correction that they ask
/// for.
constexpr float ridge = 30;
constexpr int iterations = 40;
constexpr int generations = 5;
constexpr int default_games = 240'000;

using Game = std::vector<Example>;

/// Calls `work(self_play, item)` for each item, on all the cores.
template <class Work>
void share_out(const LearnedEvaluation& evaluation, int items, const Work& work) {
  std::atomic<int> next = 0;
  Team(available_cores(), {}).run([&](int) {
    SelfPlay self_play(evaluation);
    for (int item = next++; item < items; item = next++) work(self_play, item);
  });
}

/// The number of the filling that a symmetry makes of another, where it leaves the pattern in its place.
int turned_filling(const Pattern& pattern, int filling, int symmetry) {
  std::array<int, 64> digits{};
  for (std::uint64_t left = pattern.squares; left != 0; left &= left - 1, filling /= 3) {
    digits[turned_square(std::countr_zero(left), symmetry)] = filling % 3;
  }
  int turned = 0;
  for (int square = 63; square >= 0; --square) {
    if ((pattern.squares >> square & 1) != 0) turned = 3 * turned + digits[square];
  }
  return turned;
}

/// For each weight of a stage, the one that stands for it in the fit. Mirror images share one, so that symmetric boards
/// get the same value.
std::vector<int> shared_weights() {
  std::vector<int> shared(stage_size);
  std::iota(shared.begin(), shared.end(), 0);
  int first = 0;
  for (const Pattern& pattern : patterns) {
    for (int symmetry = 1; symmetry < square_symmetries; ++symmetry) {
      if (turned_squares(pattern.squares, symmetry) != pattern.squares) continue;
      for (int filling = 0; filling < pattern.fillings(); ++filling) {
        shared[first + filling] = std::min(shared[first + filling], first + turned_filling(pattern, filling, symmetry));
      }
    }
    first += pattern.fillings();
  }
  return shared;
}

class Trainer {
 public:
  void add_generation(int game_count) {
    std::vector<Game> games(game_count);
    share_out(evaluation_, game_count,
              [&](SelfPlay& self_play, int game) { games[game] = self_play.play(seed_ + game); });
    seed_ += game_count;
    share_out(evaluation_, stage_count, [&](SelfPlay&, int stage) { fit(stage, games); });
    fmt::print(stderr, "fitted to {} games\n", game_count);
  }

  [[nodiscard]] const std::vector<std::int8_t>& weights() const { return rounded_; }

  /// Against the exact score, in one position of each of `game_count` new games.
  void print_error(int empties, int game_count) {
    Eigen::ArrayXd scores(game_count);
    Eigen::ArrayXd errors(game_count);
    share_out(evaluation_, game_count, [&](SelfPlay& self_play, int number) {
      for (std::uint64_t seed = seed_ + number;; seed += game_count) {
        for (const Example& example : self_play.play(seed)) {
          if (example.node.empties() != empties) continue;
          scores[number] = self_play.exact_score(example.node);
          errors[number] = self_play.forecast(example.node) - scores[number];
          return;
        }
      }
    });
    fmt::print("| {} | {} | {:.1f} | {:.2f} | {:.2f} |\n", empties, game_count,
               std::sqrt((scores - scores.mean()).square().mean()), std::sqrt(errors.square().mean()),
               errors.abs().mean());
  }

 private:
  using Matrix = Eigen::SparseMatrix<float, Eigen::RowMajor>;

  /// A row for each example, with a 1 for each feature; then a row for each weight, which holds its correction back.
  void fit(int stage, const std::vector<Game>& games) {
    std::vector<const Example*> examples;
    for (const Game& game : games) {
      for (const Example& example : game) {
        if (LearnedEvaluation::stage_of(example.node.empties()) == stage) examples.push_back(&example);
      }
    }
    const auto rows = std::ssize(examples);
    Matrix features(rows + stage_size, stage_size);
    features.reserve(Eigen::VectorXi::Constant(features.rows(), LearnedEvaluation::feature_count));
    Eigen::VectorXf misses = Eigen::VectorXf::Zero(features.rows());
    for (Eigen::Index row = 0; row < rows; ++row) {
      misses[row] = examples[row]->score;
      for (const int feature : evaluation_.features(examples[row]->node)) {
        features.coeffRef(row, shared_[feature]) += 1;
        misses[row] -= weights_(shared_[feature], stage);
      }
    }
    for (int weight = 0; weight < stage_size; ++weight) features.insert(rows + weight, weight) = std::sqrt(ridge);
    features.makeCompressed();

    Eigen::LeastSquaresConjugateGradient<Matrix> least_squares(features);
    weights_.col(stage) += least_squares.setMaxIterations(iterations).solve(misses);
    for (int weight = 0; weight < stage_size; ++weight) {
      const long rounded = std::lround(weights_(shared_[weight], stage) * learned_per_disc);
      rounded_[stage * stage_size + weight] = static_cast<std::int8_t>(std::clamp<long>(rounded, -INT8_MAX, INT8_MAX));
    }
  }

  std::vector<int> shared_ = shared_weights();
  /// In discs, a column for each stage.
  Eigen::MatrixXf weights_ = Eigen::MatrixXf::Zero(stage_size, stage_count);
  std::vector<std::int8_t> rounded_ = std::vector<std::int8_t>(LearnedEvaluation::weight_count);
  LearnedEvaluation evaluation_{std::span(rounded_).first<LearnedEvaluation::weight_count>()};
  /// That of the next game.
  std::uint64_t seed_ = 1;
};

void train(const char* path, int last_games) {
  check_writable(path, LearnedEvaluation::weight_count);
  const auto trainer = std::make_unique<Trainer>();
  for (int later = generations - 1; later >= 0; --later) {
    trainer->add_generation(1 + last_games / static_cast<int>(std::lround(std::pow(3, later))));
  }
  write_whole_file(path, std::string(trainer->weights().begin(), trainer->weights().end()));

  fmt::print(
      "| empty squares | positions | standard deviation of the scores | root mean square error | "
      "mean absolute error |\n");
  fmt::print("|--:|--:|--:|--:|--:|\n");
  for (const auto& [empties, share] : {std::pair{8, 50}, {12, 50}, {16, 200}, {20, 800}}) {
    trainer->print_error(empties, 2 + last_games / share);
  }
}

}  // namespace
}  // namespace othorro

int main(int argc, char** argv) try {
  const std::optional<int> games = argc == 3 ? othorro::number_in(argv[2], 1, 10'000'000) : othorro::default_games;
  if (argc < 2 || argc > 3 || argv[1][0] == '-' || !games)
    throw othorro::Error("usage: othorro_fit_evaluation FILE [GAMES, 1 to 10000000]");
  othorro::train(argv[1], *games);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
