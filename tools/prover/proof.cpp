#include "proof.hpp"

#include <algorithm>
#include <stdexcept>

#include "claims/failures.hpp"
#include "logic/decider.hpp"
#include "othorro/notation.hpp"
#include "refutation.hpp"

namespace othorro::prover {
namespace {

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
