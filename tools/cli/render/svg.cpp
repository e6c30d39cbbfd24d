#include "render/svg.hpp"

#include <fmt/format.h>

#include "othorro/notation.hpp"
#include "render/drawing.hpp"

namespace othorro::cli {
namespace {

constexpr int pitch = 40;  // A square's side, and the margin.

/// The near edge and the middle of a row or a column.
int edge(int index) { return (index + 1) * pitch; }
int middle(int index) { return edge(index) + pitch / 2; }

std::string rectangle(int x, int y, int side, std::string_view paint) {
  return fmt::format("<rect x='{0}' y='{1}' width='{2}' height='{2}' {3}/>\n", x, y, side, paint);
}

std::string circle(Square square, int radius, std::string_view paint) {
  return fmt::format("<circle cx='{}' cy='{}' r='{}' {}/>\n", middle(square.column), middle(square.row), radius, paint);
}

std::string label(int x, int y, std::string_view text) {
  return fmt::format("<text x='{}' y='{}' text-anchor='middle'>{}</text>\n", x, y, text);
}

std::string draw_square(Square square, Cell cell) {
  const std::string_view fill = cell == Cell::wall ? "fill='#6b625a'" : "fill='#2e8b57'";
  std::string svg = rectangle(edge(square.column), edge(square.row), pitch, fmt::format("{} stroke='#17492d'", fill));
  if (cell == Cell::black) svg += circle(square, 16, "class='black' fill='#111111' stroke='#111111'");
  if (cell == Cell::white) svg += circle(square, 16, "class='white' fill='#fafafa' stroke='#111111'");
  return svg;
}

}  // namespace

std::string draw_svg(const Position& position, const std::vector<Square>& legal_moves) {
  const int size = position.size();
  const int side = edge(size + 1);
  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{0}' viewBox='0 0 {0} {0}' "
      "font-family='sans-serif' font-size='14'>\n<title>{1}</title>\n",
      side, describe_board(position));
  svg += rectangle(0, 0, side, "fill='#ffffff'");
  for (int row = 0; row < size; ++row) {
    svg += label(middle(row), pitch - 10, column_name(row));
    svg += label(pitch - 16, middle(row) + 5, std::to_string(row + 1));
    for (int column = 0; column < size; ++column) svg += draw_square({row, column}, position.at({row, column}));
  }
  for (const Square square : legal_moves) svg += circle(square, 5, "class='move' fill='#ffd54f'");
  if (position.topology() == Topology::flat) {
    svg += rectangle(pitch, pitch, size * pitch, "fill='none' stroke='#111111' stroke-width='4'");
  }
  svg += label(side / 2, edge(size) + 25, side_name(position.side()) + " to move");
  return svg + "</svg>\n";
}

}  // namespace othorro::cli
