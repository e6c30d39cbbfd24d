// Each form that a position comes in, and each way of getting one wrong.
#include "othorro/reader.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "othorro/engine.hpp"
#include "othorro/limits.hpp"
#include "othorro/notation.hpp"
#include "othorro/records.hpp"

namespace othorro {
namespace {

using namespace std::string_literals;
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

TEST(Reader, RefusesTwoSymbolsForOneColour) {
  for (const char* text : {"XO*-OX---O-X---- O", "#O--OX---O-X---- O", "BW00WB000W0B0000 W", "XO0-OX---O-X----",
                           "X O * .\nO X . .\n. O . X\n. . . .\nWhite to move", "[[1, 2], [-1, 0]]", "1 2\n-1 0",
                           "[['X', '*'], ['-', 'O']]", "[[0, 'B'], ['W', 0]]"}) {
    EXPECT_THAT(read_all(text), ElementsAre(HasSubstr("the board is ambiguous"))) << text;
  }
  for (const std::string& text : {board + " 0", board + ";0", board + "0", board + "\n0", grid + "0", "0\n" + grid,
                                  grid + "0 to move", R"({"board": "XOOX", "side": 0})"s, "1 2\n0 0\n0"s}) {
    EXPECT_THAT(read_all(text), ElementsAre(HasSubstr("the side '0' is ambiguous"))) << text;
  }
  EXPECT_THAT(read_all("XO-OX---- B\nX0-0X---- 0\nXo-Ox---- w"),
              ElementsAre("XO-OX---- X", "XO-OX---- O", "XO-OX---- O"));
}

TEST(Reader, ObeysLabels) {
  const std::string mirrored = ". . O #\n. . # O\n# . O .\n. . . .\n";
  for (const std::string& text : {
           "d c b a\n" + mirrored,
           "4 3 2 1\n" + mirrored,
           "3 2 1 0\n\n" + mirrored,
           "D C B A   Game 7\n" + mirrored,
           mirrored + "d c b a",
           "4321\n" + mirrored,
           "d c b a\n" + mirrored + "d c b a",
           "dcba\n..O#\n..#O\n#.O.\n...."s,
           "b a c d\nO # . .\n# O . .\nO . . #\n. . . ."s,
           "4 ....\n3 .O.#\n2 O#..\n1 #O.."s,
           ".... 3\n.O.# 2\nO#.. 1\n#O.. 0"s,
           "  d c b a\n4 . . . . 4\n3 # . O . 3 Game 7\n2 . . # O 2\n1 . . O # 1"s,
           "4 0 0 0 0\n3 0 2 0 1\n2 2 1 0 0\n1 1 2 0 0"s,
       }) {
    EXPECT_THAT(read_all((text + "\n\n").append(grid)), ElementsAre(board, board)) << text;
  }
  std::string tall;
  for (int row = 12; row > 0; --row) tall += std::to_string(row) + (row == 12 ? " X" : " -") + repeated("-", 11) + "\n";
  EXPECT_THAT(read_all(tall), ElementsAre(repeated("-", 132) + "X" + repeated("-", 11)));

  EXPECT_THAT(read_all(mirrored + "\nd c b a"), ElementsAre(board));
  EXPECT_THAT(read_all("J H G F E D C B A\nX . . . . . . . .\n" + repeated(". . . . . . . . .\n", 8)),
              ElementsAre("--------X" + repeated("-", 72)));
  EXPECT_THAT(read_all("a b c d\n" + mirrored + "d c b a"), ElementsAre(HasSubstr("contradict")));
  EXPECT_THAT(read_all("1 #O. 3\n2 O#. 2\n3 ... 1"), ElementsAre(HasSubstr("the row's number")));
  EXPECT_THAT(read_all("7 #O.\n6 O#.\n5 ..."), ElementsAre(HasSubstr("count down to 0 or 1")));
}

TEST(Reader, ReadsWhatPythonPrints) {
  for (const char* text : {
           "[[1, 2, 0, 0], [2, 1, 0, 0], [0, 2, 0, 1], [0, 0, 0, 0]]",
           "[[ 1 -1  0  0]\n [-1  1  0  0]\n [ 0 -1  0  1]\n [ 0  0  0  0]]",
           "[[ 1. -1.  0.  0.]\n [-1.  1. -0.\n   0.]\n [ 0. -1.  0.  1.]\n [ 0.  0.  0.  0.]]",
           "array([[1, 2, 0, 0],\n       [2, 1, 0, 0],\n       [0, 2, 0, 1],\n       [0, 0, 0, 0]], dtype=int8)",
           "board = [\n  [1, 2, 0, 0],\n  [2, 1, 0, 0],\n  [\n    0,\n    2,\n    0,\n    1\n  ],\n  [0, 0, 0, 0],\n]",
           "[['X', 'O', ' ', ' '], ['O', 'X', '', '.'], [None, 'O', '-', 'X'], ['.', '.', '.', '.']]",
           "[['X' 'O' ' ' ' ']\n ['O' 'X' ' ' ' ']\n [' ' 'O' ' ' 'X']\n [' ' ' ' ' ' ' ']]",
           R"(["XO--", "OX--", "-O-X", "----"])",
           "['X', 'O', '.', '.']\n['O', 'X', '.', '.']\n['.', 'O', '.', 'X']\n['.', '.', '.', '.']",
           "[1, 2, 0, 0]\n[2, 1, 0, 0]\n[0, 2, 0, 1]\n[0, 0, 0, 0]",
           "1 2 0 0\n2 1 0 0\n0 2 0 1\n0 0 0 0",
           "1.0,-1.0,0.0,0.0\n-1.0,1.0,0.0,0.0\n0.0,-1.0,0.0,1.0\n0.0,0.0,0.0,0.0",
           "1200\n2100\n0201\n0000",
           "   0  1  2  3\n0  1  2  0  0\n1  2  1  0  0\n2  0  2  0  1\n3  0  0  0  0",
           "  a b c d\n1 1 2 0 0 1\n2 2 1 0 0 2\n3 0 2 0 1 3\n4 0 0 0 0 4\n  a b c d",
       }) {
    EXPECT_THAT(read_all(text + "\n\n"s + text + "\nWhite to move"), ElementsAre(board, white)) << text;
  }
  EXPECT_THAT(read_all("0 1 2\n0 0 0\n2 1 0"), ElementsAre("-XO---OX-"));
  EXPECT_THAT(read_all("[[1, 0], [0, 2]]\n[[2, 0], [0, 1]]"), ElementsAre("X--O", "O--X"));
}

TEST(Reader, ReadsJson) {
  for (const char* text :
       {R"({"size":4,"board":"XO--OX---O-X----","side":"O","moves":["c1"]})",
        R"({"note": "\"board\": 5%", "first": {"side": "X"}, "side": "white", "board": "XO--OX---O-X----"})",
        "{\n  \"board\": \"XO--OX---O-X----\",\n  \"moves\": [\n    \"c1\"\n  ],\n  \"side\": \"O\"\n}",
        R"({"a": "{", "board": "XO--OX---O-X----", "b": "\"[{", "c": "C:\\", "side": "O"})",
        "{\"a\": \"}\",\n \"board\": \"XO--OX---O-X----\",\n \"b\": \"it's }}\",\n \"side\": \"O\"\n}",
        "{'board': [[1, 2, 0, 0], [2, 1, 0, 0], [0, 2, 0, 1], [0, 0, 0, 0]], 'side': 'O'}"}) {
    EXPECT_THAT(read_all(text + "\n"s + text), ElementsAre(white, white)) << text;
  }
}

TEST(Reader, ReadsABoardAmongOtherFields) {
  for (const std::string& text :
       {board + "O", board + "O; 4", white + " 4", board + ",white,-2,0.5", white + " c1 +2", "setboard " + white,
        "17," + board + ",O,4", "[4 *O-- O*-- -O-* ---- O]"s, "4 *O-- O*-- -O-* ---- O"s, "BO[4 *O--O*---O-*---- O]"s,
        "('" + board + "', 'O')", board + "\nWhite\nEnding 40\n\n1000010000010000\n0100100001000000"}) {
    EXPECT_THAT(read_all(repeated(text + "\n", 5)), AllOf(SizeIs(5), Each(white))) << text;
  }
  EXPECT_THAT(read_all("BO[4\n*O--\nO*--\n-O-*\n----\nO]"), ElementsAre(white));
  EXPECT_THAT(read_all(repeated(repeated("-", 64) + "O\n", 65)), AllOf(SizeIs(65), Each(repeated("-", 64) + " O")));
}

TEST(Reader, ReadsABoardWithTextBesideOrBelowIt) {
  for (const std::string& text : {
           "#O..\nO#..  White to move\n.O.#\n...."s,
           "#O..  White to move\nO#..\n.O.#\n...."s,
           "XO--  Black 3\nOX--  White 3\n-O-X\n----  White to move"s,
           "# O . .   X: 3\nO # . .   O: 3\n. O . # O to move\n. . . .  04:59"s,
           "  A B C D\n1 * O - - 1\n2 O * - . 2 O to move\n3 - O - * 3 *: discs = 3\n4 - - - - 4\n  A B C D"s,
           "+----+\n|#O..| Black 3\n|O#..| White 3\n|.O.#|\n|....| Turn: O\n+----+"s,
           "1 2 0 0\n2 1 0 0  White to move\n0 2 0 1\n0 0 0 0"s,
           "1 | X | O |   |   |\n2 | O | X |   |   |\n3 |   | O |   | X |\n4 |   |   |   |   |\nO"s,
           "● ○ · ·\n○ ● · ·\n· ○ · ●\n· · · ·\n○ to move"s,
           grid + "Black: 3 White: 3\nWhite to move",
           grid + "X: 3 O: 3\nWhite to move\nLegal moves: c2 d1",
           grid + "X 3 - 3 O\n3-3\nWhite to move",
           "1 # O . .  <--\n2 O # . .  12\n3 . O . #  (3-3)\n4 . . . .\nO"s,
           grid + "Player X: 3\nPlayer O: 3\nWhite to move",
           grid + "\nScore 3-3\nWhite to move",
       }) {
    for (const char* gap : {"\n\n", "\n% next\n"}) {
      EXPECT_THAT(read_all(repeated(text + gap, 3)), ElementsAre(white, white, white)) << text;
    }
  }
  EXPECT_THAT(read_all(grid + "Score 3-3\nO\n" + grid + "Score 3-3\nX"), ElementsAre(white, board + " X"));
  EXPECT_THAT(read_all(grid + "\nFrom a game of 1998."), ElementsAre(board));
  EXPECT_THAT(read_all(grid + "Player 2 to move"),
              ElementsAre(board, StartsWith("line 5, column 1: expected the side")));
  EXPECT_THAT(read_all("# O  Red to play\nO #"), ElementsAre(StartsWith("line 1, column 6: expected the side")));
  EXPECT_THAT(read_all("```text\n" + white + "\n```"), ElementsAre(white));
  EXPECT_THAT(read_all("## Game 1\n## Round 2\n" + grid), ElementsAre(board));
  // Neither a row with a square too many nor a second board is text.
  for (const char* text : {"# O . .\nO # . . # White to move\n. O . #\n. . . .",
                           "1 # O .   1 # # #\n2 O # .   2 O # .\n3 . . .   3 . . ."}) {
    EXPECT_THAT(read_all(text), Each(StartsWith("line "))) << text;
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
  EXPECT_THAT(read_all(grid + "O\nblack\n\n" + grid), ElementsAre(white, black));
  EXPECT_THAT(read_all(grid + "\nwhite\n" + grid), ElementsAre(board, white));
  EXPECT_THAT(read_all(grid + "\nwhite\n\n" + grid), ElementsAre(HasSubstr("above or below"), board));
  EXPECT_THAT(read_all(repeated(grid + "\nblack\n", 2)), ElementsAre(board, black));
  const std::string with_side_apart = grid + "\nwhite\n";
  EXPECT_THAT(read_all(repeated(with_side_apart, 2)), ElementsAre(board, HasSubstr("on line 1 has none")));
  EXPECT_THAT(read_all(repeated(with_side_apart, 3)), ElementsAre(board, white, HasSubstr("on line 1 has none")));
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
      {"XO------- X O", "line 1, column 13: expected one board and one side"},
      {"XO------- X XO------- O", "line 1, column 13: expected one board and one side"},
      {"XO-------O X", "line 1, column 11: expected n*n squares"},
      {"XO-\xE9----- X", "line 1, column 4: expected a square"},
      {"  hello", "line 1, column 3: expected a position or a game, not the text 'hello'"},
      {"1 2 0\n2 3 0\n0 0 0", "line 2, column 3: expected a square: 0 if empty"},
      {"[[1, 0],\n [0, 7]]", "line 2, column 6: expected a square: 0 if empty"},
      {"[[1, 0], [0]]", "line 1, column 12: expected 2 squares in this row"},
      {"[[1, 0],", "line 1, column 9: expected the rest of the list"},
      {"[[0 0 ... 0 0]\n [0 1 ... 0 0]\n ...\n [0 0 ... 0 0]]", "line 1, column 7: NumPy cut this array short"},
      {R"({"board": "XOOX", "side": 1})", "line 1, column 27: expected the side"},
      {R"({"board": null})", "line 1, column 11: expected the squares"},
      {"  a b c\n\n1     Black\n2 * O\n3", "line 1, column 1: expected rows of squares"},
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

TEST(Reader, ReadsAnyEncoding) {
  const std::u16string wide = u"\uFEFFPartie \U0001F600 " + std::u16string(1, 0xD800) + u"\n│#\u00A0O│\n│O\u00A0#│\n";
  std::string bytes;
  for (const char16_t unit : wide) bytes += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
  EXPECT_THAT(read_all(bytes), ElementsAre("XOOX"));
  EXPECT_THAT(read_all(bytes.substr(2)), Each(HasSubstr("UTF-16 with a byte order mark")));
  EXPECT_THAT(read_all("D\xE9part\n#\xA0O\nO\xA0#\n"), ElementsAre("XOOX"));
  EXPECT_THAT(read_all("XO-é----- X\nXO-\xE9----- X"), ElementsAre(HasSubstr("U+00E9"), HasSubstr("the byte 0xE9")));
}

/// 'f' or 't' for each position, and '!' for each error.
std::string topologies_of(const std::string& text, std::optional<Topology> topology = {}) {
  std::istringstream input(text);
  PositionReader reader(input, topology);
  for (std::string found;;) {
    try {
      const auto parsed = reader.next();
      if (!parsed) return found;
      found += parsed->position.topology() == Topology::flat ? 'f' : 't';
    } catch (const Error&) {
      found += '!';
    }
  }
}

const std::string shown_flat = grid + "White to move\n% 4x4 flat board: Black (#) 3, White (O) 3\n% moves: c1";
const std::string classic = repeated("-", 27) + "OX------XO" + repeated("-", 27);

TEST(Reader, ReadsTextOnTheBoardThatItIsFor) {
  for (const std::string& text : {
           shown_flat,
           "4x4 flat board, White to move\n\n" + grid,
           grid + "4x4 flat board\nWhite to move",
           "% 4x4 flat board\n" + white,
           white + " % on the 4x4 flat board",
           white + " flat",
           white + ",4,flat",
           "Position.parse('" + white + "', flat=True)",
           R"({"topology": "flat", "board": "XO--OX---O-X----"})"s,
           R"({"board": "start:4", "flat": true})"s,
           classic + " X; D3:+0; C4:-2;",
           "4/1pP1/1Pp1/4 b"s,
           "p1P1/4/4/4 w - - 0 1"s,
           "BO[4 *O-- O*-- -O-* ---- O]"s,
           "4 *O-- O*-- -O-* ---- O"s,
           "BO[4\n*O--\nO*--\n-O-*\n----\nO]"s,
           board + "\nWhite\nEnding 40\n\n1000010000010000\n0100100001000000",
           classic + "\nBlack\nFFO test 40",
       }) {
    const std::string mixed = std::string(text).append("\n\n" + white + "\n\n").append(text);
    EXPECT_EQ(topologies_of(mixed), "ftf") << text;
    EXPECT_EQ(topologies_of(mixed, Topology::torus), "ttt") << text;
    EXPECT_EQ(topologies_of(mixed, Topology::flat), "fff") << text;
  }
  EXPECT_EQ(parse_position("start:4 X flat").position, Position::start(4, Topology::flat));
  for (const char* line : {"start:8 X flat f5d6", "start:8 X f5d6 flat"}) {
    EXPECT_EQ(parse_record(Engine(), line).position,
              play_moves(Engine(), Position::start(8, Topology::flat), "f5d6").position);
  }
  EXPECT_EQ(topologies_of("XO-OX---- X c1 flat"), "f");
  EXPECT_EQ(topologies_of("% topology: flat\n" + white + "\n" + grid + "\n% topology: torus\n" + classic + " X; D3:+0"),
            "fft");
  EXPECT_EQ(topologies_of(R"({"board": "XOOX", "topology": "sphere"})"), "!");
}

TEST(Reader, LeavesABareBoardOnATorus) {
  for (const std::string& text :
       {grid, white + "; C1:+2", classic + " X; -3", classic + " X; not flat", "4," + white, "4 " + white,
        board + "\nWhite", "8x8 flat board\n" + grid, "% unlike the 4x4 flat board\n" + white,
        R"({"board": "XOOX", "flat": false, "note": "a 2x2 flat board"})"s}) {
    EXPECT_EQ(topologies_of(text), "t") << text;
  }
}

TEST(Reader, ALabelBelowADrawingIsNotTheNextOnes) {
  EXPECT_EQ(topologies_of(shown_flat + "\n" + grid + "O\n" + shown_flat + "\n" + white), "ftft");
  EXPECT_EQ(topologies_of("#O..\nO#Z.\n.O.#\n....\nO\n% 4x4 flat board\n" + grid), "!t");
}

TEST(Reader, ReadsArraysOfPositions) {
  const std::string object = R"({"board": "XO--OX---O-X----", "note": "], {", "side": "O"})";
  const std::string rows = "[[1, 2, 0, 0], [2, 1, 0, 0], [0, 2, 0, 1], [0, 0, 0, 0]]";
  for (const std::string& item :
       {object, '"' + white + '"', "[\"" + board + "\", \"O\"]", "{\n\"side\": \"O\",\n\"board\":\n" + rows + "\n}"}) {
    for (const char* gap : {"", " ", "\n  "}) {
      const std::string array = ("["s + gap).append(item).append(",").append(gap).append(item).append(gap) + "]\n";
      EXPECT_THAT(read_all((array + array).append(white)), AllOf(SizeIs(5), Each(white))) << array;
    }
  }
  EXPECT_THAT(read_all('[' + rows + ",\n" + rows + ']'), ElementsAre(board, board));
  EXPECT_THAT(read_all("[{\"board\": \"XOOZ\"},\n {\"board\": 1}, " + object + "]"),
              ElementsAre(StartsWith("line 1, column 16"), StartsWith("line 2, column 12"), white));
  EXPECT_THAT(read_all("[\n" + repeated(object + ",\n", 20'000) + "]"), SizeIs(20'000));  // Over 1 MiB
}

TEST(Reader, ReadsQuotedText) {
  for (const std::string mark : {"|", "| ", "> ", ">> "}) {
    std::string text;
    for (const char* line :
         {"  A B C D", "1 * O - - 1", "2 O * - - 2", "3 - O - * 3", "4 - - - - 4", "  A B C D", "", "O to move"}) {
      text.append(mark).append(line) += '\n';
    }
    EXPECT_THAT(read_all(text.append(mark).append(white)), ElementsAre(white, white)) << mark;
  }
}

TEST(Reader, ParsesExactlyOnePosition) {
  EXPECT_EQ(parse_position("\n" + grid).line, 2);
  EXPECT_THROW(parse_position("% nothing"), Error);
  EXPECT_THROW(parse_position(white + "\n" + white), Error);
}

}  // namespace
}  // namespace othorro
