// Walks of the game tree: questions 14 and 15 of the specification, then perft.
#include "reference/search.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "othorro/perft.hpp"
#include "reference/checks.hpp"

namespace othorro::reference {
namespace {

constexpr int lowest = std::numeric_limits<int>::min();
constexpr int highest = std::numeric_limits<int>::max();

void check_search(const Evaluator& evaluator, int depth, const Board& board) {
  check_evaluator(evaluator);
  check_depth(depth);
  check_board(board);
}

/// Keeps `turn`, followed by the line of `reply`, if it is the first or is strictly better than `best`.
void keep_better(Verdict& best, bool maximising, Move turn, Verdict reply) {
  const bool better = maximising ? reply.value > best.value : reply.value < best.value;
  if (!better && !best.line.empty()) return;
  best = std::move(reply);
  best.line.insert(best.line.begin(), turn);
}

Verdict alpha_beta_within(int alpha, int beta, const Evaluator& evaluator, int depth, Side player, const Board& board,
                          Side to_move, const OnNode& on_node) {
  if (on_node) on_node();
  const std::vector<Move> choices = depth == 0 ? std::vector<Move>{} : turns(board, to_move);
  if (choices.empty()) return {evaluator(player, board, to_move)};

  const bool maximising = to_move == player;
  Verdict best;
  for (const Move turn : choices) {
    const Board after = take_turn(board, to_move, turn);
    keep_better(best, maximising, turn,
                alpha_beta_within(alpha, beta, evaluator, depth - 1, player, after, opponent(to_move), on_node));
    if (maximising) {
      alpha = std::max(alpha, best.value);
    } else {
      beta = std::min(beta, best.value);
    }
    if (alpha >= beta) break;
  }
  return best;
}

}  // namespace

std::vector<Move> turns(const Board& board, Side to_move) {
  const std::vector<Square> moves = legal_moves(board, to_move);
  if (moves.empty() && !legal_moves(board, opponent(to_move)).empty()) return {Move::pass()};
  return {moves.begin(), moves.end()};
}

Board take_turn(const Board& board, Side to_move, Move turn) {
  return turn.is_pass() ? board : play_move(board, to_move, turn.square());
}

Verdict minmax(const Evaluator& evaluator, int depth, Side player, const Board& board, Side to_move,
               const OnNode& on_node) {
  check_search(evaluator, depth, board);
  if (on_node) on_node();
  const std::vector<Move> choices = depth == 0 ? std::vector<Move>{} : turns(board, to_move);
  if (choices.empty()) return {evaluator(player, board, to_move)};

  const bool maximising = to_move == player;
  Verdict best;
  for (const Move turn : choices) {
    const Board after = take_turn(board, to_move, turn);
    keep_better(best, maximising, turn, minmax(evaluator, depth - 1, player, after, opponent(to_move), on_node));
  }
  return best;
}

Verdict alpha_beta(const Evaluator& evaluator, int depth, Side player, const Board& board, Side to_move,
                   const OnNode& on_node) {
  check_search(evaluator, depth, board);
  return alpha_beta_within(lowest, highest, evaluator, depth, player, board, to_move, on_node);
}

std::uint64_t perft(int depth, const Board& board, Side to_move, const OnNode& on_node) {
  check_depth(depth);
  check_board(board);
  if (on_node) on_node();
  if (depth == 0) return 1;
  const std::vector<Move> choices = turns(board, to_move);
  if (choices.empty()) return 1;
  if (depth == 1) return choices.size();

  std::uint64_t leaves = 0;
  for (const Move turn : choices) {
    leaves = add_counts(leaves, perft(depth - 1, take_turn(board, to_move, turn), opponent(to_move), on_node));
  }
  return leaves;
}

}  // namespace othorro::reference
