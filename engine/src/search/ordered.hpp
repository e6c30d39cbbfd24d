// The ordered search: alpha-beta that tries the likely best move first. Its value and move are minmax's.
#pragma once

#include <cstdlib>
#include <numeric>

#include "search/table.hpp"
#include "search/tree_search.hpp"

namespace othorro {

inline int knob(const char* name, int fallback) { const char* v = getenv(name); return v ? atoi(v) : fallback; }
inline const int K_TT = knob("TT", 2), K_STEP = knob("STEP", 2), K_P1 = knob("P1", 5), K_P2 = knob("P2", 99), K_MOB = knob("MOB", 0), K_HIST = knob("HIST", 0), K_ASP = knob("ASP", 0), K_TM = knob("TM", 1), K_LAZY = knob("LAZY", 0), K_MOB2=knob("MOB2",0),K_P3=knob("P3",99), K_EV=knob("EV",4), K_MAT=knob("MAT",0), K_MAT2=knob("MAT2",0);

template <int Stride>
class OrderedSearch final : public TreeSearch<Stride> {
  using Base = TreeSearch<Stride>;
  using Base::search;

 public:
  OrderedSearch(typename Base::KernelsPointer kernels, const Position& position, const SearchOptions& options,
                double table_entries, std::size_t table_bytes)
      : Base(std::move(kernels), position, options), table_(table_entries, table_bytes, false) {
    for (auto& move : this->root_moves_) root_order_.push_back(&move);
  }

 private:
  using RootMove = typename Base::RootMove;

  struct Candidate {
    std::int64_t rank;  ///< Lower is tried first.
    int at;
    int square;
  };

  void value_moves(int depth) override {
    const int empties = this->kernels_->shape().empties(this->root_);
    const std::size_t room = static_cast<std::size_t>(std::min(depth, empties)) * empties;
    stack_ = NodeArray<Stride>(room);
    candidates_.reset(new Candidate[room]);
    this->reserve_lines(depth);

    const int useful = std::min(depth, empties + 2);
    for (int step = (useful-1) % K_STEP + 1; step < useful; step += K_STEP) {
      if (step > reached_) search_root(step);
    }
    search_root(reached_ = depth);
  }

  void search_root(int depth) {
    ++this->nodes_;
    const RootMove* best = nullptr;
    for (RootMove* move : root_order_) {
      // A move that comes earlier in the list than the best so far wins a tie.
      const Score alpha = best == nullptr || this->options_.all_moves ? -infinity
                                                                      : best->value - (move->square < best->square);
      const auto moves = this->kernels_->legal_moves(move->board);
      if (K_ASP && alpha == -infinity && depth > 2) {
        Score guess = move->value;
        Score lo = guess - K_ASP, hi = guess + K_ASP;
        for (;;) {
          Score v = -search(move->board, moves, depth - 1, 1, -hi, -lo, 0);
          if (v <= lo) hi = v + 1, lo = v - K_ASP;
          else if (v >= hi) lo = v - 1, hi = v + K_ASP;
          else { move->value = v; break; }
        }
      } else
      move->value = search_child(move->board, moves, depth, 0, alpha, infinity, alpha == -infinity, 0);
      move->line = this->lines_[1];
      if (move->value > alpha) best = move;
    }
    std::stable_sort(root_order_.begin(), root_order_.end(), [&](const RootMove* a, const RootMove* b) {
      return a->value != b->value ? a->value > b->value : a->square < b->square;
    });
  }

  /// Principal variation search: after the first move, a null window is enough to show that a move is no better.
  Score search_child(const Board<Stride>& child, const Bits<Stride>& moves, int depth, int ply, Score alpha, Score beta,
                     bool first, int top) {
    if (!first && depth > 2 && alpha + 1 < beta) {
      const Score value = -search(child, moves, depth - 1, ply + 1, -alpha - 1, -alpha, top);
      if (value <= alpha || value >= beta) return value;
      alpha = value - 1;
    }
    return -search(child, moves, depth - 1, ply + 1, -beta, -alpha, top);
  }

  /// Fail-soft: a result r inside (alpha, beta) is the minmax value, r <= alpha is an upper bound on it, and r >= beta
  /// a lower bound. The stack is free from `top` on.
  Score search(const Board<Stride>& board, Bits<Stride> moves, int depth, int ply, Score alpha, Score beta, int top) {
    ++this->nodes_;
    this->end_line(ply);
    if (depth == 0) return this->pacer_.advance(1), this->value_of(board, ply);
    if (!moves.any()) {
      const Bits<Stride> replies = this->kernels_->legal_moves(board.passed());
      if (!replies.any()) return this->pacer_.advance(1), this->value_of(board, ply);
      const Score value = -search(board.passed(), replies, depth - 1, ply + 1, -beta, -alpha, top);
      this->extend_line(ply, pass_index);
      return value;
    }
    if (depth == 1) return this->best_leaf(board, moves, ply, alpha, beta);

    const auto draft = static_cast<std::uint16_t>(2 * depth + ply % 2);
    const Word hash = board.hash();
    int hint = Record::no_move;
    if (depth >= K_TT) if (const auto known = table_.find(board, hash)) {
      if (known->draft == draft && alpha + 1 == beta) {
        if (known->lower >= beta) return known->lower;
        if (known->upper <= alpha) return known->upper;
      }
      if (K_TM) hint = known->move;
    }

    Bits<Stride> listed = moves;
    const int count = this->kernels_->expand(board, moves, all_moves, this->leaf_detail(), stack_, top);
    this->pacer_.advance(count);
    Candidate* candidates = &candidates_[top];
    for (int i = 0; i < count; ++i) {
      const int at = top + i;
      const int square = listed.take_first();
      if (depth > K_TT) table_.prefetch(stack_.board(at).hash());
      std::int64_t rank = K_EV * std::int64_t{this->value_of(stack_, at, ply + 1)};
      if (depth >= K_P1 && hint == Record::no_move) rank = rank * K_LAZY / 4 + 4 * search(stack_.board(at), stack_.moves[at], depth >= K_P3 ? 3 : depth >= K_P2 ? 2 : 1, ply + 1, -infinity, infinity, top + count);
      if (K_MOB|K_MOB2) rank += (depth % 2 ? K_MOB : K_MOB2) * stack_.moves[at].count();
      if (K_MAT|K_MAT2) rank += (depth % 2 ? K_MAT : K_MAT2) * stack_.board(at).material();
      candidates[i] = {square == hint ? INT64_MIN : rank, at, square};
    }

    const Score first_alpha = alpha;
    Score best = -infinity;
    int best_square = Record::no_move;
    for (int i = 0; i < count && best < beta; ++i) {
      std::swap(candidates[i], *std::min_element(candidates + i, candidates + count,
                                                 [](const Candidate& a, const Candidate& b) { return a.rank < b.rank; }));
      const int at = candidates[i].at;
      const Score value = search_child(stack_.board(at), stack_.moves[at], depth, ply, alpha, beta, i == 0, top + count);
      best = std::max(best, value);
      if (value > alpha) {
        alpha = value;
        best_square = candidates[i].square;
        if (value < beta) this->extend_line(ply, best_square);
      }
    }
    if (depth >= K_TT) table_.store(board, hash, {best > first_alpha ? best : -infinity, best < beta ? best : infinity, draft,
                               static_cast<std::uint16_t>(best_square)});
    if (table_.crowded()) table_.grow(this->pacer_);
    return best;
  }

  Table<Stride> table_;
  std::vector<RootMove*> root_order_;
  NodeArray<Stride> stack_{0};
  std::unique_ptr<Candidate[]> candidates_;
  int reached_ = 0;
};

}  // namespace othorro
