// The ordered search: alpha-beta that tries the likely best move first. Its value and its move are minmax's.
#pragma once

#include <limits>

#include "search/tree_search.hpp"
#include "table/table.hpp"

namespace othorro {

/// What the ordered search is made of. The benchmarks leave each part out in turn, to show what it earns.
struct OrderedParts {
  bool deepening = true;     ///< Shallower searches first, to fill the table with moves.
  bool table_bounds = true;  ///< A position that was searched to the same depth is not searched again.
  bool table_move = true;    ///< The best move of an earlier search comes first.
  bool evaluation = true;    ///< The other moves go by the evaluation after them,
  bool few_replies = true;   ///< with extra weight on leaving few replies.
  bool killer_reply = true;  ///< Two plies from the leaves, the reply that refuted one move is tried on the rest.
  bool null_windows = true;  ///< Principal variation search.
};

template <int Stride>
class OrderedSearch final : public TreeSearch<Stride> {
  using Base = TreeSearch<Stride>;
  using Base::search;

 public:
  OrderedSearch(typename Base::KernelsPointer kernels, const Position& position, const SearchOptions& options,
                double table_entries, std::size_t table_bytes, const OrderedParts& parts = {})
      : Base(std::move(kernels), position, options),
        table_(table_entries, table_bytes, false),
        empties_(position.count(Cell::empty)),
        parts_(parts) {
    for (auto& move : this->root_moves_) root_order_.push_back(&move);
  }

 private:
  using RootMove = typename Base::RootMove;

  /// Nearer to the leaves, a position is as quick to search again as to look up.
  static constexpr int table_depth = 3;

  /// Where a search stands. The stack is free from `top` on.
  struct Frame {
    int depth;
    int ply;
    int top;

    [[nodiscard]] Frame below(int used) const { return {depth - 1, ply + 1, top + used}; }
  };

  struct Candidate {
    std::int64_t rank;  ///< Lower is tried first.
    int at;             ///< Its place on the stack.
    int square;
  };

  void value_moves(int depth) override {
    // Values swing with the side that moves last, so the depths of the same parity predict best.
    for (int step = 2 - depth % 2; parts_.deepening && step < std::min(depth, empties_); step += 2) {
      if (step > reached_) search_root(step);
    }
    search_root(reached_ = depth);
  }

  void search_root(int depth) {
    const std::size_t room = static_cast<std::size_t>(std::min(depth, empties_)) * empties_;
    stack_ = NodeArray<Stride>(room);
    candidates_.reset(new Candidate[room]);
    this->reserve_lines(depth);

    ++this->nodes_;
    const RootMove* best = nullptr;
    for (RootMove* move : root_order_) {
      // A move that comes earlier in the list than the best so far wins a tie.
      const bool exact = best == nullptr || this->options_.all_moves;
      const Score alpha = exact ? -infinity : best->value - (move->square < best->square ? 1 : 0);
      move->value =
          search_move(move->board, this->kernels_->legal_moves(move->board), {depth - 1, 1, 0}, alpha, infinity, exact);
      if (move->value <= alpha) continue;
      move->line = this->lines_[1];
      best = move;
    }
    std::sort(root_order_.begin(), root_order_.end(), [](const RootMove* a, const RootMove* b) {
      return a->value != b->value ? a->value > b->value : a->square < b->square;
    });
  }

  /// The value of the move that leads to `child`. After the first, a null window usually shows that it is no better.
  Score search_move(const Board<Stride>& child, const Bits<Stride>& moves, Frame frame, Score alpha, Score beta,
                    bool first) {
    if (parts_.null_windows && !first && frame.depth >= 2 && alpha + 1 < beta) {
      const Score value = -search(child, moves, frame, -alpha - 1, -alpha);
      if (value <= alpha || value >= beta) return value;
      alpha = value - 1;
    }
    return -search(child, moves, frame, -beta, -alpha);
  }

  /// Fail-soft: a result r inside (alpha, beta) is the minmax value, r <= alpha is an upper bound on it, and r >= beta
  /// a lower bound.
  Score search(const Board<Stride>& board, const Bits<Stride>& moves, Frame frame, Score alpha, Score beta) {
    return this->visit(
        board, moves, frame.depth, frame.ply, alpha, beta,
        [&](const auto& passed, const auto& replies) { return search(passed, replies, frame.below(0), -beta, -alpha); },
        [&] { return search_with_table(board, moves, frame, alpha, beta); });
  }

  /// Bounds hold for one depth only, and with a caller's evaluation for one side to move. They do not end a search
  /// with a wide window, which has to find its line.
  Score search_with_table(const Board<Stride>& board, const Bits<Stride>& moves, Frame frame, Score alpha, Score beta) {
    int square = Record::no_move;
    if (frame.depth < table_depth) return try_moves(board, moves, frame, alpha, beta, square);

    const auto draft = static_cast<std::uint16_t>(2 * frame.depth + frame.ply % 2);
    const Word hash = board.hash();
    const std::optional<Record> known = table_.find(board, hash);
    if (parts_.table_bounds && known && known->draft == draft && alpha + 1 == beta) {
      if (known->lower >= beta) return known->lower;
      if (known->upper <= alpha) return known->upper;
    }

    if (parts_.table_move && known) square = known->move;
    const Score best = try_moves(board, moves, frame, alpha, beta, square);
    table_.store(
        board, hash,
        {best > alpha ? best : -infinity, best < beta ? best : infinity, draft, static_cast<std::uint16_t>(square)});
    if (table_.crowded()) table_.grow(this->pacer_);
    return best;
  }

  /// Puts the children on the stack and in `candidates_`, and returns how many.
  int list_candidates(const Board<Stride>& board, Bits<Stride> moves, Frame frame, int hint) {
    Bits<Stride> listed = moves;
    const int count = this->kernels_->expand(board, moves, all_moves, this->leaf_detail(), stack_, frame.top);
    this->pacer_.advance(count);
    for (int at = frame.top; at < frame.top + count; ++at) {
      const int square = listed.take_first();
      std::int64_t rank = parts_.evaluation ? this->value_of(stack_, at, frame.ply + 1) : 0;
      if (frame.depth > table_depth) table_.prefetch(stack_.board(at).hash());
      if (frame.depth > 2 && parts_.few_replies) rank += stack_.moves[at].count();
      candidates_[at] = {square == hint ? std::numeric_limits<std::int64_t>::min() : rank, at, square};
    }
    return count;
  }

  /// `square` comes in as the move to try first, and goes out as the best, if any was above alpha.
  Score try_moves(const Board<Stride>& board, const Bits<Stride>& moves, Frame frame, Score alpha, Score beta,
                  int& square) {
    const int count = list_candidates(board, moves, frame, square);
    Candidate* const first = &candidates_[frame.top];
    Candidate* end = first + count;
    Score best = -infinity;
    for (Candidate* next = first; next != end; ++next) {
      std::swap(*next, *std::min_element(next, end, [](const auto& a, const auto& b) { return a.rank < b.rank; }));
      const Bits<Stride>& replies = stack_.moves[next->at];
      const Score value = search_move(stack_.board(next->at), replies, frame.below(count), alpha, beta, next == first);
      best = std::max(best, value);
      if (value > alpha) {
        square = next->square;
        if (value >= beta) break;
        alpha = value;
        this->extend_line(frame.ply, square);
      } else if (frame.depth == 2 && parts_.killer_reply && this->plain_leaves_ && replies.any() && end - next > 2) {
        end = drop_refuted(next + 1, end, replies.nth(this->cutoff_number_), alpha, best);
      }
    }
    return best;
  }

  /// Tries one reply on all the candidates at once, and removes those that it holds to alpha or less. Returns their
  /// new end.
  Candidate* drop_refuted(Candidate* first, Candidate* end, int reply, Score alpha, Score& best) {
    int count = 0;
    for (const Candidate* next = first; next != end; ++next) {
      replies_.set_board(count, stack_.board(next->at));
      count += stack_.moves[next->at].has(reply) ? 1 : 0;
    }
    this->kernels_->evaluate_move(replies_, count, reply);
    this->pacer_.advance(count);

    Candidate* kept = first;
    const std::int64_t* values = replies_.value;
    for (const Candidate* next = first; next != end; ++next) {
      const bool tried = stack_.moves[next->at].has(reply);
      const Score value = tried ? static_cast<Score>(*values++) : infinity;
      best = std::max(best, value <= alpha ? value : best);
      *kept = *next;
      kept += value > alpha ? 1 : 0;
    }
    this->nodes_ += count + (end - kept);  // The leaves, and the positions that they settled.
    return kept;
  }

  Table<Stride> table_;
  int empties_;
  OrderedParts parts_;
  std::vector<RootMove*> root_order_;
  NodeArray<Stride> stack_{0};
  NodeArray<Stride> replies_{static_cast<std::size_t>(empties_)};
  std::unique_ptr<Candidate[]> candidates_;
  int reached_ = 0;
};

}  // namespace othorro
