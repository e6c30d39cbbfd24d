// What minmax, alpha-beta and the ordered search share: the root, the leaves and the principal variation.
//
// All three are negamax: a value is for the side to move.
#pragma once

#include <algorithm>
#include <vector>

#include "base/core/searcher.hpp"
#include "base/runtime/pacer.hpp"
#include "bitboard/turns.hpp"
#include "search/evaluation/evaluator.hpp"

namespace othorro {

template <int Stride>
class TreeSearch : public Searcher {
 public:
  SearchResult search(int depth) final {
    SearchResult result{.depth = depth};
    if (depth == 0 || root_moves_.empty()) {
      ++nodes_;
      result.value = evaluator_.evaluate(root_, 0);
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

  TreeSearch(Evaluator<Stride> evaluator, const Position& position, const SearchOptions& options)
      : evaluator_(std::move(evaluator)),
        kernels_(evaluator_.kernels()),
        options_(options),
        root_(to_board<Stride>(position)),
        pacer_(options.stop, evaluator_.traits().may_be_slow ? max_size : position.size()),
        leaves_(evaluator_.traits().batch_size) {
    const std::vector<Turn<Stride>> turns = turns_of(kernels_, root_);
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

  /// Fail-soft alpha-beta at depth 1, for a position that has moves. The leaves are made a batch at a time, but
  /// counted as if one by one, so that the count is the same on every instruction set.
  [[gnu::noinline]] Score best_leaf(const Board<Stride>& board, const Bits<Stride>& moves, int ply, Score alpha,
                                    Score beta) {
    Bits<Stride> untried = moves;
    Score best = -infinity;
    int best_number = 0;
    int seen = 0;
    do {
      const int count = evaluator_.expand(board, untried, evaluator_.traits().batch_size, Detail::evaluation_only,
                                          leaves_, 0, ply + 1, -beta);
      pacer_.advance(count);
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

  Evaluator<Stride> evaluator_;
  const Kernels<Stride>& kernels_;
  SearchOptions options_;
  Board<Stride> root_;
  std::vector<RootMove> root_moves_;
  Pacer pacer_;
  std::uint64_t nodes_ = 0;
  std::vector<std::vector<int>> lines_;
  int cutoff_number_ = 0;  ///< Which move in the list caused the last cutoff at depth 1.

 private:
  /// Kept out of the recursion, whose frames would otherwise hold its boards: a kilobyte each on 64x64.
  template <class AfterPass>
  [[gnu::noinline]] Score value_without_moves(const Board<Stride>& board, int depth, int ply,
                                              const AfterPass& after_pass) {
    pacer_.advance(1);
    const Board<Stride> passed = board.passed();
    const Bits<Stride> replies = depth == 0 ? Bits<Stride>{} : kernels_.legal_moves(passed);
    if (!replies.any()) return evaluator_.evaluate(board, ply);
    const Score value = -after_pass(passed, replies);
    extend_line(ply, pass_index);
    return value;
  }

  NodeArray<Stride> leaves_;
};

}  // namespace othorro
