// Solves as jobs, against the solver alone and against the checker of proofs.
#include "othorro/solve_job.hpp"

#include <future>
#include <sstream>

#include "othorro/proof.hpp"
#include "othorro/reader.hpp"
#include "support/engines.hpp"
#include "support/scratch_folder.hpp"

namespace othorro::testing {
namespace {

class SolveJobs : public ScratchFolder {
 protected:
  void expect_solved(const Position& start, const jobs::SolvePlan& plan) {
    SCOPED_TRACE(to_string(start) + " at " + std::to_string(plan.at.value_or(0)));
    std::filesystem::remove_all(folder);
    const Solution expected = Engine().solve(start);
    const Solution found = jobs::solve_job(engine, start, plan, folder);
    EXPECT_EQ(found.score, expected.score);
    EXPECT_EQ(found.winner, expected.winner);
    EXPECT_EQ(found.best_move, expected.best_move);
    const Position end = after_line(start, found.pv);
    EXPECT_EQ(engine.status(end), Status::over);
    EXPECT_EQ(seen_from_start(final_score(end), found.pv), expected.score);

    std::istringstream proof(jobs::format_proof(jobs::collect(folder)));
    const ProofReport report = check_proof(engine, proof, {.leaves = all_leaves});
    EXPECT_EQ(report.fault.value_or(ProofFault{}).reason, "");
    EXPECT_EQ(report.position, start);
    EXPECT_EQ(std::pair(report.lower, report.upper), std::pair(expected.score, expected.score));
  }

  Engine engine;
};

TEST_F(SolveJobs, AnyBoardAndAnyGuessGiveTheScoreAndAProof) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const int number = static_cast<int>(seed);
    const Topology topology = seed % 2 == 0 ? Topology::torus : Topology::flat;
    const Position start =
        seed % 3 == 0 ? played_out(6, 9, seed, topology) : made_up(3 + number % 7, 9, number % 4, seed, topology);
    expect_solved(start, {.at = 1 + number % 4, .units = 1 + number % 2, .guess = number * 7 % 41 - 20});
  }
}

TEST_F(SolveJobs, TheEndsOfTheRangeWork) {
  const Position stuck = after_line(Position::start(4), {Square{2, 0}, Square{0, 3}, Square{3, 0}, Square{2, 3},
                                                         Square{0, 2}, Square{2, 1}, Square{2, 2}, Square{3, 3}});
  ASSERT_EQ(engine.status(stuck), Status::pass);
  expect_solved(stuck, {.at = 1});
  expect_solved(Position::start(2), {});                       // It is over.
  expect_solved(Position::start(3), {.at = 9, .guess = -99});  // It has no leaf, and ends with a wipe-out.
  expect_solved(Position::start(4, Topology::flat), {.at = 3});
}

TEST_F(SolveJobs, ASplitAddsNothingWhileItsUnitsAwaitWork) {
  const jobs::SolvePlan plan{.at = 3, .units = 3, .guess = 4};
  ASSERT_EQ(jobs::split_solve(engine, Position::start(4), plan, folder).units.size(), 3U);
  EXPECT_TRUE(jobs::split_solve(engine, Position::start(4), {}, folder).units.empty());
  EXPECT_FALSE(jobs::proved_so_far(jobs::collect(folder)).solved);
  EXPECT_EQ(jobs::proved_so_far(jobs::collect(folder)).proved, (jobs::PositionBounds{Position::start(4), -16, 16}));
  EXPECT_THROW(jobs::format_proof(jobs::collect(folder)), Error);
  EXPECT_THROW(jobs::total_leaves(jobs::collect(folder)), Error);
}

TEST_F(SolveJobs, AStoppedJobKeepsItsFinishedUnits) {
  const jobs::SolvePlan plan{.at = 4, .units = 4};
  int done = 0;
  const jobs::SolveJobOptions options{[&] { return done == 2; },
                                      [&](const jobs::JobProgress& now) { done = now.units_done; }};
  EXPECT_THROW(jobs::solve_job(engine, Position::start(4), plan, folder, options), Interrupted);
  EXPECT_EQ(jobs::collect(folder).results.size(), 2U);

  std::optional<int> first_reported;
  const auto note_first = [&](const jobs::JobProgress& now) {
    first_reported = first_reported.value_or(now.units_done);
  };
  EXPECT_EQ(jobs::solve_job(engine, Position::start(4), {}, folder, {.on_progress = note_first}).score, -10);
  EXPECT_EQ(first_reported, 2);
}

TEST_F(SolveJobs, RunsThatShareAFolderAllFinish) {
  const Position start = parse_position("--O--O-XXXX-XOOOX--O----X X", Topology::flat).position;
  const Solution expected = engine.solve(start);
  for (int round = 0; round < 10; ++round) {
    const jobs::Path shared = folder / std::to_string(round);
    const auto run = [&](int guess) {
      Engine own;
      const Solution found = jobs::solve_job(own, start, {.at = 5, .units = 1 + round % 3, .guess = guess}, shared);
      std::istringstream proof(jobs::format_proof(jobs::collect(shared)));
      EXPECT_EQ(check_proof(own, proof, {.leaves = all_leaves}).fault.value_or(ProofFault{}).reason, "");
      EXPECT_EQ(found.score, expected.score);
      EXPECT_EQ(found.best_move, expected.best_move);
    };
    std::vector<std::future<void>> runs;
    for (const int guess : {-2, -2, round}) runs.push_back(std::async(std::launch::async, run, guess));
    for (std::future<void>& each : runs) EXPECT_NO_THROW(each.get());
  }
}

// The stop check is asked about once for each position that is planned. To fill the memory would take a million.
TEST_F(SolveJobs, AHopelessSplitIsRefusedAfterASample) {
  for (const auto& [start, at] : {std::pair{Position::start(6), 32},
                                  {Position::start(6), 20},
                                  {Position::start(11), 40},
                                  {Position::start(8, Topology::flat), 30}}) {
    int asked = 0;
    EXPECT_THROW(jobs::split_solve(engine, start, {.at = at}, folder, [&] { return ++asked > 10'000; }), Error);
    EXPECT_TRUE(std::filesystem::is_empty(folder));
  }
}

TEST_F(SolveJobs, ABadPlanWritesNothing) {
  for (const jobs::SolvePlan& plan : {jobs::SolvePlan{.at = 0}, {.at = 200}, {.units = 0}}) {
    EXPECT_THROW(jobs::split_solve(engine, Position::start(4), plan, folder), Error);
  }
  EXPECT_THROW(jobs::split_solve(engine, Position::start(12), {}, folder), Error);
  EXPECT_TRUE(std::filesystem::is_empty(folder));
}

}  // namespace
}  // namespace othorro::testing
