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

namespace othorro {

using Score = int;
inline constexpr Score infinity = max_evaluation + 2;

template <int Stride>
class TreeSearch : public Searcher {
 public:
  using KernelsPointer = std::unique_ptr<const Kernels<Stride>>;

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
        pacer_(options.stop, options.evaluation ? max_size : kernels_->shape().size) {
    for (const Turn<Stride>& turn : turns_of(*kernels_, root_)) root_moves_.push_back({turn});
  }

  /// Counts the root, and sets the value and the line of the first best root move. Any other move may get an upper
  /// bound that does not displace it, unless all moves are wanted.
  virtual void value_moves(int depth) = 0;

  /// The value of a leaf or of a finished game.
  [[nodiscard]] Score value_of(const Board<Stride>& board, int ply) const {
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

  /// What expand() must work out for value_of() a node.
  [[nodiscard]] Detail leaf_detail() const { return options_.evaluation ? Detail::moves : Detail::evaluation; }

  [[nodiscard]] Score value_of(const Nodes<Stride>& nodes, int at, int ply) const {
    if (plain_leaves_ || (!options_.evaluation && nodes.moves[at].any())) return static_cast<Score>(nodes.value[at]);
    return value_of(nodes.board(at), ply);
  }

  /// Starts a node of an alpha-beta search, and settles it if there is no choice to order: at depth 0 or 1, or with no
  /// move. Otherwise it calls `try_moves`. `after_pass` is given the board and its moves, and gives their value.
  template <class AfterPass, class TryMoves>
  Score visit(const Board<Stride>& board, const Bits<Stride>& moves, int depth, int ply, Score alpha, Score beta,
              const AfterPass& after_pass, const TryMoves& try_moves) {
    ++nodes_;
    end_line(ply);
    if (depth > 0 && moves.any()) return depth == 1 ? best_leaf(board, moves, ply, alpha, beta) : try_moves();

    pacer_.advance(1);
    const Bits<Stride> replies = depth == 0 ? Bits<Stride>{} : kernels_->legal_moves(board.passed());
    if (!replies.any()) return value_of(board, ply);
    const Score value = -after_pass(board.passed(), replies);
    extend_line(ply, pass_index);
    return value;
  }

  /// Fail-soft alpha-beta at depth 1, for a position that has moves. The leaves are made a vector at a time, but
  /// counted as if one by one, so that the count is the same on every instruction set.
  Score best_leaf(const Board<Stride>& board, Bits<Stride> moves, int ply, Score alpha, Score beta) {
    const Bits<Stride> listed = moves;
    Score best = -infinity;
    int best_number = 0;
    int seen = 0;
    do {
      const int count = kernels_->expand(board, moves, 1, leaf_detail(), leaves_, 0);
      pacer_.advance(count);
      for (int at = 0; at < count; ++at) {
        const Score value = -value_of(leaves_, at, ply + 1);
        if (value >= beta) {
          nodes_ += seen + 1;
          cutoff_number_ = seen;
          return value;
        }
        best_number = value > best ? seen : best_number;
        best = std::max(best, value);
        ++seen;
      }
    } while (moves.any());

    nodes_ += seen;
    if (best > alpha) {
      end_line(ply + 1);
      extend_line(ply, listed.nth(best_number));
    }
    return best;
  }

  /// Makes room for the lines of a search.
  void reserve_lines(int depth) {
    lines_.resize(depth + 1);
    for (std::vector<int>& line : lines_) line.reserve(depth);
  }
  void end_line(int ply) { lines_[ply].clear(); }
  /// The line at `ply` becomes `square`, and then the line at the next ply.
  void extend_line(int ply, int square) {
    lines_[ply].assign(1, square);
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
  NodeArray<Stride> leaves_{max_lanes};
  int cutoff_number_ = 0;  ///< Which move in the list caused the last cutoff in best_leaf.
};

}  // namespace othorro
