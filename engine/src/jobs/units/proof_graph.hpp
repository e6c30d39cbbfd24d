// The top of a solve's game tree, with what is proved of each position. Lines that transpose share their nodes.
//
//   root          S            S  a step: its bounds follow by negamax from those of its children
//               / | \          L  a leaf, `at` discs after the root: its bounds come from results
//              S  S  .         .  not looked into, or a finished game
//             /|\/|
//            L . L L
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "jobs/units/format.hpp"

namespace othorro::jobs {

/// A position, which also stands for all its symmetric images.
struct ProofNode {
  PositionBounds proved;
  /// Its distinct children. Only a step has any.
  std::vector<ProofNode*> children{};
  /// Whether some result gives bounds for this position.
  bool has_result = false;
};

/// What a proof needs of a node: that its score is at least the bound, or at most.
struct NeededBound {
  int bound;
  bool at_least;

  /// The bound for the children. One child must meet it if this bound is `at_least`, and otherwise all must.
  [[nodiscard]] NeededBound for_children() const { return {-bound, !at_least}; }
  [[nodiscard]] bool is_met(const PositionBounds& proved) const {
    return at_least ? proved.lower >= bound : proved.upper <= bound;
  }
  [[nodiscard]] bool is_refuted(const PositionBounds& proved) const {
    return at_least ? proved.upper < bound : proved.lower > bound;
  }
  /// Narrows `bounds` so that they imply this bound.
  void add_to(PositionBounds& bounds) const {
    if (!is_met(bounds)) (at_least ? bounds.lower : bounds.upper) = bound;
  }
};

/// As Engine::canonical. Proof files write positions in this form.
Position canonical(const Position& position);

/// One position for all the symmetric images of `position`, on a flat board too. Units and results use this form. A
/// board with walls is left as it is, since each image has other walls and would need its own solver table.
Position representative(const Position& position);

/// The widest possible bounds, which every score meets.
PositionBounds any_score(Position position);

class ProofGraph {
 public:
  /// Results that contradict each other are an Error.
  ProofGraph(const Outline& outline, const std::vector<Result>& results);
  ProofGraph(const ProofGraph&) = delete;
  ProofGraph& operator=(const ProofGraph&) = delete;

  [[nodiscard]] const Position& root() const { return root_; }
  [[nodiscard]] int leaf_empties() const { return leaf_empties_; }
  [[nodiscard]] bool is_leaf(const Position& position) const { return position.count(Cell::empty) <= leaf_empties_; }
  [[nodiscard]] const std::vector<Position>& steps() const { return steps_; }
  /// An estimate of the graph's memory.
  [[nodiscard]] std::size_t bytes() const;

  /// A position that is new to the graph is added.
  ProofNode& node(const Position& position);
  /// Makes the node a step. Its bounds stay as they are until the next back_up().
  void expand(ProofNode& parent);
  /// Narrows the bounds of every step by negamax.
  void back_up();

  /// The first move in list order that is not known to score less than `score`.
  [[nodiscard]] std::optional<Move> first_candidate(const Position& position, int score);
  /// Whether the root's score and its first best move are known.
  [[nodiscard]] bool is_solved();

 private:
  void back_up(ProofNode& parent, std::unordered_set<const ProofNode*>& done);

  Position root_;
  int leaf_empties_;
  std::unordered_map<std::string, ProofNode> nodes_;
  std::vector<Position> steps_;
};

}  // namespace othorro::jobs
