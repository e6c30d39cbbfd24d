#include "check/questions/question.hpp"

#include <set>
#include <utility>

#include "check/questions/kinds.hpp"
#include "othorro/notation.hpp"

namespace othorro {

std::string to_string(Check check) { return std::string(verify::kind_of(check).name); }

namespace verify {

Answer show_board(Position board) {
  board.set_side(Side::black);
  return {board_string(board), {}, board};
}

Answer list_children(std::vector<Child> children) {
  std::string text;
  for (const Child& child : children) text += (text.empty() ? "" : " ") + to_string(child.move);
  return {text.empty() ? "no move" : text, std::move(children)};
}

Answer name_squares(const Position& position, const std::vector<Square>& squares) {
  std::set<Square> distinct;
  for (const Square square : squares) distinct.insert(position.wrap(square));
  return {distinct.empty() ? "no move" : to_string(std::vector<Move>(distinct.begin(), distinct.end()))};
}

Answer list_moves(const Question& question, const std::vector<Square>& moves,
                  const std::function<Position(Square)>& play) {
  const std::size_t stride = (moves.size() + question.most_boards - 1) / question.most_boards;
  std::vector<Child> children;
  children.reserve(moves.size());
  for (const Square move : moves) {
    children.push_back({move, children.size() % stride == 0 ? std::optional(play(move)) : std::nullopt});
  }
  return list_children(std::move(children));
}

}  // namespace verify
}  // namespace othorro
