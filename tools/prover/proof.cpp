#include "proof.hpp"

#include <algorithm>
#include <stdexcept>

#include "claims/failures.hpp"
#include "logic/decider.hpp"
#include "othorro/notation.hpp"

namespace othorro::prover {
namespace {

/// The Inputs for which a formula is wrong.
struct Suspect {
  Position position;
  std::optional<Square> move;
  /// Constants, in the order in which they are asked for.
  Wires unspecified;
};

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

/// What the real kernel gets wrong on the suspect, after removing every disc and wall that makes no difference. Returns
/// nothing if the kernel is right.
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

Decision decide(const Failure& failure, Decider& decider) {
  const auto is_ruled_out = [&](Bit cause) { return decider.decide(cause).kind == Decision::Kind::never; };
  if (!failure.causes.empty() && std::all_of(failure.causes.begin(), failure.causes.end(), is_ruled_out)) {
    return {Decision::Kind::never};
  }
  return decider.decide(failure.formula);
}

ProofResult prove_claims(const Theorem& theorem, std::optional<Square> move, Decider& decider) {
  circuit().clear();
  BoardFormula board(theorem.size, theorem.topology);
  if (move) board.make_empty(*move);
  Wires unspecified;
  const Inputs inputs{board, move, [&] { return unspecified.emplace_back(circuit().variable()); }};
  for (const Claim& claim : theorem.layout.on_formulas(inputs)) {
    for (const Failure& failure : failures(claim, board, move)) {
      Decision decision = decide(failure, decider);
      if (decision.kind == Decision::Kind::never) continue;
      if (decision.kind == Decision::Kind::unknown) {
        return {.reason = "Z3 gave up on " + claim.subject + ": " + decision.reason};
      }
      if (move) {  // A fault is easier to believe on a legal move.
        Decision legal = decider.decide(failure.formula & any_of(flips(board, *move)));
        if (legal.kind == Decision::Kind::sometimes) decision = std::move(legal);
      }
      const Circuit::Values values = circuit().evaluate(decision.true_variables);
      for (Bit& bit : unspecified) bit = constant(values(bit));
      const Suspect suspect{board.position(values), move, unspecified};
      if (const auto mismatch = confirm(theorem.layout, suspect)) {
        return {.refutation = mismatch, .reason = "refuted at " + claim.subject};
      }
      return {.reason = "the formula of " + claim.subject + " is wrong on " + to_string(suspect.position) +
                        ", where the real kernel is right"};
    }
  }
  return {.proved = true};
}

ProofResult prove_rule(const Theorem& theorem, Decider& decider) {
  if (theorem.rule == Rule::moves) return prove_claims(theorem, std::nullopt, decider);
  for (int at = 0; at < theorem.size * theorem.size; ++at) {
    ProofResult outcome = prove_claims(theorem, Square{at / theorem.size, at % theorem.size}, decider);
    if (!outcome.proved) return outcome;
  }
  return {.proved = true};
}

}  // namespace

ProofResult prove(const Theorem& theorem, std::chrono::duration<double> timeout) {
  const auto start = std::chrono::steady_clock::now();
  ProofResult outcome;
  try {
    Decider decider(timeout);
    outcome = prove_rule(theorem, decider);
  } catch (const std::logic_error& error) {  // The kernel did something that formulas cannot follow.
    outcome.reason = error.what();
  }
  outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return outcome;
}

}  // namespace othorro::prover
