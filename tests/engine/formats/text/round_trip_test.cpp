// Whatever is written reads back, in every form and encoding; and damaged text is read or refused, never worse.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <random>
#include <sstream>

#include "othorro/limits.hpp"
#include "othorro/notation.hpp"
#include "othorro/reader.hpp"

namespace othorro {
namespace {

/// From `low` to `high`; it shrinks toward `low`.
int pick(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }

template <class T>
T one_of(std::initializer_list<T> choices) {
  return choices.begin()[pick(0, static_cast<int>(choices.size()) - 1)];
}

Position any_position(Topology topology) {
  Position position(pick(min_size, one_of({4, 10, topology == Topology::flat ? max_flat_size : max_size})), topology);
  std::mt19937 random(pick(0, 1 << 30));
  const int kinds = pick(1, 4);
  const int first = pick(0, 3);
  for (int row = 0; row < position.size(); ++row) {
    for (int column = 0; column < position.size(); ++column) {
      position.set({row, column}, static_cast<Cell>((first + random() % kinds) % 4));
    }
  }
  position.set_side(one_of({Side::black, Side::white}));
  return position;
}

/// In the order of Cell.
std::string any_symbols() {
  return {one_of({'-', '.', '_', '?'}), one_of({'X', 'x', '#', '*', 'B', 'b'}), one_of({'O', 'o', '0', 'W', 'w'}), '+'};
}

/// '0' will do only where the board has no other symbol for White.
std::string any_side(Side side, char white = '0') {
  if (side == Side::black) return one_of({"X", "B", "#", "black", "Noir"});
  return one_of({"O", "w", white == '0' ? "0" : "W", "White", "blanc"});
}

std::string as_one_line(const Position& position) {
  const std::string symbols = any_symbols();
  std::string text;
  for (const Cell cell : position.cells()) text += symbols[static_cast<int>(cell)];
  return text + one_of({" ", "\t"}) + any_side(position.side(), symbols[2]) + one_of({"\n", "; a1:+2;\n", " % note\n"});
}

std::string as_grid(const Position& position) {
  const std::string symbols = any_symbols();
  const std::string gap = one_of({"", " ", "\t"});
  const int first = pick(0, 1);
  const bool left = pick(0, 1) == 1;
  const bool right = pick(0, 1) == 1;
  std::string text = one_of({"\n", "A title\n", "Board 2\n\n"});
  if (const int header = pick(0, 2); header > 0) {
    for (int i = 0; i < position.size(); ++i) text += gap + (header == 1 ? column_name(i) : std::to_string(first + i));
    text += '\n';
  }
  for (int row = 0; row < position.size(); ++row) {
    if (left) text += std::to_string(first + row) + ' ';
    for (int column = 0; column < position.size(); ++column) {
      text += symbols[static_cast<int>(position.at({row, column}))] + gap;
    }
    if (right) text += ' ' + std::to_string(first + row);
    text += '\n';
  }
  return text + any_side(position.side(), symbols[2]) + "\n\n";
}

std::string as_ocaml(const Position& position) {
  std::string text = one_of({"[|", "val p : plateau =\n[|", "Some [|"});
  const int words_a_line = pick(2, 12);
  int words = 0;
  for (int row = 0; row < position.size(); ++row) {
    for (int column = 0; column < position.size(); ++column) {
      const Cell cell = position.at({row, column});
      text += column == 0 ? "[|" : "";
      text += cell == Cell::empty ? "Vide" : cell == Cell::black ? "Pion Noir" : "Pion Blanc";
      text += column + 1 < position.size() ? ";" : row + 1 < position.size() ? "|];" : "|]|]\n";
      text += ++words % words_a_line == 0 && words < position.size() * position.size() ? "\n  " : " ";
    }
  }
  return text + any_side(position.side()) + "\n";
}

std::string as_any_form(const Position& position) {
  return std::vector{as_one_line, as_grid, as_ocaml}[pick(0, position.count(Cell::wall) == 0 ? 2 : 1)](position);
}

std::string as_any_file(std::string text) {
  if (pick(0, 1) == 1) text.erase(text.find_last_not_of('\n') + 1);
  const std::string ending = one_of({"\n", "\r\n", "\r", "  \n"});
  std::string lines;
  for (const char c : text) lines += c == '\n' ? ending : std::string(1, c);

  const int encoding = pick(0, 2);
  std::string bytes =
      encoding == 0 && pick(0, 1) == 0 ? "" : std::vector{"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}[encoding];
  for (const char c : lines)
    bytes += encoding == 0 ? std::string{c} : encoding == 1 ? std::string{c, 0} : std::string{0, c};
  return bytes;
}

TEST(RoundTrip, Positions) {
  EXPECT_TRUE(rc::check([] {
    const Topology topology = one_of({Topology::torus, Topology::flat});
    std::vector<Position> positions;
    std::string text;
    for (int count = pick(1, 4); count > 0; --count) {
      positions.push_back(any_position(topology));
      text += as_any_form(positions.back());
    }
    RC_LOG(text);
    std::istringstream input(as_any_file(text));
    PositionReader reader(input, topology);
    for (const Position& position : positions) RC_ASSERT(reader.next().value().position == position);
    RC_ASSERT(!reader.next().has_value());
  }));
}

TEST(RoundTrip, Moves) {
  EXPECT_TRUE(rc::check([] {
    const Position board(pick(min_size, max_size));
    std::vector<Move> moves;
    std::string text = " ";
    for (int count = pick(0, 20); count > 0; --count) {
      const Square square{pick(0, board.size() - 1), pick(0, board.size() - 1)};
      const std::string pair =
          "(" + std::to_string(square.row + pick(-2, 2) * board.size()) + "," + std::to_string(square.column) + ")";
      moves.push_back(pick(0, 4) == 0 ? Move::pass() : Move(square));
      text += moves.back().is_pass() ? one_of({"pass", "PA", "ps", "--"}) : one_of({to_string(square), pair});
      text += one_of({"", " ", ",", "\n"});
    }
    RC_LOG(text);
    RC_ASSERT(to_string(parse_moves(as_any_file(text), board)) == to_string(moves));
  }));
}

TEST(RoundTrip, DamageSparesWhatFollows) {
  EXPECT_TRUE(rc::check([] {
    std::string text = as_any_form(any_position(Topology::torus));
    for (int edits = pick(1, 4); edits > 0 && !text.empty(); --edits) {
      text.replace(pick(0, static_cast<int>(text.size()) - 1), pick(0, 3),
                   one_of({"", "\n", " ", "Z", "1", "|", "[|", "|]", ";", "\xC3", "X"}));
    }
    RC_LOG(text);
    std::istringstream input(text + "\nstart:5 O\n");
    PositionReader reader(input);
    std::string last;
    for (bool more = true; more;) {
      try {
        const auto parsed = reader.next();
        more = parsed.has_value();
        if (more) last = to_string(parsed->position);
      } catch (const Error& error) {
        RC_ASSERT(std::string(error.what()).starts_with("line "));
      }
    }
    RC_ASSERT(last == "XO---OX------------------ O");
  }));
}

}  // namespace
}  // namespace othorro
