#include "report/board_text.hpp"

#include <algorithm>
#include <array>

#include "othorro/notation.hpp"

namespace othorro {
inline namespace report {
namespace {

// Of the terminal's 256 colours.
constexpr int felt = 71;
constexpr int highlighted_felt = 172;
constexpr int flipped_felt = 143;
constexpr int mark_ink = 226;

struct Glyph {
  std::string_view text;
  int ink;
  int ground = felt;
};

constexpr std::array<Glyph, 4> cell_glyphs = {{{".", 22}, {"#", 16}, {"O", 231}, {"+", 52}}};  // In the order of Cell.

std::vector<Glyph> glyphs_of(const Position& position, const Marks& marks) {
  std::vector<Glyph> glyphs;
  for (const Cell cell : position.cells()) glyphs.push_back(cell_glyphs[static_cast<std::size_t>(cell)]);
  const auto at = [&](Square square) -> Glyph& { return glyphs.at(square.row * position.size() + square.column); };
  for (const Square square : marks.legal_moves) at(square) = {"?", mark_ink};
  for (const auto& [square, label] : marks.labels) at(square) = {label, mark_ink};
  for (const Square square : marks.flipped) at(square).ground = flipped_felt;
  for (const Square square : marks.highlights) at(square).ground = highlighted_felt;
  return glyphs;
}

std::string right_aligned(std::string_view text, std::size_t width) {
  return joined(std::string(width - text.size(), ' '), text);
}

std::string what_comes_next(const Engine& engine, const Position& position) {
  switch (engine.status(position)) {
    case Status::play: return "moves: " + to_string(engine.turns(position));
    case Status::pass: return side_name(position.side()) + " must pass";
    default: return "the game is over: " + describe(winner(position, final_score(position)));
  }
}

}  // namespace

std::vector<std::string> board_lines(const Position& position, const Marks& marks, Paint paint) {
  constexpr std::string_view dim = "2";
  const int size = position.size();
  const std::vector<Glyph> glyphs = glyphs_of(position, marks);
  const std::size_t margin = std::to_string(size).size();
  std::size_t width = column_name(size - 1).size();
  for (const Glyph& glyph : glyphs) width = std::max(width, glyph.text.size());

  std::string header(margin, ' ');
  for (int column = 0; column < size; ++column) header += right_aligned(column_name(column), width + 1);
  std::vector<std::string> lines = {paint(dim, header)};
  for (int row = 0; row < size; ++row) {
    std::string line = paint(dim, right_aligned(std::to_string(row + 1), margin));
    for (int column = 0; column < size; ++column) {
      const Glyph& glyph = glyphs[row * size + column];
      line += paint(joined("1;38;5;", glyph.ink, ";48;5;", glyph.ground), right_aligned(glyph.text, width + 1));
    }
    lines.push_back(line);
  }
  return lines;
}

std::string draw_board(const Position& position, const Marks& marks, Paint paint) {
  std::string text;
  for (const std::string& line : board_lines(position, marks, paint)) text += line + '\n';
  return text;
}

std::string position_as_text(const Engine& engine, const Position& position, Paint paint) {
  std::string text = draw_board(position, {.legal_moves = engine.legal_moves(position)}, paint);
  text += joined(side_name(position.side()), " to move\n% ", describe_board(position), ": ", describe_discs(position));
  text += joined("\n% ", what_comes_next(engine, position), "\n% mobility ", signed_text(engine.mobility(position)));
  return text + joined(", material ", signed_text(material(position)), ", evaluation ",
                       signed_text(engine.evaluate(position)), '\n');
}

}  // namespace report
}  // namespace othorro
