// othorro gtp: the GTP server, on the standard streams.
#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

class Gtp : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {
        "gtp",
        "Speak the Go Text Protocol on standard input and output",
        {"othorro gtp --flat --player best:5", "printf 'play black c1\\ngenmove white\\nshowboard\\n' | othorro gtp"}};
  }

  void declare(Flags& flags) override {
    flags.text("--player PLAYER", player_, fmt::format("{} (default: best:1)", player_names));
    flags.toggle("--go-columns", go_columns_, "Leave out the column letter i, as Go does: for GoGui's tools");
    positions_.declare(flags);
    players_.declare_with_threads(flags);
  }

  Exit run() override {
    const Engine engine(players_.engine());
    GtpServer server(positions_.only_game(engine), make_player(player_, players_.for_one_of(1)),
                     {.engine = players_.engine(), .stop = interrupted, .go_columns = go_columns_});
    InputFile input("-");
    LineReader lines(input.stream());
    while (!server.finished()) {
      try {
        const std::optional<std::string> line = lines.next();
        if (!line) break;
        print(server.reply(*line));
      } catch (const Error& long_line) {
        print(fmt::format("? {}\n\n", long_line.what()));
      }
    }
    return Exit::done;
  }

 private:
  PlayerFlags players_;
  std::string player_ = "best:1";
  bool go_columns_ = false;
};

}  // namespace

std::unique_ptr<Command> make_gtp() { return std::make_unique<Gtp>(); }

}  // namespace othorro::cli
