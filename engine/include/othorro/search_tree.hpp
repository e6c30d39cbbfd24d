// The tree that a search visits, with the branches that it cuts off.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "othorro/engine.hpp"

namespace othorro {

inline constexpr std::uint64_t max_tree_nodes = 100'000;

/// As in the specification, values are for the side to move at the root, which maximises while the other minimises.
struct SearchNode {
  /// What led here; nothing at the root.
  std::optional<Move> move{};
  /// Alpha-beta is fail-soft: unless the node is a leaf, a value at or below alpha is only an upper bound, and one at
  /// or above beta a lower bound.
  int value = 0;
  /// On entry.
  SearchWindow window{};
  bool on_best_line = false;
  /// In the order of the search.
  std::vector<SearchNode> children{};
  /// The moves that would have followed the last child, had it not caused a cutoff.
  std::vector<Move> pruned{};
};

struct SearchTree {
  SearchNode root{};
  SearchResult result{};
};

/// Watches Engine::search, which must be minmax or, by default, plain alpha-beta. Past max_tree_nodes, it is an Error.
SearchTree search_tree(const Engine& engine, const Position& position, int depth, const SearchOptions& options = {});

}  // namespace othorro
