// Each format of games, and each way of getting one wrong.
#include "othorro/records.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "othorro/engine.hpp"
#include "othorro/notation.hpp"
#include "othorro/saved_game.hpp"

namespace othorro {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

std::string sample(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(OTHORRO_TEST_DATA "/" + name, std::ios::binary).rdbuf();
  return text.str();
}

std::vector<GameRecord> records_of(const std::string& text, const RecordOptions& options = {}) {
  const Engine engine;
  std::istringstream input(text);
  RecordReader reader(engine, input, options);
  std::vector<GameRecord> records;
  while (const auto record = reader.next()) records.push_back(*record);
  return records;
}

/// For each game its board and its moves, as "flat 8: f5 d6"; for each fault, the message.
std::vector<std::string> games_of(const std::string& text, const RecordOptions& options = {}) {
  const Engine engine;
  std::istringstream input(text);
  RecordReader reader(engine, input, options);
  for (std::vector<std::string> found;;) {
    try {
      const auto game = reader.next();
      if (!game) return found;
      found.push_back((game->start.topology() == Topology::flat ? "flat " : "torus ") +
                      std::to_string(game->start.size()) + ": " + to_string(game->moves));
    } catch (const Error& error) {
      found.emplace_back(error.what());
    }
  }
}

SavedGame loaded(const std::string& text, const SavedGame& current = {Position::start(8)}) {
  std::istringstream input(text);
  return read_saved_game(Engine(), input, current);
}

const std::string ggf_start = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
const std::string ggf_game = "(;GM[Othello]" + ggf_start + "B[f5]W[d6];)";
const std::string f5_d6 = "flat 8: f5 d6";

TEST(Records, TheFormatsAgreeOnTheMoves) {
  const auto wthor = records_of(sample("inputs/wthor.wtb"));
  ASSERT_EQ(wthor.size(), 2);
  EXPECT_THAT(to_string(wthor[0].moves), AllOf(StartsWith("f5 f4 g3"), testing::EndsWith("a2 pass b1")));
  EXPECT_EQ(wthor[1].place, "game 2");
  for (const char* name : {"inputs/ggf.ggf", "inputs/pgn.pgn"}) {
    EXPECT_EQ(games_of(sample(name)), games_of(sample("inputs/wthor.wtb"))) << name;
  }
}

TEST(Records, ReadsAMoveListALine) {
  EXPECT_THAT(
      games_of("c1 c8 % game 1\nb8b7\nb8b7\nc1 a1\n[[0, 2], [7, 2], [4, 4]]\nstart:4 X c1 d1\n"),
      ElementsAre("torus 8: c1 c8", StartsWith("line 2, column 3: move 2"), StartsWith("line 3,"),
                  StartsWith("line 4, column 4: move 2"), StartsWith("line 5, column 18: move 3"), "torus 4: c1 d1"));
  EXPECT_THAT(games_of("1. f5 d6\n2. c3\n1. f5 d6\n\nf5", {.topology = Topology::flat}),
              ElementsAre(f5_d6 + " c3", f5_d6, "flat 8: f5"));
  EXPECT_THAT(games_of("c1", {.topology = Topology::flat, .size = 5}), ElementsAre(HasSubstr("even size")));
}

TEST(Records, FormsMix) {
  const std::string grid = "#O.\nO#.\n...\n";
  EXPECT_THAT(games_of(grid + ggf_game + "\n" + grid + "[Event \"\"]\n1. f5 d6\nstart:5 X\n" + grid + "c1\n"),
              ElementsAre("torus 3: ", f5_d6, "torus 3: ", f5_d6, "torus 5: ", "torus 3: ", "torus 8: c1"));
  const auto titled = records_of("c1 c8\n" + grid);
  ASSERT_EQ(titled.size(), 1);
  EXPECT_THAT(titled[0].notes, ElementsAre(HasSubstr("title")));
}

TEST(Records, GivesTheFieldsOfAPosition) {
  const auto records = records_of(
      "start:4 X ;D1 4 ;D2 12 % a note\nstart:4;O;D1 4\nstart:4 X c1 ;D1 3\nstart:4 X,c1,d1,7\n4/1pP1/1Pp1/4 b - - 0 1 "
      ";D1 4\n4/1pP1/1Pp1/4 w;D1 2");
  std::vector<std::string> fields;
  fields.reserve(records.size());
  for (const GameRecord& record : records) fields.push_back(record.fields);
  EXPECT_THAT(fields, ElementsAre(";D1 4 ;D2 12", ";D1 4", ";D1 3", "7", ";D1 4", ";D1 2"));
}

TEST(Records, ReadsAWorkUnit) {
  std::string unit = sample("job-format-1/1.unit");
  EXPECT_THAT(games_of(unit), ElementsAre("torus 4: ", "torus 4: "));
  unit.replace(unit.find("torus"), 5, "flat");
  EXPECT_THAT(games_of(unit + "start:5 X"), ElementsAre("flat 4: ", "flat 4: ", "torus 5: "));
}

TEST(Records, OnlyAPositionIsOverruledAndItGetsANote) {
  const RecordOptions torus{.topology = Topology::torus};
  const GameRecord position = records_of("4/1pP1/1Pp1/4 b", torus).at(0);
  EXPECT_EQ(position.start.topology(), Topology::torus);
  EXPECT_THAT(position.notes, ElementsAre(HasSubstr("the text is for the flat board")));
  EXPECT_THAT(records_of("start:4 X", torus).at(0).notes, IsEmpty());
  for (const std::string& text :
       {ggf_game, "[Event \"A\"]\n1. f5"s, "f5 % game 1: 8x8 flat board"s, sample("games/saved-format-1-flat.txt"),
        "othorro-proof 1\ntopology flat\nXOOX X 0 0 leaf"s}) {
    const GameRecord game = records_of(text, torus).at(0);
    EXPECT_EQ(game.start.topology(), Topology::flat) << text;
    EXPECT_THAT(game.notes, ElementsAre(HasSubstr("stays"))) << text;
  }
  EXPECT_THAT(games_of("start:4 X\nstart:4 X torus\nf5", {.default_topology = Topology::flat}),
              ElementsAre("flat 4: ", "torus 4: ", "flat 8: f5"));
}

TEST(Records, ReadsTables) {
  for (const char* text : {
           "board,side\nXO-OX----,O\n",
           "Side To Move,id,Position\nwhite,7,XO-OX----\n",
           ",board,score,turn,best_move\n0,XO-OX----,3,O,c1\n",
           "\"name\",\"board\",\"side\",\"note\",\"more\"\n\"Lee, Ann\",\"XO-OX----\",\"O\",,\n",
           "etat,couleur\nXO-OX----,O\n",
           "board\nXO-OX---- O\n",
           "7,XO-OX----,O\n",
           ",XO-OX----,O\n",
           "sep=,\nplayer,board,side\nX,XO-OX----,O\n",
       }) {
    for (const char delimiter : {',', ';', '\t'}) {
      std::string file = text;
      std::replace(file.begin(), file.end(), ',', delimiter);
      const auto records = records_of(file);
      ASSERT_EQ(records.size(), 1) << file;
      EXPECT_EQ(to_string(records[0].position), "XO-OX---- O") << file;
    }
  }
  EXPECT_THAT(games_of("board,topology,moves\nstart:4,flat,b1\nstart:4,torus,\nstart:4,ring,\nstart:4,flat,b1,a1\n"),
              ElementsAre("flat 4: b1", "torus 4: ", StartsWith("line 4, column 9"), HasSubstr("more cells")));
}

TEST(Records, ReadsAColumnOfMoves) {
  for (const char* text :
       {"id,winner,moves\n7,1,f5d6\n", "moves;id\nf5 d6;7\n", "id,game_moves,black\n7,\"f5,d6\",p1\n", "7,-1,f5d6\n",
        "id;moves;a;b\n7;f5d6;;\n", "name\tmoves\nAnn Lee\tF5 D6\n", "moves\nf5d6\n"}) {
    EXPECT_THAT(games_of(text, {.topology = Topology::flat}), ElementsAre(f5_d6)) << text;
  }
  for (const char* text : {"1,1,f5d6\n2,-1,f5d6\n", "1, 1, f5d6\n2, 1, f5d6\n", "1\t1\tf5d6\n2\t1\tf5d6\n"}) {
    EXPECT_THAT(games_of(text, {.topology = Topology::flat}), ElementsAre(f5_d6, f5_d6)) << text;
  }
  EXPECT_THAT(games_of("size,flat,moves\n4,true,b1\n8,True,f5a1\n"),
              ElementsAre("flat 4: b1", StartsWith("line 3, column 10: move 2")));
}

TEST(Records, ReadsGgf) {
  EXPECT_THAT(games_of("2 " + ggf_game + ggf_game + "\n(;GM[othello]PB[5% ;) \\] B[a1]KB[1]RB[2]\n" + ggf_start +
                       "\nB[F5//]C[two\nlines]W[D6/-1.5/0.2]\n;)"),
              ElementsAre(f5_d6, f5_d6, f5_d6));
  EXPECT_THAT(games_of("(;BO[4\n  *O--\n  ----\n  ----\n  ----\n  O]W[PA]B[c1];)\n(;BO[4 *O-------------- O]B[c1];)"),
              ElementsAre("flat 4: pass c1", "flat 4: pass c1"));
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"(;" + ggf_start + "B[f5]W[a1];)", "line 1: move 2: White cannot play a1"},
      {"(;" + ggf_start + "W[f5];)", "line 1: f5 is given to the side"},
      {"(;" + ggf_start + "B[f5]W[d", "line 1: the game is cut short"},
      {"(;GM[Checkers];)", "line 1: the game is 'Checkers'"},
      {"(;B[f5];)", "line 1: expected the board"},
      {"(;BO[4 *O-- ---Z ---- ---- O];)", "line 1: "},
  };
  for (const auto& [text, message] : faults) {
    EXPECT_THAT(games_of((text + "\n").append(ggf_game)), ElementsAre(StartsWith(message), f5_d6));
  }
}

TEST(Records, ReadsPgn) {
  const std::string game = "[Event \"A\"]\n1. f5 d6\n";
  for (const std::string& text :
       {game, "[Event \"5% \"off\"\"] [Site \"?\"]\n\n1. F5 {a\n\n1. c4 is no worse}\n\nd6 ; c3\n*\n\n"s,
        "[Event \"A\"] 1. f5 (1. c4\nc3) d6 1/2-1/2\n"s}) {
    EXPECT_THAT(games_of(text + text), ElementsAre(f5_d6, f5_d6)) << text;
  }
  EXPECT_THAT(games_of("[Event \"A\"]\n1. f5 a1\n2. c3 d3\n" + game),
              ElementsAre(StartsWith("line 2, column 7"), f5_d6));
  EXPECT_THAT(games_of("[Event \"A\"]\n1. f5 {oh\n" + game), ElementsAre(StartsWith("line 2: expected a '}'"), f5_d6));
  EXPECT_THAT(games_of("[Event \"A\"]\n*\n\n" + game), ElementsAre("flat 8: ", f5_d6));

  const auto set_up = records_of("[FEN \"3P/4/4/pP2 b - - 0 1\"]\n1. c1");
  EXPECT_EQ(to_string(set_up.at(0).start), "XO-------------O X");
  EXPECT_EQ(to_string(set_up.at(0).position), "XXX------------O O");
  EXPECT_THAT(games_of("[FEN \"4/4/3/pP2 b\"]\n1. c1\n" + game), ElementsAre(StartsWith("line 1, column 11"), f5_d6));
}

TEST(Records, PgnMayBreakItsLinesBetweenAnyTokens) {
  const std::vector<std::string> tokens = {"{first}",
                                           "[ Event \"a \\\"] b\" ]",
                                           "[Site \"C:\\\"]",
                                           "{ [%clk 0:05] }",
                                           "1.",
                                           "f5",
                                           "{",
                                           "[Event \"not one\"]",
                                           "1. c4",
                                           "}",
                                           "(",
                                           "1.",
                                           "c4",
                                           "1...",
                                           "c3",
                                           ")",
                                           "1...",
                                           "d6",
                                           "$1",
                                           "{[%eval 1]}",
                                           "2.",
                                           "--",
                                           "--",
                                           "0-1",
                                           "{last}"};
  for (const char* gap : {"\n", "\n\n", "\n; a remark (\n", "\n% an escape\n"}) {
    for (std::size_t period = 1; period <= tokens.size(); ++period) {
      for (std::size_t phase = 0; phase < period; ++phase) {
        std::string text;
        for (std::size_t i = 0; i < 2 * tokens.size(); ++i) {
          text.append(tokens[i % tokens.size()]).append(i % period == phase ? gap : " ");
        }
        ASSERT_THAT(games_of(text), ElementsAre(f5_d6, f5_d6)) << text;
      }
    }
  }
}

TEST(Records, ACommentBeforeABoardOnItsLineOpensNoGame) {
  EXPECT_EQ(games_of("{a comment} XO--OX---------- X"), games_of("XO--OX---------- X"));
  EXPECT_THAT(games_of("{from XO--OX---------- X} 1. f5 d6", {.topology = Topology::flat}), ElementsAre(f5_d6));
}

TEST(Records, APgnGameMayHaveOnlyTags) {
  const std::string set_up = "[Event \"A\"]\n[FEN \"3P/4/4/pP2 b\"]\n";
  for (const char* next :
       {"[Event \"B\"]\n", "\n[Event \"B\"]\n", "\n[Site \"B\"]\n[Event \"B\"]\n", "*\n[Site \"B\"]\n"}) {
    EXPECT_THAT(games_of(set_up + next + "\n1. f5 d6"), ElementsAre("flat 4: ", f5_d6)) << next;
  }
  EXPECT_THAT(games_of("[Event \"A\"]\n\n[Site \"B\"]\n[Note \"C\"]\n[Note \"D\"]\n\n1. f5 d6"), ElementsAre(f5_d6));
}

TEST(Records, NothingInPgnIsTakenForABoard) {
  for (const char* text :
       {"[Date \"????.??.??\"]\n[Time \"??:??:??\"]\n1. f5 d6", "[Event \"A\"]\n{\n#O.\nO#.\n...\n}\nf5 d6",
        "[Event \"A\"]\n1. f5 d6 2.\n-- -- *", "[Event \"A\"]\n1. f5 (1. c4) {[%clk 1]}\nd6",
        "; {2024\n; f5 f6\n[Event \"A\"]\n1. f5\n1. ... d6"}) {
    EXPECT_THAT(games_of(text), ElementsAre(f5_d6)) << text;
  }
  EXPECT_THAT(games_of("[Event \"A\"]\n1. f5 d6\n\n#O.\nO#.\n...\n"), ElementsAre(f5_d6, "torus 3: "));
  EXPECT_THAT(games_of("[Event \"A\"]\n1. f5 d6\n{\"board\": \"XOOX\"}"), ElementsAre(f5_d6, "torus 2: "));
  EXPECT_THAT(games_of("{board: XOOX}"), ElementsAre(HasSubstr("after this comment")));
}

TEST(Records, OnlyDashesAtTheEndArePadding) {
  EXPECT_THAT(games_of("[Event \"A\"]\n1. f5 --\n2. -- --\n*"), ElementsAre("flat 8: f5"));
  EXPECT_THAT(games_of("[Event \"A\"]\n\n1. f5 --\n2. d6 --"), ElementsAre(StartsWith("line 3, column 7: move 2")));
  EXPECT_THAT(games_of("[Event \"A\"]\n1. f5 pass"), ElementsAre(HasSubstr("move 2")));
  EXPECT_THAT(games_of("c1 --"), ElementsAre(HasSubstr("move 2")));
}

TEST(Records, NoGgfValueHidesAMove) {
  const auto game_with = [](const char* value) {
    return "(;" + ggf_start + value + "B[f5]" + value + "W[d6]" + value + ";)" + ggf_game;
  };
  for (const char* value : {R"(C[C:\games\])", R"(C[\] )", "C[\\]\n", R"(C[\\])", R"(C[a\b])", R"(C[a \] b :) c])",
                            "C[a [b] :) c]", R"(C[(a\])])"}) {
    EXPECT_THAT(games_of(game_with(value)), ElementsAre(f5_d6, f5_d6)) << value;
  }
}

TEST(Records, RefusesOtherRulesByName) {
  const auto of_type = [](const std::string& type) {
    return games_of("(;" + ggf_start + "TY[" + type + "]B[f5]W[d6];)");
  };
  for (const char* type : {"8a", "s8ar20", "8r16A", "8 anti"}) {
    EXPECT_THAT(of_type(type), ElementsAre(HasSubstr("anti-Othello"))) << type;
  }
  for (const char* type : {"88", "s88r18k"}) EXPECT_THAT(of_type(type), ElementsAre(HasSubstr("octagon"))) << type;
  for (const char* type : {"8", "s8r18", "8k", "8b", "standard", ""})
    EXPECT_THAT(of_type(type), ElementsAre(f5_d6)) << type;
  EXPECT_THAT(games_of("[Variant \"Anti-Reversi\"]\n1. f5\n[Variant \"Standard\"]\n1. f5 d6"),
              ElementsAre(HasSubstr("anti-Othello"), f5_d6));
}

TEST(Records, ReadsIndentedListsOfMoves) {
  const RecordOptions flat{.topology = Topology::flat};
  EXPECT_THAT(games_of(sample("inputs/moves-indented.json") + "f5", flat), ElementsAre(f5_d6 + " c3 d3", "flat 8: f5"));
  for (const char* text : {"[\n  \"f5\",\n  \"d6\"\n]\n", "['f5',\n 'd6']\n", "[(4, 5),\n (5, 3)]\n",
                           "// saved today\n[(4.0, 5.0), (5.0, 3.0)]\n"}) {
    EXPECT_THAT(games_of(text + std::string(text), flat), ElementsAre(f5_d6, f5_d6)) << text;
  }
}

TEST(Records, RefusesADamagedWthorFile) {
  const std::string file = sample("inputs/wthor.wtb");
  const auto good = StartsWith("flat 8: f5");
  const auto with = [&](std::size_t offset, const std::string& bytes) {
    return games_of(std::string(file).replace(offset, bytes.size(), bytes));
  };
  EXPECT_THAT(games_of(file.substr(0, 100)), ElementsAre(good, HasSubstr("promises 2 games, but the file holds 1")));
  EXPECT_THAT(with(25, "\x0B"), ElementsAre(StartsWith("game 1: move 2: "), good));
  EXPECT_THAT(with(25, "\x13"), ElementsAre("game 1: the byte 19 is no move", good));
  EXPECT_THAT(with(12, "\x0A"), ElementsAre(HasSubstr("8x8")));
  EXPECT_THAT(with(13, "\x01"), ElementsAre(HasSubstr("solitaires")));
  EXPECT_THAT(with(4, "\0\0\0\0\x05"s), ElementsAre(HasSubstr("names, not games")));
  EXPECT_THAT(with(0, "\0\0\0\0"s), ElementsAre(good, good));
}

TEST(Records, TakesNoTextForWthor) {
  std::string big_endian;
  for (const char c : "\n\nstart:4 X\nc1\n"s) big_endian += {'\0', c};
  EXPECT_THAT(games_of("\xFE\xFF" + big_endian), ElementsAre("torus 4: ", "torus 8: c1"));
  EXPECT_THAT(games_of(big_endian), ElementsAre(HasSubstr("UTF-16 with a byte order mark")));
}

TEST(Records, OpensAMatchFileOfTheFirstRelease) {
  const std::string file = sample("games/match-format-1.txt");
  const auto records = records_of(file, {.size = 6});
  ASSERT_EQ(records.size(), 6);
  std::istringstream lines(file);
  for (const GameRecord& record : records) {
    std::string line;
    std::getline(lines, line);
    EXPECT_THAT(line, AllOf(StartsWith(to_string(record.moves) + " % game"),
                            HasSubstr("Black (#) " + std::to_string(record.position.count(Cell::black)) +
                                      ", White (O) " + std::to_string(record.position.count(Cell::white)) + ":")));
  }
}

TEST(SavedGames, EveryFormatOpensWhole) {
  const std::string torus = sample("games/saved-format-1.txt");
  const std::string flat = sample("games/saved-format-1-flat.txt");
  const std::string second = sample("games/saved-format-2.txt");
  EXPECT_EQ(to_string(loaded(torus)),
            "% torus: XO--OX---------- X\n% format: 2\n% you: White\na3 d1 a4 d3 c1 b3 c3 d4 pass\n");
  EXPECT_EQ(to_string(loaded(flat)),
            "% flat: -------+------OX----XO-------------- O\n% format: 2\n% you: White\nd2 c2\n");
  EXPECT_EQ(to_string(loaded(second)), second);
  EXPECT_EQ(loaded(second).opponent, "ordered:2");
  EXPECT_THAT(games_of(torus + to_string(SavedGame{Position::start(5)}) + flat + second),
              ElementsAre("torus 4: a3 d1 a4 d3 c1 b3 c3 d4 pass", "torus 5: ", "flat 6: d2 c2", "torus 4: c1 d1 d2"));
}

TEST(SavedGames, WhatTheFileLeavesOutStays) {
  const SavedGame current{Position::start(4), {}, Side::white, "greedy"};
  EXPECT_EQ(to_string(loaded("c1\r\nd1", current)),
            "% torus: XO--OX---------- X\n% format: 2\n% you: White\n% opponent: greedy\nc1 d1\n");
}

TEST(SavedGames, AnyOtherGameOrPositionLoadsOnItsOwnBoard) {
  for (const std::string& text :
       {ggf_game, "[Event \"A\"]\n1. f5 d6"s, "f5 d6 % game 1: 8x8 flat board"s, "start:8 X f5d6; flat"s}) {
    const SavedGame game = loaded(text, {Position::start(4)});
    EXPECT_EQ(game.start, Position::start(8, Topology::flat)) << text;
    EXPECT_EQ(to_string(game.moves), "f5 d6") << text;
  }
}

TEST(SavedGames, NeverNameACommand) {
  for (const std::string name : {"gtp:rm", "GTP:rm", " gtp:rm", "gtp:/bin/sh -c x", "greedy\n% opponent: gtp:rm"}) {
    EXPECT_THAT(to_string(SavedGame{Position::start(4), {}, Side::black, name}), Not(HasSubstr("opponent")));
    EXPECT_THAT(loaded("% opponent: " + name).opponent.value_or(""), testing::AnyOf("", "greedy"));
  }
}

TEST(SavedGames, RefusesALaterFormatOrABadStart) {
  const std::string later = "% torus: start:4 X\n% format: 3\nc1\n";
  EXPECT_THROW(loaded(later), Error);
  EXPECT_THAT(games_of(later), ElementsAre(HasSubstr("a later version")));
  EXPECT_THAT(games_of("% torus: XO?!\n% you: Black\nc1\n"), ElementsAre(StartsWith("line 1, column 13")));
}

TEST(SavedGames, AreToldFromOtherFiles) {
  EXPECT_THAT(games_of("% flat: some openings\nc1\nc1\n"), ElementsAre("torus 8: c1", "torus 8: c1"));
  EXPECT_THAT(games_of("% torus: start:4 X\n"), IsEmpty());
  for (const auto& [text, expected] :
       {std::pair(""s, true), {sample("games/saved-format-1.txt"), true}, {"c1 d1", false}}) {
    std::istringstream input(text);
    EXPECT_EQ(may_save_over(input), expected) << text;
  }
}

}  // namespace
}  // namespace othorro
