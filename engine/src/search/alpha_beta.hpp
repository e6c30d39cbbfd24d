// Plain alpha-beta: moves in list order and no table, so that its node count is the reference's.
//
// Hooks may choose another order, and are told of each node. The search is then the same, one child at a time.
#pragma once

#include <cstdlib>
#include <optional>
#include <utility>

#include "base/core/search_hooks.hpp"
#include "search/deepening.hpp"
#include "search/sibling_leaves.hpp"
#include "search/tree_search.hpp"

namespace othorro {

template <int Stride>
class AlphaBeta : public TreeSearch<Stride> {
  using Base = TreeSearch<Stride>;
  using Base::search;

 public:
  /// Without pruning it is minmax, for any evaluation.
  AlphaBeta(Evaluator<Stride> evaluator, const Position& position, const SearchOptions& options, bool prune,
            SearchHooks* hooks = nullptr)
      : Base(std::move(evaluator), position, options), prune_(prune), hooks_(hooks) {
    if (prune && this->evaluator_.traits().gathers_leaves) {
      sibling_leaves_.emplace(this->evaluator_, position.count(Cell::empty));
    }
  }

 protected:
  using RootMove = typename Base::RootMove;

  void value_moves(int depth) override {
    ++this->nodes_;
    if (hooks_ != nullptr) enter_root(depth);
    Score best = -infinity;
    for (RootMove& move : this->root_moves_) {
      value_move(move, depth, this->options_.all_moves ? -infinity : best);
      best = std::max(best, move.value);
      this->report_progress(&move + 1 - this->root_moves_.data());
    }
  }

  /// The value is exact, and has its line, if it is above alpha.
  void value_move(RootMove& move, int depth, Score alpha) {
    reserve(depth);
    move.value = -search(move.board, move.replies, depth - 1, 1, -infinity, -alpha);
    move.line = this->lines_[1];
  }

 private:
  void reserve(int depth) {
    if (std::ssize(this->lines_) > depth) return;
    this->reserve_lines(depth);
    stack_ = NodeArray<Stride>(depth * max_lanes<Stride> + this->evaluator_.traits().batch_size);
  }

  /// Fail-soft: a result r inside (alpha, beta) is the minmax value, r <= alpha is an upper bound on it, and r >= beta
  /// a lower bound.
  Score search(const Board<Stride>& board, const Bits<Stride>& moves, int depth, int ply, Score alpha, Score beta) {
    if (!prune_) alpha = -infinity, beta = infinity;
    return hooks_ != nullptr ? search_hooked(board, moves, depth, ply, alpha, beta)
                             : search_node(board, moves, depth, ply, alpha, beta);
  }

  [[gnu::always_inline]] Score search_node(const Board<Stride>& board, const Bits<Stride>& moves, int depth, int ply,
                                           Score alpha, Score beta) {
    return this->visit(
        board, moves, depth, ply, alpha, beta,
        [&](const auto& passed, const auto& replies) {
          return search(passed, replies, depth - 1, ply + 1, -beta, -alpha);
        },
        [&] { return try_moves(board, moves, depth, ply, alpha, beta); });
  }

  Score try_moves(const Board<Stride>& board, Bits<Stride> moves, int depth, int ply, Score alpha, Score beta) {
    const int first = ply * max_lanes<Stride>;
    const bool batched = depth == 2 && sibling_leaves_ && hooks_ == nullptr;
    const int wanted = batched ? this->evaluator_.traits().batch_size : 1;
    Bits<Stride> listed = moves;
    Score best = -infinity;
    do {
      const int count = hooks_ != nullptr ? expand_planned(board, moves, listed, ply)
                                          : this->kernels_.expand(board, moves, wanted, Detail::moves, stack_, first);
      if (batched) {
        sibling_leaves_->reset(stack_, ply + 1);
        for (int at = first; at < first + count; ++at) sibling_leaves_->add(at);
      }
      for (int at = first; at < first + count; ++at) {
        const int square = listed.take_first();
        const Bits<Stride>& replies = stack_.moves[at];
        const Score value = batched && replies.any()
                                ? value_by_leaves(at - first, replies, ply + 1, alpha, beta)
                                : -search(stack_.board(at), replies, depth - 1, ply + 1, -beta, -alpha);
        if (value >= beta) return value;
        best = std::max(best, value);
        if (value > alpha) {
          alpha = value;
          this->extend_line(ply, square);
        }
      }
    } while (moves.any());
    return best;
  }

  /// What one of `sibling_leaves_`, which has those moves and lies at that ply, is worth to its parent. This is visit()
  /// at depth 1, from the parent's side.
  Score value_by_leaves(int sibling, const Bits<Stride>& moves, int ply, Score alpha, Score beta) {
    const std::span<const Score> leaves = sibling_leaves_->until(sibling, alpha);
    this->pacer_.advance(static_cast<int>(leaves.size()));
    const auto cutoff = std::find_if(leaves.begin(), leaves.end(), [&](Score leaf) { return leaf <= alpha; });
    if (cutoff != leaves.end()) {
      this->nodes_ += 2 + (cutoff - leaves.begin());
      return *cutoff;
    }
    this->nodes_ += 1 + leaves.size();
    const auto least = std::min_element(leaves.begin(), leaves.end());
    if (*least < beta) this->start_line(ply, moves.nth(static_cast<int>(least - leaves.begin())));
    return *least;
  }

  // The rest is for hooks alone.

  [[gnu::noinline]] Score search_hooked(const Board<Stride>& board, const Bits<Stride>& moves, int depth, int ply,
                                        Score alpha, Score beta) {
    enter(board, moves, depth, ply, alpha, beta);
    Score value = 0;
    if (depth == 1 && moves.any()) {  // Here search_node() would take the leaves in list order, and unseen.
      ++this->nodes_;
      this->end_line(ply);
      value = try_moves(board, moves, depth, ply, alpha, beta);
    } else {
      value = search_node(board, moves, depth, ply, alpha, beta);
    }
    hooks_->leave(ply % 2 == 0 ? value : -value);
    return value;
  }

  /// Has the hooks put a node's turns in order, and keeps them with the next to try at the back.
  [[gnu::cold, gnu::noinline]] void enter(const Board<Stride>& board, Bits<Stride> moves, int depth, int ply,
                                          Score alpha, Score beta) {
    std::vector<Move>& plan = plans_[ply];
    plan.clear();
    if (depth > 0) {
      if (!moves.any() && this->kernels_.legal_moves(board.passed()).any()) plan.push_back(Move::pass());
      while (moves.any()) plan.push_back(move_at<Stride>(moves.take_first()));
      hooks_->arrange(plan, [&](Move move) { return true_value(board, move, depth, ply); });
    }
    const auto end = [](Score score) { return std::abs(score) == infinity ? std::nullopt : std::optional(score); };
    hooks_->enter(plan, ply % 2 == 0 ? SearchWindow{end(alpha), end(beta)} : SearchWindow{end(-beta), end(-alpha)});
    std::reverse(plan.begin(), plan.end());
  }

  [[gnu::cold]] void enter_root(int depth) {
    reserve(depth);
    plans_.resize(depth + 1);
    enter(this->root_, this->kernels_.legal_moves(this->root_), depth, 0, -infinity, infinity);
    auto place = this->root_moves_.begin();
    for (auto turn = plans_[0].rbegin(); turn != plans_[0].rend(); ++turn, ++place) {
      auto found = place;
      while (move_at<Stride>(found->square) != *turn) ++found;
      if (found != place) std::swap(*place, *found);
    }
  }

  /// In place of expand(): `listed` becomes the plan's next move alone, and `moves` is emptied after the last.
  [[gnu::noinline]] int expand_planned(const Board<Stride>& board, Bits<Stride>& moves, Bits<Stride>& listed, int ply) {
    listed = Bits<Stride>::only(Bits<Stride>::index_of(plans_[ply].back().square()));
    plans_[ply].pop_back();
    if (plans_[ply].empty()) moves = {};
    Bits<Stride> move = listed;
    return this->kernels_.expand(board, move, 1, Detail::moves, stack_, ply * max_lanes<Stride>);
  }

  /// What a move is worth, by a search that is neither seen nor counted.
  Score true_value(const Board<Stride>& board, Move move, int depth, int ply) {
    const Board<Stride> child = this->kernels_.play(board, Bits<Stride>::index_of(move.square()));
    if (depth > deepest_plain_value) {
      constexpr std::size_t table_bytes = std::size_t{16} << 20;
      const Position position = this->kernels_.shape().to_position(child, Side::black);
      Deepening<Stride> ordered(this->evaluator_.from_ply(ply + 1), position, {.stop = this->options_.stop}, depth - 1,
                                table_bytes);
      return -ordered.search(depth - 1).value;
    }
    const std::uint64_t counted = this->nodes_;
    SearchHooks* const hooks = std::exchange(hooks_, nullptr);
    const Score value = -search(child, this->kernels_.legal_moves(child), depth - 1, ply + 1, -infinity, infinity);
    hooks_ = hooks;
    this->nodes_ = counted;
    return value;
  }

  /// Past this depth, the ordered search finds a true value sooner, though it must be set up.
  static constexpr int deepest_plain_value = 7;

  bool prune_;
  SearchHooks* hooks_;
  std::vector<std::vector<Move>> plans_;  ///< By ply.
  NodeArray<Stride> stack_{0};
  std::optional<SiblingLeaves<Stride>> sibling_leaves_;
};

}  // namespace othorro
