#include "bindings/values.hpp"

#include <cmath>

#include "othorro/notation.hpp"
#include "othorro/reader.hpp"

namespace othorro::python {

RawPosition to_raw(const Position& position) {
  return {board_string(position), to_string(position.side()), position.topology() == Topology::flat};
}

Position from_raw(const RawPosition& raw) {
  constexpr std::string_view symbols = "-XO+";  // In the order of Cell.
  const auto& [board, side, flat] = raw;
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

Side side_named(const std::string& name) {
  if (const std::optional<Side> side = parse_side(name)) return *side;
  throw Error("a side is X or O, not '" + name.substr(0, 40) + "'");
}

nb::str to_python(std::string_view text) {
  return nb::borrow<nb::str>(nb::bytes(text.data(), text.size()).attr("decode")("utf-8", "replace"));
}

nb::object json_to_python(const Json& json) { return nb::module_::import_("json").attr("loads")(json.text()); }

}  // namespace othorro::python
