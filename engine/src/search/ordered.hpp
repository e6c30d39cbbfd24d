// One thread of the ordered search: a principal variation search that tries the likely best move first. Its value and
// its move are minmax's.
#pragma once

#include <limits>

#include "bitboard/selection_sort.hpp"
#include "search/table/busy_boards.hpp"
#include "search/table/transposition_table.hpp"
#include "search/tree_search.hpp"

namespace othorro {

template <int Stride>
class OrderedSearch final : public TreeSearch<Stride> {
  using Base = TreeSearch<Stride>;

 public:
  using Base::search;

  /// Nearer to the leaves, a position is as quick to search again as to look up.
  static constexpr int table_depth = 3;
  /// Nor is it worth sharing between threads nearer than this.
  static constexpr int sharing_depth = 4;

  /// `busy` is null for a thread that works alone, which then grows the table itself.
  OrderedSearch(Evaluator<Stride> evaluator, const Position& position, const SearchOptions& options,
                TranspositionTable<Stride>& table, BusyBoards* busy)
      : Base(std::move(evaluator), position, options),
        table_(table),
        busy_(busy),
        empties_(position.count(Cell::empty)),
        parts_(options.parts) {
    root_order_.reserve(this->root_moves_.size());
    for (int number = 0; number < std::ssize(this->root_moves_); ++number) root_order_.push_back(key_of(0, number));
  }

  /// The memory that one touches, if half of the empty squares are moves at every ply.
  static std::size_t bytes_for(int depth, int empties) {
    const std::size_t nodes_in_a_ply = empties / 2 + 2 * max_lanes<Stride>;
    const std::size_t plies = std::min(depth, empties) + 3;  // The root and the leaves have arrays of their own.
    return plies * nodes_in_a_ply * 4 * sizeof(Bits<Stride>);
  }

  /// Takes the order of the root's moves from a thread that finished the last search.
  void follow(const OrderedSearch& finisher) { root_order_ = finisher.root_order_; }

 private:
  using RootMove = typename Base::RootMove;

  /// A reply seldom takes back more of the default evaluation than this.
  static constexpr int safe_margin = 12;

  /// Where a search stands. The stack is free from `top` on.
  struct Frame {
    int depth;
    int ply;
    int top;
    /// Knuth and Moore's third type of node: one at which every move is expected to fail.
    bool all_node;

    [[nodiscard]] Frame below(int used, bool child_is_all_node) const {
      return {depth - 1, ply + 1, top + used, child_is_all_node};
    }
  };

  /// A move's rank, and under it its number in the list of moves. The least key is tried first.
  using Key = std::int64_t;
  static constexpr Key key_of(std::int64_t rank, int number) { return rank * every_move + number; }
  static constexpr int number_of(Key key) { return static_cast<int>(key & (every_move - 1)); }

  void value_moves(int depth) override {
    const std::size_t room = static_cast<std::size_t>(std::min(depth, empties_)) * empties_;
    if (room > room_) stack_ = NodeArray<Stride>(room_ = 2 * room);
    this->reserve_lines(depth);

    ++this->nodes_;
    const auto hash_of = [&](Key key) { return this->root_moves_[number_of(key)].board.hash(); };
    const RootMove* best = nullptr;
    Key* const end = root_order_.data() + root_order_.size();
    Key* postponed = end;
    for (Key* next = root_order_.data(); next != end; ++next) {
      if (busy_ != nullptr && best != nullptr) postponed = busy_->postpone_busy(next, postponed, end, hash_of);
      const BusyBoards::Mark mark(busy_, hash_of(*next));
      RootMove& move = this->root_moves_[number_of(*next)];
      // A move that comes earlier in the list than the best so far wins a tie.
      const bool exact = best == nullptr || this->options_.all_moves;
      const Score alpha = exact ? -infinity : best->value - (move.square < best->square ? 1 : 0);
      move.value = search_move(move.board, move.replies, {depth - 1, 1, 0, false}, alpha, infinity, exact);
      *next = key_of(-move.value, number_of(*next));
      this->report_progress(next + 1 - root_order_.data());
      if (move.value <= alpha) continue;
      move.line = this->lines_[1];
      best = &move;
    }
    std::sort(root_order_.begin(), root_order_.end());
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
  [[gnu::noinline]] Score search(const Board<Stride>& board, const Bits<Stride>& moves, Frame frame, Score alpha,
                                 Score beta) {
    return this->visit(
        board, moves, frame.depth, frame.ply, alpha, beta,
        [&](const auto& passed, const auto& replies) {
          return search(passed, replies, frame.below(0, should_cut(frame, alpha, beta)), -beta, -alpha);
        },
        [&] {
          if (frame.depth == 2) return search_two_plies(board, moves, frame, alpha, beta);
          return search_with_table(board, moves, frame, alpha, beta);
        });
  }

  /// Whether the first move is expected to cause a cutoff, which makes its child an all-node.
  static bool should_cut(Frame frame, Score alpha, Score beta) { return !frame.all_node && alpha + 1 == beta; }

  /// Bounds hold for one depth only, and with a caller's evaluation for one side to move. They do not end a search
  /// with a wide window, which has to find its line.
  Score search_with_table(const Board<Stride>& board, const Bits<Stride>& moves, Frame frame, Score alpha, Score beta) {
    const bool uses_table = frame.depth >= table_depth;
    const std::uint16_t draft = draft_of(frame);
    const Word hash = board.hash();
    const std::optional<Record> known = uses_table ? table_.find(board, hash) : std::nullopt;
    if (parts_.table_bounds && known && known->draft == draft && alpha + 1 == beta) {
      if (known->lower >= beta) return known->lower;
      if (known->upper <= alpha) return known->upper;
    }

    int number = parts_.table_move && known ? known->move : Record::no_move;
    const Score best = try_moves(board, moves, frame, alpha, beta, number);
    if (!uses_table) return best;
    table_.store(
        board, hash,
        {best > alpha ? best : -infinity, best < beta ? best : infinity, draft, static_cast<std::uint16_t>(number)});
    if (busy_ == nullptr && table_.crowded()) table_.grow(this->pacer_);
    return best;
  }

  static std::uint16_t draft_of(Frame frame) { return static_cast<std::uint16_t>(2 * frame.depth + frame.ply % 2); }

  [[nodiscard, gnu::noinline]] std::optional<Record> find_child(int at) const {
    const Board<Stride> child = stack_.board(at);
    return table_.find(child, child.hash());
  }

  /// Takes exactly `wanted` moves, or all, and puts their children on the stack after the `listed` that are there, with
  /// their keys in place of their values. Returns how many there are then.
  int add_children(const Board<Stride>& board, Bits<Stride>& moves, int wanted, Frame frame, Detail detail,
                   int listed) {
    const int end =
        listed + this->evaluator_.expand(board, moves, wanted, detail, stack_, frame.top + listed, frame.ply + 1);
    assert(end <= listed + wanted);
    this->pacer_.advance(end - listed);
    Key* const keys = stack_.value + frame.top;
    for (int number = listed; number < end; ++number) keys[number] = key_of(keys[number], number);
    return end;
  }

  /// `best_number` comes in as the move to try first, and goes out as the best, if any was above alpha.
  Score try_moves(const Board<Stride>& board, const Bits<Stride>& moves, Frame frame, Score alpha, Score beta,
                  int& best_number) {
    const Detail detail = !parts_.evaluation   ? Detail::moves
                          : parts_.few_replies ? Detail::ranking
                                               : Detail::evaluation;
    Bits<Stride> unlisted = moves;
    const int count = add_children(board, unlisted, every_move, frame, detail, 0);
    Key* const first = stack_.value + frame.top;
    Key* const end = first + count;
    if (best_number != Record::no_move) first[best_number] = key_of(-2 * std::int64_t{infinity}, best_number);

    const auto hash_of = [&](Key key) { return stack_.board(frame.top + number_of(key)).hash(); };
    if (frame.depth > table_depth) {
      for (const Key* key = first; key != end; ++key) table_.prefetch(hash_of(*key));
    }
    // The enhanced transposition cutoff: a child that is already known to be bad enough saves searching any.
    for (int number = 0; parts_.table_bounds && frame.depth > table_depth + 1 && alpha + 1 == beta && number < count;
         ++number) {
      const std::optional<Record> known = find_child(frame.top + number);
      if (!known || known->draft != draft_of(frame.below(0, false)) || -known->upper < beta) continue;
      best_number = number;
      return -known->upper;
    }
    BusyBoards* const busy = frame.depth > sharing_depth ? busy_ : nullptr;
    if (busy != nullptr) std::sort(first, end);

    Key* postponed = end;
    Score best = -infinity;
    for (Key* next = first; next != end; ++next) {
      if (busy == nullptr) {
        bring_forward<Select::least>(next, end);
      } else if (next != first || frame.all_node) {  // Otherwise the first move is likely to be the only one needed.
        postponed = busy->postpone_busy(next, postponed, end, hash_of);
      }
      const BusyBoards::Mark mark(busy, busy == nullptr ? 0 : hash_of(*next));
      const int at = frame.top + number_of(*next);
      const Frame below = frame.below(count, next == first && should_cut(frame, alpha, beta));
      const Score value = search_move(stack_.board(at), stack_.moves[at], below, alpha, beta, next == first);
      best = std::max(best, value);
      if (value > alpha) {
        best_number = number_of(*next);
        if (value >= beta) break;
        alpha = value;
        this->extend_line(frame.ply, moves.nth(best_number));
      }
    }
    return best;
  }

  /// Two plies from the leaves, ranking a node's moves is half of its work. So where a cutoff is expected, and one of
  /// the first few moves looks far better than it needs to be, that move is tried before the rest are ranked.
  [[gnu::noinline]] Score search_two_plies(const Board<Stride>& board, const Bits<Stride>& moves, Frame frame,
                                           Score alpha, Score beta) {
    const bool staged = Stride == 8 && parts_.early_try && should_cut(frame, alpha, beta);
    const Detail detail = parts_.evaluation ? Detail::evaluation : Detail::moves;
    Bits<Stride> rest = moves;
    int count = 0;
    Score best = -infinity;
    Key* first = stack_.value + frame.top;
    if (staged) {
      count = add_children(board, rest, max_lanes<Stride>, frame, detail, 0);
      bring_forward<Select::least>(first, first + count);
      if (*first < key_of(1 - beta - safe_margin, 0)) {
        best = search_leaves(frame, *first++, alpha, beta);
        if (best >= beta) return best;
      }
    }
    if (rest.any()) count = add_children(board, rest, every_move, frame, detail, count);

    Key* end = stack_.value + frame.top + count;
    for (Key* next = first; next != end; ++next) {
      bring_forward<Select::least>(next, end);
      const Score value = search_leaves(frame, *next, alpha, beta);
      const Bits<Stride>& replies = stack_.moves[frame.top + number_of(*next)];
      best = std::max(best, value);
      if (value > alpha) {
        if (value >= beta) break;
        alpha = value;
        this->extend_line(frame.ply, moves.nth(number_of(*next)));
      } else if (parts_.killer_reply && replies.any() && end - next > 2) {
        end = drop_refuted(frame, next + 1, end, replies.nth(this->cutoff_number_), alpha, best);
      }
    }
    return best;
  }

  /// The value of a move from a node with two plies to go.
  Score search_leaves(Frame frame, Key key, Score alpha, Score beta) {
    const int at = frame.top + number_of(key);
    if (!stack_.moves[at].any())
      return -search(stack_.board(at), stack_.moves[at], frame.below(0, false), -beta, -alpha);
    ++this->nodes_;
    return -this->best_leaf(stack_.board(at), stack_.moves[at], frame.ply + 1, -beta, -alpha);
  }

  /// Tries one reply on all the moves at once, and removes those that it holds to alpha or less. Returns their new end.
  [[gnu::noinline]] Key* drop_refuted(Frame frame, Key* first, Key* end, int reply, Score alpha, Score& best) {
    int count = 0;
    for (const Key* next = first; next != end; ++next) {
      const int at = frame.top + number_of(*next);
      replies_[count] = {at, reply};
      count += stack_.moves[at].has(reply) ? 1 : 0;
    }
    this->evaluator_.evaluate_moves(stack_, std::span(replies_.data(), count), after_replies_, frame.ply + 2);
    after_replies_.value[count] = 0;  // The moves after the last one tried read it, to no effect.
    this->pacer_.advance(count);

    // Whether a move is refuted is hard to predict, so this loop does not branch on it.
    Key* kept = first;
    const std::int64_t* leaf = after_replies_.value;
    Score greatest = best;
    for (const Key* next = first; next != end; ++next) {
      const int tried = stack_.moves[frame.top + number_of(*next)].has(reply) ? 1 : 0;
      const auto value = static_cast<Score>(*leaf);
      const int refuted = tried & (value <= alpha ? 1 : 0);
      greatest = std::max(greatest, (value & -refuted) | (-infinity & (refuted - 1)));
      *kept = *next;
      kept += 1 - refuted;
      leaf += tried;
    }
    best = greatest;
    this->nodes_ += count + (end - kept);  // The leaves, and the positions that they settled.
    return kept;
  }

  TranspositionTable<Stride>& table_;
  BusyBoards* busy_;
  int empties_;
  OrderedParts parts_;
  std::vector<Key> root_order_;
  std::size_t room_ = 0;
  NodeArray<Stride> stack_{0};
  std::vector<NodeMove> replies_ = std::vector<NodeMove>(empties_ + 1);
  NodeArray<Stride> after_replies_{static_cast<std::size_t>(empties_)};
};

}  // namespace othorro
