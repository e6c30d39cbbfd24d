#include "gtp/client.hpp"

#include "gtp/protocol.hpp"
#include "othorro/notation.hpp"
#include "text/cursor.hpp"

namespace othorro {
namespace {

std::string colour(Side side) { return side == Side::black ? "black" : "white"; }

std::string in_quotes(std::string_view text) { return '"' + printable(text) + '"'; }

bool is_usual_start(const Position& position) {
  const bool has_one = position.topology() == Topology::torus || position.size() % 2 == 0;
  return has_one && position == Position::start(position.size(), position.topology());
}

}  // namespace

GtpClient::~GtpClient() {
  stop_ = {};
  try {
    if (process_) process_->write_line("quit", Deadline(Seconds(0)));
  } catch (const Error&) {
    // It is killed all the same.
  }
}

Square GtpClient::pick(const Game& game, const std::vector<Square>&, const ChooseOptions& options) {
  stop_ = options.stop;
  try {
    if (!process_) process_.emplace(command_, [this] { return stop_ && stop_(); });
    if (!told_ || !game.continues(*told_)) set_up(game.start());
    catch_up(game);
    return generate_move();
  } catch (...) {
    // Its board is unknown now, and a late reply would be taken for the next one.
    process_.reset();
    told_.reset();
    throw;
  }
}

void GtpClient::set_up(const Position& start) {
  order("boardsize " + std::to_string(start.size()));
  order("clear_board");
  if (!is_usual_start(start) && !ask(std::string(gtp_set_position) + ' ' + to_string(start)).success) {
    throw Error("cannot start from a given position: it refused " + in_quotes(gtp_set_position));
  }
  told_.emplace(start);
}

void GtpClient::catch_up(const Game& game) {
  for (std::size_t ply = told_->moves().size(); ply < game.moves().size(); ++ply) {
    const Move move = game.moves()[ply];
    const std::string command = "play " + colour(told_->position().side()) + ' ' + to_string(move);
    if (move.is_pass()) {
      ask(command);  // Some engines have passed already, and call this an error.
    } else {
      order(command);
    }
    told_->play(engine_, move);
  }
}

Square GtpClient::generate_move() {
  const std::string answer = order("genmove " + colour(told_->position().side()));
  if (text::lower(answer) == "resign") throw Error("resigned, which leaves the game without a score");
  const std::optional<Move> move = gtp_move(answer, told_->position());
  if (!move) throw Error("played the illegal move " + in_quotes(answer) + ": the board has no such square");
  try {
    told_->play(engine_, *move);
  } catch (const Error& error) {
    throw Error("played the illegal move " + in_quotes(answer) + ": " + error.what());
  }
  return told_->moves().back().square();
}

GtpClient::Reply GtpClient::ask(const std::string& command) {
  const Deadline deadline(timeout_);
  const auto is_blank = [](const std::string& line) { return line.find_first_not_of(" \t\r") == std::string::npos; };
  std::string first;
  try {
    process_->write_line(command, deadline);
    while (is_blank(first)) first = process_->read_line(deadline);
    if (first[0] != '=' && first[0] != '?') throw Error("answered " + in_quotes(first) + ", which is not GTP");
    while (!is_blank(process_->read_line(deadline))) continue;
  } catch (const Error& error) {
    throw Error("after " + in_quotes(command) + " it " + error.what());
  }
  return {first[0] == '=', printable(std::string_view(first).substr(1))};
}

std::string GtpClient::order(const std::string& command) {
  Reply reply = ask(command);
  if (!reply.success) throw Error("refused " + in_quotes(command) + ", saying " + in_quotes(reply.text));
  return std::move(reply.text);
}

}  // namespace othorro
