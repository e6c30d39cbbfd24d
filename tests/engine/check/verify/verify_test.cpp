// The check of the bitboards: what it covers, that it repeats, and that each trap of the rules makes it fail.
#include <gmock/gmock.h>
#include <pthread.h>

#include <algorithm>
#include <map>
#include <set>

#include "check/questions/samples.hpp"
#include "check/questions/variant.hpp"
#include "check/verify/answers.hpp"
#include "check/verify/bitboards.hpp"
#include "othorro/error.hpp"
#include "othorro/notation.hpp"

namespace othorro::verify {
namespace {

/// The report on kernels that give these answers.
VerifyReport verify_answers(const std::function<std::optional<Answer>(const Question&)>& answer,
                            VerifyOptions options) {
  options.isas = {Isa::portable};
  return compare_kernels(options, [&](Isa, const std::vector<Question>& questions) {
    Answers answers(questions.size());
    std::transform(questions.begin(), questions.end(), answers.begin(), answer);
    return answers;
  });
}

/// A whole move generator, which a trap replaces in part.
struct Generator {
  Variant variant{};
  std::function<std::vector<Square>(const Position&)> list = [rules = variant](const Position& position) {
    return rules.legal_moves(position);
  };
  std::function<Position(const Position&, Square)> play = [rules = variant](const Position& position, Square move) {
    return rules.play(position, move);
  };
  bool passes = true;
  std::uint64_t leaves_of_a_full_start = 1;

  [[nodiscard]] std::uint64_t perft(const Position& position, int depth) const {
    if (depth == 0) return 1;
    if (position == Position::start(2)) return leaves_of_a_full_start;
    const std::vector<Square> moves = list(position);
    if (moves.empty()) return passes && !list(passed(position)).empty() ? perft(passed(position), depth - 1) : 1;
    if (depth == 1) return moves.size();
    std::uint64_t leaves = 0;
    for (const Square move : moves) leaves += perft(play(position, move), depth - 1);
    return leaves;
  }

  [[nodiscard]] VerifyReport verify(const VerifyOptions& options) const {
    const auto ask = [this](const Question& question) -> std::optional<Answer> {
      const Position& position = question.position;
      if (question.check == Check::perft) return Answer{std::to_string(perft(position, question.depth))};
      if (question.check != Check::moves) return std::nullopt;
      return list_moves(question, list(position), [&](Square move) { return play(position, move); });
    };
    return verify_answers(ask, options);
  }
};

Generator with(Mistake mistake) { return {.variant = {.mistakes = Mistakes().set(mistake)}}; }

int discs(const Position& position) { return position.count(Cell::black) + position.count(Cell::white); }

/// The mismatch that a run on one size finds.
Mismatch caught(const Generator& generator, int size, int positions = 4 * board_kinds) {
  const VerifyReport report = generator.verify({.sizes = {size}, .positions = positions});
  EXPECT_FALSE(report.passed());
  return report.first.value();
}

TEST(Traps, TheGeneratorWithoutOnePasses) {
  const VerifyReport report = Generator().verify({.sizes = {2, 4, 5}, .positions = 4 * board_kinds});
  EXPECT_TRUE(report.passed());
  EXPECT_EQ(report.positions, 12U * board_kinds);
  EXPECT_EQ(Generator().perft(Position::start(4), 6), 6800U);
}

TEST(Traps, FlippingOnTheLiveBoard) {
  EXPECT_EQ(with(live_flips).perft(Position::start(4), 6), 6746U);
  const Mismatch mismatch = caught(with(live_flips), 6);
  EXPECT_LE(discs(mismatch.position), 8);
  EXPECT_NE(mismatch.expected.board.value(), mismatch.actual.board.value());
}

TEST(Traps, CombiningDirectionsWithXor) {
  EXPECT_EQ(with(flips_cancel).perft(Position::start(4), 4), 312U);
  EXPECT_LE(discs(caught(with(flips_cancel), 6).position), 8);
}

TEST(Traps, AssumingThatAMoverNeedsADisc) {
  const Mismatch mismatch = caught(with(rings_need_a_disc), 9, 10 * board_kinds);
  EXPECT_EQ(mismatch.position.size(), 4);
  EXPECT_EQ(discs(mismatch.position), 3);
  EXPECT_TRUE(mismatch.expected.board && !mismatch.actual.board);
}

TEST(Traps, AssumingThatLinesCrossOnce) {
  // The square half a board away is given to the main diagonal alone, so the other diagonal never flips it.
  const auto play = [](const Position& position, Square move) {
    const int half = position.size() / 2;
    Position after = Variant().play(position, move);
    const auto flipped = [&](int step) {
      const Square square{move.row + step, move.column + step};
      return position.topology() == Topology::flat || after.at(square) != position.at(square);
    };
    const Square crossing{move.row + half, move.column + half};
    if (!flipped(1) && !flipped(-1)) after.set(crossing, position.at(crossing));
    return after;
  };
  EXPECT_EQ(caught({.play = play}, 8).check, Check::moves);
}

TEST(Traps, AssumingFewMoves) {
  const auto first_1024 = [](const Position& position) {
    std::vector<Square> moves = Variant().legal_moves(position);
    moves.resize(std::min<std::size_t>(moves.size(), 1024));
    return moves;
  };
  EXPECT_GT(caught({.list = first_1024}, 60, board_kinds).position.size(), 32);
}

TEST(Traps, NeverMeetingAPass) {
  const Mismatch mismatch = caught({.passes = false}, 8);
  EXPECT_EQ(mismatch.check, Check::perft);
  EXPECT_EQ(mismatch.depth, 2);
  EXPECT_EQ(Engine().status(mismatch.position), Status::pass);
}

TEST(Traps, Size2) { EXPECT_EQ(caught({.leaves_of_a_full_start = 0}, 2).position, Position::start(2)); }

TEST(Traps, AWrongAnswerOfEachKind) {
  for (const Check check :
       {Check::evaluation, Check::perft, Check::minmax, Check::alpha_beta, Check::ordered, Check::solve}) {
    const auto wrong_side = [check](Question question) -> std::optional<Answer> {
      if (question.check != check) return std::nullopt;
      question.position = passed(question.position);
      return ask_engine({.hash_mib = 1}, question);
    };
    const VerifyReport report = verify_answers(wrong_side, {.sizes = {4}, .positions = 7});
    EXPECT_EQ(report.first.value().check, check);
  }
}

TEST(Verify, RepeatsOnAnyNumberOfThreads) {
  const auto run = [](int threads, std::uint64_t seed) {
    const VerifyReport report =
        with(no_diagonal_rings).verify({.sizes = {4, 5}, .positions = 20, .seed = seed, .threads = threads});
    std::string summary = to_string(report.first.value().position) + ' ' + std::to_string(report.mismatches);
    for (const CheckCount& count : report.checks) summary += ' ' + std::to_string(count.wrong);
    return summary;
  };
  EXPECT_EQ(run(1, 5), run(3, 5));
  EXPECT_NE(run(1, 5), run(1, 6));
}

TEST(Verify, ASeedGivesTheSamePositionsWithAnyCompiler) {
  const std::vector<std::string> expected{"XO--XO-XOO-O---- X", "XO-+OO---O------ X", "XX-XOOXX---XX--X O",
                                          "---O---XX-X----- O", "---XOO-OO-X-O--O X", "OX-XXXXXX-XOXXXX X",
                                          "XXXXOOOOXXXX---- O"};
  for (int kind = 0; kind < board_kinds; ++kind) {
    EXPECT_EQ(to_string(random_position(1, 4, board_kinds + kind, Terrain::mixed)), expected[kind]);
  }
}

TEST(Verify, StopsWhenAsked) {
  EXPECT_THROW(verify_bitboards({.stop = [] { return true; }, .threads = 2}), Interrupted);
}

TEST(Verify, NeverForks) {
  // A fork would run the handlers of every library in the host, and that of OpenBLAS can wait for ever.
  static bool has_forked = false;
  pthread_atfork([] { has_forked = true; }, nullptr, nullptr);
  EXPECT_TRUE(verify_bitboards({.sizes = {4, 9}, .positions = 2, .threads = 2}).passed());
  EXPECT_FALSE(has_forked);
}

TEST(Workers, OneThatCannotStartIsAnErrorAndNoMismatch) {
  EXPECT_THAT([] { verify_in_workers("./no-such-worker", {.sizes = {4}}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("cannot start a worker")));
}

TEST(Workers, ABreakdownOfManyQuestionsIsAMismatchThoughNoneBreaksAlone) {
  // A request of one question has 8 fields.
  const std::string worker =
      R"(while read -r line; do set -- $line; [ $# -le 8 ] || exit 9; printf 'wrong\t0\t\n'; done)";
  const VerifyReport report = verify_in_workers(worker, {.sizes = {4}, .positions = 1, .isas = {Isa::portable}});
  EXPECT_THAT(report.failure.value(), testing::HasSubstr("exited with status 9 after other questions"));
}

TEST(Workers, StopWhenAskedInTheMiddleOfAQuestion) {
  const auto soon = [asked = 0]() mutable { return ++asked > 20; };
  EXPECT_THROW(verify_in_workers("read -r line; echo; sleep 1000", {.sizes = {4}, .stop = soon}), Interrupted);
}

TEST(Coverage, EverySizeGetsWallsEdgesDepthAndTheSolver) {
  for (int size = min_size; size <= max_size; ++size) {
    const Samples samples({.sizes = {size}}, Terrain::mixed, max_size);
    std::map<Check, int> deepest;
    bool walls = false, flat = size == max_size;
    for (int number = 0; number < (size > 8 ? 1 : 4) * board_kinds; ++number) {
      const Sample sample = samples[number];
      walls |= sample.position.count(Cell::wall) > 0;
      flat |= sample.position.topology() == Topology::flat;
      for (const Question& question : bitboard_questions(sample)) {
        const int depth = question.check == Check::solve ? question.position.count(Cell::empty) : question.depth;
        deepest[question.check] = std::max(deepest[question.check], depth);
      }
    }
    SCOPED_TRACE(size);
    EXPECT_TRUE(walls && flat);
    for (const Check check : {Check::perft, Check::minmax, Check::alpha_beta, Check::ordered}) {
      EXPECT_GE(deepest[check], size > 2 ? 3 : 2) << to_string(check);
    }
    EXPECT_GE(deepest[Check::solve], size >= 4 && size <= 8 ? 11 : size > 2 ? 3 : 1);
  }
}

TEST(Coverage, EveryBoardOfSize3IsThereByDefault) {
  const Samples samples({.sizes = {3}}, Terrain::mixed, max_size);
  std::set<std::string> seen;
  for (std::uint64_t number = 0; number < samples.count(); ++number) {
    if (const Sample sample = samples[number]; sample.index < 0) seen.insert(to_string(sample.position));
  }
  EXPECT_EQ(seen.size(), 2U * 19683);
}

}  // namespace
}  // namespace othorro::verify
