// othorro_fit_torus FILE [PERCENT [SIZE]]: trains the learned evaluation of every torus, and writes it to FILE.
//
// This is fitted value iteration. The weights for the last dozen empty squares are fitted to exact scores. Those for
// one more empty square are fitted to short searches that end on the weights before them, and so on back to the start
// of the game. The positions come from seeded games: first of weak and random players, and then twice more with the
// model among the players. The result is the same on any number of cores.
//
// PERCENT scales the number of games. With SIZE, only that size is trained, and the others keep the built-in weights.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>

#include "base/core/random.hpp"
#include "base/runtime/team.hpp"
#include "bitboard/isa/dispatch.hpp"
#include "bitboard/learned/weights.hpp"
#include "othorro/cores.hpp"
#include "othorro/engine.hpp"
#include "othorro/number.hpp"
#include "othorro/whole_file.hpp"
#include "robust_fit.hpp"
#include "search/alpha_beta.hpp"

namespace othorro {
namespace {

constexpr int one = 1 << torus::fraction_bits;

constexpr int rounds = 3;

/// A game costs about the fifth power of the size.
int games_for(int size) { return size <= 10 ? 6000 : size <= 13 ? 4000 : size <= 16 ? 2500 : 1500; }

/// A deeper search loses less to the model's errors, and is cheap where there are few moves.
int depth_for(int size, int empties) { return empties <= 12 ? 4 : empties <= 24 || size <= 8 ? 3 : 2; }

/// Calls `work(item)` for each item on all the cores. Each thread gets its own `work` from `make_work`.
template <class MakeWork>
void share_out(Team& team, int items, const MakeWork& make_work) {
  std::atomic<int> next = 0;
  team.run([&](int /*member*/) {
    auto work = make_work();
    for (int item = next++; item < items; item = next++) work(item);
  });
}

template <int Stride>
class TorusTrainer {
 public:
  TorusTrainer(const Shape<Stride>& shape, int games) : shape_(shape), games_(games) {}

  Model train() {
    for (int round = 0; round < rounds; ++round) {
      const auto positions = play_games(round + 1 == rounds ? games_ : games_ / 3 + 1, round);
      for (int empties = 0; empties <= shape_.open_count; ++empties)
        fit(empties, positions[empties], round + 1 == rounds);
    }
    return model_;
  }

 private:
  using Boards = std::vector<Board<Stride>>;

  /// The positions of the games, by their number of empty squares.
  std::vector<Boards> play_games(int count, int round) {
    std::vector<Boards> games(count);
    share_out(team_, count, [&] {
      return [&, children = NodeArray<Stride>(shape_.open_count)](int game) {
        games[game] = play_game(Random(16 * game + round), round > 0, children);
      };
    });
    std::vector<Boards> positions(shape_.open_count + 1);
    for (const Boards& game : games) {
      for (const Board<Stride>& board : game) positions[shape_.empties(board)].push_back(board);
    }
    return positions;
  }

  /// Each side is greedy by one of the evaluations, with its own share of random moves. Searches meet many bad moves.
  [[nodiscard]] Boards play_game(Random random, bool model_plays, const Nodes<Stride>& children) const {
    struct Style {
      const Kernels<Stride>* kernels;
      std::size_t random_percent;
    };
    const auto draw_style = [&]() -> Style {
      const bool is_learned = model_plays && random.below(3) > 0;
      const Kernels<Stride>* weak = random.below(2) == 0 ? specification_.get() : frontier_.get();
      return {is_learned ? learned_.get() : weak, std::array<std::size_t, 6>{2, 5, 10, 20, 40, 100}[random.below(6)]};
    };
    const std::array styles{draw_style(), draw_style()};

    Boards game;
    Board<Stride> board = to_board<Stride>(start_);
    for (int ply = 0;; ++ply) {
      const auto [kernels, random_percent] = styles[ply % 2];
      Bits<Stride> moves = kernels->legal_moves(board);
      if (!moves.any() && !kernels->legal_moves(board.passed()).any()) return game;
      game.push_back(board);
      if (!moves.any()) {
        board = board.passed();
      } else if (ply < 6 || random.below(100) < random_percent) {
        board = kernels->play(board, moves.nth(static_cast<int>(random.below(moves.count()))));
      } else {
        const int count = kernels->expand(board, moves, every_move, Detail::evaluation, children, 0);
        const auto first = static_cast<int>(random.below(count));  // It breaks the ties.
        int best = first;
        for (int at = 0; at < count; ++at) {
          if (children.value[(first + at) % count] < children.value[best]) best = (first + at) % count;
        }
        board = children.board(best);
      }
    }
  }

  /// A row for each board. The kernels give a count if its weight is the only one.
  [[nodiscard]] Eigen::MatrixXd features_of(int empties, const Boards& boards) const {
    const int count = static_cast<int>(boards.size());
    const NodeArray<Stride> nodes(count);
    for (int at = 0; at < count; ++at) nodes.set_board(at, boards[at]);
    Model one_weight = Model::of_torus(shape_.size);
    const auto kernels = make_kernels(isa_, shape_, one_weight);
    Eigen::MatrixXd features(count, torus::feature_count);
    for (int feature = 0; feature < torus::feature_count; ++feature) {
      one_weight.stages[empties] = {};
      one_weight.stages[empties].weights[feature] = one;
      kernels->describe(nodes, count, Detail::evaluation_only);
      for (int at = 0; at < count; ++at) features(at, feature) = static_cast<double>(nodes.value[at]);
    }
    return features;
  }

  /// A search overrates the side that has its last ply, so an estimate is the mean of an odd depth and an even one.
  Eigen::VectorXd labels_of(const Boards& boards, int depth, bool is_exact) {
    Eigen::VectorXd labels(boards.size());
    share_out(team_, static_cast<int>(boards.size()), [&] {
      auto search =
          std::make_unique<AlphaBeta<Stride>>(Evaluator<Stride>(learned_, Side::black), start_, SearchOptions{}, true);
      return [&, search = std::move(search), engine = Engine({.hash_mib = 1})](int at) mutable {
        const Board<Stride>& board = boards[at];
        if (is_exact) {
          const SolveOptions guess{.guess = search->value_of(board, 1, 0) / learned_per_disc};
          const int beyond = shape_.open_count + 1;
          labels[at] = learned_per_disc *
                       engine.bound_score(shape_.to_position(board, Side::black), -beyond, beyond, guess).lower;
        } else {
          labels[at] = (search->value_of(board, depth, 0) + search->value_of(board, depth - 1, 0)) / 2.0;
        }
      };
    });
    return one * labels;
  }

  /// The fit leans towards the weights of two plies later, which have the same side to move last.
  void fit(int empties, Boards boards, bool is_last_round) {
    torus::Stage& stage = model_.stages[empties];
    if (empties >= 2) stage = model_.stages[empties - 2];
    if (boards.empty()) return;

    constexpr std::size_t most_solves = 3000;
    const bool is_exact = empties <= (!is_last_round ? 8 : shape_.size <= 8 ? 12 : shape_.size <= 12 ? 11 : 10);
    if (is_exact) boards.resize(std::min(boards.size(), most_solves));
    const int depth = depth_for(shape_.size, empties);
    const Eigen::VectorXd labels = labels_of(boards, depth, is_exact);
    const Eigen::MatrixXd features = features_of(empties, boards);

    auto weights = Eigen::Vector<std::int16_t, torus::feature_count>::Map(stage.weights.data());
    const RobustFit found = fit_robustly(features, labels, weights.cast<double>(), one);
    weights = found.weights.array().round().max(-32'000).min(32'000).cast<std::int16_t>();
    const Eigen::ArrayXd rest = labels - features * weights.cast<double>();
    stage.bias = static_cast<std::int32_t>(std::lround(found.mean(rest)));
    const int plies = std::max(is_exact ? empties : depth, 1);
    stage.spread = static_cast<std::int32_t>(std::lround(std::sqrt(found.mean((rest - stage.bias).square()) / plies)));
  }

  Shape<Stride> shape_;
  int games_;
  Position start_ = Position::start(shape_.size);
  Isa isa_ = supported_isas().back();
  Team team_{available_cores(), {}};
  Model model_ = Model::of_torus(shape_.size);
  std::shared_ptr<const Kernels<Stride>> learned_ = make_kernels(isa_, shape_, model_);
  std::unique_ptr<Kernels<Stride>> specification_ = make_kernels(isa_, shape_);
  std::unique_ptr<Kernels<Stride>> frontier_ = make_kernels(isa_, shape_, EvaluationWeights{1, 0, -1});
};

Model train(int size, int percent) {
  fmt::print(stderr, "{0}x{0}\n", size);
  const int games = std::max(games_for(size) * percent / 100, 1);
  const Position start = Position::start(size);
  static_assert(torus::trained_sizes.back() <= 32);
  if (size <= 8) return TorusTrainer(Shape<8>(start), games).train();
  return size <= 16 ? TorusTrainer(Shape<16>(start), games).train() : TorusTrainer(Shape<32>(start), games).train();
}

}  // namespace
}  // namespace othorro

int main(int argc, char** argv) try {
  using namespace othorro;
  const std::optional<int> percent = argc > 2 ? number_in(argv[2], 1, 10'000) : 100;
  const std::optional<int> only = argc > 3 ? number_in(argv[3], min_size, max_size) : 0;
  const bool is_trained = only == 0 || std::count(torus::trained_sizes.begin(), torus::trained_sizes.end(), only) > 0;
  if (argc < 2 || argc > 4 || argv[1][0] == '-' || !percent || !is_trained) {
    throw Error(fmt::format("usage: othorro_fit_torus FILE [PERCENT of the usual games [SIZE, one of {}]]",
                            fmt::join(torus::trained_sizes, " ")));
  }
  check_writable(argv[1], 1);
  std::string bytes;
  for (const int size : torus::trained_sizes) {
    const std::size_t length = (size * size + 1) * sizeof(torus::Stage);
    if (only == 0 || only == size) {
      bytes.append(reinterpret_cast<const char*>(train(size, *percent).stages.data()), length);
    } else {
      bytes.append(reinterpret_cast<const char*>(torus_weights().subspan(bytes.size(), length).data()), length);
    }
  }
  write_whole_file(argv[1], bytes);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
