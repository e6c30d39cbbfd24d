// The Generic Game Format, of the Internet Othello Server and of NBoard.
#include <algorithm>

#include "base/core/printable.hpp"
#include "formats/records/formats.hpp"
#include "othorro/limits.hpp"
#include "othorro/notation.hpp"

namespace othorro::records {
namespace {

constexpr std::string_view game_start = "(;";

/// The message without its "line 1, column 5: ", which counts from the start of a value and not of the file.
std::string cause_of(const Error& error) {
  const std::string message = error.what();
  return message.starts_with("line ") ? message.substr(message.find(": ") + 2) : message;
}

/// NAME[value], with the name in lower case.
struct Property {
  std::string name;
  std::string value{};
};

/// GGF has no escapes, and a value may end with a backslash. But some writers escape a ']' as SGF does, so after a
/// backslash it ends the value only if the game goes on here.
bool is_between_properties(Cursor cursor) {
  if (cursor.skip().at_end() || cursor.take(";)")) return true;
  return !cursor.take_while(is_letter).empty() && cursor.skip().take("[");
}

/// Takes a game up to its ";)". Stray text between the properties is passed over.
std::vector<Property> take_properties(Lookahead& lines) {
  std::vector<Property> properties;
  std::string gap;
  bool in_value = false;
  for (Line taken; taken.text.size() <= max_line_bytes; lines.take_into(taken)) {
    Cursor cursor = lines[0].cursor();
    if (lines[0].is_unreadable() || (taken.number != 0 && opens_ggf(cursor))) break;
    while (!cursor.at_end()) {
      if (in_value) {
        std::string& value = properties.back().value += cursor.take_until("]");
        in_value = !cursor.take("]") || (value.ends_with('\\') && !is_between_properties(cursor));
        if (in_value) value += ' ';
      } else if (gap += trimmed(cursor.take_until("[)")); cursor.take("[")) {
        const auto name = std::find_if_not(gap.rbegin(), gap.rend(), is_name_character).base();
        properties.push_back({lower(std::string(name, gap.end()))});
        gap.clear();
        in_value = true;
      } else if (cursor.take(")") && (gap.empty() || gap.ends_with(';'))) {
        lines.take_into(taken, lines[0].whole.text.find(game_start, cursor.offset()));
        return properties;
      }
    }
    if (in_value) properties.back().value += ' ';
  }
  throw Error("the game is cut short: expected ';)' at its end");
}

GameRecord play_properties(const Engine& engine, const std::vector<Property>& properties, std::uint64_t line) {
  PlayerNames players;
  for (const auto& [name, value] : properties) {
    if (name == "ty") refuse_variant(Cursor({line, value}));
    if (name == "pb" || name == "pw") (name == "pb" ? players.black : players.white) = player_named(value);
  }
  std::optional<Position> start;
  std::optional<Replayer> game;
  bool may_be_escaped = false;  // After a value that ends with a backslash, "B[...]" may be more of that value.
  for (const auto& [name, written] : properties) {
    const std::string_view value = trimmed(written);
    if (name == "gm" && lower(value) != "othello" && lower(value) != "reversi") {
      throw Error(is_number(value) ? "this is SGF, which is not read: give its moves as a list, or as GGF"
                                   : "the game is '" + printable(value, 40) + "', not Othello");
    }
    if (name == "bo" && !game) {
      std::string board;  // On one line, however its rows were indented.
      for (const std::string_view word : split(value, " ")) board.append(word) += ' ';
      start = parse_position(board, Topology::flat).position;
      game.emplace(engine, *start);
    } else if ((name == "b" || name == "w") && (game || !may_be_escaped)) {
      if (!game) throw Error("expected the board, BO[...], before the first move");
      const Move move = parse_move(value.substr(0, value.find('/')), *start);
      game->play(move);
      const bool by_black = game->replay().position.side() == Side::white;
      if (!move.is_pass() && by_black != (name == "b")) {
        throw Error(to_string(move) + " is given to the side that is not to move");
      }
    }
    may_be_escaped = value.ends_with('\\');
  }
  if (!game) throw Error("expected a board, BO[...]");
  return make_record(*start, game->replay(), line, players);
}

}  // namespace

/// The server's types are a size among letters: "s8r20" is a synchronised game from 20 random discs, and "8a" is anti.
void refuse_variant(const Cursor& type) {
  const std::string name = lower(type.rest());
  const bool is_code = name.find_first_not_of("sakrbw0123456789 ") == std::string::npos;
  if (name.find(is_code ? "a" : "anti") != std::string::npos) {
    type.fail("the game is anti-Othello, which the side with fewer discs wins: it is not read");
  }
  if (name.find(is_code ? "88" : "octagon") != std::string::npos) type.fail("games on the octagon are not read");
}

bool opens_ggf(Cursor cursor) {
  return cursor.skip(" 0123456789").take(game_start) && !cursor.take(")");  // It may follow a count of games.
}

GameRecord read_ggf(const Engine& engine, Lookahead& lines) {
  const std::uint64_t line = lines[0].line.number;
  try {
    return play_properties(engine, take_properties(lines), line);
  } catch (const Error& error) {
    throw Error("line " + std::to_string(line) + ": " + cause_of(error));
  }
}

}  // namespace othorro::records
