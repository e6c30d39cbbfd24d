// The GTP server and its clock. The client needs real processes, and is tested through the command line.
#include <gmock/gmock.h>

#include <sstream>

#include "othorro/gtp.hpp"
#include "othorro/notation.hpp"
#include "play/players/clock.hpp"

namespace othorro {
namespace {

using namespace std::chrono_literals;

class Gtp : public testing::Test {
 protected:
  void serve(const Position& start, std::unique_ptr<Player> player = make_player("greedy")) {
    server_.emplace(Game(start), std::move(player));
  }

  void SetUp() override { serve(Position::start(8)); }

  /// Without the blank line, which it checks.
  std::string ask(const std::string& line) {
    const std::string reply = server_->reply(line);
    EXPECT_EQ(reply.find("\n\n"), reply.size() - 2) << line;
    return reply.substr(0, reply.size() - 2);
  }

  void order(const std::string& line) { EXPECT_EQ(ask(line), "= ") << line; }

  /// Leaves Black with a forced pass.
  void play_to_pass() {
    order("boardsize 4");
    for (const char* move : {"b a3", "w d1", "b a4", "w d3", "b c1", "w b3", "b c3", "w d4"}) {
      order(std::string("play ") + move);
    }
  }

  [[nodiscard]] std::string moves() const { return to_string(server_->game().moves()); }

  std::optional<GtpServer> server_;
};

TEST_F(Gtp, FollowsTheSyntax) {
  EXPECT_EQ(ask("protocol_version"), "= 2");
  EXPECT_EQ(ask(" 12\tna\x01me # a comment\r"), "=12 Othorro");
  EXPECT_EQ(ask("7 dance"), "?7 unknown command");
  EXPECT_EQ(ask("7"), "?7 unknown command");
  EXPECT_EQ(ask("name again"), "? syntax error");
  EXPECT_EQ(server_->reply(" \t# nothing"), "");
  EXPECT_FALSE(server_->finished());
  order("quit");
  EXPECT_TRUE(server_->finished());
}

TEST_F(Gtp, KnowsTheCommandsThatItLists) {
  std::vector<std::string> names;
  std::istringstream list(ask("list_commands").substr(2));
  for (std::string name; std::getline(list, name); names.push_back(name)) {
    EXPECT_EQ(ask("known_command " + name), "= true");
  }
  EXPECT_THAT(names, testing::IsSupersetOf({"protocol_version", "name", "version", "known_command", "list_commands",
                                            "quit", "boardsize", "clear_board", "komi", "play", "genmove", "undo",
                                            "reg_genmove", "showboard", "final_score", "time_settings", "time_left"}));
  EXPECT_EQ(ask("known_command dance"), "= false");
}

TEST_F(Gtp, TellsGoGuiTheRules) {
  serve(Position::start(4, Topology::flat));
  EXPECT_EQ(ask("gogui-rules_game_id"), "= Othello");
  EXPECT_EQ(ask("gogui-rules_board_size"), "= 4");
  EXPECT_EQ(ask("gogui-rules_legal_moves"), "= B1 A2 D3 C4");
  order("play b b1");
  EXPECT_EQ(ask("gogui-rules_side_to_move"), "= white");
  EXPECT_EQ(ask("gogui-rules_board"), "= ....\n.XO.\n.XX.\n.X..");
  EXPECT_EQ(ask("gogui-rules_captured_count"), "= 4 1");
  EXPECT_EQ(ask("gogui-rules_final_result"), "= The game is not over.");

  order("othorro-set_position XO-------------- O");
  EXPECT_EQ(ask("gogui-rules_legal_moves"), "= pass");
  order("play w pass");
  order("play b C1");
  EXPECT_EQ(ask("gogui-rules_legal_moves"), "= ");
  EXPECT_EQ(ask("gogui-rules_final_result"), "= Black wins: Black has 3 and White 0.");
}

TEST_F(Gtp, PlaysAndTakesBack) {
  order("play BLACK C1");
  EXPECT_EQ(ask("reg_genmove white"), "= c8");
  EXPECT_EQ(moves(), "c1");
  EXPECT_EQ(ask("genmove W"), "= c8");
  EXPECT_EQ(moves(), "c1 c8");
  order("undo");
  order("undo");
  EXPECT_EQ(ask("undo"), "? cannot undo");
  EXPECT_EQ(server_->game().position(), Position::start(8));
}

TEST_F(Gtp, AFailureChangesNothing) {
  order("play b c1");
  for (const char* line :
       {"play w a1", "play w e5", "play w i1", "play w pass", "play b pass", "play b c2", "play w 7"}) {
    EXPECT_EQ(ask(line), "? illegal move") << line;
  }
  for (const char* line : {"boardsize 1", "boardsize 65", "boardsize -8"}) {
    EXPECT_EQ(ask(line), "? unacceptable size") << line;
  }
  for (const char* line : {"boardsize x", "boardsize 99999999999", "play red c2", "play w", "genmove b", "komi nan",
                           "final_score", "time_settings 1 1 -1", "othorro-set_position XO X", "set_game Go"}) {
    EXPECT_THAT(ask(line), testing::StartsWith("? ")) << line;
  }
  EXPECT_EQ(moves(), "c1");
  order("undo");
  EXPECT_EQ(moves(), "");
}

TEST_F(Gtp, ANewGameResetsTheSideAndTheHistory) {
  for (const char* reset : {"clear_board", "boardsize 8"}) {
    order("play b c1");
    order(reset);
    EXPECT_EQ(server_->game().position(), Position::start(8));
    EXPECT_EQ(ask("undo"), "? cannot undo");
  }
}

TEST_F(Gtp, AFlatBoardStaysFlat) {
  serve(Position::start(8, Topology::flat));
  for (const char* line : {"boardsize 7", "boardsize 64"}) EXPECT_EQ(ask(line), "? unacceptable size");
  order("boardsize 4");
  EXPECT_EQ(ask("showboard"),
            "= \n     a  b  c  d\n  1  .  .  .  .\n  2  .  O  X  .\n  3  .  X  O  .\n  4  .  .  .  .\n"
            "4x4 flat board\nBlack to move");
}

TEST_F(Gtp, AForcedPassMayBeSentOrLeftOut) {
  play_to_pass();
  const std::string before = moves();
  EXPECT_EQ(ask("play w a1"), "? illegal move");
  const std::string reply = ask("reg_genmove w").substr(2);
  EXPECT_EQ(moves(), before);

  order("play w " + reply);
  EXPECT_EQ(moves(), before + " pass " + reply);
  order("undo");
  EXPECT_EQ(moves(), before);
  EXPECT_EQ(ask("genmove w"), "= " + reply);
  order("undo");
  order("play b pass");
  order("undo");
  EXPECT_EQ(ask("genmove b"), "= pass");
  EXPECT_EQ(moves(), before + " pass");
}

TEST_F(Gtp, ScoresAFinishedGame) {
  order("boardsize 2");
  EXPECT_EQ(ask("genmove b"), "= pass");
  order("play w pass");
  EXPECT_EQ(ask("final_score"), "= B+0");
  order("othorro-set_position OOOOOOOO-------- X");
  EXPECT_EQ(ask("final_score"), "= W+8");

  serve(Position::start(2, Topology::flat));
  EXPECT_EQ(ask("final_score"), "= 0");
  order("othorro-set_position XXXXXXXX-------- O");
  EXPECT_EQ(ask("final_score"), "= B+16");
}

TEST_F(Gtp, GivesThePlayerItsShareOfTheClock) {
  static std::optional<Seconds> given;
  struct Spy : Player {
    [[nodiscard]] std::string name() const override { return "spy"; }
    Square choose(const Game&, const ChooseOptions& options) override {
      given = options.time;
      return {0, 2};
    }
  };
  serve(Position::start(8), std::make_unique<Spy>());
  const auto seconds_given = [&] {
    ask("reg_genmove b");
    return given.value_or(-1s).count();
  };
  EXPECT_EQ(seconds_given(), -1);
  order("time_settings 320 0 0");
  EXPECT_DOUBLE_EQ(seconds_given(), 8);
  order("time_left w 1 0");
  order("time_left b 10 2");
  EXPECT_DOUBLE_EQ(seconds_given(), 4);
  order("clear_board");
  EXPECT_DOUBLE_EQ(seconds_given(), 8);
  order("time_settings 0 1 0");
  EXPECT_EQ(seconds_given(), -1);
}

TEST_F(Gtp, BestKeepsItsWinAcrossUndoWithNoTimeLeft) {
  serve(Position::start(8), make_player("best:1000"));
  order("othorro-set_position OX--O-OXOO--OXO-OOOX--OOXXOOXOOXOO-O O");
  for (const char* command :
       {"genmove w", "time_left w 0 0", "play b d1", "genmove w", "undo", "undo", "play b f1", "genmove w"}) {
    ASSERT_EQ(ask(command).front(), '=') << command;
  }
  // Black plays perfectly from here.
  Engine engine;
  while (const std::optional<Move> move = engine.solve(server_->game().position()).best_move) {
    const bool black = server_->game().position().side() == Side::black;
    ASSERT_EQ(ask(black ? "play b " + to_string(*move) : "genmove w").front(), '=');
  }
  EXPECT_THAT(ask("final_score"), testing::StartsWith("= W+"));
}

TEST_F(Gtp, GosColumnsLeaveOutI) {
  const GtpOptions go{.go_columns = true};
  server_.emplace(Game(Position::start(10)), make_player("greedy"), go);
  EXPECT_EQ(ask("play b i2"), "? illegal move");
  EXPECT_EQ(ask("play b l2"), "? illegal move");
  order("play b K2");
  EXPECT_EQ(moves(), "j2");
  EXPECT_THAT(ask("showboard"), testing::HasSubstr("  h  j  k\n"));

  server_.emplace(Game(Position::start(25)), make_player("greedy"), go);
  order("play b z2");
  const std::string reply = ask("genmove w");
  EXPECT_EQ(moves(), "y2 y3");
  EXPECT_EQ(reply, "= z3");
  EXPECT_EQ(ask("boardsize 26"), "? unacceptable size");
  EXPECT_THROW(GtpServer(Game(Position::start(26)), make_player("greedy"), go), Error);
}

TEST(GameClock, GoesFromMainTimeToPeriods) {
  GameClock clock({.main = 7s, .period = 20s, .period_moves = 2});
  const auto share = [&] { return clock.allowance(10).value().count() / 0.8; };
  EXPECT_DOUBLE_EQ(share(), 1 + 10);
  clock.spend(9s);  // The move that ends the main time is the first of a period.
  EXPECT_DOUBLE_EQ(share(), 18);
  clock.spend(5s);
  EXPECT_DOUBLE_EQ(share(), 10);
  clock.spend(5s);
  EXPECT_DOUBLE_EQ(share(), 15);
}

TEST(GameClock, NeverGivesLessThanNothing) {
  GameClock clock({.main = 1s, .period = 0s});
  clock.spend(5s);
  EXPECT_EQ(clock.allowance(10), 0s);
}

}  // namespace
}  // namespace othorro
