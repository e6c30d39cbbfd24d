// Another engine as a player, over the NBoard protocol.
#include "othorro/number.hpp"
#include "play/nboard/protocol.hpp"
#include "play/players/outside_player.hpp"

namespace othorro {
namespace {

/// A game that starts there, with a clock too long to matter.
std::string ggf_of(const Position& start) {
  constexpr std::string_view symbols = "-*O";  // In the order of Cell.
  std::string squares;
  for (const Cell cell : start.cells()) squares += symbols.at(static_cast<std::size_t>(cell));
  return "(;GM[Othello]PC[Othorro]PB[black]PW[white]RE[?]TI[24:00:00]TY[8]BO[8 " + squares +
         (start.side() == Side::black ? " *];)" : " O];)");
}

class NBoardClient : public OutsidePlayer {
 public:
  NBoardClient(std::string_view name, const PlayerOptions& options, std::string command, int depth)
      : OutsidePlayer(name, options, std::move(command)), depth_(depth) {}

  void check_board(const Position& position) const override {
    if (!is_classic(position)) refuse_player(name(), "NBoard engines play on the flat 8x8 board with no walls");
  }

 private:
  void greet() override {
    send("nboard 2");
    send("set depth " + std::to_string(depth_));
  }

  void set_up(const Position& start) override {
    check_board(start);
    send("set game " + ggf_of(start));
  }

  void tell(Move move) override { send("move " + nboard::name_of(move)); }

  /// An engine may cut its search short for any line that waits, so nothing is sent between `go` and its reply.
  Square generate_move() override {
    ask("ping 1", "pong");
    const Square square = accept(nboard::cut(ask("go", "==="), " \t/").first);
    tell(square);
    return square;
  }

  /// Sends a command that has no reply.
  void send(const std::string& command) {
    exchange(command, [](const auto& /*next_line*/) { return true; });
  }

  /// Returns the rest of the first line that starts with `reply`. An engine may print much else before it.
  std::string ask(const std::string& command, std::string_view reply) {
    return exchange(command, [&](const auto& next_line) {
      std::string line;
      while (!text::trimmed(line).starts_with(reply)) line = next_line();
      return std::string(text::trimmed(line).substr(reply.size()));
    });
  }

  int depth_;
};

}  // namespace

std::unique_ptr<Player> make_nboard_player(std::string_view name, std::string_view argument,
                                           const PlayerOptions& options) {
  const auto [number, command] = nboard::cut(argument, ":");
  const std::optional<int> depth = number_in(number, 1, nboard::deepest);
  if (!depth || command.empty()) {
    refuse_player(name, "expected nboard:DEPTH:COMMAND, with a DEPTH from 1 to 60 and a command to run");
  }
  return std::make_unique<NBoardClient>(name, options, std::string(command), *depth);
}

}  // namespace othorro
