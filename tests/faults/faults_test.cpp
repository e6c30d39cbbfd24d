// Whatever the real kernels answer, verify ends with a mismatch.
#include "faults.hpp"

#include <gmock/gmock.h>

#include "othorro/verify.hpp"

namespace othorro {
namespace {

/// On one thread, since each that meets a hang spends the whole time allowed.
VerifyReport verify_with(Fault fault, int size) {
  planted_fault = fault;
  return verify_bitboards({.sizes = {size}, .positions = 28, .isas = {Isa::portable}});
}

Mismatch found(Fault fault, int size) {
  const VerifyReport report = verify_with(fault, size);
  EXPECT_FALSE(report.passed());
  return report.first.value();
}

TEST(PlantedFaults, WithNoneSwitchedOnTheCopyPasses) {
  for (const int size : {4, 6, 9}) EXPECT_TRUE(verify_with(Fault::none, size).passed());
}

TEST(PlantedFaults, WrongFlipsAreShownAsAMoveWhateverTheyDoToTheSolver) {
  for (const Fault fault : {Fault::short_runs, Fault::disc_not_placed}) EXPECT_EQ(found(fault, 4).check, Check::moves);
}

TEST(PlantedFaults, ThoseThatOnlyATreeMeetsAreFound) {
  for (const Fault fault : {Fault::replies_on_taken_squares, Fault::too_many_children}) {
    EXPECT_NE(found(fault, 6).check, Check::moves);
  }
  EXPECT_EQ(found(Fault::ending_ignores_target, 4).check, Check::solve);
  for (const int size : {6, 9}) EXPECT_EQ(found(Fault::slices_inverted, size).check, Check::perft);
}

TEST(PlantedFaults, ThoseOfTheLargerBoardsAreFound) {
  EXPECT_EQ(found(Fault::rows_all_empty, 9).check, Check::moves);
  EXPECT_EQ(found(Fault::rows_ending_ignores_target, 9).check, Check::solve);
}

TEST(PlantedFaults, ThoseOfTheKernelsForManyParentsAreFound) {
  EXPECT_THAT(found(Fault::words_from_the_first_parent, 6).actual.text, testing::HasSubstr("of a batch differs"));
  EXPECT_THAT(found(Fault::rows_from_the_first_parent, 9).actual.text, testing::HasSubstr("of a batch differs"));
  for (const int size : {8, 12}) {
    EXPECT_EQ(found(Fault::last_bucket_forgotten, size).check, Check::perft);
    EXPECT_EQ(found(Fault::children_lose_their_parents, size).check, Check::minmax);
  }
}

TEST(PlantedFaults, ALoopWithNoEndIsAMismatchAndTheRulesAreStillChecked) {
  const VerifyReport report = verify_with(Fault::moves_never_used_up, 4);
  EXPECT_GT(report.mismatches, 0U);
  EXPECT_THAT(report.failure.value(), testing::HasSubstr("the searches and the solver were skipped"));
  EXPECT_EQ(report.checks.front().answers, 28U);
}

}  // namespace
}  // namespace othorro
