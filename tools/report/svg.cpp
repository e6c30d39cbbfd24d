#include "report/svg.hpp"

#include "othorro/notation.hpp"
#include "report/phrases.hpp"

namespace othorro {
inline namespace report {
namespace {

constexpr int pitch = 40;  // A square's side, and the margin.
constexpr std::string_view red = "#ff3b30";

/// The near edge and the middle of a row or a column.
int edge(int index) { return (index + 1) * pitch; }
int middle(int index) { return edge(index) + pitch / 2; }

std::string rectangle(int x, int y, int side, std::string_view paint) {
  return joined("<rect x='", x, "' y='", y, "' width='", side, "' height='", side, "' ", paint, "/>\n");
}

std::string circle(Square square, int radius, std::string_view paint) {
  return joined("<circle cx='", middle(square.column), "' cy='", middle(square.row), "' r='", radius, "' ", paint,
                "/>\n");
}

std::string label(int x, int y, std::string_view text) {
  return joined("<text x='", x, "' y='", y, "' text-anchor='middle'>", text, "</text>\n");
}

std::string draw_square(Square square, Cell cell) {
  const std::string_view fill = cell == Cell::wall ? "fill='#6b625a'" : "fill='#2e8b57'";
  std::string svg = rectangle(edge(square.column), edge(square.row), pitch, joined(fill, " stroke='#17492d'"));
  if (cell == Cell::black) svg += circle(square, 16, "class='black' fill='#111111' stroke='#111111'");
  if (cell == Cell::white) svg += circle(square, 16, "class='white' fill='#fafafa' stroke='#111111'");
  return svg;
}

/// A stroke right across each square of the line, so that it is seen to leave by one edge and come back by another.
std::string draw_ring(const Position& position, Square move, rules::Direction line) {
  std::string strokes;
  for (int step = 0; step < position.size(); ++step) {
    const auto [row, column] = position.wrap({move.row + step * line.rows, move.column + step * line.columns});
    strokes += joined('M', middle(column) - line.columns * pitch / 2, ' ', middle(row) - line.rows * pitch / 2, 'l',
                      line.columns * pitch, ' ', line.rows * pitch);
  }
  return joined("<path class='ring' d='", strokes, "' stroke='", red, "' stroke-width='4' stroke-linecap='square'/>\n");
}

std::string draw_last_move(const Position& position, const LastMove& move) {
  std::string svg;
  for (const rules::Direction ring : move.rings) svg += draw_ring(position, move.square, ring);
  const std::string rim = joined("class='flipped' fill='none' stroke='", red, "' stroke-width='3'");
  for (const Square square : move.flips) svg += circle(square, 16, rim);
  return svg + circle(move.square, 7, joined("class='last' fill='", red, "'"));
}

std::string turn_caption(const Position& position) {
  switch (rules::status(position)) {
    case Status::play: return side_name(position.side()) + " to move";
    case Status::pass: return side_name(position.side()) + " must pass";
    default: return "Game over: " + describe(winner(position));
  }
}

std::string flips_caption(const LastMove& move) {
  const std::string text = joined(to_string(move.square), " flipped ", move.flips.size());
  return move.rings.empty() ? text : text + ", with " + counted(move.rings.size(), "ring");
}

}  // namespace

std::string draw_svg(const Position& position, const std::optional<LastMove>& last_move) {
  constexpr int line_height = 20;
  const int size = position.size();
  const int font_size = size > 2 ? 14 : 12;  // The longest caption must fit.
  const int width = edge(size + 1);
  const int height = width + (last_move ? line_height : 0);
  const std::string extent = joined("width='", width, "' height='", height, "'");
  std::string svg = joined("<svg xmlns='http://www.w3.org/2000/svg' ", extent, " viewBox='0 0 ", width, ' ', height);
  svg += joined("' font-family='sans-serif' font-size='", font_size, "'>\n");
  svg += joined("<title>", describe_board(position), "</title>\n<rect ", extent, " fill='#ffffff'/>\n");
  for (int row = 0; row < size; ++row) {
    svg += label(middle(row), pitch - 10, column_name(row));
    svg += label(pitch - 16, middle(row) + 5, std::to_string(row + 1));
    for (int column = 0; column < size; ++column) svg += draw_square({row, column}, position.at({row, column}));
  }
  if (last_move) svg += draw_last_move(position, *last_move);
  for (const Square square : rules::legal_moves(position)) svg += circle(square, 5, "class='move' fill='#ffd54f'");
  if (position.topology() == Topology::flat) {
    svg += rectangle(pitch, pitch, size * pitch, "fill='none' stroke='#111111' stroke-width='4'");
  }
  if (last_move) svg += label(width / 2, edge(size) + 25, flips_caption(*last_move));
  return svg + label(width / 2, height - 15, turn_caption(position)) + "</svg>\n";
}

}  // namespace report
}  // namespace othorro
