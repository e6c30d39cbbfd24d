// Plans the first plies of a proof that the score equals a guess, before any leaf of that proof is solved.
//
// The proof has two halves: that the score is at least the guess, and that it is at most. In each, one side needs one
// move, and the other's moves must all be answered. The planner goes down a ply at a time. Where it may choose, it
// takes the moves that lead to the least work, and a position that serves several lines counts once: this is the greedy
// algorithm for weighted set cover.
#pragma once

#include <array>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "jobs/units/proof_graph.hpp"

namespace othorro::jobs {

class Planner {
 public:
  /// `rough` judges a move by its replies. `careful` estimates its proof's size, which can take 1000 times as long.
  enum class Effort : std::uint8_t { rough, careful };

  /// `asked` has the bounds in the units that still await their results. The planner assumes that they are true.
  Planner(const Engine& engine, ProofGraph& graph, const std::vector<PositionBounds>& asked, Effort effort,
          StopCheck stop);

  /// Adds the steps to the graph, and returns the bounds to prove at its leaves. A guess outside the bounds that are
  /// already proved is moved to the nearest score within them.
  std::vector<PositionBounds> plan(int guess);

  /// Plans a small sample, to predict whether the plan fits in memory. A plan that is far too large is an Error at
  /// once, and not after minutes. If the sample leaves doubt it returns Effort::rough, which finds out in seconds.
  static Effort rehearse(const Engine& engine, const Outline& outline, int guess, const StopCheck& stop);

 private:
  using Level = std::vector<ProofNode*>;

  /// Where half of the proof starts.
  struct Half {
    ProofNode* top;
    NeededBound needed;
  };

  std::array<Half, 2> halves(int guess);
  Level next_level(const Level& level, NeededBound needed);
  [[nodiscard]] std::optional<std::string> outgrown_limit(double bytes, double steps) const;
  void require_room(double bytes, double steps) const;
  void ask_of_leaf(const ProofNode& leaf, NeededBound needed);
  static Level all_children(const Level& parents);
  Level cheapest_children(const Level& parents, NeededBound needed);
  double share_left(const ProofNode& node, NeededBound needed);
  double proof_size(const ProofNode& node);

  const Engine& engine_;
  ProofGraph& graph_;
  Effort effort_;
  StopCheck stop_;
  std::unordered_set<const ProofNode*> asked_;
  std::unordered_map<const ProofNode*, double> sizes_;
  /// The cache of share_left(), for the half that is being planned.
  std::unordered_map<const ProofNode*, double> shares_;
  std::vector<PositionBounds> to_prove_;
  std::unordered_map<const ProofNode*, std::size_t> places_;  ///< Each leaf's index in `to_prove_`.
};

}  // namespace othorro::jobs
