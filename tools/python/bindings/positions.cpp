// The rules, and drawings of a position.
#include <cmath>

#include "bindings/long_call.hpp"
#include "bindings/module.hpp"
#include "othorro/game.hpp"
#include "othorro/notation.hpp"
#include "othorro/random_positions.hpp"
#include "othorro/reader.hpp"
#include "othorro/rules.hpp"
#include "report/board_text.hpp"
#include "report/svg.hpp"

namespace othorro::python {
namespace {

Position from_board(const std::string& board, const std::string& side, bool flat) {
  constexpr std::string_view symbols = "-XO+";  // In the order of Cell.
  if (board.find_first_not_of(symbols) != std::string::npos) throw Error("a board has only the symbols X, O, - and +");
  Position position(static_cast<int>(std::sqrt(board.size())), topology_if(flat));
  if (position.cells().size() != board.size()) {
    throw Error("a board of " + std::to_string(board.size()) + " cells is not square");
  }
  std::transform(board.begin(), board.end(), position.edit_cells().begin(),
                 [&](char symbol) { return static_cast<Cell>(symbols.find(symbol)); });
  position.set_side(side_named(side));
  return position;
}

Position with_side(Position position, const std::string& side) {
  position.set_side(side_named(side));
  return position;
}

std::vector<std::string> flips(const Position& position, const std::string& move) {
  std::vector<std::string> names;
  for (const Square square : rules::flips(position, parse_move(move, position))) names.push_back(to_string(square));
  return names;
}

int action(const Position& position, const std::string& name) {
  const Move move = parse_move(name, position);
  const int size = position.size();
  return move.is_pass() ? size * size : move.square().row * size + move.square().column;
}

}  // namespace

void bind_positions(nb::module_& module) {
  module.def("start", [](int size, bool flat) { return Position::start(size, topology_if(flat)); });
  module.def("from_board", from_board).def("with_side", with_side).def("flips", flips).def("action", action);
  module.def("random_positions", [](const Position& start, int count, int empties, std::uint64_t seed) {
    LongCall call;
    return call.run([&] { return random_positions(start, count, empties, seed, call.stop()); });
  });
  module.def("count",
             [](const Position& position, const std::string& side) { return position.count(disc(side_named(side))); });
  module.def("mobility", [](const Position& position, const std::string& side) {
    return rules::legal_moves(with_side(position, side)).size();
  });
  module.def("final_score", [](const Position& position) { return final_score(with_side(position, "X")); });
  module.def("winner", [](const Position& position) { return to_string(winner(position)); });
  module.def("as_text", [](const Position& position) { return position_as_text(Engine(), position, unpainted); });
  module.def("as_svg", [](const Position& position) { return draw_svg(position); });
}

}  // namespace othorro::python
