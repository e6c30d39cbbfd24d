// Every line of tests/data, on the reference and on each instruction set.
#include "support/known_answers.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

void check_moves(const Engine& engine) {
  for (const auto& [position, fields] : known_answers("moves.txt")) {
    std::vector<std::string> found;
    for (const Square move : engine.legal_moves(position)) {
      found.push_back(to_string(move) + "=" + board_string(engine.play(position, move)));
    }
    EXPECT_EQ(found, fields) << position;
  }
}

void check_perft(const Engine& engine) {
  for (const auto& [position, fields] : known_answers("perft.txt")) {
    EXPECT_EQ(engine.perft(position, 0), 1U);
    for (int depth = 1; depth <= std::ssize(fields); ++depth) {
      EXPECT_EQ(engine.perft(position, depth), std::stoull(fields[depth - 1])) << position << " depth " << depth;
    }
  }
}

void check_search(const Engine& engine, Algorithm algorithm) {
  for (const auto& [position, fields] : known_answers("search.txt")) {
    SCOPED_TRACE(to_string(position) + " depth " + fields[0]);
    const SearchResult result = engine.search(position, std::stoi(fields[0]), {.algorithm = algorithm});
    EXPECT_EQ(result.value, std::stoi(fields[1]));
    EXPECT_EQ(result.best_move ? to_string(*result.best_move) : "none", fields[2]);
    EXPECT_EQ(seen_from_start(engine.evaluate(after_line(position, result.pv)), result.pv), result.value);
    if (algorithm == Algorithm::ordered) continue;
    EXPECT_EQ(result.nodes, std::stoull(fields[algorithm == Algorithm::minmax ? 3 : 4]));
  }
}

void check_solve(Engine engine, int most_empties) {
  for (const auto& [position, fields] : known_answers("solve.txt")) {
    if (position.count(Cell::empty) > most_empties) continue;
    SCOPED_TRACE(to_string(position));
    const int score = std::stoi(fields[0]);
    EXPECT_EQ(engine.outcome(position).winner, winner(position, score));
    const Solution solution = engine.solve(position);
    EXPECT_EQ(solution.score, score);
    const Position end = after_line(position, solution.pv);
    EXPECT_EQ(engine.status(end), Status::over);
    EXPECT_EQ(seen_from_start(final_score(end), solution.pv), score);
  }
}

TEST(ReferenceAnswers, Moves) { check_moves(reference_engine()); }
TEST(ReferenceAnswers, Perft) { check_perft(reference_engine()); }
TEST(ReferenceAnswers, Minmax) { check_search(reference_engine(), Algorithm::minmax); }
TEST(ReferenceAnswers, AlphaBeta) { check_search(reference_engine(), Algorithm::alpha_beta); }
TEST(ReferenceAnswers, SolveAllButTheStartOf5x5) { check_solve(reference_engine(), 20); }

using KnownAnswers = OnEachIsa;
RUN_ON_EACH_ISA(KnownAnswers);

TEST_P(KnownAnswers, Moves) { check_moves(engine()); }
TEST_P(KnownAnswers, Perft) { check_perft(engine()); }
TEST_P(KnownAnswers, PerftWithATable) { check_perft(engine({.hash_mib = 64})); }
TEST_P(KnownAnswers, Minmax) { check_search(engine(), Algorithm::minmax); }
TEST_P(KnownAnswers, AlphaBeta) { check_search(engine(), Algorithm::alpha_beta); }
TEST_P(KnownAnswers, Ordered) { check_search(engine(), Algorithm::ordered); }
TEST_P(KnownAnswers, Solve) { check_solve(engine(), max_solve_empties); }

// Aart Bik's counts for the classic game.
TEST_P(KnownAnswers, PublishedFlatPerft) {
  const std::vector<std::uint64_t> published{4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284};
  for (int depth = 1; depth <= std::ssize(published); ++depth) {
    EXPECT_EQ(engine().perft(Position::start(8, Topology::flat), depth), published[depth - 1]);
  }
  EXPECT_EQ(engine({.hash_mib = 64}).perft(Position::start(8, Topology::flat), 11), 212258800U);
}

TEST_P(KnownAnswers, FlatEmptiesGoToTheWinner) {
  EXPECT_EQ(engine().solve(Position::start(4, Topology::flat)).score, -10);
  EXPECT_EQ(engine().solve(position("----+-OX-+-XO-+----++++++ X")).score, -8);
}

}  // namespace
}  // namespace othorro::testing
