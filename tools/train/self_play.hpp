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
  ClassicNode node;
  float score;  ///< For the side to move, in discs.
};

/// Each thread needs its own. Its search has no ProbCut and no table, so a game depends only on its seed, its depth and
/// the evaluation.
class SelfPlay {
 public:
  explicit SelfPlay(const LearnedEvaluation& evaluation)
      : search_({isa_, evaluation, no_cuts_, *endgame_, plan_, no_table_, pacer_, nodes_}) {}

  /// The positions of one game, in order. The last ones have their exact score, and the others an estimate by
  /// TD(lambda): a mean of the searches of the rest of the game, in which the nearest weigh most.
  std::vector<Example> play(std::uint64_t seed, int depth) {
    Random random(seed);
    const std::size_t noise = std::size_t{4} * learned_per_disc << random.below(5);
    std::vector<Example> game;
    std::vector<bool> follows_best;
    for (SelectiveSearch::Node node = search_.node_of(to_board<8>(start_)); !node.is_over();) {
      SelectiveRoot root(search_, node);
      const bool explores = std::ssize(game) < exploring_plies || random.below(one_exploring_move_in) == 0;
      const SelectiveRoot::RootMove noisy = explores ? best_with_noise(root, noise, random) : root.moves().front();
      root.search(node.empties() <= solved_empties ? node.empties() : depth);
      const SelectiveRoot::RootMove& best = root.moves().front();
      game.push_back({node, static_cast<float>(best.value) / learned_per_disc});
      follows_best.push_back(!explores || noisy.square == best.square);
      node = explores ? noisy.after : best.after;
    }
    for (std::size_t ply = game.size() - 1; ply-- > 0;) {
      if (follows_best[ply]) game[ply].score += lambda * (-game[ply + 1].score - game[ply].score);
    }
    return game;
  }

  /// In discs.
  double value(const ClassicNode& node, int depth) {
    return static_cast<double>(search_.value(search_.node_of(node), depth)) / learned_per_disc;
  }

 private:
  /// Searches meet many bad moves, so the games have some too: slight ones in some games, and gross ones in others.
  static constexpr int exploring_plies = 12;
  static constexpr int one_exploring_move_in = 8;
  static constexpr float lambda = 0.7F;
  static constexpr int solved_empties = 10;

  static SelectiveRoot::RootMove best_with_noise(const SelectiveRoot& root, std::size_t noise, Random& random) {
    std::vector<SelectiveRoot::RootMove> moves = root.moves();
    for (SelectiveRoot::RootMove& move : moves) move.value += static_cast<int>(random.below(noise));
    return *std::ranges::max_element(moves, {}, &SelectiveRoot::RootMove::value);
  }

  Isa isa_ = supported_isas().back();
  Position start_ = Position::start(8, Topology::flat);
  std::unique_ptr<Endgame<8>> endgame_ = make_kernels(isa_, Shape<8>(start_))->make_endgame();
  EndgamePlan plan_ = classic_tactics().endgame;
  ProbCut no_cuts_;
  SelectiveTable no_table_{0};
  Pacer pacer_{{}, 8};
  std::uint64_t nodes_ = 0;
  SelectiveSearch search_;
};

/// Calls `work(self_play, item)` for each item, on all the cores.
template <class Work>
void share_out(const LearnedEvaluation& evaluation, int items, const Work& work) {
  std::atomic<int> next = 0;
  Team(available_cores(), {}).run([&](int) {
    SelfPlay self_play(evaluation);
    for (int item = next++; item < items; item = next++) work(self_play, item);
  });
}

}  // namespace othorro
