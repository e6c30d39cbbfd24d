// Minmax and alpha-beta as a textbook writes them, one child at a time, for either backend.
//
// The fast searches work on many boards at once, so they can neither try the moves in another order nor show an
// observer each node. This search does both, and in list order it visits the same nodes as they do.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "base/core/deadline.hpp"
#include "base/core/searcher.hpp"
#include "search/move_orderer.hpp"

namespace othorro {

inline bool needs_textbook_search(const SearchOptions& options) {
  return options.order != MoveOrder::list || options.observer != nullptr;
}

/// A backend describes the game tree with a `Tree`. Values are for the side to move at the node.
///
///   Node root();
///   void list_turns(const Node&, std::vector<Move>&);     the moves in list order, or the forced pass
///   Node child(const Node&, Move);
///   Score evaluate(const Node&, int ply);
///   Score minmax_value(const Node&, int depth, int ply);  by the backend's own search
///   void check_for_stop();
template <class Tree>
class TextbookSearch final : public Searcher {
 public:
  template <class... TreeArguments>
  TextbookSearch(SearchOptions options, const Position& root, const TreeArguments&... arguments)
      : tree_(root, arguments...), options_(std::move(options)), size_(root.size()) {}

  SearchResult search(int depth) override {
    plies_.resize(depth + 1);
    orderer_.emplace(options_.order, size_, depth);
    result_.depth = depth;
    result_.moves.clear();
    result_.value = search(tree_.root(), depth, 0, -infinity, infinity);
    result_.pv = plies_[0].best_line;
    if (!result_.pv.empty()) result_.best_move = result_.pv.front();
    std::sort(result_.moves.begin(), result_.moves.end(),
              [](const MoveValue& a, const MoveValue& b) { return a.move.square() < b.move.square(); });
    return result_;
  }

 private:
  using Node = typename Tree::Node;

  struct Ply {
    std::vector<Move> turns;
    std::vector<Move> best_line;
  };

  /// Fail-soft negamax.
  Score search(const Node& node, int depth, int ply, Score alpha, Score beta) {
    ++result_.nodes;
    tree_.check_for_stop();
    auto& [turns, best_line] = plies_[ply];
    turns.clear();
    best_line.clear();
    if (depth > 0) tree_.list_turns(node, turns);
    orderer_->put_in_order(turns, ply,
                           [&](Move turn) { return -foresee(tree_.child(node, turn), depth - 1, ply + 1); });
    if (options_.observer != nullptr) options_.observer->enter(turns, window_for_root(ply, alpha, beta));

    const bool values_every_move = ply == 0 && options_.all_moves;
    const bool prunes = options_.algorithm != Algorithm::minmax && !values_every_move;
    Score best = turns.empty() ? tree_.evaluate(node, ply) : -infinity;
    double tried = 0;
    for (const Move turn : turns) {
      const Score value = -search(tree_.child(node, turn), depth - 1, ply + 1, -beta, -alpha);
      if (value > best) {
        best = value;
        best_line.assign(1, turn);
        best_line.insert(best_line.end(), plies_[ply + 1].best_line.begin(), plies_[ply + 1].best_line.end());
      }
      if (values_every_move) result_.moves.push_back({turn, value});
      if (ply == 0 && options_.on_progress) options_.on_progress(++tried / static_cast<double>(turns.size()));
      if (prunes) alpha = std::max(alpha, best);
      if (alpha >= beta) {
        orderer_->note_cutoff(turn, ply, depth);
        break;
      }
    }
    if (options_.observer != nullptr) options_.observer->leave(ply % 2 == 0 ? best : -best);
    return best;
  }

  /// What an order takes a node to be worth. That work is not observed, and its nodes do not count.
  Score foresee(const Node& node, int depth, int ply) {
    if (!options_.order.goes_by_value()) return tree_.evaluate(node, ply);
    const auto start = std::chrono::steady_clock::now();
    const Score value = tree_.minmax_value(node, depth, ply);
    result_.ordering_seconds += seconds_since(start);
    return value;
  }

  static SearchWindow window_for_root(int ply, Score alpha, Score beta) {
    const auto finite = [](Score score) { return std::abs(score) == infinity ? std::nullopt : std::optional(score); };
    return ply % 2 == 0 ? SearchWindow{finite(alpha), finite(beta)} : SearchWindow{finite(-beta), finite(-alpha)};
  }

  Tree tree_;
  SearchOptions options_;
  int size_;
  std::optional<MoveOrderer> orderer_;
  std::vector<Ply> plies_;
  SearchResult result_;
};

}  // namespace othorro
