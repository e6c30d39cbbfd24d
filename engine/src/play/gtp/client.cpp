// Another engine as a player, over the Go Text Protocol.
#include <algorithm>

#include "othorro/notation.hpp"
#include "othorro/rules.hpp"
#include "othorro/words.hpp"
#include "play/gtp/protocol.hpp"
#include "play/players/outside_player.hpp"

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

/// A hint to append to an error message, if `move` is legal after `game` on one topology and illegal on the other.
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

class GtpClient : public OutsidePlayer {
 public:
  using OutsidePlayer::OutsidePlayer;

 private:
  struct Reply {
    bool success = false;
    std::string text;
  };

  void set_up(const Position& start) override {
    order("boardsize " + std::to_string(start.size()));
    order("clear_board");
    if (!is_usual_start(start) && !ask(std::string(gtp_set_position) + ' ' + to_string(start)).success) {
      throw Error("cannot start from a given position: it refused " + in_quotes(gtp_set_position));
    }
  }

  void tell(Move move) override {
    const std::string command = "play " + colour(told().position().side()) + ' ' + to_string(move);
    const Reply reply = ask(command);
    // Some engines have passed already, and call a pass an error.
    if (!reply.success && !move.is_pass()) throw Error(refusal(command, reply.text) + topology_hint(told(), move));
  }

  Square generate_move() override {
    const std::string answer = order("genmove " + colour(told().position().side()));
    if (text::lower(answer) == "resign") throw Error("resigned, which leaves the game without a score");
    return accept(answer);
  }

  [[nodiscard]] std::string explain(Move illegal) const override { return topology_hint(told(), illegal); }

  Reply ask(const std::string& command) {
    return exchange(command, [](const auto& next_line) {
      std::string first;
      while (text::trimmed(first).empty()) first = next_line();
      if (first[0] != '=' && first[0] != '?') throw Error("answered " + in_quotes(first) + ", which is not GTP");
      while (!text::trimmed(next_line()).empty()) continue;
      return Reply{first[0] == '=', printable(std::string_view(first).substr(1))};
    });
  }

  /// Sends a command that must succeed, and returns the text of the reply.
  std::string order(const std::string& command) {
    Reply reply = ask(command);
    if (!reply.success) throw Error(refusal(command, reply.text));
    return std::move(reply.text);
  }
};

}  // namespace

std::unique_ptr<Player> make_gtp_player(std::string_view name, std::string_view command, const PlayerOptions& options) {
  if (text::trimmed(command).empty()) refuse_player(name, "expected gtp:COMMAND, with a command to run");
  return std::make_unique<GtpClient>(name, options, std::string(command));
}

}  // namespace othorro
