// Lays out the top of a proof that the score is a guess, before its leaves are solved.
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
  /// Whether it judges a move by its replies alone, or measures its proof, which takes up to a thousand times as long.
  enum class Effort : std::uint8_t { rough, careful };

  /// `asked` are the bounds in the units that still await their results. They are taken to be true.
  Planner(const Engine& engine, ProofGraph& graph, const std::vector<PositionBounds>& asked, Effort effort,
          StopCheck stop);

  /// Adds the steps to the graph, and gives what must be true of its leaves. A guess that is known to be wrong becomes
  /// the nearest that is not.
  std::vector<PositionBounds> plan(int guess);

  /// Plans a sample of the top, in a moment. If the whole is far too large, that is an Error now, and not after
  /// minutes. If it may or may not fit, the effort to plan it with is rough, which settles that in seconds.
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
  /// For the half that is being planned.
  std::unordered_map<const ProofNode*, double> shares_;
  std::vector<PositionBounds> to_prove_;
  std::unordered_map<const ProofNode*, std::size_t> places_;  ///< In `to_prove_`.
};

}  // namespace othorro::jobs
