// The Generic Game Format, of the Internet Othello Server and of NBoard.
#include "core/printable.hpp"
#include "othorro/limits.hpp"
#include "records/formats.hpp"

namespace othorro::records {
namespace {

constexpr std::string_view game_start = "(;";
constexpr std::string_view game_end = ";)";

/// What follows "line 1, column 5: ", which would be the place within a value.
std::string cause_of(const Error& error) {
  const std::string message = error.what();
  return message.starts_with("line ") ? message.substr(message.find(": ") + 2) : message;
}

/// NAME[value]
struct Property {
  std::string name;
  std::string_view value;
};

/// Goes past the next property. Nothing at the end of the game, or if the text ends first.
std::optional<Property> take_property(std::string_view& text) {
  const std::size_t open = text.find('[');
  if (open == std::string_view::npos || text.substr(0, open).find(')') != std::string_view::npos) return std::nullopt;
  std::size_t close = open + 1;
  while (close < text.size() && text[close] != ']') close += text[close] == '\\' ? 2 : 1;
  if (close >= text.size()) return std::nullopt;
  const Property property{text::lower(text::trimmed(text.substr(0, open), " ;")),
                          text.substr(open + 1, close - open - 1)};
  text.remove_prefix(close + 1);
  return property;
}

/// Goes past the end of a game, if `text` holds it, and otherwise past the properties that are whole.
bool skip_game(std::string_view& text) {
  while (take_property(text)) {
  }
  const std::size_t end = text.find_first_of("[)");
  if (end == std::string_view::npos || text[end] != ')') return false;
  text.remove_prefix(end + 1);
  return true;
}

GameRecord play_properties(const Engine& engine, std::string_view properties, std::uint64_t line) {
  std::optional<Position> start;
  std::optional<text::Replayer> game;
  while (const std::optional<Property> property = take_property(properties)) {
    const std::string value = text::lower(text::trimmed(property->value));
    if (property->name == "gm" && value != "othello" && value != "reversi") {
      throw Error(text::is_number(value) ? "this is SGF, which is not read: give its moves as a list, or as GGF"
                                         : "the game is '" + printable(property->value, 40) + "', not Othello");
    }
    if (property->name == "bo" && !game) {
      std::string board;  // On one line, however its rows were indented.
      for (const std::string_view word : text::split(value, " ")) board.append(word) += ' ';
      start = parse_position(board, Topology::flat).position;
      game.emplace(engine, *start);
    } else if (property->name == "b" || property->name == "w") {
      if (!game) throw Error("expected the board, BO[...], before the first move");
      const std::string written = value.substr(0, value.find('/'));
      const Move move = parse_move(written, *start);
      game->play(move);
      const bool by_black = game->replay().position.side() == Side::white;
      if (!move.is_pass() && by_black != (property->name == "b")) {
        throw Error(printable(written, 40) + " is given to the side that is not to move");
      }
    }
  }
  if (!game) throw Error("expected a board, BO[...]");
  return make_record(*start, game->replay(), line);
}

}  // namespace

bool GgfReader::opens(const text::Line& line) {
  const std::string_view text = text::trimmed(line.text, " 0123456789");  // It may follow a count of games.
  return text.starts_with(game_start) && !text.starts_with("(;)");
}

GameRecord GgfReader::read(const Engine& engine, text::Lookahead& lines) {
  if (!has_more()) {
    line_ = lines.take().with_comment();
    offset_ = line_.text.find(game_start);
  }
  const std::uint64_t first_line = line_.number;
  const std::size_t begin = std::exchange(offset_, std::string::npos) + game_start.size();
  const std::string place = "line " + std::to_string(first_line) + ": ";

  std::size_t done = begin;
  for (bool may_end = true;;) {
    if (may_end) {
      std::string_view rest = std::string_view(line_.text).substr(done);
      const bool ended = skip_game(rest);
      done = line_.text.size() - rest.size();
      if (ended) break;
    }
    if (lines[0].is_unreadable() || opens(lines[0].line) || line_.text.size() > max_line_bytes) {
      throw Error(place + "the game is cut short: expected '" + std::string(game_end) + "' at its end");
    }
    const text::Line next = lines.take().with_comment();
    may_end = next.text.find(')') != std::string::npos;
    line_.number = next.number;
    line_.text += ' ' + next.text;
  }
  offset_ = line_.text.find(game_start, done);
  try {
    return play_properties(engine, std::string_view(line_.text).substr(begin, done - begin), first_line);
  } catch (const Error& error) {
    throw Error(place + cause_of(error));
  }
}

}  // namespace othorro::records
