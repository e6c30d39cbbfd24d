#include "search/selective/selective_root.hpp"

#include "bitboard/symmetry.hpp"

namespace othorro {

SelectiveRoot::SelectiveRoot(SelectiveSearch& search, const SelectiveSearch::Node& node) : search_(search) {
  assert(!node.is_over());
  const std::vector<SelectiveSearch::Node> children = search.children_of(node);
  moves_.reserve(children.size());
  for (Bits<8> squares{node.moves}; const SelectiveSearch::Node& child : children) {
    const int square = squares.any() ? squares.take_first() : pass_index;
    moves_.push_back({square, child, Symmetry<8>(8).canonical_when_flat(child.board()), -child.forecast});
  }
  const auto key = [hint = search.known_move(node)](const RootMove& move) {
    return std::tuple(move.square != hint, -move.value, move.square);
  };
  std::sort(moves_.begin(), moves_.end(), [&](const RootMove& a, const RootMove& b) { return key(a) < key(b); });
}

void SelectiveRoot::search(int depth, int lines) {
  assert(depth > 0 && lines > 0);
  const int below = moves_.front().square == pass_index ? depth : depth - 1;
  for (auto move = moves_.begin(); move != moves_.end(); ++move) {
    const auto place = move - moves_.begin();
    const auto twin =
        std::find_if(moves_.begin(), move, [&](const RootMove& other) { return other.canonical == move->canonical; });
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

/// If the move leads to a forced wipe-out of either side, this also sets its exact value.
bool SelectiveRoot::leads_to_wipe_out(RootMove& move, int depth) {
  if (move.is_exact || depth > WipeOutSearch::max_plies) return move.is_exact;
  const bool wins = search_.wipe_outs().loses(move.after, depth);
  move.is_exact = wins || search_.wipe_outs().wins(move.after, depth);
  if (move.is_exact) move.value = wins ? max_forecast : -max_forecast;
  return move.is_exact;
}

/// The move's value if it is above `rival`, and otherwise an upper bound.
int SelectiveRoot::value_against(const RootMove& move, int depth, int rival) {
  const int bound = -search_.value(move.after, depth, -rival - 1, -rival);
  return bound <= rival ? bound : -search_.value(move.after, depth, -beyond_forecasts, -rival);
}

/// An aspiration window: a narrow one prunes more, and is widened for as long as the value falls outside it.
int SelectiveRoot::value_near(const RootMove& move, int depth, int guess) {
  const bool is_quick = depth < 4 || move.after.empties() <= SelectiveSearch::batched_empties;
  for (int reach = is_quick ? 2 * beyond_forecasts : score_step;; reach *= 2) {
    const int alpha = std::max(guess - reach, -beyond_forecasts), beta = std::min(guess + reach, beyond_forecasts);
    guess = -search_.value(move.after, depth, -beta, -alpha);
    if (alpha < guess && guess < beta) return guess;
  }
}

std::vector<Move> SelectiveRoot::line_of(const RootMove& move, int depth) const {
  std::vector<Move> line{move_at<8>(move.square)};
  for (SelectiveSearch::Node node = move.after; std::ssize(line) < depth && !node.is_over();) {
    const std::optional<int> square = node.moves == 0 ? pass_index : search_.known_move(node);
    if (!square) break;
    line.push_back(move_at<8>(*square));
    node = search_.children_of(node).at(node.moves == 0 ? 0 : std::popcount(node.moves & ((Word{1} << *square) - 1)));
  }
  return line;
}

int next_depth(int empties, int depth, int last) {
  const bool skips = depth < empties && empties <= last && empties - depth <= SelectiveSearch::batched_empties + 1;
  return skips ? empties : depth + 1;
}

}  // namespace othorro
