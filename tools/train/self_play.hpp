// Games of classic Othello that the engine plays against itself, and what their positions are worth.
#pragma once

#include <atomic>
#include <vector>

#include "base/core/random.hpp"
#include "base/runtime/team.hpp"
#include "bitboard/isa/dispatch.hpp"
#include "othorro/cores.hpp"
#include "search/selective/selective_root.hpp"
#include "search/solve/tactics.hpp"

namespace othorro {

struct Example {
  NetworkInput node;
  float score;  ///< For the side to move, in discs.
};

/// Each thread needs its own. Its search has no ProbCut and no table, so a game depends only on its seed, its depth and
/// the evaluation.
class SelfPlay {
 public:
  explicit SelfPlay(const ClassicNetwork& evaluation)
      : model_(Model::of_network(evaluation)),
        search_({*kernels_, no_cuts_, *endgame_, plan_, no_table_, pacer_, nodes_}) {}

  /// The positions of one game, in order. The last ones have their exact score, and the others an estimate by
  /// TD(lambda): a mean of the searches of the rest of the game, in which the nearest weigh most.
  std::vector<Example> play(std::uint64_t seed, int depth) {
    Random random(seed);
    const std::size_t noise = std::size_t{4} * learned_per_disc << random.below(5);
    std::vector<Example> game;
    std::vector<bool> follows_best;
    for (auto node = search_.node_of(to_board<8>(start_)); !search_.is_over(node);) {
      SelectiveRoot<8> root(search_, node.board);
      const NetworkInput input = input_of(node.board);
      const bool explores = std::ssize(game) < exploring_plies || random.below(one_exploring_move_in) == 0;
      const RootMove noisy = explores ? best_with_noise(root, noise, random) : root.moves().front();
      root.search(input.empties() <= solved_empties ? input.empties() : depth);
      const RootMove& best = root.moves().front();
      game.push_back({input, static_cast<float>(best.value) / learned_per_disc});
      follows_best.push_back(!explores || noisy.square == best.square);
      node = explores ? noisy.after : best.after;
    }
    for (std::size_t ply = game.size() - 1; ply-- > 0;) {
      if (follows_best[ply]) game[ply].score += lambda * (-game[ply + 1].score - game[ply].score);
    }
    return game;
  }

  /// In discs.
  double value(const NetworkInput& node, int depth) {
    return static_cast<double>(search_.value(search_.node_of({{node.mover}, {node.other}}), depth)) / learned_per_disc;
  }

 private:
  using RootMove = SelectiveRoot<8>::RootMove;

  /// Searches meet many bad moves, so the games have some too: slight ones in some games, and gross ones in others.
  static constexpr int exploring_plies = 12;
  static constexpr int one_exploring_move_in = 8;
  static constexpr float lambda = 0.7F;
  static constexpr int solved_empties = 10;

  static RootMove best_with_noise(const SelectiveRoot<8>& root, std::size_t noise, Random& random) {
    std::vector<RootMove> moves = root.moves();
    for (RootMove& move : moves) move.value += static_cast<int>(random.below(noise));
    return *std::ranges::max_element(moves, {}, &RootMove::value);
  }

  [[nodiscard]] NetworkInput input_of(const Board<8>& board) const {
    return {board.mover.words[0], board.other.words[0], kernels_->legal_moves(board).words[0],
            kernels_->legal_moves(board.passed()).words[0]};
  }

  Model model_;
  Isa isa_ = supported_isas().back();
  Position start_ = Position::start(8, Topology::flat);
  std::unique_ptr<Kernels<8>> kernels_ = make_kernels(isa_, Shape<8>(start_), model_);
  std::unique_ptr<Endgame<8>> endgame_ = kernels_->make_endgame();
  EndgamePlan plan_ = network_tactics().endgame;
  ProbCut no_cuts_;
  SelectiveTable<8> no_table_{0};
  Pacer pacer_{{}, 8};
  std::uint64_t nodes_ = 0;
  SelectiveSearch<8> search_;
};

/// Calls `work(self_play, item)` for each item, on all the cores.
template <class Work>
void share_out(const ClassicNetwork& evaluation, int items, const Work& work) {
  std::atomic<int> next = 0;
  Team(available_cores(), {}).run([&](int) {
    SelfPlay self_play(evaluation);
    for (int item = next++; item < items; item = next++) work(self_play, item);
  });
}

}  // namespace othorro
