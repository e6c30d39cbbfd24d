// Puts a node's moves in one of the orders that courses teach, and remembers the cutoffs that two of them learn from.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "base/core/random.hpp"
#include "othorro/move_order.hpp"

namespace othorro {

/// It serves one search. A pass takes a ply, so a ply's parity tells its side.
class MoveOrderer {
 public:
  MoveOrderer(MoveOrder order, int size, int depth) : order_(order), size_(size) {
    if (order.kind == MoveOrder::killer) killers_.resize(depth + 1);
    if (order.kind == MoveOrder::history) history_.resize(2 * size * size);
  }

  /// `turns` come in list order. `worth(turn)` is the mover's true value after it, or for MoveOrder::evaluation the
  /// evaluation.
  template <class Worth>
  void put_in_order(std::vector<Move>& turns, int ply, const Worth& worth) {
    if (turns.size() < 2) return;
    switch (order_.kind) {
      case MoveOrder::list: return;
      case MoveOrder::reverse: return std::reverse(turns.begin(), turns.end());
      case MoveOrder::best_first:
      case MoveOrder::evaluation: return greatest_first(turns, worth);
      case MoveOrder::worst_first: return greatest_first(turns, [&](Move turn) { return -worth(turn); });
      case MoveOrder::killer: return greatest_first(turns, [&](Move turn) { return turn == killers_[ply]; });
      case MoveOrder::history: return greatest_first(turns, [&](Move turn) { return history_of(turn, ply); });
      case MoveOrder::random: return shuffle(turns);
    }
  }

  /// `depth` is what was left at the node.
  void note_cutoff(Move turn, int ply, int depth) {
    if (turn.is_pass()) return;
    if (order_.kind == MoveOrder::killer) killers_[ply] = turn;
    if (order_.kind == MoveOrder::history) history_of(turn, ply) += depth * depth;
  }

 private:
  [[nodiscard]] int number_of(Move turn) const { return turn.square().row * size_ + turn.square().column; }
  std::int64_t& history_of(Move turn, int ply) { return history_[2 * number_of(turn) + ply % 2]; }

  /// An insertion sort, which keeps ties in order, and is quick when most keys are equal.
  template <class KeyOf>
  void greatest_first(std::vector<Move>& turns, const KeyOf& key_of) {
    keys_.resize(turns.size());
    for (std::size_t next = 0; next < turns.size(); ++next) {
      const Move turn = turns[next];
      const std::int64_t key = key_of(turn);
      std::size_t at = next;
      for (; at > 0 && keys_[at - 1] < key; --at) keys_[at] = keys_[at - 1], turns[at] = turns[at - 1];
      keys_[at] = key, turns[at] = turn;
    }
  }

  /// Fisher and Yates's shuffle. The list of moves stands for the position, since both backends have it at hand.
  void shuffle(std::vector<Move>& turns) const {
    std::uint64_t hash = Random(order_.seed).next();
    for (const Move turn : turns) hash = (hash ^ number_of(turn)) * 0x100000001b3;  // FNV-1a
    Random random(hash);
    for (std::size_t left = turns.size(); left > 1; --left) std::swap(turns[left - 1], turns[random.below(left)]);
  }

  MoveOrder order_;
  int size_;
  std::vector<std::optional<Move>> killers_;  ///< By ply.
  std::vector<std::int64_t> history_;         ///< By square, and then by side.
  std::vector<std::int64_t> keys_;
};

}  // namespace othorro
