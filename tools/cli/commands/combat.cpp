// othorro combat: one game between two players.
#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

void print_move(const Game& game) {
  const Move move = game.moves().back();
  const std::string title = fmt::format("{}. {}\n", game.moves().size(), describe_last_move(game));
  print_section(move.is_pass() ? title : title + draw_board(game.position(), {.highlights = {move.square()}}));
}

class Combat : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"combat",
            "Play one game between two players",
            {"othorro combat --black greedy --white alpha-beta:3", "othorro combat --size 4 --boards",
             "othorro combat --flat --black best:0.1 --white gtp:/usr/games/gtp-rhino"}};
  }

  void declare(Flags& flags) override {
    flags.text("--black PLAYER", black_, fmt::format("{} (default: greedy)", player_names));
    flags.text("--white PLAYER", white_, "Its opponent (default: greedy)");
    flags.toggle("--boards", boards_, "Print every board of the game");
    positions_.declare(flags);
    players_.declare_with_threads(flags);
    declare_json(flags, json_);
  }

  Exit run() override {
    const Engine engine(players_.engine());
    const auto black = make_player(black_, players_.for_one_of(2));
    const auto white = make_player(white_, players_.for_one_of(2));
    return positions_.for_each_game(engine, [&](const Game& given) {
      play(engine, given, *black, *white);
      return Exit::done;
    });
  }

 private:
  void play(const Engine& engine, const Game& given, Player& black, Player& white) const {
    std::vector<Move> moves;  // Without those that were given.
    std::vector<std::string> boards = {board_string(given.position())};
    if (boards_ && !json_) print_section(draw_board(given.position()));

    Progress progress("combat");
    const auto show_turn = [&](const Game& game) {
      progress.show_text(fmt::format("move {}", game.moves().size() + 1));
    };
    show_turn(given);
    const auto on_move = [&](const Game& game) {
      moves.push_back(game.moves().back());
      if (boards_ && json_) boards.push_back(board_string(game.position()));
      if (boards_ && !json_) print_move(game);
      show_turn(game);
      progress.show_share(1 - 1.0 * game.position().count(Cell::empty) / given.position().count(Cell::empty));
    };
    const Position end = combat(engine, given, black, white, {.stop = interrupted, .on_move = on_move}).position();

    if (json_) {
      Json json = positions_.keys_of(end);
      json.set("moves", moves).set("winner", winner(end));
      json.set("black", end.count(Cell::black)).set("white", end.count(Cell::white));
      print_json(boards_ ? json.set("boards", boards) : json);
    } else {
      print_section(fmt::format("{}moves: {}\n{}: {}\n", boards_ ? "" : draw_board(end),
                                moves.empty() ? "none" : to_string(moves), describe_discs(end), describe(winner(end))));
    }
  }

  PlayerFlags players_;
  std::string black_ = "greedy";
  std::string white_ = "greedy";
  bool boards_ = false;
};

}  // namespace

std::unique_ptr<Command> make_combat() { return std::make_unique<Combat>(); }

}  // namespace othorro::cli
