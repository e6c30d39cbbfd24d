// The NBoard server and its clocks. The client needs real processes, and is tested through the command line.
#include "othorro/nboard.hpp"

#include <gmock/gmock.h>

#include <future>

#include "play/nboard/clocks.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

using ::testing::_;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::MatchesRegex;
using ::testing::StartsWith;
using Lines = std::vector<std::string>;

std::string set_game(const Position& start, const std::string& more = "") {
  std::string board = to_string(start);
  std::ranges::replace(board, 'X', '*');
  return "set game (;GM[Othello]TY[8]BO[8 " + board + ']' + more + ";)";
}

/// The replies that start with `kind`.
Lines replies(const Lines& commands, const std::string& kind = "") {
  Lines sent;
  NBoardServer server([&](const std::string& line) { sent.push_back(line); });
  for (const std::string& command : commands) EXPECT_TRUE(server.receive(command));
  server.finish();
  std::erase_if(sent, [&](const std::string& line) { return !line.starts_with(kind); });
  return sent;
}

/// Black must pass, and then White wins with c1.
Position before_a_pass() {
  Position position(8, Topology::flat);
  position.set({0, 0}, Cell::white);
  position.set({0, 1}, Cell::black);
  return position;
}

TEST(NBoardThread, AnswersInOrderAndIgnoresWhatItDoesNotKnow) {
  EXPECT_THAT(replies({"nboard 2", "", "dance 3", "set contempt 0", " set  depth\t6\r", "ping 17", "learn"}),
              ElementsAre("set myname Othorro", "set myname Othorro6", "pong 17", "learned"));
}

TEST(NBoardThread, GoNamesAMoveAndDoesNotPlayIt) {
  const Lines moves = replies({"set depth 4", "move f5/0.25/1.5", "go", "go"}, "===");
  const auto is_reply = MatchesRegex(R"(=== (F4|D6|F6)/-?[0-9]+\.[0-9]{2}/[0-9]+\.[0-9]{2})");
  EXPECT_THAT(moves, ElementsAre(is_reply, is_reply));
}

TEST(NBoardThread, APassIsAnsweredAndMayBeLeftOut) {
  const std::string game = set_game(before_a_pass());
  EXPECT_THAT(
      replies({game, "go", "move PA", "go", game, "move C1", "go", set_game(before_a_pass(), "B[PA]"), "go"}, "==="),
      ElementsAre(StartsWith("=== PA/-64.00"), StartsWith("=== C1/64.00"), StartsWith("=== PA/-64.00"),
                  StartsWith("=== C1/64.00")));
}

TEST(NBoardThread, HintGivesSoManyMovesAtEachDepth) {
  const auto at_depth = [](char depth) { return MatchesRegex(std::string(R"(search ([A-H][1-8])+ \S+ 0 )") + depth); };
  EXPECT_THAT(replies({"set depth 2", "hint 2"}, "search"),
              ElementsAre(at_depth('1'), at_depth('1'), at_depth('2'), at_depth('2')));
}

TEST(NBoardThread, OnlyAProvedScoreIsAHundredPercent) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Position ending = played_out(8, 11, seed, Topology::flat);
    Lines expected;
    for (const auto& [move, score] : Engine().solve(ending, {.all_moves = true}).moves) {
      expected.push_back(nboard::name_of(move) + ' ' + std::to_string(score) + ".00 0 100%");
    }
    Lines proved;
    for (const std::string& line : replies({set_game(ending), "hint 64"}, "search")) {
      if (line.ends_with(" 100%")) proved.push_back(line.substr(7, 2) + line.substr(line.find(' ', 7)));
    }
    EXPECT_THAT(proved, ::testing::UnorderedElementsAreArray(expected)) << ending;
  }
}

TEST(NBoardThread, AnalyzeCountsPassesAndValuesForBlack) {
  EXPECT_THAT(replies({set_game(before_a_pass(), "B[PA]W[C1]"), "analyze"}, "analysis"),
              ElementsAre("analysis 2 -64.00", "analysis 1 -64.00", "analysis 0 -64.00"));
}

TEST(NBoardThread, ABadCommandNamesItsCauseAndChangesNothing) {
  for (const auto& [command, cause] :
       std::vector<std::pair<std::string, std::string>>{{"move A1", "taken"},
                                                        {"move Z9", "Z9"},
                                                        {"set depth deep", "whole number"},
                                                        {"hint 0", "whole number"},
                                                        {"set game", "expected a game"},
                                                        {"set game (;GM[Othello]BO[8 ---", "cut short"},
                                                        {set_game(before_a_pass(), "B[PA]W[H8]"), "flips no disc"},
                                                        {"set game (;GM[Othello]BO[4 -----O*--*O----- *];)", "8x8"}}) {
    const Lines sent = replies({set_game(before_a_pass()), command, "go"});
    EXPECT_THAT(sent.front(), ::testing::AllOf(StartsWith("status "), HasSubstr(cause)));
    EXPECT_THAT(sent.back(), StartsWith("=== PA/")) << command;
  }
}

// None of these searches would ever end by itself.
TEST(NBoardThread, PingStopsASearchWhateverComesBetween) {
  for (const char* command : {"go", "hint 3", "analyze"}) {
    Lines sent;
    std::promise<void> started;
    NBoardServer server([&](const std::string& line) {
      sent.push_back(line);
      if (sent.size() == 2) started.set_value();
    });
    server.receive("set depth 60");
    server.receive(command);
    started.get_future().wait();
    for (const char* next : {"move F5", "ping 2"}) server.receive(next);
    server.finish();
    EXPECT_EQ(sent.back(), "pong 2");
    if (command == std::string("go")) {
      EXPECT_THAT(sent, Contains(MatchesRegex("=== (D3|C4|F5|E6)/.*")));
    }
  }
}

TEST(NBoardThread, TheClockQuitAndTheDestructorEachEndASearch) {
  EXPECT_THAT(replies({"set depth 60", set_game(Position::start(8, Topology::flat), "TI[0:01]"), "go"}, "==="),
              ElementsAre(_));
  for (const bool quits : {true, false}) {
    std::atomic<int> answers = 0;
    NBoardServer server([&](const std::string& line) { answers += line.starts_with("===") ? 1 : 0; });
    for (const char* command : {"set depth 60", "go"}) server.receive(command);
    if (!quits) continue;
    EXPECT_FALSE(server.receive("quit"));
    server.finish();
    EXPECT_EQ(answers, 1);
  }
}

TEST(NBoardThread, TheCallerGetsAStopAndWhatSendThrows) {
  NBoardServer mute([](const std::string&) { throw std::length_error("full"); });
  mute.receive("learn");
  EXPECT_THROW(mute.finish(), std::length_error);

  Lines sent;
  NBoardServer stopped([&](const std::string& line) { sent.push_back(line); }, {.stop = [] { return true; }});
  stopped.receive("go");
  EXPECT_THROW(stopped.finish(), Interrupted);
  std::erase_if(sent, [](const std::string& line) { return line.starts_with("search"); });
  EXPECT_THAT(sent, IsEmpty());
}

/// The time that a side plans with. With no empty square, a move is allowed 0.4 of it.
double time_left(const nboard::Clocks& clocks, Side side = Side::black) {
  return clocks.allowance(side, 0).value().count() / 0.4;
}

TEST(NBoardClocks, EachSideSpendsItsOwnTime) {
  nboard::Clocks clocks("(;GM[Othello]TI[1:00:10//02:00]BO[8 - *]B[F5//1:00.5]W[F6/-1.00/4]B[E6];)");
  EXPECT_NEAR(time_left(clocks), 3549.5, 1e-6);
  clocks.charge(Side::white, "F4//6");
  EXPECT_NEAR(time_left(clocks, Side::white), 3600, 1e-6);

  const nboard::Clocks uneven("(;GM[Othello]TB[30]TW[0];)");
  EXPECT_NEAR(time_left(uneven), 30, 1e-6);
  EXPECT_EQ(uneven.allowance(Side::white, 0), std::nullopt);
}

TEST(NBoardClocks, GraceComesOnceAfterTheMainTimeAndAnIncrementAfterEachMove) {
  for (const auto& [game, left] : {std::pair{"TI[5:00]B[F5//290]", 10},
                                   {"TI[5:00]B[F5//299]", 121},
                                   {"TI[5:00]B[F5//301]", 119},
                                   {"TI[5:00]B[F5//301]B[E6//118]", 1},
                                   {"TI[5:00]B[F5//301]B[E6//125]", 0},
                                   {"TI[5:00//30]B[F5//301]", 29},
                                   {"TI[5:00//0]B[F5//301]", 0},
                                   {"TI[5:00/10]B[F5//200]B[E6//105]", 15},
                                   {"TI[5:00/10]B[F5//500]", 0}}) {
    EXPECT_NEAR(time_left(nboard::Clocks(game)), left, 1e-6) << game;
  }
}

TEST(NBoardThread, GoReachesItsDepthInTheGraceTime) {
  const std::string game = set_game(Position::start(8, Topology::flat), "TI[5:00]B[F5//301]W[D6//1]");
  EXPECT_THAT(replies({"set depth 6", game, "go"}, "search").back(), ::testing::EndsWith(" 0 6"));
}

}  // namespace
}  // namespace othorro::testing
