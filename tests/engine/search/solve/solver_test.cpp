// The solver with tables, threads and guesses, on endings that the reference cannot reach.
#include <set>

#include "bitboard/isa/dispatch.hpp"
#include "search/solve/solver_team.hpp"
#include "support/engines.hpp"
#include "support/known_answers.hpp"

namespace othorro::testing {
namespace {

/// The depth-limited search shares only the table with the solver, and by default it has none.
SearchResult searched_to_the_end(const Position& position, std::size_t hash_mib = 0) {
  SearchResult result =
      Engine({.hash_mib = hash_mib}).search(position, 2 * position.count(Cell::empty), {.play_to_win = true});
  if (result.value != 0) result.value -= result.value > 0 ? win_bonus : -win_bonus;
  return result;
}

using Solving = OnEachIsa;
RUN_ON_EACH_ISA(Solving);

TEST_P(Solving, TablesThreadsAndGuessesChangeNothing) {
  const std::vector<Position> endings{Position::start(4),
                                      played_out(5, 13, 1),
                                      played_out(6, 13, 2),
                                      played_out(7, 12, 3),
                                      played_out(8, 12, 4),
                                      played_out(6, 14, 5, Topology::flat),
                                      made_up(6, 14, 3, 6),
                                      played_out(8, 12, 7, Topology::flat),
                                      played_out(9, 11, 8),
                                      played_out(10, 11, 9, Topology::flat),
                                      made_up(12, 11, 9, 10),
                                      made_up(17, 9, 0, 11),
                                      made_up(34, 9, 40, 12, Topology::flat)};
  for (const Position& ending : endings) {
    SCOPED_TRACE(to_string(ending));
    const SearchResult expected = searched_to_the_end(ending);
    for (const EngineOptions& options : {EngineOptions{}, {.hash_mib = 0}, {.threads = 4, .hash_mib = 1}}) {
      Engine solver = engine(options);
      for (const std::optional<int> guess : {std::optional<int>(-expected.value - 7), {}}) {  // Cold, then warm.
        const Solution solution = solver.solve(ending, {.guess = guess});
        EXPECT_EQ(solution.score, expected.value);
        EXPECT_EQ(solution.best_move, expected.best_move);
        EXPECT_EQ(seen_from_start(final_score(after_line(ending, solution.pv)), solution.pv), expected.value);
      }
      EXPECT_EQ(engine(options).outcome(ending).winner, winner(ending, expected.value));
    }
  }
}

TEST_P(Solving, AWindowGivesTheScoreOrTheBoundBeyondIt) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Position ending = made_up(4 + static_cast<int>(seed % 6), static_cast<int>(seed), static_cast<int>(seed % 3),
                                    seed, seed % 2 == 0 ? Topology::torus : Topology::flat);
    const int score = searched_to_the_end(ending).value;
    for (const auto& [alpha, beta] : {std::pair{-1, 0}, {0, 1}, {-1, 1}, {3, 9}, {-9, -3}, {-200, 200}, {200, 201}}) {
      const SolveProgress found = engine().bound_score(ending, score + alpha, score + beta, {.guess = 7});
      EXPECT_TRUE(found.lower <= score && score <= found.upper) << ending;
      EXPECT_TRUE(found.lower == found.upper || found.upper <= score + alpha || found.lower >= score + beta) << ending;
    }
  }
  EXPECT_THROW(engine().bound_score(Position::start(4), 3, 3), Error);
}

/// A search with the usual tactics, but for one change.
template <class Change>
ScoreBound test_with(Isa isa, const Position& position, int target, std::size_t table_bytes, const Change& change) {
  return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
    SolverSetup<Stride> setup = setup_for(isa, shape);
    change(setup.tactics);
    TranspositionTable<Stride> table(1e4, table_bytes, false);
    const Board<Stride> board = to_board<Stride>(position);
    SelectiveTable<Stride> selective_table(table_bytes);
    return TargetSearch<Stride>(setup, table, selective_table, nullptr, shape.empties(board), {})
        .test(board, target, true);
  });
}

// With batches of two squares, a wave has thousands of lines to follow, and must make some of them wait.
TEST_P(Solving, WavesGiveTheBoundsOfADepthFirstSearch) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Topology topology = seed % 2 == 0 ? Topology::torus : Topology::flat;
    const int size = std::array{6, 8, 10}[seed / 2 % 3];
    const int empties = size == 10 ? 10 : 12;
    const Position ending =
        seed < 6 ? played_out(size, empties, seed, topology) : made_up(size, empties, 2, seed, topology);
    const int score = searched_to_the_end(ending).value;
    for (const int target : {score - 9, score, score + 1, score + 25}) {
      const auto expect_bound = [&](std::size_t table_bytes, const auto& change) {
        const int bound = test_with(GetParam(), ending, target, table_bytes, change).bound;
        EXPECT_TRUE(score >= target ? target <= bound && bound <= score : score <= bound && bound < target)
            << ending << " scores " << score << ", but the bound for " << target << " is " << bound;
      };
      expect_bound(1 << 16, [](Tactics& tactics) { tactics.wave_empties = 0; });
      expect_bound(1 << 16, [](Tactics&) {});
      expect_bound(0, [](Tactics& tactics) { tactics.endgame_empties = 2; });
    }
  }
}

// From 15 empty squares up, the proofs are measured.
TEST_P(Solving, MeasuredProofsChangeNoResult) {
  for (const Position& ending : {played_out(6, 15, 3), made_up(5, 21, 2, 7)}) {
    const Solution measured = engine().solve(ending);
    const auto unmeasured = [](Tactics& tactics) { tactics.measuring_empties = 100; };
    EXPECT_EQ(test_with(GetParam(), ending, measured.score, 1 << 20, unmeasured).bound, measured.score) << ending;
    EXPECT_EQ(test_with(GetParam(), ending, measured.score + 1, 1 << 20, unmeasured).bound, measured.score) << ending;
  }
}

// One colour nearly fills most of these boards, so many discs are stable; and walls make more edges.
TEST_P(Solving, StableDiscsCutOffOnlyWhatFails) {
  const auto nodes_to_fail = [](const Position& ending, int target, bool stable_cutoff) {
    const auto kernels = make_kernels(GetParam(), Shape<8>(ending));
    EndgamePlan plan = small_flat_tactics().endgame;
    for (EndgamePlan::Ply& ply : plan.failing) ply.stable_cutoff = stable_cutoff;
    plan.reaching = plan.failing;
    const Board<8> board = to_board<8>(ending);
    EXPECT_TRUE(kernels->make_endgame()->reaches({&board, 1}, target - 1, false, plan).reached[0]) << ending;
    const auto result = kernels->make_endgame()->reaches({&board, 1}, target, false, plan);
    EXPECT_FALSE(result.reached[0]) << ending;
    EXPECT_GE(kernels->make_endgame()->most_score(board), target - 1) << ending;
    return result.nodes;
  };
  int cut_short = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    const int size = 3 + static_cast<int>(seed % 6);
    const Position ending =
        made_up(size, 3 + static_cast<int>(seed % 5), seed % 7 < 3 ? size : 0, seed, Topology::flat);
    if (ending.count(Cell::empty) < 3) continue;
    const int target = searched_to_the_end(ending).value + 1;
    cut_short += nodes_to_fail(ending, target, true) < nodes_to_fail(ending, target, false) ? 1 : 0;
  }
  EXPECT_GT(cut_short, 60);
}

TEST_P(Solving, StableDiscsSpreadFromCornersAndWalls) {
  const auto most_score = [](const std::string& text) {
    const Position board = position(text, Topology::flat);
    return make_kernels(GetParam(), Shape<8>(board))->make_endgame()->most_score(to_board<8>(board));
  };
  EXPECT_EQ(most_score("-OO-"
                       "-OX-"
                       "-XO-"
                       "---- X"),
            16);
  EXPECT_EQ(most_score("OOO-"
                       "OOX-"
                       "-XO-"
                       "---- X"),
            16 - 2 * 5);
  EXPECT_EQ(most_score("+OO-"
                       "-OX-"
                       "-XO-"
                       "---- X"),
            15 - 2 * 2);
  EXPECT_EQ(most_score("XOOX"
                       "-OX-"
                       "-XO-"
                       "---- X"),
            16 - 2 * 2);  // The row is full.
}

// From 17 empty squares up, shallow searches order the moves of a flat board. They meet passes and finished games.
TEST_P(Solving, ShallowSearchesChangeNoResult) {
  const Position few_discs = position("------OX---XXX------+---+ O", Topology::flat);
  for (const Position& ending : {played_out(6, 17, 1, Topology::flat), few_discs}) {
    ASSERT_GE(ending.count(Cell::empty), 17);
    const SearchResult expected = searched_to_the_end(ending, 256);
    const Solution solution = engine().solve(ending);
    EXPECT_EQ(solution.score, expected.value) << ending;
    EXPECT_EQ(solution.best_move, expected.best_move) << ending;
  }
}

TEST(Solver, ThreadsSurviveTheTableGrowing) {
  const Position start = Position::start(5);
  TranspositionTable<8> table(1e7, std::size_t{64} << 20, true);
  const std::size_t first_bytes = table.bytes_in_use();
  const SolveOptions options;
  std::array selective_tables{SelectiveTable<8>(0), SelectiveTable<8>(0), SelectiveTable<8>(0)};
  SolverTeam<8> team(setup_for(supported_isas().back(), Shape<8>(start)), table, selective_tables, 3,
                     start.count(Cell::empty), options);
  EXPECT_EQ(team.test(to_board<8>(start), 13, true).bound, 13);
  EXPECT_EQ(team.test(to_board<8>(start), 14, false).bound, 13);
  EXPECT_GT(table.bytes_in_use(), first_bytes);
}

// From 17 empty squares up, the winning side orders its moves by the size of their proofs.
TEST(Solver, ThreadsFindTheWinnerOfLongEndings) {
  for (const auto& [size, empties] : {std::pair{5, 17}, {5, 18}, {5, 19}, {6, 17}}) {
    const Position ending = played_out(size, empties, empties);
    ASSERT_EQ(ending.count(Cell::empty), empties);
    Engine exact;
    const Outcome outcome = Engine({.threads = 3}).outcome(ending);
    EXPECT_EQ(outcome.winner, exact.solve(ending).winner) << ending;
    EXPECT_EQ(outcome.move.has_value(), outcome.winner == winner(ending, 1)) << ending;
    if (outcome.move) {
      EXPECT_EQ(exact.solve(exact.play(ending, *outcome.move)).winner, outcome.winner) << ending;
    }
  }
}

// The target is out of reach, so no line is cut short.
TEST_P(Solving, TwoSquareEndingsCountOnlyLegalMoves) {
  std::set<std::uint64_t> counts;
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Position ending = made_up(seed % 2 == 0 ? 6 : 9, 2, 6, seed, seed % 4 < 2 ? Topology::flat : Topology::torus);
    const std::vector<Square> moves = reference_engine().legal_moves(ending);
    if (ending.count(Cell::empty) != 2 || moves.empty()) continue;
    std::uint64_t expected = 0;
    for (const Square move : moves) {
      const Status next = reference_engine().status(reference_engine().play(ending, move));
      expected += next == Status::over ? 1 : next == Status::play ? 2 : 3;
    }
    const std::uint64_t nodes = with_shape(ending, [&]<int Stride>(const Shape<Stride>& shape) {
      const auto endgame = make_kernels(GetParam(), shape)->make_endgame();
      const Board<Stride> board = to_board<Stride>(ending);
      return endgame->reaches({&board, 1}, 1000, false, score_tactics<Stride>({}).endgame).nodes;
    });
    EXPECT_EQ(nodes, expected) << ending;
    counts.insert(nodes);
  }
  EXPECT_GT(counts.size(), 4U);
}

// The order of some moves is kept from one batch to the next, but must not outlive the weights that gave it.
TEST_P(Solving, AnEndingIsOrderedByItsOwnWeights) {
  const EndgamePlan plan = score_tactics<16>(torus_ordering_weights(9)).endgame;
  WeightsByEmpties reversed = torus_ordering_weights(9);
  for (RankWeights& row : reversed) {
    for (Word& digit : row.offsets.digits) digit = ~digit;
  }
  const EndgamePlan other_plan = score_tactics<16>(reversed).endgame;
  int plans_differ = 0;
  for (unsigned seed = 0; seed < 10; ++seed) {
    const Position ending = played_out(9, 8, seed);
    const Board<16> board = to_board<16>(ending);
    const auto kernels = make_kernels(GetParam(), Shape<16>(ending));
    const auto used = kernels->make_endgame();
    const std::uint64_t other_nodes = used->reaches({&board, 1}, -14, true, other_plan).nodes;
    const std::uint64_t nodes = kernels->make_endgame()->reaches({&board, 1}, -14, true, plan).nodes;
    EXPECT_EQ(used->reaches({&board, 1}, -14, true, plan).nodes, nodes) << ending;
    plans_differ += nodes != other_nodes ? 1 : 0;
  }
  EXPECT_GT(plans_differ, 5);
}

// With the ending's own proof in the table, its score takes a small part of the nodes.
TEST(Solver, KeepsItsTableForAPositionWithMoreEmptySquares) {
  for (const int threads : {1, 3}) {
    for (const auto& [size, empties] : {std::pair{6, 13}, {6, 15}, {9, 12}}) {
      const Position ending = played_out(size, empties, 1);
      Engine engine({.threads = threads});
      const Solution cold = engine.solve(ending);
      engine.bound_score(played_out(size, empties + 6, 2), 200, 201);  // It is beyond any score, so it takes no work.
      const Solution warm = engine.solve(ending);
      EXPECT_EQ(warm.score, cold.score);
      EXPECT_LT(warm.nodes, cold.nodes / 10) << ending;
    }
  }
}

TEST(Solver, AnyBestMoveKeepsTheScore) {
  int not_the_first = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Position ending = made_up(4 + static_cast<int>(seed % 7), static_cast<int>(seed % 11), 0, seed,
                                    seed % 2 == 0 ? Topology::torus : Topology::flat);
    const Solution first = Engine().solve(ending, {.all_moves = true});
    const Solution any = Engine().solve(ending, {.all_moves = seed % 3 == 0, .any_best = true});
    EXPECT_EQ(any.score, first.score) << ending;
    EXPECT_EQ(seen_from_start(final_score(after_line(ending, any.pv)), any.pv), first.score) << ending;
    EXPECT_TRUE(any.moves.empty() || any.moves == first.moves) << ending;
    ASSERT_EQ(any.best_move.has_value(), first.best_move.has_value()) << ending;
    if (!any.best_move) continue;
    EXPECT_EQ(std::count(first.moves.begin(), first.moves.end(), MoveValue{*any.best_move, first.score}), 1) << ending;
    EXPECT_TRUE(!any.first_best || any.best_move == first.best_move) << ending;
    const Solution usual = Engine().solve(ending);
    EXPECT_TRUE(usual.first_best && usual.best_move == first.best_move) << ending;
    not_the_first += any.best_move != first.best_move ? 1 : 0;
  }
  EXPECT_GT(not_the_first, 0);
}

TEST(Solver, GivesUpOnTheFirstBestMoveOnAnyNumberOfThreads) {
  const Position game = play_moves(Engine(), Position::start(10, Topology::flat), "d5 d6 f7 f4 f3 e7 d7 c7").position;
  for (const int threads : {1, 2}) {
    Engine engine({.threads = threads});
    const Solution solution = engine.solve(game);
    EXPECT_EQ(solution.score, 100);
    EXPECT_EQ(after_line(game, solution.pv).count(Cell::white), 0);
    EXPECT_FALSE(solution.first_best);

    // With first_best it is still at work long after the point where it gave up.
    std::atomic<std::uint64_t> nodes = 0;
    const SolveOptions unlimited{.stop = [&] { return nodes > 3 * solution.nodes / 2; },
                                 .on_progress = [&](const SolveProgress& now) { nodes = now.nodes; },
                                 .first_best = true};
    EXPECT_THROW(engine.solve(game, unlimited), Interrupted);
  }
}

// Black wipes White out, at once or in three moves. The moves that are earlier in the list are far too hard to solve.
TEST(Solver, AWipeOutIsProvedBeforeTheOtherMoves) {
  for (const auto& [size, moves] : {std::pair{8, "c4 c5 e6 e3 e2 d6 c6 b6"},
                                    {10, "d5 d6 f7 f4 f3 e7 d7 c7"},
                                    {8, "d3 c3 b3 d6 c6 b6 e6 d2 d1 f3 a6 c2 g2 f5 c1 b1 a1 a4"}}) {
    const Position game = play_moves(Engine(), Position::start(size, Topology::flat), moves).position;
    const int most = size * size;
    const Solution any = Engine().solve(game, {.any_best = true});
    EXPECT_EQ(any.score, most);
    EXPECT_EQ(after_line(game, any.pv).count(Cell::white), 0);
    // On the classic board the nodes include those of the search that finds the move.
    const std::uint64_t few_nodes = size == 8 ? 1000 : 100;
    EXPECT_LT(any.nodes, few_nodes);
    EXPECT_EQ(Engine().outcome(game).winner, Winner::black);

    SolveProgress proved;
    const SolveOptions until_proved{.stop = [&] { return proved.lower == most; },
                                    .on_progress = [&](const SolveProgress& now) { proved = now; }};
    EXPECT_THROW(Engine().solve(game, until_proved), Interrupted);
    EXPECT_LT(proved.nodes, few_nodes);
  }
}

// The first guess does not see this one, and the moves before c7 are far too hard to hold to any lower target.
TEST(Solver, AWipeOutIsFoundWhenTheOtherSideHasFewDiscs) {
  const Position ending =
      position("X-XX-X----X-X-XXXX-X-XXXX-----XX-X-XO---X-X-X-X-XO-OX----X-XXX-- X", Topology::flat);
  SolveProgress proved;
  const SolveOptions briefly{.stop = [&] { return proved.lower == 64 || proved.nodes > 100'000; },
                             .on_progress = [&](const SolveProgress& now) { proved = now; }};
  EXPECT_THROW(Engine().solve(ending, briefly), Interrupted);
  EXPECT_EQ(proved.lower, 64);
}

// Black's d1 takes White's last disc, but White then captures a ring.
TEST(Solver, ASideWithNoDiscMayPlayOnOnATorus) {
  const Position ending = position("XOO-XXX-XXX--X-- X");
  const Position emptied = Engine().play(ending, Square{0, 3});
  ASSERT_EQ(emptied.count(Cell::white), 0);
  ASSERT_EQ(Engine().status(emptied), Status::play);
  EXPECT_EQ(Engine().solve(ending, {.all_moves = true}).moves,
            reference_engine().solve(ending, {.all_moves = true}).moves);
}

TEST(Solver, ForgetsItsTableWhenTheShapeChanges) {
  Engine engine;
  const Position flat = Position::start(4, Topology::flat);
  const Position walled = position("----+-OX-+-XO-+----++++++ X");  // The same bitboards, scored another way.
  EXPECT_EQ(engine.solve(flat).score, -10);
  EXPECT_EQ(engine.solve(walled).score, -8);
  EXPECT_EQ(engine.solve(flat).score, -10);
}

TEST(Solver, ZeroIsAWinForBlackWhoeverMoves) {
  std::array<int, 2> ties{};
  for (unsigned seed = 0; seed < 800; ++seed) {
    const Position ending = played_out(6, 1 + static_cast<int>(seed % 4), seed);
    if (reference_engine().solve(ending).score != 0) continue;
    ++ties[static_cast<int>(ending.side())];
    EXPECT_EQ(Engine().solve(ending).winner, Winner::black) << ending;
    EXPECT_EQ(Engine().outcome(ending).winner, Winner::black) << ending;
  }
  EXPECT_GT(std::min(ties[0], ties[1]), 3);
}

TEST(Solver, LinesGoThroughPasses) {
  const Position stuck = play_moves(Engine(), Position::start(4), "a3 d1 a4 d3 c1 b3 c3 d4").position;
  const Solution solution = Engine().solve(stuck, {.all_moves = true});
  EXPECT_EQ(solution.best_move, Move::pass());
  EXPECT_EQ(solution.moves, (std::vector<MoveValue>{{Move::pass(), reference_engine().solve(stuck).score}}));
  EXPECT_EQ(Engine().status(after_line(stuck, solution.pv)), Status::over);
}

TEST(Solver, ReportedBoundsCloseInOnTheScore) {
  std::vector<SolveProgress> reports;
  Engine().solve(Position::start(4),
                 {.guess = 6, .on_progress = [&](const SolveProgress& p) { reports.push_back(p); }});
  ASSERT_GT(reports.size(), 2U);
  for (std::size_t at = 1; at < reports.size(); ++at) {
    EXPECT_GE(reports[at].lower, reports[at - 1].lower);
    EXPECT_LE(reports[at].upper, reports[at - 1].upper);
  }
  EXPECT_EQ(reports.back().lower, -10);
  EXPECT_EQ(reports.back().upper, -10);
}

}  // namespace
}  // namespace othorro::testing
