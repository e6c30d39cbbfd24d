// The answers of another program: what is accepted, what is refused, and that right ones read back.
#include "check/judge/protocol.hpp"

#include <gmock/gmock.h>

#include "check/questions/samples.hpp"
#include "check/verify/answers.hpp"
#include "othorro/notation.hpp"

namespace othorro::verify {
namespace {

std::string parsed(Check check, std::string_view line) {
  try {
    const std::optional<Reply> reply = parse_reply({Position(2), check}, line);
    return reply ? reply->answer.text : "skipped";
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(Protocol, AsksInOneLine) {
  EXPECT_EQ(question_line({Position::start(2)}), "moves XOOX X");
  EXPECT_EQ(question_line({Position::start(2), Check::alpha_beta, 3}), "alphabeta XOOX X 3");
  EXPECT_EQ(question_line({Position::start(5), Check::combat}), "combat 5");
  EXPECT_EQ(question_line({Position::start(2), Check::winner}), "winner XOOX");
  EXPECT_EQ(question_line({.position = Position::start(2), .check = Check::cell, .square = {-2, 3}}), "cell XOOX -2 3");
  EXPECT_EQ(
      question_line({.position = Position::start(2), .check = Check::minmax_for, .depth = 1, .player = Side::white}),
      "minmax-for XOOX X 1 O");
}

TEST(Protocol, ReadsAnAnnouncement) {
  EXPECT_EQ(parse_announcement("\xEF\xBB\xBF answers\tstart solve unheard-of alphabeta-for "),
            (std::set{Check::start, Check::alpha_beta_for}));
  EXPECT_EQ(parse_announcement("answers"), std::set<Check>());
  EXPECT_EQ(parse_announcement("answersstart"), std::nullopt);
  EXPECT_EQ(parse_announcement(""), std::nullopt);
}

TEST(Protocol, ReadsTheFurtherAnswers) {
  EXPECT_EQ(parse_reply({Position(2), Check::minmax_for}, "-3  17").value().evaluations, 17);
  EXPECT_EQ(parsed(Check::minmax_for, "-3 17"), "-3");
  EXPECT_EQ(parsed(Check::minmax_for, "-3"), "expected a space and the number of evaluations at column 3");
  EXPECT_EQ(parsed(Check::start, "XOOX"), "XOOX");
  EXPECT_EQ(parsed(Check::start, "XO-OX----"), "a board of 9 squares");
  EXPECT_EQ(parsed(Check::start, ""), "expected X, O or - for each of 4 squares at column 1");
  EXPECT_EQ(parsed(Check::greedy, " "), "no move");
  EXPECT_EQ(parsed(Check::winner, "O"), "O");
  EXPECT_EQ(parsed(Check::winner, "-"), "expected X or O at column 1");
  EXPECT_EQ(parsed(Check::cell, "--"), "expected the end of the line at column 2");
}

TEST(Protocol, AsksAndReadsWithAMadeUpEvaluation) {
  const Question search{.position = Position::start(2), .check = Check::alpha_beta_with, .evaluation = {7, 999}};
  EXPECT_EQ(question_line(search), "alphabeta-with XOOX X 0 X 7:999");
  EXPECT_EQ(parse_reply(search, "-3 17 5 17 ").value().fingerprints, (std::set<std::int64_t>{5, 17}));
  EXPECT_EQ(parsed(Check::list, "1,1 -2,5  3,3"), "b1 b2");
  EXPECT_EQ(parsed(Check::minmax, "! IndexError"), "raised IndexError");
}

TEST(Protocol, ReadsValues) {
  EXPECT_EQ(parsed(Check::minmax, " +07\t"), "7");
  EXPECT_EQ(parsed(Check::minmax, "-4611686018427387904"), "-4611686018427387904");
  EXPECT_EQ(parsed(Check::minmax, "? "), "skipped");
  EXPECT_EQ(parsed(Check::minmax, ""), "expected an integer at column 1");
  EXPECT_EQ(parsed(Check::minmax, "+-1"), "expected an integer at column 1");
  EXPECT_EQ(parsed(Check::minmax, "1.5"), "expected the end of the line at column 2");
  EXPECT_EQ(parsed(Check::minmax, "99999999999999999999"), "expected an integer of 64 bits at column 1");
}

TEST(Protocol, ReadsMoves) {
  EXPECT_EQ(parsed(Check::moves, "  "), "no move");
  EXPECT_EQ(parsed(Check::moves, "1,1=XXXX  -2,5=XO-- 3,-9223372036854775807=XXXX "), "b1 b2");
  EXPECT_EQ(parsed(Check::moves, "0,0=XXXX 0,0=XXXO"), "a1 a1");
  EXPECT_EQ(parsed(Check::moves, "0,0=XXX"), "expected X, O or - for each of 4 squares at column 8");
  EXPECT_EQ(parsed(Check::moves, "0,0=XXXXX"), "expected a space after 4 squares at column 9");
  EXPECT_EQ(parsed(Check::moves, "0 0=XXXX"), "expected the comma of ROW,COLUMN=BOARD at column 2");
}

TEST(Protocol, TheReferencesMovesReadBackInAnyOrder) {
  for (int index = 0; index < 100; ++index) {
    const Question question{random_position(1, 2 + index % 9, index, Terrain::torus)};
    const Answer answer = ask_engine(reference_options, question);
    std::string line;
    for (const auto& [move, position] : answer.children) {
      line.insert(0,
                  std::to_string(move.row) + ',' + std::to_string(move.column) + '=' + board_string(*position) + ' ');
    }
    EXPECT_TRUE(parse_reply(question, line).value().answer == answer) << line;
  }
}

}  // namespace
}  // namespace othorro::verify
