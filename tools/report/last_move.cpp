#include "report/last_move.hpp"

#include "othorro/notation.hpp"

namespace othorro {
inline namespace report {
namespace {

std::string line_name(Square through, rules::Direction direction) {
  if (direction.rows == 0) return "row " + std::to_string(through.row + 1);
  if (direction.columns == 0) return "column " + column_name(through.column);
  return direction.columns > 0 ? "the \\ diagonal" : "the / diagonal";
}

}  // namespace

std::optional<LastMove> find_last_move(const Engine& engine, Game game) {
  for (std::size_t ply = game.moves().size(); ply-- > 0;) {
    const Move move = game.moves()[ply];
    if (move.is_pass()) continue;
    game.rewind(engine, ply);
    return LastMove{move.square(), rules::flips(game.position(), move), rules::rings(game.position(), move)};
  }
  return std::nullopt;
}

std::string describe_flips(const LastMove& move) {
  std::string text = to_string(move.square) + " flipped";
  for (const Square square : move.flips) text += ' ' + to_string(square);
  for (const rules::Direction& ring : move.rings) {
    text += (&ring == move.rings.data() ? ", closing a ring on " : " and on ") + line_name(move.square, ring);
  }
  return text;
}

}  // namespace report
}  // namespace othorro
