// The released Engine, and verify. Options are given by position, so that a member out of its place shows.
#include <othorro/engine.hpp>
#include <othorro/notation.hpp>
#include <othorro/perft.hpp>
#include <othorro/search.hpp>
#include <othorro/solve.hpp>
#include <othorro/stop.hpp>
#include <othorro/verify.hpp>
#include <type_traits>
#include <utility>

#include "checks.hpp"

using namespace othorro;
using namespace std::chrono_literals;

void use_engine() {
  const EngineOptions options{Backend::bitboard, Isa::portable, 2, 1};
  Engine first(options);
  Engine second(std::move(first));
  Engine engine;
  engine = std::move(second);
  const EngineOptions& kept = engine.options();
  REQUIRE(kept.backend == Backend::bitboard && kept.isa == engine.isa() && kept.threads == 2 && kept.hash_mib == 1U);
  REQUIRE(engine.isa() == Isa::portable);

  const Position start = Position::start(4);
  const Position next = engine.play(start, engine.legal_moves(start).front());
  REQUIRE(engine.status(next) == Status::play && engine.turns(start).size() == 4);
  REQUIRE(engine.evaluate(next) == engine.mobility(next) - 3);

  const StopCheck never = [] { return false; };
  const PerftOptions counting{never, [](double share) { REQUIRE(share >= 0); }};
  REQUIRE(counting.stop && counting.on_progress);
  REQUIRE(engine.perft(start, 6) == 6800 && engine.perft(start, 4, counting) == 304);
  REQUIRE(Engine({.backend = Backend::reference}).perft(start, 4) == 304);
  REQUIRE(throws<Interrupted>([&] { return engine.perft(Position::start(8), 20, {[] { return true; }}); }));

  std::uint64_t total = 0;
  for (const auto& [move, leaves] : engine.divide(start, 4)) {
    const MoveCount count{move, leaves};
    REQUIRE(count.leaves == engine.perft(engine.play(start, count.move), 3));
    total = add_counts(total, multiply_counts(leaves, 2));
  }
  REQUIRE(total == 608 && engine.divide(start, 0, counting).empty());

  std::vector<WeightedPosition> frontier;
  const auto collect = [&](const WeightedPosition& reached) {
    const auto& [position, multiplicity] = reached;
    REQUIRE(engine.canonical(reached.position) == position && reached.multiplicity > 0);
    frontier.push_back({position, multiplicity});
  };
  engine.frontier(start, 2, collect);
  REQUIRE(engine.perft(frontier, 4) == 6800);
  engine.frontier(start, 2, collect, never);
  REQUIRE(engine.perft(frontier, 2, counting) == 608);
  take_by_name(&add_counts, &multiply_counts, &Engine::legal_moves, &Engine::play, &Engine::evaluate, &Engine::search,
               &Engine::solve);
}

void use_searches() {
  const Engine engine;
  const Position start = Position::start(5);
  const SearchResult plain = engine.search(start, 3);
  REQUIRE(plain.depth == 3 && plain.best_move == plain.pv.front() && plain.moves.empty() && plain.nodes > 0);
  const SearchResult copy{plain.depth, plain.value, plain.best_move, plain.pv, plain.moves, plain.nodes};
  REQUIRE(copy.value == plain.value && copy.nodes == plain.nodes);

  const Evaluation discs = [](Side player, const Position& position, Side) { return position.count(disc(player)); };
  int deepest = 0;
  const SearchOptions options{Algorithm::minmax,
                              discs,
                              true,
                              false,
                              [] { return false; },
                              [&](const SearchResult& result) { deepest = result.depth; }};
  REQUIRE(options.algorithm && options.evaluation && options.all_moves && !options.play_to_win && options.stop &&
          options.on_depth);
  const SearchResult own = engine.search(start, 1, options);
  const auto [move, value] = own.moves.at(0);
  REQUIRE(own.moves[0] == MoveValue{move, 4} && own.moves[0].value == value && own.moves[0].move == own.best_move);
  const SearchResult timed = engine.search_for(start, 1ms, options);
  REQUIRE(timed.depth == deepest && engine.search_for(start, 0s).depth >= 1);
  REQUIRE(engine.search(Position::start(3), 10, {.play_to_win = true}).value == win_bonus + 9);
}

void use_solver() {
  Engine engine;
  const Position start = Position::start(4);
  SolveProgress last{1, -1, 0};
  const SolveOptions options{true, -8, [] { return false; }, [&](const SolveProgress& progress) { last = progress; }};
  REQUIRE(options.all_moves && options.guess == -8 && options.stop && options.on_progress);
  const Solution found = engine.solve(start, options);
  const auto [lower, upper, nodes] = last;
  REQUIRE(lower <= upper && last.lower == lower && last.upper == upper && last.nodes == nodes);

  const Solution solution{found.score, found.winner, found.best_move, found.pv, found.moves, found.nodes};
  REQUIRE(solution.score == -10 && solution.winner == Winner::white && solution.best_move == solution.pv.front());
  REQUIRE(solution.moves.size() == 4 && solution.nodes > 0 && engine.solve(start).score == -10);

  const auto [victor, move, cost] = engine.outcome(Position::start(3));
  const Outcome outcome{victor, move, cost};
  REQUIRE(outcome.winner == Winner::black && outcome.move && outcome.nodes == cost);
  REQUIRE(!engine.outcome(start, {.stop = options.stop}).move);
}

void use_verify() {
  const VerifyOptions options{{3, 4}, 2, 7, [] { return false; }, [](double) {}, {Isa::portable}, false, 2, 60s};
  REQUIRE(options.sizes.size() == 2 && options.positions == 2 && options.seed == 7 && options.stop);
  REQUIRE(options.on_progress && options.isas.size() == 1 && !options.flat && options.threads == 2);
  REQUIRE(options.timeout == 60s);
  static_assert(std::is_same_v<decltype(verify_bitboards()), decltype(verify_program("a command"))>);

  const VerifyReport report = verify_bitboards(options);
  REQUIRE(report.passed() && report.sizes == options.sizes && report.positions > 0 && report.mismatches == 0);
  REQUIRE(!report.first && report.explanations.empty() && !report.failure);
  const auto [check, answers, wrong, skipped, deepest, everywhere] = report.checks.at(0);
  const CheckCount count{check, answers, wrong, skipped, deepest, everywhere};
  REQUIRE(count.check == Check::moves && count.answers > 0 && count.wrong == 0 && count.skipped == 0);
  REQUIRE(count.deepest >= count.depth_on_every_size);
  REQUIRE(verify_program("exit 3", options).failure.value_or("").find("status 3") != std::string::npos);

  const Position board = Position::start(3);
  const Mismatch mismatch{board, Check::perft, 2, "avx2", Square{0, 2}, Finding{"4", board}, Finding{"5"}, "again"};
  REQUIRE(mismatch.position == board && mismatch.check == Check::perft && mismatch.depth == 2);
  REQUIRE(mismatch.culprit == "avx2" && mismatch.move && mismatch.question == "again");
  const auto& [text, after] = mismatch.expected;
  REQUIRE(text == "4" && after == board && mismatch.actual.text == "5" && !mismatch.actual.board);

  const VerifyReport failed{{3}, 1, 1, {count}, mismatch, {Explanation{"name", "detail", true}}, "why"};
  const auto& [name, detail, left_open] = failed.explanations.at(0);
  REQUIRE(!failed.passed() && name == "name" && detail == "detail" && left_open);
  REQUIRE(failed.explanations[0].name != failed.explanations[0].detail && failed.explanations[0].left_open);
  take_by_name(&verify_bitboards, &verify_program);
}
