#include "othorro/search_tree.hpp"

#include <algorithm>
#include <string>

namespace othorro {
namespace {

class TreeRecorder final : public SearchObserver {
 public:
  TreeRecorder(SearchNode& root, int depth) : root_(root), depth_(depth) {}

  /// Every move counts as pruned until the search enters it.
  void enter(const std::vector<Move>& turns, const SearchWindow& window) override {
    if (++nodes_ > max_tree_nodes) {
      throw Error("the tree has more than " + std::to_string(max_tree_nodes) + " nodes at depth " +
                  std::to_string(depth_) + "; try a smaller depth");
    }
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
  int depth_;
  std::vector<SearchNode*> path_;
  std::uint64_t nodes_ = 0;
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

SearchTree record_tree(const Engine& engine, const Position& position, int depth, SearchOptions options) {
  SearchTree tree;
  TreeRecorder recorder(tree.root, depth);
  options.observer = &recorder;
  tree.result = engine.search(position, depth, options);
  mark_best_line(tree.root, tree.result.pv);
  return tree;
}

}  // namespace

SearchTree search_tree(const Engine& engine, const Position& position, int depth, const SearchOptions& options) {
  // An order by true values searches everything before the first node is seen, so a tree that is far too large would
  // never be refused. A shallower one tells sooner: while most of the game is to come, two more plies make it larger.
  if (goes_by_value(options.order)) {
    const int deepest_trial = std::min(depth - 2, position.count(Cell::empty) / 2);
    for (int trial = 2 - depth % 2; trial <= deepest_trial; trial += 2) record_tree(engine, position, trial, options);
  }
  return record_tree(engine, position, depth, options);
}

}  // namespace othorro
