// Faults that tests/faults plants in the real kernels are refuted, and nothing short of a proof counts as one.
#include "proof.hpp"

#include <gmock/gmock.h>

#include "bitboard/isa/dispatch.hpp"
#include "claims/crop_claims.hpp"
#include "faults.hpp"
#include "othorro/engine.hpp"
#include "othorro/notation.hpp"
#include "othorro/reference.hpp"
#include "report.hpp"

namespace othorro::prover {
namespace {

using testing::HasSubstr;

constexpr std::chrono::hours ample(1);
constexpr Layout word = layouts[0], rows = layouts[1], sliced = layouts[2];

struct Printed {
  std::string text;
  int status = 0;
};

Printed report_of(const Theorem& theorem, const ProofResult& outcome, bool json) {
  Printed printed;
  Report report(json, [&](std::string_view text) { printed.text += text; });
  report.add(theorem, outcome);
  printed.status = report.finish();
  return printed;
}

/// The theorem must hold without the fault. With it, the board must be drawn, and what is expected on it be the
/// reference's.
Mismatch refute(Fault fault, const Theorem& theorem) {
  planted_fault = Fault::none;
  EXPECT_TRUE(prove(theorem, ample).proved);
  planted_fault = fault;
  const ProofResult outcome = prove(theorem, ample);
  EXPECT_FALSE(outcome.proved);
  Mismatch mismatch = outcome.refutation.value();

  const reference::Board board = reference::to_board(mismatch.position);
  const Square move = mismatch.move.value();
  EXPECT_EQ(mismatch.expected.board,
            reference::to_position(reference::play_move(board, Side::black, move), Side::white, theorem.topology));
  EXPECT_NE(mismatch.actual.board, mismatch.expected.board);

  const Printed text = report_of(theorem, outcome, false), json = report_of(theorem, outcome, true);
  EXPECT_EQ(text.status, 1);
  EXPECT_THAT(text.text, testing::ContainsRegex("position +expected: after " + to_string(move) + " +" +
                                                std::string(theorem.layout.name) + ": "));
  EXPECT_EQ(json.status, 1);
  EXPECT_THAT(json.text, HasSubstr("\"proved\":false"));
  EXPECT_THAT(json.text, HasSubstr("\"board\":\"" + board_string(mismatch.position) + "\",\"side\":"));
  return mismatch;
}

/// The engine's own portable kernels hold the same faults.
void expect_engine_to_play_as_drawn(const Mismatch& mismatch) {
  const Position played = with_shape(mismatch.position, [&]<int Stride>(const Shape<Stride>& shape) {
    const int square = Bits<Stride>::index_of(mismatch.move.value());
    return shape.to_position(make_kernels(Isa::portable, shape)->play(to_board<Stride>(mismatch.position), square),
                             Side::white);
  });
  EXPECT_EQ(played, mismatch.actual.board);
}

TEST(Proof, RefutesAFaultInTheWordLayout) {
  expect_engine_to_play_as_drawn(refute(Fault::short_runs, {word, Topology::torus, 6, Rule::flips}));
}

TEST(Proof, RefutesAFaultInTheRowsLayout) {
  expect_engine_to_play_as_drawn(refute(Fault::rows_stop_at_the_seam, {rows, Topology::torus, 9, Rule::flips}));
  refute(Fault::row_moves_stop_at_the_seam, {rows, Topology::torus, 9, Rule::moves});
  refute(Fault::seams_without_rings, {rows, Topology::torus, 9, Rule::moves});
}

TEST(Proof, RefutesFaultsInTheSlicedLayout) {
  refute(Fault::slices_without_rings, {sliced, Topology::torus, 5, Rule::moves});
  planted_fault = Fault::seams_without_rings;
  EXPECT_FALSE(prove({sliced, Topology::torus, 5, Rule::moves}, ample).proved);
  refute(Fault::slices_without_short_diagonals, {sliced, Topology::flat, 4, Rule::flips});
}

TEST(Proof, RefutesFaultsThatOnlyWallsOrTheSolverMeet) {
  const auto drawn = [](Fault fault, const Theorem& theorem) {
    planted_fault = fault;
    const Printed printed = report_of(theorem, prove(theorem, ample), false);
    EXPECT_EQ(printed.status, 1);
    return printed.text;
  };
  EXPECT_THAT(drawn(Fault::slices_ignore_walls, {sliced, Topology::flat, 4, Rule::moves}), HasSubstr("cannot play"));
  EXPECT_THAT(drawn(Fault::view_a_turn_short, {word, Topology::torus, 4, Rule::flips}), HasSubstr("Translation::"));
  EXPECT_THAT(drawn(Fault::shared_disc_counted_twice, {rows, Topology::torus, 10, Rule::flips}),
              HasSubstr("RowFlips::count for "));
}

TEST(Proof, RefutesAFaultThatVerifyMisses) {
  const Mismatch mismatch = refute(Fault::blind_to_one_pattern, {word, Topology::torus, 8, Rule::moves});
  EXPECT_THAT(Engine({.isa = Isa::portable}).legal_moves(mismatch.position), testing::IsEmpty());

  const VerifyReport report = verify_bitboards({.sizes = {8}, .isas = {Isa::portable}, .threads = 2});
  EXPECT_TRUE(report.passed());
  EXPECT_GT(report.positions, 100U);
}

TEST(Proof, RefutesAWrongChildOfTheWordKernels) {
  expect_engine_to_play_as_drawn(refute(Fault::disc_not_placed, {word, Topology::torus, 5, Rule::flips}));
}

TEST(Proof, ASmallerTorusNeedsAGapOfTwo) {
  const auto outcome = [](Kernel* claims, Rule rule) {
    return prove({{"crop", 9, 9, claims, claims}, Topology::torus, 9, rule}, ample);
  };
  for (const Rule rule : {Rule::moves, Rule::flips}) {
    EXPECT_TRUE(outcome([](const Inputs& inputs) { return crop_claims(inputs); }, rule).proved);
    EXPECT_TRUE(outcome([](const Inputs& inputs) { return crop_claims(inputs, 1); }, rule).refutation);
  }
}

void expect_no_verdict(Kernel* on_formulas, const std::string& reason) {
  const Theorem theorem{{"made-up", 2, 2, on_formulas, word.on_real_vectors}, Topology::torus, 2, Rule::moves};
  planted_fault = Fault::none;
  const ProofResult outcome = prove(theorem, std::chrono::milliseconds(1));
  EXPECT_FALSE(outcome.proved);
  EXPECT_FALSE(outcome.refutation);
  const Printed printed = report_of(theorem, outcome, false);
  EXPECT_EQ(printed.status, 2);
  EXPECT_THAT(printed.text, HasSubstr(reason));
  EXPECT_THAT(printed.text, HasSubstr("0 of 1 proved"));
}

TEST(Proof, ATimeoutIsNotAProof) {
  // It is true that 31 pigeons do not fit 30 holes, but no SAT solver shows it in a lifetime.
  Kernel* pigeons = [](const Inputs&) {
    Wires taken(30);
    Bit all_fit = yes;
    for (std::size_t pigeon = 0; pigeon <= taken.size(); ++pigeon) {
      Bit fits = no;
      for (Bit& hole : taken) {
        const Bit enters = circuit().variable();
        fits = fits | (enters & ~hole);
        hole = hole | enters;
      }
      all_fit = all_fit & fits;
    }
    return Claims{none_of("pigeons", {all_fit})};
  };
  expect_no_verdict(pigeons, "Z3 gave up on pigeons");
}

TEST(Proof, ABoardThatTheRealKernelGetsRightIsNoRefutation) {
  expect_no_verdict([](const Inputs&) { return Claims{none_of("truth", {yes})}; }, "the real kernel is right");
}

}  // namespace
}  // namespace othorro::prover
