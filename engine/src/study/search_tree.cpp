#include "othorro/search_tree.hpp"

#include <algorithm>
#include <string>
#include <tuple>

namespace othorro {
namespace {

class NodeLimit : public SearchObserver {
 public:
  /// The error names `depth`.
  NodeLimit(std::uint64_t most, int depth) : left_(most), depth_(depth) {}

  void enter(const std::vector<Move>& /*turns*/, const SearchWindow& /*window*/) override {
    if (left_-- > 0) return;
    throw Error("the tree has more than " + std::to_string(max_tree_nodes) + " nodes at depth " +
                std::to_string(depth_) + "; try a smaller depth");
  }
  void leave(int /*value*/) override {}

 private:
  std::uint64_t left_;
  int depth_;
};

class TreeRecorder final : public NodeLimit {
 public:
  TreeRecorder(SearchNode& root, int depth) : NodeLimit(max_tree_nodes, depth), root_(root) {}

  /// Every move counts as pruned until the search enters it.
  void enter(const std::vector<Move>& turns, const SearchWindow& window) override {
    NodeLimit::enter(turns, window);
    SearchNode& node = path_.empty() ? root_ : next_child(*path_.back());
    node.window = window;
    node.pruned = turns;
    path_.push_back(&node);
  }

  void leave(int value) override {
    path_.back()->value = value;
    path_.pop_back();
  }

 private:
  static SearchNode& next_child(SearchNode& parent) {
    parent.children.push_back({.move = parent.pruned.front()});
    parent.pruned.erase(parent.pruned.begin());
    return parent.children.back();
  }

  SearchNode& root_;
  std::vector<SearchNode*> path_;
};

void mark_best_line(SearchNode& root, const std::vector<Move>& line) {
  SearchNode* node = &root;
  node->on_best_line = true;
  for (const Move move : line) {
    node = &*std::find_if(node->children.begin(), node->children.end(),
                          [&](const SearchNode& child) { return child.move == move; });
    node->on_best_line = true;
  }
}

/// Refuses a tree that is too large, where the search itself would take long to get as far as the limit.
void try_on_bitboards(const Engine& engine, const Position& position, int depth, SearchOptions options) {
  const Engine bitboards({.isa = engine.isa()});
  const auto try_depth = [&](int trial, std::uint64_t most_nodes) {
    NodeLimit limit(most_nodes, trial);
    options.observer = &limit;
    std::ignore = bitboards.search(position, trial, options);
  };
  options.on_progress = nullptr;

  // An order by true values searches everything before the first node is seen. A shallower tree tells sooner: while
  // most of the game is to come, two more plies make it larger. Nearer the end they may not, so there it gets a margin.
  const int empties = position.count(Cell::empty);
  for (int trial = 2 - depth % 2; options.order.goes_by_value() && trial < std::min(depth, empties); trial += 2) {
    try_depth(trial, trial <= empties / 2 ? max_tree_nodes : 2 * max_tree_nodes);
  }
  // The reference's tree is the same, but it may take a millisecond for each node.
  if (engine.options().backend == Backend::reference) try_depth(depth, max_tree_nodes);
}

}  // namespace

SearchTree search_tree(const Engine& engine, const Position& position, int depth, const SearchOptions& options) {
  try_on_bitboards(engine, position, depth, options);
  SearchTree tree;
  TreeRecorder recorder(tree.root, depth);
  SearchOptions recorded = options;
  recorded.observer = &recorder;
  tree.result = engine.search(position, depth, recorded);
  mark_best_line(tree.root, tree.result.pv);
  return tree;
}

}  // namespace othorro
