#include "search/selective/selective_root.hpp"

#include "bitboard/symmetry.hpp"
#include "search/selective/wipe_out_search.hpp"

namespace othorro {

namespace {

template <int Stride>
Word symmetry_key_of(const Shape<Stride>& shape, const Board<Stride>& board) {
  constexpr int most_discs = 16;  // A torus has many symmetries to try, and a fuller one seldom has any.
  const Symmetry<Stride> symmetry(shape.size);
  if (shape.topology == Topology::flat) return symmetry.canonical_when_flat(board).hash();
  return (board.discs() <= most_discs ? symmetry.canonical(board) : board).hash();
}

}  // namespace

template <int Stride>
SelectiveRoot<Stride>::SelectiveRoot(Search& search, const Board<Stride>& board)
    : search_(search), kernels_(search.parts().kernels), empties_(kernels_.shape().empties(board)) {
  const std::vector<Turn<Stride>> turns = turns_of(kernels_, board);
  assert(!turns.empty());
  const int count = static_cast<int>(turns.size());
  const NodeArray<Stride> children(count);
  for (int at = 0; at < count; ++at) children.set_board(at, turns[at].board);
  kernels_.describe(children, count, Detail::evaluation_only);
  search.parts().nodes += count;
  moves_.reserve(count);
  for (const auto& [square, after, replies] : turns) {
    const auto forecast = static_cast<int>(children.value[moves_.size()]);
    moves_.push_back({square, {after, replies, forecast}, symmetry_key_of(kernels_.shape(), after), -forecast});
  }
  const auto key = [hint = search.known_move(board)](const RootMove& move) {
    return std::tuple(move.square != hint, -move.value, move.square);
  };
  std::sort(moves_.begin(), moves_.end(), [&](const RootMove& a, const RootMove& b) { return key(a) < key(b); });
}

template <int Stride>
void SelectiveRoot<Stride>::search(int depth, int lines) {
  assert(depth > 0 && lines > 0);
  const int below = moves_.front().square == pass_index ? depth : depth - 1;
  for (auto move = moves_.begin(); move != moves_.end(); ++move) {
    const auto place = move - moves_.begin();
    const auto twin = std::find_if(moves_.begin(), move,
                                   [&](const RootMove& other) { return other.symmetry_key == move->symmetry_key; });
    if (twin != move) {
      move->value = twin->value;  // Searching a symmetric move again could prune differently, and disagree.
    } else if (!leads_to_wipe_out(*move, below)) {
      move->value =
          place < lines ? value_near(*move, below, move->value) : value_against(*move, below, moves_[lines - 1].value);
    }
    const auto worse =
        std::find_if(moves_.begin(), move, [&](const RootMove& other) { return other.value < move->value; });
    if (worse - moves_.begin() < lines) std::rotate(worse, move, move + 1);
  }
}

/// If so, the move has its exact value.
template <int Stride>
bool SelectiveRoot<Stride>::leads_to_wipe_out(RootMove& move, int depth) {
  if constexpr (Stride == 8) {
    if (move.is_exact || depth > WipeOutSearch::max_plies || kernels_.shape().topology != Topology::flat)
      return move.is_exact;
    WipeOutSearch wipe_outs(kernels_, search_.parts().nodes);
    const bool wins = wipe_outs.loses(move.after.board, move.after.moves, depth);
    move.is_exact = wins || wipe_outs.wins(move.after.board, move.after.moves, depth);
    if (move.is_exact) move.value = (wins ? 1 : -1) * search_.model().max_forecast;
  }
  return move.is_exact;
}

/// Only an upper bound, if the move is no better than its rival.
template <int Stride>
int SelectiveRoot<Stride>::value_against(const RootMove& move, int depth, int rival) {
  const int bound = -search_.value(move.after, depth, -rival - 1, -rival);
  return bound <= rival ? bound : -search_.value(move.after, depth, -search_.infinity(), -rival);
}

/// An aspiration window: a narrow one prunes more, and is widened for as long as the value falls outside it.
template <int Stride>
int SelectiveRoot<Stride>::value_near(const RootMove& move, int depth, int guess) {
  const bool is_quick = depth < 4 || search_.empties_of(move.after) <= Search::batched_empties;
  for (int reach = is_quick ? 2 * search_.infinity() : search_.model().score_step;; reach *= 2) {
    const int alpha = std::max(guess - reach, -search_.infinity()), beta = std::min(guess + reach, search_.infinity());
    guess = -search_.value(move.after, depth, -beta, -alpha);
    if (alpha < guess && guess < beta) return guess;
  }
}

template <int Stride>
std::vector<Move> SelectiveRoot<Stride>::line_of(const RootMove& move, int depth) const {
  std::vector<Move> line{move_at<Stride>(move.square)};
  for (Board<Stride> board = move.after.board; std::ssize(line) < depth;) {
    const bool passes = !kernels_.legal_moves(board).any() && kernels_.legal_moves(board.passed()).any();
    const std::optional<int> square = passes ? pass_index : search_.known_move(board);
    if (!square) break;
    line.push_back(move_at<Stride>(*square));
    board = passes ? board.passed() : kernels_.play(board, *square);
  }
  return line;
}

template class SelectiveRoot<8>;
template class SelectiveRoot<16>;
template class SelectiveRoot<32>;
template class SelectiveRoot<64>;

}  // namespace othorro
