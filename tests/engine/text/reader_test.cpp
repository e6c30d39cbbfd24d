// Each form that a position comes in, and each way of getting one wrong.
#include "othorro/reader.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "othorro/limits.hpp"
#include "othorro/notation.hpp"

namespace othorro {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;
using testing::StartsWith;

/// For each position its board, with its side if the text gives one; for each fault, the message.
std::vector<std::string> read_all(const std::string& text, Topology topology = Topology::torus) {
  std::istringstream input(text);
  PositionReader reader(input, topology);
  std::vector<std::string> found;
  for (;;) {
    try {
      const auto parsed = reader.next();
      if (!parsed) return found;
      found.push_back(parsed->has_side ? to_string(parsed->position) : board_string(parsed->position));
    } catch (const Error& error) {
      found.emplace_back(error.what());
    }
  }
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string result;
  for (std::size_t i = 0; i < times; ++i) result += text;
  return result;
}

const std::string board = "XO--OX---O-X----";
const std::string white = board + " O";
const std::string grid = "#O..\nO#..\n.O.#\n....\n";
const std::string value =
    "[|[|Pion Noir; Pion Blanc; Vide; Vide|];\n  [|Pion Blanc; Pion Noir; Vide; Vide|];\n"
    "  [|Vide; Pion Blanc; Vide; Pion\n Noir|]; [|Vide; Vide; Vide;\n Vide|]|]\n";

TEST(Reader, ReadsOneLine) {
  for (const char* text :
       {"XO--OX---O-X---- O", "xO..oX__?o-x.... w", "bw--WB---w-b---- blanc", "*0--0*---0-*---- 0"}) {
    EXPECT_THAT(read_all(text), ElementsAre(white)) << text;
  }
  for (const char* side :
       {" White", "\tO; G8:+18; H1:+12;", " O;", " O % a comment", ",O", ";O", " O to move", "\nO"}) {
    EXPECT_THAT(read_all(board + side), ElementsAre(white)) << side;
  }
  EXPECT_THAT(read_all("XO-- OX-- -O-X ---- O\nXO--/OX--/-O-X/---- O"), ElementsAre(white, white));
  EXPECT_THAT(read_all("-OO+----- B\nstart:3 noir\nSTART:2"), ElementsAre("-OO+----- X", "XO-OX---- X", "XOOX"));
  EXPECT_THAT(read_all("start:4 X", Topology::flat), ElementsAre("-----OX--XO----- X"));
}

TEST(Reader, ReadsGrids) {
  for (const char* text : {
           "#O..\nO#..\n.O.#\n....",
           "#O..\r\r\nO#..\r\r\n.O.#\r\r\n....\r\r\n",
           "  # O . .  \n  O # . .\n  . O . #\n  . . . .\n",
           "  a b c d\n1 # O . .\n2 O # . .\n3 . O . #\n4 . . . .\n",
           "  A B C D\n1 b 0 - - 1\n2 0 b - - 2\n3 - 0 - b 3\n4 - - - - 4\n  A B C D\n",
           " 0123\n0b0..\n10b..\n2.0.b\n3....\n",
           "0 b 0 . .\n1 0 b . .\n2 . 0 . b\n3 . . . .\n",
           "#O.. 0\nO#.. 1\n.O.# 2\n.... 3\n",
           "01: #O..\n02: O#..\n03: .O.#\n04: ....\n",
           "+----+\n|#O..|\n|O#..|\n|.O.#|\n|....|\n+----+\n",
           "┌────┐\n│#O..│\n│O#..│\n│.O.#│\n│....│\n└────┘\n",
           "  a b c d\n  -------\n1 # O . .\n2 O # . .\n3 . O . #\n4 . . . .\n",
           "X,O,-,-\nO,X,-,-\n-,O,-,X\n-,-,-,-\n",
           "\x1b[1m#\x1b[0mO..\nO#..\n.O.#\n....\n",
           "```\n#O..\nO#..\n.O.#\n....\n```\n",
           "# plateau_affiche p;;\n#O..\nO#..\n.O.#\n....\n- : unit = ()\n# \n",
       }) {
    EXPECT_THAT(read_all(text), ElementsAre(board)) << text;
  }
}

TEST(Reader, SkipsTitles) {
  for (const std::string title :
       {"Plateau initial", "Box 1", "Wow!", "Book", "Bob", "*** Box ***", "Start: move 1", "--- 2 ---", "Game\n------",
        "Turn 0", "Partie n°2 : début", "White plays c1", "# 1", "3"}) {
    for (const char* gap : {"\n", "\n\n"}) {
      EXPECT_THAT(read_all(repeated((title + gap).append(grid).append("\n"), 2)), ElementsAre(board, board))
          << title << gap;
    }
  }
}

TEST(Reader, FindsTheSideOfAGrid) {
  for (const std::string side :
       {"O", "white", "White to move", "Side to move: O", "Trait aux blancs", "White's turn"}) {
    for (const std::string& text :
         {grid + side, (grid + "\n").append(side), (side + "\n").append(grid), value + side}) {
      EXPECT_THAT(read_all(text), ElementsAre(white)) << text;
    }
  }
  const std::string black = board + " X";
  EXPECT_THAT(read_all(grid + "O\n" + grid + "#\n"), ElementsAre(white, black));
  EXPECT_THAT(read_all("white\n" + grid + "black\n" + grid), ElementsAre(white, black));
  EXPECT_THAT(read_all(grid + "\nwhite\n" + grid), ElementsAre(board, white));
  EXPECT_THAT(read_all(grid + "\nwhite\n\n" + grid), ElementsAre(HasSubstr("above or below"), board));
  EXPECT_THAT(read_all("white\n" + grid + "black"), ElementsAre(HasSubstr("contradicts")));
}

TEST(Reader, ReadsOcamlValues) {
  for (const char* before : {"", "val p : plateau =\n  ", "val p : plateau = ", "- : plateau option =\nSome\n ",
                             "Some ", "let p = plateau_initial 4\nval p : plateau =\n", "# p;;\n- : plateau =\n"}) {
    EXPECT_THAT(read_all(repeated(before + value, 2)), ElementsAre(board, board)) << before;
  }
  EXPECT_THAT(read_all("[|\n [|\n  Vide;\n  Pion Noir;\n |];\n [|\n  Vide;\n  Vide;\n |];\n|]"), ElementsAre("-X--"));
  EXPECT_THAT(read_all("let p = [|\n[| M.Vide; M.Pion M.Noir |];\n[| (Pion Blanc); Vide; |];\n|];;\n#"),
              ElementsAre("-XO-"));
}

TEST(Reader, TellsBareBoardsFromGrids) {
  EXPECT_THAT(read_all(repeated(board + "\n", 3)), ElementsAre(board, board, board));
  EXPECT_THAT(read_all(repeated(board + "\n", 16)), ElementsAre(repeated(board, 16)));
  EXPECT_THAT(read_all(repeated(board + "\n", 1000)), AllOf(SizeIs(1000), Each(board)));
  EXPECT_THAT(read_all(repeated(white + "\n", 16)), AllOf(SizeIs(16), Each(white)));
  EXPECT_THAT(read_all(repeated("#O.\nO#.\n...\n", 2)), ElementsAre("XO-OX----", "XO-OX----"));
  EXPECT_THAT(read_all("XOOX\nXO-OX----\n" + board), ElementsAre("XOOX", "XO-OX----", board));
  for (const std::string& text : {repeated("XOOX\n", 3), repeated(board + "\n", 15), grid + grid}) {
    EXPECT_THAT(read_all(text), ElementsAre(HasSubstr("if each line is a position, write its side"))) << text;
  }
}

TEST(Reader, NamesTheLineTheColumnAndWhatWasExpected) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"XO-Z----- X", "line 1, column 4: expected a square"},
      {"\n%\nXO-é----- X", "line 3, column 4: expected a square"},
      {"XO------ X", "line 1, column 9: expected n*n squares"},
      {"XO------- red", "line 1, column 11: expected the side"},
      {"XO------- X c1", "line 1, column 13: expected ';'"},
      {"start:x", "line 1, column 7: expected a size"},
      {"start:65", "line 1, column 7: size 65 is out of range"},
      {"start:99999999999999999999", "line 1, column 7: expected a size from 2 to 64"},
      {"#O..\nO#.\n....\n....\nO", "line 2, column 4: expected 4 squares in this row, not 3"},
      {"#O..\nO#Z.\n....\n....", "line 2, column 3: expected a square"},
      {"#OZ.\nO#..\n....\n....", "line 1, column 3: expected a square"},
      {"#O.\nO#.", "line 1, column 1: expected 3 rows of 3 squares, not 2"},
      {"1 #O.\n2 O#.\n4 ...", "line 3, column 1: expected the row's number"},
      {"a b\n#O.\nO#.\n...", "line 1, column 1: expected the names of 3 columns"},
      {"[|[|Vide; Vide|];\n[|Vide|]|]", "line 2, column 7: expected 2 squares in this row, not 1"},
      {"[|[|Vide; Pion Rouge|];\n[|Vide; Vide|]|]", "line 1, column 16: expected Noir or Blanc"},
      {"[|[|Vide; Vide|];\n[|Vide; ...|]; ...|]", "line 2, column 9: the toplevel cut this value short"},
      {"[|[|Vide; Vide|];", "line 1, column 18: expected the rest of the OCaml value"},
  };
  for (const auto& entry : cases) {
    EXPECT_THAT(read_all(entry.first + "\n" + white), ElementsAre(StartsWith(entry.second), white)) << entry.first;
  }
}

TEST(Reader, GoesOnAfterABadLine) {
  EXPECT_THAT(read_all(white + "\nnonsense\n" + white), ElementsAre(white, StartsWith("line 2,"), white));
  EXPECT_THAT(read_all(board + "\n" + board + "-\n" + board), ElementsAre(board, StartsWith("line 2,"), board));
  EXPECT_THAT(read_all(board + " 7\n\n" + grid), ElementsAre(StartsWith("line 1,"), board));
  EXPECT_THAT(read_all("XO-Z----- X\n" + grid), ElementsAre(StartsWith("line 1,"), board));
  EXPECT_THAT(read_all("- : plateau option = None\n\n" + value), ElementsAre(StartsWith("line 1,"), board));
}

TEST(Reader, RefusesWhatIsPastALimit) {
  const std::string row(65, '-');
  for (const std::string& text : {repeated(row, 65) + " X", repeated(row + "\n", 65), repeated("-", 1000000),
                                  "[|[|" + repeated("Vide;", 65) + "|]|]"}) {
    EXPECT_THAT(read_all(text), ElementsAre(HasSubstr(" 64")));
  }
  EXPECT_THAT(read_all(repeated("-", 4096) + " X", Topology::flat), ElementsAre(HasSubstr("63")));

  const std::string longest = white + ';' + std::string(max_line_bytes - white.size() - 1, 'x');
  EXPECT_THAT(read_all(longest + "\r\n" + longest + "x\r\nbad\r\n" + white),
              ElementsAre(white, AllOf(StartsWith("line 2:"), HasSubstr("1 MiB")), StartsWith("line 3,"), white));
}

TEST(Reader, ParsesExactlyOnePosition) {
  EXPECT_EQ(parse_position("\n" + grid).line, 2);
  EXPECT_THROW(parse_position("% nothing"), Error);
  EXPECT_THROW(parse_position(white + "\n" + white), Error);
}

}  // namespace
}  // namespace othorro
