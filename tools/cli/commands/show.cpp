// othorro show: draws a position, in a form that reads back.
#include <fmt/format.h>
#include <strings.h>

#include <array>
#include <filesystem>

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

/// Any other name will do, such as /dev/stdout.
void refuse_other_picture_format(const std::string& path) {
  std::filesystem::path name(path);
  for (const char* other : {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".avif", ".heic", ".tif", ".tiff", ".ico",
                            ".ppm", ".pdf", ".ps", ".eps", ".svgz"}) {
    if (strcasecmp(name.extension().c_str(), other) != 0) continue;
    throw Error(
        fmt::format("--svg writes SVG, not {}: name the file {}, and convert it with a tool such as rsvg-convert",
                    other, name.replace_extension(".svg").string()));
  }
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
    flags.text("--svg PATH", svg_path_, "Also save a picture, with the last move and its flips marked");
    positions_.declare(flags);
    declare_backend(flags, options_);
    declare_isa(flags, options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    const Engine engine(options_);
    if (!svg_path_) return positions_.for_each(engine, [&](const Position& each) { return show(engine, each); });
    refuse_other_picture_format(*svg_path_);
    const Game game = positions_.only_game(engine);
    write_file(*svg_path_, draw_svg(game.position(), find_last_move(engine, game)));
    return show(engine, game.position());
  }

 private:
  Exit show(const Engine& engine, const Position& position) const {
    const std::vector<Square> moves = engine.legal_moves(position);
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
