// othorro annotate: each move of a game, the best move, and what the difference cost.
#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

constexpr std::string_view annotation_columns = "{:>4}  {:<5}  {:<5}  {:<5} {:>6} {:>5}  {}";

bool is_learned(const AnyEvaluation& evaluation) { return std::holds_alternative<UseLearned>(evaluation); }

/// A forecast of the learned evaluation is shown in discs.
std::string amount(std::int64_t value, bool is_forecast) {
  return is_forecast ? fmt::format("{:.1f}", static_cast<double>(value) / learned_per_disc) : std::to_string(value);
}

std::string annotated_line(std::size_t number, const AnnotatedMove& move, bool learned) {
  const bool is_forecast = learned && !move.exact;
  std::string remark = move.exact ? "exact" : fmt::format("depth {}", move.depth);
  if (move.is_mistake) remark += move.exact ? ", a mistake" : ", doubtful";
  if (move.new_winner) remark += fmt::format(": now {}", describe(*move.new_winner));
  const std::string line = fmt::format(annotation_columns, number, side_name(move.side), to_string(move.move),
                                       to_string(move.loss > 0 ? move.best_move : move.move),
                                       (move.value < 0 ? "" : "+") + amount(move.value, is_forecast),
                                       amount(move.loss, is_forecast), remark);
  return (move.is_mistake ? styled(move.exact ? Style::red : Style::yellow, line) : line) + '\n';
}

std::string with_name(Side side, const std::optional<std::string>& name) {
  return name ? fmt::format("{} ({})", side_name(side), *name) : side_name(side);
}

/// Exact losses are in discs and the others are estimates, so each kind has its own total.
std::string losses_of(Side side, const std::string& name, const std::vector<AnnotatedMove>& moves, bool learned) {
  std::string text;
  for (const bool exact : {true, false}) {
    std::uint64_t judged = 0;
    std::uint64_t faults = 0;
    std::uint64_t lost = 0;
    for (const AnnotatedMove& move : moves) {
      if (move.side != side || move.exact != exact) continue;
      ++judged;
      if (!move.is_mistake) continue;
      ++faults;
      lost += move.loss;
    }
    if (judged == 0) continue;
    const std::string loss = learned && !exact
                                 ? fmt::format("about {} discs", amount(static_cast<std::int64_t>(lost), true))
                                 : counted(lost, exact ? "disc" : "point");
    text += fmt::format("{} {} in {} of {}", text.empty() ? name + " lost" : ", and", loss, faults,
                        counted(judged, exact ? "solved move" : "searched move"));
  }
  return text.empty() ? "" : text + ".\n";
}

std::string annotation_as_text(const Game& game, const PlayerNames& players, const std::vector<AnnotatedMove>& moves,
                               const AnyEvaluation& evaluation) {
  const bool learned = is_learned(evaluation);
  const std::string black = with_name(Side::black, players.black), white = with_name(Side::white, players.white);
  std::string text = players.black || players.white ? fmt::format("{} against {}\n", black, white) : "";
  text += fmt::format(
      "{}, {}. Values are for the mover: final scores where exact, else {}.\n{}\n", describe_board(game.start()),
      counted(moves.size(), "move"),
      learned ? "the learned evaluation's forecasts, in discs"
              : "points of the evaluation " + evaluation_name(evaluation),
      styled(Style::bold, fmt::format(annotation_columns, "ply", "side", "move", "best", "value", "loss", "verdict")));
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    text += annotated_line(ply + 1, moves[ply], learned);
    if (moves[ply].is_mistake) text += styled(Style::dim, "      better: " + to_string(moves[ply].best_line)) + '\n';
  }
  return text + losses_of(Side::black, black, moves, learned) + losses_of(Side::white, white, moves, learned);
}

Json annotation_as_json(const PlayerNames& players, const std::vector<AnnotatedMove>& moves,
                        const AnyEvaluation& evaluation) {
  Json plies = Json::array();
  for (const AnnotatedMove& move : moves) {
    Json ply;
    ply.set("move", move.move).set("best_move", move.best_move).set("loss", move.loss).set("exact", move.exact);
    ply.set("side", move.side).set("value", move.value).set("depth", move.exact ? Json(nullptr) : Json(move.depth));
    plies.append(ply.set("new_winner", move.new_winner).set("pv", move.best_line));
  }
  return Json()
      .set("plies", plies)
      .set("evaluation", evaluation_name(evaluation))
      .set("black", players.black)
      .set("white", players.white);
}

class Annotate : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {
        "annotate",
        "Show each mistake of a game, and what it cost",
        {"othorro annotate --size 4 --moves a3d1a4d3c1b3c3d4", "othorro annotate --file games.pgn --time 2 --json"}};
  }

  void declare(Flags& flags) override {
    flags.seconds(
        "--time SECONDS", annotation_.time,
        fmt::format("For each move: to solve it, or else to search (default: {:g})", annotation_.time.count()));
    flags.number("--depth N", annotation_.depth, 1, max_depth, "Search that deep where the solver does not end");
    declare_eval(flags, [this](const AnyEvaluation& evaluation) { annotation_.evaluation = evaluation; });
    positions_.declare(flags);
    declare_engine(flags, engine_options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    Engine engine(engine_options_);
    return positions_.for_each_game(engine, [&](const Game& game) {
      if (game.moves().empty()) throw Error("there is no move to annotate: give a game with --moves or --file");
      const std::vector<AnnotatedMove> annotation = annotate(engine, game);
      const AnyEvaluation evaluation = annotation_evaluation(engine, game, annotation_);
      if (json_) {
        print_about(game.start(), annotation_as_json(positions_.players(), annotation, evaluation));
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

  AnnotationOptions annotation_{.stop = interrupted};
};

}  // namespace

std::unique_ptr<Command> make_annotate() { return std::make_unique<Annotate>(); }

}  // namespace othorro::cli
