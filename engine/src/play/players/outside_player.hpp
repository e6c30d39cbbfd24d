// Another program as a player. This class starts and stops it, and keeps its board in step; a subclass speaks its
// protocol.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "base/process/child_process.hpp"
#include "play/players/engine_player.hpp"
#include "play/players/move_named.hpp"

namespace othorro {

inline std::string in_quotes(std::string_view text) { return '"' + printable(text) + '"'; }

class OutsidePlayer : public EnginePlayer {
 public:
  OutsidePlayer(std::string_view name, const PlayerOptions& options, std::string command)
      : EnginePlayer(name, options.engine), command_(std::move(command)), timeout_(options.gtp_timeout) {}

  ~OutsidePlayer() override {
    constexpr std::chrono::seconds time_to_save{5};
    if (!process_) return;
    stop_ = {};
    try {
      process_->write_line("quit", Deadline(Seconds(0)));
      process_->let_finish(time_to_save);
    } catch (const std::exception&) {
      // It is killed all the same.
    }
  }

 protected:
  /// Sends whatever a program needs when it has just started.
  virtual void greet() {}
  /// Tells the program that a game starts there.
  virtual void set_up(const Position& start) = 0;
  /// Sends the move that follows told().
  virtual void tell(Move move) = 0;
  /// Asks for the program's move, passes it to accept(), and makes sure that it is on the program's board too.
  virtual Square generate_move() = 0;
  /// A guess at why the program played that move, to be appended to the error message.
  [[nodiscard]] virtual std::string explain(Move /*illegal*/) const { return {}; }

  /// What the program has on its board.
  [[nodiscard]] const Game& told() const { return told_.value(); }

  /// Plays the move that the program gave as `answer`, if it is legal.
  Square accept(std::string_view answer) {
    const std::optional<Move> move = move_named(answer, told().position());
    const std::string complaint = "played the illegal move " + in_quotes(answer) + ": ";
    if (!move) throw Error(complaint + "the board has no such square");
    try {
      told_.value().play(engine_, *move);
    } catch (const Error& error) {
      throw Error(complaint + error.what() + explain(*move));
    }
    return told().moves().back().square();
  }

  /// Sends a command, and returns what `read_reply(next_line)` makes of the lines that follow.
  template <class ReadReply>
  auto exchange(const std::string& command, const ReadReply& read_reply) {
    const Deadline deadline(timeout_);
    awaiting_reply_ = true;
    try {
      process_.value().write_line(command, deadline);
      auto reply = read_reply([&] { return process_.value().read_line(deadline); });
      awaiting_reply_ = false;
      return reply;
    } catch (const Error& error) {
      const auto* const breakdown = dynamic_cast<const ProcessError*>(&error);
      const bool timed_out = breakdown != nullptr && breakdown->kind() == ProcessError::Kind::hang;
      throw Error("after " + in_quotes(command) + " it " + error.what() +
                  (timed_out ? "; if it is only slow, raise --gtp-timeout" : ""));
    }
  }

 private:
  Square pick(const Game& game, const std::vector<Square>& /*moves*/, const ChooseOptions& options) final {
    stop_ = options.stop;
    try {
      if (!process_) {
        process_.emplace(command_, [this] { return stop_ && stop_(); });
        greet();
      }
      if (!told_ || !game.continues(*told_)) {
        set_up(game.start());
        told_.emplace(game.start());
      }
      for (std::size_t ply = told_->moves().size(); ply < game.moves().size(); ++ply) {
        tell(game.moves()[ply]);
        told_->play(engine_, game.moves()[ply]);
      }
      return generate_move();
    } catch (...) {
      told_.reset();  // Its board is unknown now.
      // A late reply would be taken for the next one. An engine that is still in step stays, to be sent `quit`.
      if (std::exchange(awaiting_reply_, false)) process_.reset();
      throw;
    }
  }

  std::string command_;
  Seconds timeout_;
  StopCheck stop_;  // The stop check of the move that is being chosen.
  std::optional<ChildProcess> process_;
  bool awaiting_reply_ = false;
  std::optional<Game> told_;
};

/// These take a player's whole name, and the part of it after "gtp:" or "nboard:".
std::unique_ptr<Player> make_gtp_player(std::string_view name, std::string_view command, const PlayerOptions& options);
std::unique_ptr<Player> make_nboard_player(std::string_view name, std::string_view argument,
                                           const PlayerOptions& options);

}  // namespace othorro
