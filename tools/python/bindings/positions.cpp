// The rules, and drawings of a position.
#include "bindings/module.hpp"
#include "othorro/game.hpp"
#include "othorro/notation.hpp"
#include "othorro/reader.hpp"
#include "othorro/rules.hpp"
#include "report/board_text.hpp"
#include "report/svg.hpp"

namespace othorro::python {
namespace {

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
  std::vector<std::string> names(items.size());
  std::transform(items.begin(), items.end(), names.begin(), [](Item item) { return to_string(item); });
  return names;
}

}  // namespace

void bind_positions(nb::module_& module) {
  module.def("start", [](int size, bool flat) { return to_raw(Position::start(size, topology_if(flat))); });
  module.def("checked", [](const RawPosition& raw) { return to_raw(from_raw(raw)); });

  module.def("turns", [](const RawPosition& raw) { return names_of(rules::turns(from_raw(raw))); });
  module.def("play", [](const RawPosition& raw, const std::string& move) {
    const Position position = from_raw(raw);
    return to_raw(rules::play(position, parse_move(move, position)));
  });
  module.def("flips", [](const RawPosition& raw, const std::string& move) {
    const Position position = from_raw(raw);
    return names_of(rules::flips(position, parse_move(move, position)));
  });
  module.def("action", [](const RawPosition& raw, const std::string& name) {
    const Position position = from_raw(raw);
    const Move move = parse_move(name, position);
    const int size = position.size();
    return move.is_pass() ? size * size : move.square().row * size + move.square().column;
  });
  module.def("mobility", [](const RawPosition& raw) { return rules::legal_moves(from_raw(raw)).size(); });
  module.def("final_score", [](const RawPosition& raw) { return final_score(from_raw(raw)); });
  module.def("winner", [](const RawPosition& raw) { return to_string(winner(from_raw(raw))); });

  module.def("as_text", [](const RawPosition& raw) { return position_as_text(Engine(), from_raw(raw), unpainted); });
  module.def("as_svg", [](const RawPosition& raw) { return draw_svg(from_raw(raw)); });
}

}  // namespace othorro::python
