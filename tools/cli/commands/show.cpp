// othorro show: draws a position, in a form that reads back.
#include <fmt/format.h>

#include <array>

#include "commands/commands.hpp"
#include "flags/position_flags.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/notation.hpp"
#include "render/drawing.hpp"
#include "render/json.hpp"
#include "render/svg.hpp"
#include "terminal/files.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

Json as_json(const Engine& engine, const Position& position, const std::vector<Square>& moves) {
  constexpr std::array statuses = {"play", "pass", "over"};  // In the order of Status.
  Json json;
  json.set("size", position.size()).set("board", board_string(position)).set("side", position.side());
  json.set("moves", moves).set("mobility", engine.mobility(position)).set("material", material(position));
  json.set("evaluation", engine.evaluate(position));
  return json.set("status", statuses[static_cast<std::size_t>(engine.status(position))]);
}

std::string what_comes_next(const Engine& engine, const Position& position) {
  switch (engine.status(position)) {
    case Status::play: return "moves: " + to_string(engine.turns(position));
    case Status::pass: return side_name(position.side()) + " must pass";
    default: return "the game is over: " + describe(winner(position, final_score(position)));
  }
}

/// What follows the side to move is comments, so that the whole reads back.
std::string as_text(const Engine& engine, const Position& position, const std::vector<Square>& moves) {
  return fmt::format(
      "{}{} to move\n% {}: Black (#) {}, White (O) {}\n% {}\n% mobility {:+}, material {:+}, evaluation {:+}\n",
      draw_board(position, {.legal_moves = moves}), side_name(position.side()), describe_board(position),
      position.count(Cell::black), position.count(Cell::white), what_comes_next(engine, position),
      engine.mobility(position), material(position), engine.evaluate(position));
}

class Show : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"show",
            "Draw a position with its legal moves",
            {"othorro show --size 6 --moves c1c2", "othorro show --position '-OO------ X'",
             "othorro show --flat --svg board.svg"}};
  }

  void declare(Flags& flags) override {
    flags.text("--svg PATH", svg_path_, "Also save a picture");
    positions_.declare(flags);
    declare_backend(flags, options_);
    declare_isa(flags, options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    const Engine engine(options_);
    if (svg_path_) return show(engine, positions_.only(engine));
    return positions_.for_each(engine, [&](const Position& position) { return show(engine, position); });
  }

 private:
  Exit show(const Engine& engine, const Position& position) {
    const std::vector<Square> moves = engine.legal_moves(position);
    if (svg_path_) write_file(*svg_path_, draw_svg(position, moves));
    if (json_) {
      print_json(as_json(engine, position, moves));
    } else {
      print_section(as_text(engine, position, moves));
    }
    return Exit::done;
  }

  PositionFlags positions_;
  EngineOptions options_;
  std::optional<std::string> svg_path_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_show() { return std::make_unique<Show>(); }

}  // namespace othorro::cli
