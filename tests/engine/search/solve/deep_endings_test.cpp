// Endings that are deep enough for the waves, the shallow searches and the measured proofs, against a plain solver.
#include "plain_solver.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

/// As made_up, which can give a board of one colour.
Position unfinished(int size, int empties, int walls, unsigned seed, Topology topology = Topology::torus) {
  const Position board = made_up(size, empties, walls, seed, topology);
  return Engine().status(board) == Status::over ? unfinished(size, empties, walls, seed + 100, topology) : board;
}

/// The plain solver confirms one solution, and every other way to solve must then agree with it.
void expect_plain_results(const Position& ending, int least_empties) {
  SCOPED_TRACE(to_string(ending));
  ASSERT_GE(ending.count(Cell::empty), least_empties);
  const Solution expected = Engine().solve(ending);
  PlainSolver plain(ending);
  ASSERT_FALSE(plain.reaches(expected.score + 1));
  ASSERT_TRUE(plain.reaches(expected.score));
  const std::optional<Square> first = plain.first_move_reaching(expected.score);
  ASSERT_EQ(expected.best_move, first ? Move(*first) : Move::pass());

  std::vector<EngineOptions> ways{{.threads = 3, .hash_mib = 1}};
  for (const Isa isa : supported_isas()) ways.push_back({.isa = isa});
  for (const EngineOptions& options : ways) {
    const Solution solution = Engine(options).solve(ending);
    EXPECT_EQ(solution.score, expected.score);
    EXPECT_EQ(solution.best_move, expected.best_move);
    EXPECT_EQ(seen_from_start(final_score(after_line(ending, solution.pv)), solution.pv), expected.score);
  }
  EXPECT_EQ(Engine().outcome(ending).winner, winner(ending, expected.score));
}

TEST(DeepEndings, ThePlainSolverAgreesWithTheReference) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Position ending = made_up(3 + static_cast<int>(seed % 9), 6, static_cast<int>(seed % 4), seed,
                                    seed % 2 == 0 ? Topology::torus : Topology::flat);
    const int score = reference_engine().solve(ending).score;
    EXPECT_TRUE(PlainSolver(ending).reaches(score)) << ending;
    EXPECT_FALSE(PlainSolver(ending).reaches(score + 1)) << ending;
  }
}

TEST(DeepEndings, Classic) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const int empties = 13 + static_cast<int>(seed % 6);
    expect_plain_results(played_out(8, empties, seed, Topology::flat), empties);
  }
  for (unsigned seed = 0; seed < 3; ++seed) expect_plain_results(unfinished(8, 18, 0, seed, Topology::flat), 13);
}

TEST(DeepEndings, OtherFlatBoards) {
  for (unsigned seed = 0; seed < 2; ++seed) {
    for (const auto& [size, empties] : {std::pair{6, 17}, {6, 18}, {10, 13}}) {
      expect_plain_results(played_out(size, empties, seed, Topology::flat), empties);
    }
    expect_plain_results(unfinished(7, 22, 2, seed, Topology::flat), 17);
  }
}

TEST(DeepEndings, Tori) {
  for (const auto& [size, empties] : {std::pair{5, 16}, {6, 15}, {8, 13}, {9, 12}, {11, 11}}) {
    expect_plain_results(played_out(size, empties, 1), empties);
  }
  expect_plain_results(unfinished(7, 15, 3, 1), 12);
}

}  // namespace
}  // namespace othorro::testing
