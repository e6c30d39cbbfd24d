// Games of classic Othello that the engine plays against itself, and what their positions are worth.
#pragma once

#include <random>
#include <vector>

#include "bitboard/isa/dispatch.hpp"
#include "bitboard/turns.hpp"
#include "search/searches.hpp"
#include "solve/solver.hpp"

namespace othorro {

struct Example {
  ClassicNode node;
  float score;  ///< For the side to move, in discs.
};

/// It serves one thread. Its results depend on the seed and the evaluation alone: the searches and the solver give the
/// same values and moves whatever order they work in.
class SelfPlay {
 public:
  explicit SelfPlay(const LearnedEvaluation& evaluation)
      : kernels_(new_kernels(evaluation)), solver_(isa_, shape_, 1, std::size_t{1} << 20) {}

  /// The positions of one game, in order. The last ones have their exact score, and the others an estimate by
  /// TD(lambda): a mean of the searches of the rest of the game, in which the nearest weigh most.
  std::vector<Example> play(std::uint64_t seed) {
    std::mt19937_64 random(seed);
    std::vector<Example> game;
    std::vector<bool> follows_best;
    Board<8> board = to_board<8>(start_);
    for (std::vector<Turn<8>> turns; !(turns = turns_of(*kernels_, board)).empty();) {
      const ClassicNode node = node_of(board);
      const auto [score, best] = choose(node, turns);
      const bool explores = std::ssize(game) < random_plies || random() % one_random_move_in == 0;
      const Turn<8>& turn = explores ? turns[random() % turns.size()] : *best;
      game.push_back({node, score});
      follows_best.push_back(&turn == best);
      board = turn.board;
    }
    for (std::size_t ply = game.size() - 1; ply-- > 0;) {
      if (follows_best[ply]) game[ply].score += lambda * (-game[ply + 1].score - game[ply].score);
    }
    return game;
  }

  [[nodiscard]] double forecast(const ClassicNode& node) const {
    return static_cast<double>(kernels_->evaluate({{node.mover}, {node.other}})) / learned_per_disc;
  }

  int exact_score(const ClassicNode& node) { return solver_.bound_score(position_of(node), -65, 65, {}).lower; }

 private:
  /// The solver meets many bad moves, so the games have some too.
  static constexpr int random_plies = 8;
  static constexpr int one_random_move_in = 10;
  static constexpr float lambda = 0.7F;
  static constexpr int solved_empties = 12;
  /// The solver needs the evaluation most near the end, where a search is also cheapest.
  static constexpr int depth_at(int empties) { return empties > 44 ? 2 : empties > 28 ? 3 : empties > 20 ? 4 : 5; }

  struct Choice {
    float score;
    const Turn<8>* best;
  };

  Choice choose(const ClassicNode& node, const std::vector<Turn<8>>& turns) {
    const auto turn_of = [&](Move move) {
      return &*std::find_if(turns.begin(), turns.end(),
                            [&](const auto& turn) { return move_at<8>(turn.square) == move; });
    };
    if (node.empties() <= solved_empties) {
      const Solution solution = solver_.solve(position_of(node), {});
      return {static_cast<float>(solution.score), turn_of(*solution.best_move)};
    }
    const int depth = depth_at(node.empties());
    const SearchResult result =
        Searches<8>::make({kernels_, Side::black}, position_of(node), {}, depth, 0)->search(depth);
    return {static_cast<float>(result.value) / learned_per_disc, turn_of(*result.best_move)};
  }

  [[nodiscard]] std::unique_ptr<Kernels<8>> new_kernels(const LearnedEvaluation& evaluation) const {
    auto kernels = make_kernels(isa_, shape_);
    kernels->set_learned(evaluation);
    return kernels;
  }

  [[nodiscard]] ClassicNode node_of(const Board<8>& board) const {
    return {board.mover.words[0], board.other.words[0], kernels_->legal_moves(board).words[0],
            kernels_->legal_moves(board.passed()).words[0]};
  }

  [[nodiscard]] Position position_of(const ClassicNode& node) const {
    return shape_.to_position({{node.mover}, {node.other}}, Side::black);
  }

  Isa isa_ = supported_isas().back();
  Position start_ = Position::start(8, Topology::flat);
  Shape<8> shape_{start_};
  std::shared_ptr<const Kernels<8>> kernels_;
  Solver<8> solver_;
};

}  // namespace othorro
