// othorro show: draws a position, in a form that reads back.
#include <strings.h>

#include <filesystem>

#include "commands/commands.hpp"
#include "report/svg.hpp"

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

class Show : public CommandBase {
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
    declare_backend(flags, engine_options_);
    declare_isa(flags, engine_options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    const Engine engine(engine_options_);
    if (!svg_path_) return positions_.for_each(engine, [&](const Position& each) { return show(engine, each); });
    refuse_other_picture_format(*svg_path_);
    const Game game = positions_.only_game(engine);
    write_file(*svg_path_, draw_svg(game.position(), find_last_move(engine, game)));
    return show(engine, game.position());
  }

 private:
  Exit show(const Engine& engine, const Position& position) const {
    if (json_) {
      print_about(position, as_json(engine, position));
    } else {
      print_section(position_as_text(engine, position, styled));
    }
    return Exit::done;
  }

  std::optional<std::string> svg_path_;
};

}  // namespace

std::unique_ptr<Command> make_show() { return std::make_unique<Show>(); }

}  // namespace othorro::cli
