#include "bindings/values.hpp"

#include "othorro/notation.hpp"
#include "othorro/reader.hpp"
#include "othorro/rules.hpp"
#include "othorro/weights.hpp"

namespace othorro::page {

val json_to_script(const Json& json) { return val::global("JSON").call<val>("parse", json.text()); }

std::string text_in(const val& object, const char* key) { return object[key].as<std::string>(); }
int number_in(const val& object, const char* key) { return object[key].as<int>(); }

Game game_in(const val& request) {
  constexpr int largest = 16;
  const Topology topology = request["flat"].isTrue() ? Topology::flat : Topology::torus;
  Game game(parse_position(text_in(request, "start"), topology).position);
  if (game.start().size() > largest) throw Error("the page shows boards up to 16x16; the program has larger ones");
  const Engine engine;
  for (const Move move : play_moves(engine, game.start(), text_in(request, "moves")).moves) game.play(engine, move);
  return game;
}

Json game_as_json(const Position& start, const std::vector<Move>& moves) {
  return Json()
      .set("start", to_string(start))
      .set("flat", start.topology() == Topology::flat)
      .set("moves", to_string(moves));
}

AnyEvaluation evaluation_in(const val& request) {
  const val function = request["evaluate"];
  if (function.isUndefined()) return parse_weights(text_in(request, "weights"));
  return [function](Side player, const Position& position, Side to_move) {
    Position turned = position;
    const auto moves_of = [&](Side side) {
      return turned.set_side(side), static_cast<int>(rules::legal_moves(turned).size());
    };
    const val value = function(to_string(player), board_string(position), to_string(to_move), moves_of(Side::black),
                               moves_of(Side::white));
    if (value.isString()) throw Error(value.as<std::string>());
    return value.as<int>();
  };
}

void tell(const val& request, const Json& news) { request["tell"](json_to_script(news)); }

}  // namespace othorro::page
