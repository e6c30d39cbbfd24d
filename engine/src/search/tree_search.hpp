// What minmax, alpha-beta and the ordered search share: the root, the leaves and the principal variation.
//
// All three are negamax: a value is for the side to move. A caller's evaluation is always asked for the side at the
// root and then negated for the other, so it need not be antisymmetric.
#pragma once

#include <algorithm>
#include <vector>

#include "bitboard/node_array.hpp"
#include "bitboard/turns.hpp"
#include "core/searcher.hpp"
#include "othorro/limits.hpp"
#include "runtime/pacer.hpp"
#include "search/sibling_leaves.hpp"

namespace othorro {

using Score = int;
inline constexpr Score infinity = max_evaluation + 2;

template <int Stride>
class TreeSearch : public Searcher {
 public:
  using KernelsPointer = std::shared_ptr<const Kernels<Stride>>;

  SearchResult search(int depth) final {
    SearchResult result{.depth = depth};
    if (depth == 0 || root_moves_.empty()) {
      ++nodes_;
      result.value = value_of(root_, 0);
    } else {
      value_moves(depth);
      const RootMove* best = &root_moves_.front();
      for (const RootMove& move : root_moves_) {
        if (move.value > best->value) best = &move;
        if (options_.all_moves) result.moves.push_back({move_at<Stride>(move.square), move.value});
      }
      result.value = best->value;
      result.best_move = move_at<Stride>(best->square);
      result.pv.push_back(*result.best_move);
      for (const int square : best->line) result.pv.push_back(move_at<Stride>(square));
    }
    result.nodes = nodes_;
    return result;
  }

  /// Those of all the searches so far, finished or not.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 protected:
  struct RootMove : Turn<Stride> {
    Score value = 0;
    std::vector<int> line{};  ///< What follows the move.
  };

  TreeSearch(KernelsPointer kernels, const Position& position, const SearchOptions& options)
      : kernels_(std::move(kernels)),
        options_(options),
        plain_leaves_(!options.evaluation && !options.play_to_win),
        root_(to_board<Stride>(position)),
        root_side_(position.side()),
        pacer_(options.stop, options.evaluation ? max_size : kernels_->shape().size),
        sibling_leaves_(*kernels_, kernels_->shape().empties(root_)) {
    const std::vector<Turn<Stride>> turns = turns_of(*kernels_, root_);
    root_moves_.reserve(turns.size());
    for (const Turn<Stride>& turn : turns) root_moves_.push_back({turn});
  }

  /// Counts the root, and sets the value and the line of the first best root move. Any other move may get an upper
  /// bound that does not displace it, unless all moves are wanted.
  virtual void value_moves(int depth) = 0;

  void report_progress(std::size_t root_moves_done) const {
    if (!options_.on_progress) return;
    options_.on_progress(static_cast<double>(root_moves_done) / static_cast<double>(root_moves_.size()));
  }

  /// The value of a leaf or of a finished game.
  [[nodiscard, gnu::noinline]] Score value_of(const Board<Stride>& board, int ply) const {
    if (options_.evaluation) {
      const Side side = ply % 2 == 0 ? root_side_ : opponent(root_side_);
      const Score value = options_.evaluation(root_side_, kernels_->shape().to_position(board, side), side);
      return side == root_side_ ? value : -value;
    }
    if (options_.play_to_win && !kernels_->legal_moves(board).any() && !kernels_->legal_moves(board.passed()).any()) {
      const int score = kernels_->shape().final_score(board);
      const bool black_to_move = (root_side_ == Side::black) == (ply % 2 == 0);
      if (score == 0 && kernels_->shape().topology == Topology::flat) return 0;
      return score + (score > 0 || (score == 0 && black_to_move) ? win_bonus : -win_bonus);
    }
    return kernels_->evaluate(board);
  }

  /// What expand() must work out for value_of() a node, if the node is to be searched as well.
  [[nodiscard]] Detail detail_to_rank() const { return options_.evaluation ? Detail::moves : Detail::evaluation; }

  [[nodiscard]] Score value_of(const Nodes<Stride>& nodes, int at, int ply) const {
    if (plain_leaves_ || (!options_.evaluation && nodes.moves[at].any())) return static_cast<Score>(nodes.value[at]);
    return value_of_board(nodes, at, ply);
  }

  /// Starts a node of an alpha-beta search, and settles it if there is no choice to order: at depth 0 or 1, or with no
  /// move. Otherwise it calls `try_moves`. `after_pass` is given the board and its moves, and gives their value.
  template <class AfterPass, class TryMoves>
  Score visit(const Board<Stride>& board, const Bits<Stride>& moves, int depth, int ply, Score alpha, Score beta,
              const AfterPass& after_pass, const TryMoves& try_moves) {
    ++nodes_;
    end_line(ply);
    if (depth == 0 || !moves.any()) return value_without_moves(board, depth, ply, after_pass);
    return depth == 1 ? best_leaf(board, moves, ply, alpha, beta) : try_moves();
  }

  /// Fail-soft alpha-beta at depth 1, for a position that has moves. The leaves are made a vector at a time, but
  /// counted as if one by one, so that the count is the same on every instruction set.
  [[gnu::noinline]] Score best_leaf(const Board<Stride>& board, const Bits<Stride>& moves, int ply, Score alpha,
                                    Score beta) {
    const Detail detail = plain_leaves_ ? Detail::evaluation_only : detail_to_rank();
    Bits<Stride> untried = moves;
    Score best = -infinity;
    int best_number = 0;
    int seen = 0;
    do {
      const int count = kernels_->expand(board, untried, 1, detail, leaves_, 0);
      pacer_.advance(count);
      for (int at = 0; !plain_leaves_ && at < count; ++at) {
        leaves_.value[at] = value_of(leaves_, at, ply + 1);
        if (-leaves_.value[at] >= beta) break;  // A caller's evaluation is not asked about the rest.
      }
      for (int at = 0; at < count; ++at, ++seen) {
        const auto value = static_cast<Score>(-leaves_.value[at]);
        if (value >= beta) {
          nodes_ += seen + 1;
          cutoff_number_ = seen;
          return value;
        }
        best_number = value > best ? seen : best_number;
        best = std::max(best, value);
      }
    } while (untried.any());

    nodes_ += seen;
    if (best > alpha) start_line(ply, moves.nth(best_number));
    return best;
  }

  /// Whether value_by_leaves() can stand for the search of a child, from a node with that depth to go.
  [[nodiscard]] bool batches_leaves(int depth) const { return depth == 2 && plain_leaves_; }

  /// What one of `sibling_leaves_`, which has those moves and lies at that ply, is worth to its parent. This is visit()
  /// at depth 1, from the parent's side.
  Score value_by_leaves(int sibling, const Bits<Stride>& moves, int ply, Score alpha, Score beta) {
    const std::span<const Score> leaves = sibling_leaves_.until(sibling, alpha);
    pacer_.advance(static_cast<int>(leaves.size()));
    const auto cutoff = std::find_if(leaves.begin(), leaves.end(), [&](Score leaf) { return leaf <= alpha; });
    if (cutoff != leaves.end()) {
      cutoff_number_ = static_cast<int>(cutoff - leaves.begin());
      nodes_ += 2 + cutoff_number_;
      return *cutoff;
    }
    nodes_ += 1 + leaves.size();
    const auto least = std::min_element(leaves.begin(), leaves.end());
    if (*least < beta) start_line(ply, moves.nth(static_cast<int>(least - leaves.begin())));
    return *least;
  }

  /// Makes room for the lines of a search.
  void reserve_lines(int depth) {
    lines_.resize(depth + 1);
    for (std::vector<int>& line : lines_) line.reserve(depth);
  }
  void end_line(int ply) { lines_[ply].clear(); }
  void start_line(int ply, int square) { lines_[ply].assign(1, square); }
  /// The line at `ply` becomes `square`, and then the line at the next ply.
  void extend_line(int ply, int square) {
    start_line(ply, square);
    lines_[ply].insert(lines_[ply].end(), lines_[ply + 1].begin(), lines_[ply + 1].end());
  }

  KernelsPointer kernels_;
  SearchOptions options_;
  bool plain_leaves_;
  Board<Stride> root_;
  Side root_side_;
  std::vector<RootMove> root_moves_;
  Pacer pacer_;
  std::uint64_t nodes_ = 0;
  std::vector<std::vector<int>> lines_;
  SiblingLeaves<Stride> sibling_leaves_;
  int cutoff_number_ = 0;  ///< Which move in the list caused the last cutoff at depth 1.

 private:
  // These are kept out of the recursion, whose frames would otherwise hold their boards: a kilobyte each on 64x64.

  [[nodiscard, gnu::noinline]] Score value_of_board(const Nodes<Stride>& nodes, int at, int ply) const {
    return value_of(nodes.board(at), ply);
  }

  template <class AfterPass>
  [[gnu::noinline]] Score value_without_moves(const Board<Stride>& board, int depth, int ply,
                                              const AfterPass& after_pass) {
    pacer_.advance(1);
    const Board<Stride> passed = board.passed();
    const Bits<Stride> replies = depth == 0 ? Bits<Stride>{} : kernels_->legal_moves(passed);
    if (!replies.any()) return value_of(board, ply);
    const Score value = -after_pass(passed, replies);
    extend_line(ply, pass_index);
    return value;
  }

  NodeArray<Stride> leaves_{max_lanes<Stride>};
};

}  // namespace othorro
