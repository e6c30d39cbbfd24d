// The commands of the GTP server.
#include <algorithm>
#include <climits>
#include <cstdlib>
#include <functional>
#include <sstream>
#include <utility>
#include <vector>

#include "base/core/printable.hpp"
#include "othorro/gtp.hpp"
#include "othorro/notation.hpp"
#include "othorro/number.hpp"
#include "othorro/words.hpp"
#include "play/gtp/protocol.hpp"
#include "play/players/clock.hpp"
#include "play/players/move_named.hpp"

namespace othorro {
namespace {

/// The names of squares in GTP: with Othello's column letters, or with Go's, which leave out `i`.
class GtpColumns {
 public:
  explicit GtpColumns(bool as_in_go) : as_in_go_(as_in_go) {}

  [[nodiscard]] bool suffice_for(int size) const { return !as_in_go_ || size <= std::ssize(go_letters); }

  [[nodiscard]] std::string name(int column) const {
    return as_in_go_ ? std::string(1, go_letters.at(column)) : column_name(column);
  }

  [[nodiscard]] std::string write(Move move) const {
    return move.is_pass() ? to_string(move) : name(move.square().column) + std::to_string(move.square().row + 1);
  }

  /// Nothing unless `word` is a pass or a square of the board.
  [[nodiscard]] std::optional<Move> read(const std::string& word, const Position& board) const {
    const bool one_letter = word.find_first_of("0123456789") == 1 && word.front() != '(';
    if (!as_in_go_ || !one_letter) return move_named(word, board);
    const std::size_t column = go_letters.find(text::lower(word[0]));
    if (column == std::string_view::npos) return std::nullopt;
    return move_named(column_name(static_cast<int>(column)) + word.substr(1), board);
  }

 private:
  static constexpr std::string_view go_letters = "abcdefghjklmnopqrstuvwxyz";

  bool as_in_go_;
};

using Words = std::vector<std::string>;

/// Splits a line as the protocol says: control characters and comments are dropped, and a tab counts as a space.
Words words_of(std::string_view line) {
  std::string kept;
  for (const char byte : line.substr(0, line.find('#'))) {
    if (byte == '\t' || (static_cast<unsigned char>(byte) >= ' ' && byte != '\x7f')) kept += byte;
  }
  Words words;
  std::istringstream stream(kept);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

/// Controllers compare the text of a failure, so it must be exactly the protocol's wording.
template <typename Value>
Value require(const std::optional<Value>& value, const char* failure = "syntax error") {
  if (!value) throw Error(failure);
  return *value;
}

/// GTP names a colour "b", "w", "black" or "white". It has no "X" or "O".
Side colour(const std::string& word) {
  const std::string name = text::lower(word);
  if (name == "b" || name == "black") return Side::black;
  if (name == "w" || name == "white") return Side::white;
  throw Error("syntax error");
}

int count(const std::string& word) { return require(number_in(word, 0, INT_MAX)); }
double real(const std::string& word) { return require(number_in(word, -1e10, 1e10)); }
Seconds seconds(const std::string& word) { return Seconds(std::max(real(word), 0.0)); }

std::string drawing(const Position& position, const GtpColumns& columns) {
  constexpr std::string_view symbols = ".XO+";  // In the order of Cell.
  const auto padded = [](const std::string& label) { return std::string(3 - label.size(), ' ') + label; };
  std::string text = "\n   ";
  for (int column = 0; column < position.size(); ++column) text += padded(columns.name(column));
  for (int row = 0; row < position.size(); ++row) {
    text += '\n' + padded(std::to_string(row + 1));
    for (int column = 0; column < position.size(); ++column) {
      text += padded({symbols[static_cast<std::size_t>(position.at({row, column}))]});
    }
  }
  const std::string size = std::to_string(position.size());
  if (position.topology() == Topology::flat) text += '\n' + size + 'x' + size + " flat board";
  return text + (position.side() == Side::black ? "\nBlack to move" : "\nWhite to move");
}

// The answers to `gogui-rules_*`, by which GoGui takes the rules of a game from a program.

/// As in Go, row 1 is at the bottom.
std::string gogui_board(const Position& position) {
  constexpr std::string_view symbols = ".XO?";  // In the order of Cell.
  std::string text;
  for (int row = position.size() - 1; row >= 0; --row) {
    for (int column = 0; column < position.size(); ++column) {
      text += symbols[static_cast<std::size_t>(position.at({row, column}))];
    }
    if (row > 0) text += '\n';
  }
  return text;
}

std::string gogui_side_to_move(const Position& position) { return position.side() == Side::black ? "black" : "white"; }

/// GoGui looks for a square in capitals, and for a pass in small letters.
std::string gogui_legal_moves(const std::vector<Move>& turns, const GtpColumns& columns) {
  std::string list;
  for (const Move move : turns) {
    if (!list.empty()) list += ' ';
    list += move.is_pass() ? columns.write(move) : text::upper(columns.write(move));
  }
  return list;
}

std::string gogui_discs(const Position& position) {
  return std::to_string(position.count(Cell::black)) + ' ' + std::to_string(position.count(Cell::white));
}

/// For a person to read.
std::string gogui_result(const Position& position, bool is_over) {
  if (!is_over) return "The game is not over.";
  const Winner side = winner(position);
  const std::string verdict = side == Winner::draw ? "A draw" : side == Winner::black ? "Black wins" : "White wins";
  return verdict + ": Black has " + std::to_string(position.count(Cell::black)) + " and White " +
         std::to_string(position.count(Cell::white)) + '.';
}

}  // namespace

class GtpServer::Commands {
 public:
  Commands(Game game, std::unique_ptr<Player> player, const GtpOptions& options)
      : engine_(options.engine),
        player_(std::move(player)),
        stop_(options.stop),
        columns_(options.go_columns),
        game_(std::move(game)) {
    if (!columns_.suffice_for(game_.start().size())) throw Error("Go's column letters name boards up to 25x25 only");
  }

  /// The text of the reply. A failure is an Error.
  std::string run(const std::string& name, const Words& arguments) {
    const Command* command = find(name);
    if (command == nullptr) throw Error("unknown command");
    if (arguments.size() != command->arity) throw Error("syntax error");
    return command->run(arguments);
  }

  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] const Game& game() const { return game_; }

 private:
  struct Command {
    std::string_view name;
    std::size_t arity;
    std::function<std::string(const Words&)> run;
  };

  [[nodiscard]] const Command* find(const std::string& name) const {
    const auto found = std::find_if(table_.begin(), table_.end(), [&](const Command& c) { return c.name == name; });
    return found == table_.end() ? nullptr : &*found;
  }

  [[nodiscard]] std::string list_commands() const {
    std::string names;
    for (const Command& command : table_) (names += command.name) += '\n';
    names.pop_back();
    return names;
  }

  std::string quit() {
    finished_ = true;
    return {};
  }

  std::string begin_game(const Position& start) {
    if (!columns_.suffice_for(start.size())) throw Error("unacceptable size");
    game_ = Game(start);
    undo_points_.clear();
    return set_time(time_settings_);
  }

  std::string begin_game(int size) {
    const bool fits = size >= min_size && size <= max_size;
    if (!fits || (topology() == Topology::flat && (size > max_flat_size || size % 2 != 0))) {
      throw Error("unacceptable size");
    }
    return begin_game(Position::start(size, topology()));
  }

  /// A copy of the game with `side` to move, after the other's forced pass if the controller left that out. Once the
  /// game is over it is nobody's turn, and either side may pass.
  [[nodiscard]] std::optional<Game> turn_of(Side side) const {
    Game game = game_;
    if (side == game.position().side() || is_over()) return game;
    if (engine_.status(game.position()) == Status::play) return std::nullopt;
    game.play(engine_, Move::pass());
    return game;
  }

  void commit(Game game, Move move) {
    try {
      if (!move.is_pass() || !is_over()) game.play(engine_, move);
    } catch (const Error&) {
      throw Error("illegal move");
    }
    undo_points_.push_back(game_.moves().size());
    game_ = std::move(game);
  }

  std::string play(Side side, const std::string& square) {
    const Move move = require(columns_.read(square, game_.position()), "illegal move");
    commit(require(turn_of(side), "illegal move"), move);
    return {};
  }

  std::string generate_move(Side side, bool and_play) {
    Game game = require(turn_of(side), "it is the other side's turn");
    GameClock& clock = clock_of(side);
    const Deadline since_asked(Seconds(0));
    Move move = Move::pass();
    if (engine_.status(game.position()) == Status::play) {
      move = player_->choose(game, {.stop = stop_, .time = clock.allowance(game.position().count(Cell::empty))});
    }
    if (and_play) {
      commit(std::move(game), move);
      clock.spend(since_asked.spent());
    }
    return columns_.write(move);
  }

  std::string undo() {
    if (undo_points_.empty()) throw Error("cannot undo");
    game_.rewind(engine_, undo_points_.back());
    undo_points_.pop_back();
    return {};
  }

  [[nodiscard]] std::string score() const {
    if (!is_over()) throw Error("cannot score");
    const Winner result = winner(game_.position());
    if (result == Winner::draw) return "0";
    return (result == Winner::black ? "B+" : "W+") + std::to_string(std::abs(final_score(game_.position())));
  }

  std::string set_time(TimeSettings settings) {
    time_settings_ = settings;
    black_clock_ = white_clock_ = GameClock(settings);
    return {};
  }

  std::string set_time_left(Side side, Seconds left, int moves) {
    clock_of(side).set(left, moves);
    return {};
  }

  GameClock& clock_of(Side side) { return side == Side::black ? black_clock_ : white_clock_; }
  [[nodiscard]] bool is_over() const { return engine_.status(game_.position()) == Status::over; }
  [[nodiscard]] Topology topology() const { return game_.start().topology(); }

  Engine engine_;
  std::unique_ptr<Player> player_;
  StopCheck stop_;
  GtpColumns columns_;
  Game game_;
  std::vector<std::size_t> undo_points_;  // The length of the game before each `play` and `genmove`.
  TimeSettings time_settings_;
  GameClock black_clock_, white_clock_;
  bool finished_ = false;

  const std::vector<Command> table_ = {
      {"protocol_version", 0, [](const Words&) { return "2"; }},
      {"name", 0, [](const Words&) { return "Othorro"; }},
      {"version", 0, [](const Words&) { return OTHORRO_VERSION; }},
      {"known_command", 1, [this](const Words& w) { return find(w[0]) != nullptr ? "true" : "false"; }},
      {"list_commands", 0, [this](const Words&) { return list_commands(); }},
      {"quit", 0, [this](const Words&) { return quit(); }},
      {"boardsize", 1, [this](const Words& w) { return begin_game(require(number_in(w[0], INT_MIN, INT_MAX))); }},
      {"clear_board", 0, [this](const Words&) { return begin_game(game_.start().size()); }},
      {"komi", 1, [](const Words& w) { return real(w[0]), ""; }},  // Controllers send it; Othello has none.
      {"play", 2, [this](const Words& w) { return play(colour(w[0]), w[1]); }},
      {"genmove", 1, [this](const Words& w) { return generate_move(colour(w[0]), true); }},
      {"reg_genmove", 1, [this](const Words& w) { return generate_move(colour(w[0]), false); }},
      {"undo", 0, [this](const Words&) { return undo(); }},
      {"showboard", 0, [this](const Words&) { return drawing(game_.position(), columns_); }},
      {"final_score", 0, [this](const Words&) { return score(); }},
      {"time_settings", 3,
       [this](const Words& w) {
         return set_time({seconds(w[0]), seconds(w[1]), count(w[2])});
       }},
      {"time_left", 3, [this](const Words& w) { return set_time_left(colour(w[0]), seconds(w[1]), count(w[2])); }},
      {"list_games", 0, [](const Words&) { return "Othello"; }},
      {"set_game", 1, [](const Words& w) { return w[0] == "Othello" ? "" : throw Error("unsupported game"); }},
      {"gogui-rules_game_id", 0, [](const Words&) { return "Othello"; }},
      {"gogui-rules_board_size", 0, [this](const Words&) { return std::to_string(game_.position().size()); }},
      {"gogui-rules_board", 0, [this](const Words&) { return gogui_board(game_.position()); }},
      {"gogui-rules_side_to_move", 0, [this](const Words&) { return gogui_side_to_move(game_.position()); }},
      {"gogui-rules_legal_moves", 0,
       [this](const Words&) { return gogui_legal_moves(engine_.turns(game_.position()), columns_); }},
      {"gogui-rules_captured_count", 0, [this](const Words&) { return gogui_discs(game_.position()); }},
      {"gogui-rules_final_result", 0, [this](const Words&) { return gogui_result(game_.position(), is_over()); }},
      {gtp_set_position, 2,
       [this](const Words& w) { return begin_game(parse_position(w[0] + ' ' + w[1], topology()).position); }},
  };
};

GtpServer::GtpServer(const Game& game, std::unique_ptr<Player> player, const GtpOptions& options)
    : commands_(std::make_unique<Commands>(game, std::move(player), options)) {}

GtpServer::~GtpServer() = default;

std::string GtpServer::reply(std::string_view line) {
  const Words words = words_of(line);
  if (words.empty()) return {};
  const bool has_id = std::all_of(words[0].begin(), words[0].end(), text::is_digit);
  const std::string id = has_id ? words[0] : "";
  try {
    const auto name = words.begin() + (has_id ? 1 : 0);
    if (name == words.end()) throw Error("unknown command");
    return '=' + id + ' ' + commands_->run(*name, {name + 1, words.end()}) + "\n\n";
  } catch (const Error& error) {
    return '?' + id + ' ' + printable(error.what(), 400) + "\n\n";
  }
}

bool GtpServer::finished() const { return commands_->finished(); }

const Game& GtpServer::game() const { return commands_->game(); }

}  // namespace othorro
