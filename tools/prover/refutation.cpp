#include "refutation.hpp"

#include <algorithm>

#include "othorro/notation.hpp"

namespace othorro::prover {
namespace {

std::optional<Claim> first_false_claim(const Layout& layout, const Suspect& suspect) {
  std::size_t asked = 0;
  const Inputs inputs{BoardFormula(suspect.position), suspect.move, [&] { return suspect.unspecified.at(asked++); }};
  for (const Claim& claim : layout.on_real_vectors(inputs)) {
    if (claim.given == yes && claim.actual != claim.expected) return claim;
  }
  return std::nullopt;
}

bool is_legal(const Position& position, std::optional<Square> move) {
  return move && any_of(flips(BoardFormula(position), *move)) == yes;
}

std::string list_squares(const BoardFormula& board, std::span<const Bit> squares) {
  std::string text;
  for (int at = 0; at < board.area(); ++at) {
    if (squares[at] == yes) text += (text.empty() ? "" : " ") + to_string(board.square(at));
  }
  return text.empty() ? "none" : text;
}

/// The position with `discs`, in the form that discs_after() gives, and with the other side to move.
Position with_discs(Position position, const Wires& discs) {
  const BoardFormula board(position);
  for (int at = 0; at < board.area(); ++at) {
    if (board.open[at] == yes) position.set(board.square(at), Cell::empty);
    if (discs[at] == yes) position.set(board.square(at), disc(position.side()));
    if (discs[board.area() + at] == yes) position.set(board.square(at), disc(opponent(position.side())));
  }
  position.set_side(opponent(position.side()));
  return position;
}

/// Describes the expected or the actual bits of a claim.
Finding describe(const Position& position, std::optional<Square> move, Meaning meaning, const Wires& bits) {
  const BoardFormula board(position);
  if (meaning == Meaning::number) return {std::to_string(to_number(bits))};
  if (meaning == Meaning::squares) return {list_squares(board, bits)};
  if (meaning == Meaning::discs) {
    const std::span opposing = std::span(bits).subspan(board.area());
    return {"discs " + list_squares(board, bits) + " against " + list_squares(board, opposing),
            with_discs(position, bits)};
  }
  const Square square = move.value_or(Square{});
  if (meaning == Meaning::flips) {
    return {"flips " + list_squares(board, bits), with_discs(position, discs_after(board, square, bits))};
  }
  Finding moves{"moves " + list_squares(board, bits)};
  if (bits[board.index(square)] == yes) {
    moves.board = with_discs(position, discs_after(board, square, flips(board, square)));
  }
  return moves;
}

Mismatch to_mismatch(const Layout& layout, const Position& position, std::optional<Square> move, const Claim& claim) {
  if (claim.meaning == Meaning::moves) {
    const auto wrong = std::mismatch(claim.actual.begin(), claim.actual.end(), claim.expected.begin()).first;
    move = BoardFormula(position).square(static_cast<int>(wrong - claim.actual.begin()));
  }
  Mismatch mismatch{.position = position,
                    .culprit = std::string(layout.name),
                    .move = move,
                    .expected = describe(position, move, claim.meaning, claim.expected),
                    .actual = describe(position, move, claim.meaning, claim.actual)};
  mismatch.question = "tools/prove --layout " + mismatch.culprit + " --sizes " + std::to_string(position.size());
  if (claim.meaning == Meaning::number || claim.meaning == Meaning::squares) {  // There is no board to draw.
    const std::string heading = claim.subject + (move ? " for " + to_string(*move) : "") + ", ";
    mismatch.expected.text.insert(0, heading);
    mismatch.actual.text.insert(0, heading);
    mismatch.move.reset();
  }
  if (!is_legal(position, move)) mismatch.expected.board.reset();
  return mismatch;
}

}  // namespace

std::optional<Mismatch> confirm(const Layout& layout, Suspect suspect) {
  std::optional<Claim> wrong = first_false_claim(layout, suspect);
  if (!wrong) return std::nullopt;
  const int size = suspect.position.size();
  const bool was_legal = is_legal(suspect.position, suspect.move);
  for (int at = 0; at < size * size; ++at) {
    if (suspect.position.cells()[at] == Cell::empty) continue;
    Suspect simpler = suspect;
    simpler.position.set({at / size, at % size}, Cell::empty);
    if (was_legal && !is_legal(simpler.position, simpler.move)) continue;
    if (auto still_wrong = first_false_claim(layout, simpler)) suspect = simpler, wrong = still_wrong;
  }
  return to_mismatch(layout, suspect.position, suspect.move, wrong.value());
}

}  // namespace othorro::prover
