#include "render/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "othorro/notation.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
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

std::string draw_square(const Glyph& glyph, std::size_t width) {
  std::string text(width + 1 - glyph.text.size(), ' ');
  text += glyph.text;
  return styled(fmt::format("1;38;5;{};48;5;{}", glyph.ink, glyph.ground), text);
}

}  // namespace

std::vector<std::string> board_lines(const Position& position, const Marks& marks) {
  const int size = position.size();
  const std::vector<Glyph> glyphs = glyphs_of(position, marks);
  const std::size_t margin = std::to_string(size).size();
  std::size_t width = column_name(size - 1).size();
  for (const Glyph& glyph : glyphs) width = std::max(width, glyph.text.size());

  std::string header(margin, ' ');
  for (int column = 0; column < size; ++column) header += fmt::format(" {:>{}}", column_name(column), width);
  std::vector<std::string> lines = {styled(Style::dim, header)};
  for (int row = 0; row < size; ++row) {
    std::string line = styled(Style::dim, fmt::format("{:>{}}", row + 1, margin));
    for (int column = 0; column < size; ++column) line += draw_square(glyphs[row * size + column], width);
    lines.push_back(line);
  }
  return lines;
}

std::string draw_board(const Position& position, const Marks& marks) {
  std::string text;
  for (const std::string& line : board_lines(position, marks)) text += line + '\n';
  return text;
}

std::string side_name(Side side) { return side == Side::black ? "Black" : "White"; }

std::string describe(Winner winner) {
  if (winner == Winner::draw) return "a draw";
  return side_name(winner == Winner::black ? Side::black : Side::white) + " wins";
}

std::string describe_board(const Position& position) {
  return fmt::format("{0}x{0} {1}", position.size(), position.topology() == Topology::flat ? "flat board" : "torus");
}

}  // namespace othorro::cli
