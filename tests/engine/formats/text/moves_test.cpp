// Squares, move lists, and playing them.
#include <gmock/gmock.h>

#include "othorro/engine.hpp"
#include "othorro/notation.hpp"
#include "othorro/reader.hpp"

namespace othorro {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// The clean form of the moves, or the message that refuses them.
std::string parsed(std::string_view text, int size = 8, Topology topology = Topology::torus) {
  try {
    return to_string(parse_moves(text, Position(size, topology)));
  } catch (const Error& error) {
    return error.what();
  }
}

std::string played(std::string_view text, int size) {
  try {
    return to_string(play_moves(Engine(), Position::start(size), text).moves);
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(Moves, NamesSquares) {
  EXPECT_EQ(parse_square("E2", Position(8)), (Square{1, 4}));
  EXPECT_EQ(parse_square(" aa64 ", Position(64)), (Square{63, 26}));
  EXPECT_EQ(parse_square("(-5, 6)", Position(5)), (Square{0, 1}));
  EXPECT_EQ(parse_square("(100000000000000000000001,(-1))", Position(8)), (Square{1, 7}));
  EXPECT_EQ(parse_move("PS", Position(8)), Move::pass());
  for (const char* text : {"", "e", "2", "e0", "e9", "i1", "e2e3", "pass", "(1,)", "(1,4", "e4294967298"}) {
    EXPECT_THROW(parse_square(text, Position(8)), Error) << text;
  }
}

TEST(Moves, ReadsLists) {
  for (const char* text : {"c1d1d2", "C1 d1,D2", "c1, d1\r\n\td2 % a comment\n", "(0,2)(0,3) (1, 3)",
                           "[(0, 2); (8, 3); (-7, 3)]", "1. c1 d1 2. d2"}) {
    EXPECT_EQ(parsed(text), "c1 d1 d2") << text;
  }
  EXPECT_EQ(parsed("c1c10b10", 10), "c1 c10 b10");
  EXPECT_EQ(parsed("p1paa1passs1psaa2--s3pas3", 30), "p1 pass a1 pass s1 pass aa2 pass s3 pass s3");
}

TEST(Moves, ReadsWhatAPgnMoveTextHolds) {
  for (const char* text : {"1. c1 {50% sure; (or\nd2)} d1 2. d2 34-30", "1.c1!? $3 1... d1?? 2.d2 1/2-1/2",
                           "1. c1 (1. a3 {)} (1. h2) a4) 1... d1\n2. d2 *", "1. c1 d1 ; d3 was better\n2. d2 1-0",
                           "1 c1 d1 2 d2", "[Event \"100% fun\"]\n\n1. c1 d1 2. d2", "c1-d1-d2", "c1; d1; d2",
                           "(c1)(d1)(d2)", "[[0, 2], [0, 3], [1, 3]]", R"(["c1", "d1", "d2"])", "('c1', 'd1', 'd2')"}) {
    EXPECT_EQ(parsed(text), "c1 d1 d2") << text;
  }
  EXPECT_EQ(parsed("1. c1 -\n2. d2"), "c1 pass d2");
  EXPECT_THAT(parsed("c1 {d1\nd2"), StartsWith("line 1: expected a '}'"));
  EXPECT_THAT(parsed("c1\n(d1 d2"), StartsWith("line 2: expected a ')'"));
  EXPECT_THAT(parsed("c1 1-0 d1"), StartsWith("line 1, column 8: expected nothing after the result"));
  for (const char* text : {"c1 14 24", "c1 (d,1)", "c1; d", "[FEN \"8/8 w\"] c1"}) {
    EXPECT_THAT(parsed(text), StartsWith("line 1, column ")) << text;
  }
}

TEST(Moves, SaysWhenAListIsOfTheFlatBoard) {
  EXPECT_THAT(played("f5 d6 c3", 8), HasSubstr("--flat is missing"));
  EXPECT_THAT(played("f5 d6 a1", 8), testing::Not(HasSubstr("--flat")));
}

TEST(Moves, SaysWhereAListIsWrong) {
  EXPECT_THAT(parsed("c1\nd1 j2"), StartsWith("line 2, column 4: j2 is off the board"));
  EXPECT_THAT(parsed("c1 d"), StartsWith("line 1, column 5: expected a row number"));
  EXPECT_THAT(parsed("(8,0)", 8, Topology::flat), HasSubstr("do not wrap"));
  EXPECT_THAT(parsed("(0,-1)", 8, Topology::flat), HasSubstr("do not wrap"));
}

TEST(Moves, AForcedPassMayBeLeftOut) {
  const std::string opening = "a3 d1 a4 d3 c1 b3 c3 d4";
  const Engine engine;
  const Position passed = play_moves(engine, Position::start(4), opening + " pass").position;
  const std::string reply = to_string(engine.legal_moves(passed).at(0));
  EXPECT_EQ(played(opening, 4), opening);
  const std::string expected = opening + " pass " + reply;
  for (const char* pass : {" ", " pass ", "pa", " PS ", " -- "}) {
    EXPECT_EQ(played((opening + pass).append(reply), 4), expected);
  }
}

TEST(Moves, RefusesIllegalMoves) {
  EXPECT_THAT(played("c1 a1", 8), StartsWith("line 1, column 4: move 2: "));
  EXPECT_THAT(played("pass", 8), StartsWith("line 1, column 1: move 1: "));
  EXPECT_EQ(played("c3 c1 c2 a3 b3 pass pass", 3), "c3 c1 c2 a3 b3");
  EXPECT_THAT(played("c3 c1 c2 a3 b3 pass pass pass", 3), HasSubstr("move 8: "));
}

}  // namespace
}  // namespace othorro
