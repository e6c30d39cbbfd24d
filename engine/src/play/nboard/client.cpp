#include "play/nboard/client.hpp"

#include "play/nboard/protocol.hpp"
#include "play/players/players.hpp"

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

}  // namespace

void NBoardClient::check_board(const Position& position) const {
  if (!is_classic(position)) refuse_player(name(), "NBoard engines play on the flat 8x8 board with no walls");
}

void NBoardClient::greet() {
  send("nboard 2");
  send("set depth " + std::to_string(depth_));
}

void NBoardClient::set_up(const Position& start) {
  check_board(start);
  send("set game " + ggf_of(start));
}

void NBoardClient::tell(Move move) { send("move " + nboard::name_of(move)); }

/// An engine may cut its search short for any line that waits, so nothing is sent between `go` and its reply.
Square NBoardClient::generate_move() {
  ask("ping 1", "pong");
  const Square square = accept(nboard::cut(ask("go", "==="), " \t/").first);
  tell(square);
  return square;
}

void NBoardClient::send(const std::string& command) {
  exchange(command, [](const auto& /*next_line*/) { return true; });
}

std::string NBoardClient::ask(const std::string& command, std::string_view reply) {
  return exchange(command, [&](const auto& next_line) {
    std::string line;
    while (!text::trimmed(line).starts_with(reply)) line = next_line();
    return std::string(text::trimmed(line).substr(reply.size()));
  });
}

}  // namespace othorro
