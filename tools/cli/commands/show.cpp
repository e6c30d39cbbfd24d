// othorro show: draws a position, in a form that reads back.
#include <fmt/format.h>
#include <strings.h>

#include <filesystem>

#include "commands/commands.hpp"
#include "flags/position_flags.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/notation.hpp"
#include "render/drawing.hpp"
#include "render/json.hpp"
#include "report/results.hpp"
#include "report/svg.hpp"
#include "terminal/files.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

Json as_json(const Engine& engine, const Position& position) {
  Json json;
  json.set("moves", engine.legal_moves(position))
      .set("mobility", engine.mobility(position))
      .set("material", material(position));
  json.set("evaluation", engine.evaluate(position));
  return json.set("status", status_name(engine.status(position)));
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
    flags.text("--svg PATH", svg_path_, "Also save a picture, with the last move and its flips marked").use =
        Use::output;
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
    if (json_) {
      print_json(as_json(engine, position).merge(positions_.keys_of(position)));
    } else {
      print_section(position_as_text(engine, position, styled));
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
