// othorro annotate: each move of a game, the best move, and what the difference cost.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "flags/position_flags.hpp"
#include "flags/search_flags.hpp"
#include "flags/shared_flags.hpp"
#include "render/annotation.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

class Annotate : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {
        "annotate",
        "Show each mistake of a game, and what it cost",
        {"othorro annotate --size 4 --moves a3d1a4d3c1b3c3d4", "othorro annotate --file games.pgn --time 2 --json"}};
  }

  void declare(Flags& flags) override {
    flags.seconds(
        "--time SECONDS", seconds_,
        fmt::format("For each move: to solve it, or else to search (default: {:g})", annotation_.time.count()));
    flags.number("--depth N", annotation_.depth, 1, max_depth, "Search that deep where the solver does not end");
    declare_eval(flags, [this](const AnyEvaluation& evaluation) { annotation_.evaluation = evaluation; });
    positions_.declare(flags);
    declare_engine(flags, options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    if (seconds_) annotation_.time = std::chrono::duration<double>(*seconds_);
    annotation_.stop = interrupted;
    Engine engine(options_);
    return positions_.for_each_game(engine, [&](const Game& game) {
      if (game.moves().empty()) throw Error("there is no move to annotate: give a game with --moves or --file");
      const std::vector<AnnotatedMove> annotation = annotate(engine, game);
      const AnyEvaluation evaluation = annotation_evaluation(engine, game, annotation_);
      if (json_) {
        print_json(
            annotation_as_json(positions_.players(), annotation, evaluation).merge(positions_.keys_of(game.start())));
      } else {
        print_section(annotation_as_text(game, positions_.players(), annotation, evaluation));
      }
      return Exit::done;
    });
  }

 private:
  std::vector<AnnotatedMove> annotate(Engine& engine, const Game& game) const {
    Progress progress("annotating");
    AnnotationOptions options = annotation_;
    options.on_progress = [&](std::size_t done) {
      const std::size_t left = game.moves().size() - done;
      progress.show_text(counted(left, "move") + " to go");
    };
    return annotate_game(engine, game, options);
  }

  PositionFlags positions_;
  EngineOptions options_;
  AnnotationOptions annotation_;
  std::optional<double> seconds_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_annotate() { return std::make_unique<Annotate>(); }

}  // namespace othorro::cli
