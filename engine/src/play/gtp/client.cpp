#include "play/gtp/client.hpp"

#include <algorithm>

#include "othorro/notation.hpp"
#include "othorro/rules.hpp"
#include "othorro/words.hpp"
#include "play/gtp/protocol.hpp"

namespace othorro {
namespace {

std::string colour(Side side) { return side == Side::black ? "black" : "white"; }

std::string refusal(const std::string& command, const std::string& reply) {
  return "refused " + in_quotes(command) + ", saying " + in_quotes(reply);
}

/// The position that an engine which plays on the other kind of board would have, had it been told `game`.
std::optional<Position> on_other_topology(const Game& game) {
  const Position& start = game.start();
  const Topology other = start.topology() == Topology::torus ? Topology::flat : Topology::torus;
  try {
    Position position =
        is_usual_start(start) ? Position::start(start.size(), other) : parse_position(to_string(start), other).position;
    for (const Move move : game.moves()) position = rules::play(position, move);
    return position;
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// For the end of a message: a hint if the other kind of board explains a quarrel over `move` after `game`.
std::string topology_hint(const Game& game, Move move) {
  const auto is_legal = [&](const Position& position) {
    const std::vector<Move> turns = rules::turns(position);
    return std::find(turns.begin(), turns.end(), move) != turns.end();
  };
  const std::optional<Position> other = on_other_topology(game);
  if (!other || is_legal(*other) == is_legal(game.position())) return {};
  return other->topology() == Topology::flat ? "; it seems to play on a flat board, so --flat may be missing"
                                             : "; it seems to play on a torus: give --flat to both sides or to neither";
}

}  // namespace

void GtpClient::set_up(const Position& start) {
  order("boardsize " + std::to_string(start.size()));
  order("clear_board");
  if (!is_usual_start(start) && !ask(std::string(gtp_set_position) + ' ' + to_string(start)).success) {
    throw Error("cannot start from a given position: it refused " + in_quotes(gtp_set_position));
  }
}

void GtpClient::tell(Move move) {
  const std::string command = "play " + colour(told().position().side()) + ' ' + to_string(move);
  const Reply reply = ask(command);
  // Some engines have passed already, and call a pass an error.
  if (!reply.success && !move.is_pass()) throw Error(refusal(command, reply.text) + topology_hint(told(), move));
}

Square GtpClient::generate_move() {
  const std::string answer = order("genmove " + colour(told().position().side()));
  if (text::lower(answer) == "resign") throw Error("resigned, which leaves the game without a score");
  return accept(answer);
}

std::string GtpClient::explain(Move illegal) const { return topology_hint(told(), illegal); }

GtpClient::Reply GtpClient::ask(const std::string& command) {
  return exchange(command, [](const auto& next_line) {
    std::string first;
    while (text::trimmed(first).empty()) first = next_line();
    if (first[0] != '=' && first[0] != '?') throw Error("answered " + in_quotes(first) + ", which is not GTP");
    while (!text::trimmed(next_line()).empty()) continue;
    return Reply{first[0] == '=', printable(std::string_view(first).substr(1))};
  });
}

std::string GtpClient::order(const std::string& command) {
  Reply reply = ask(command);
  if (!reply.success) throw Error(refusal(command, reply.text));
  return std::move(reply.text);
}

}  // namespace othorro
