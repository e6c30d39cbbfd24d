// Portable Game Notation, as Othello borrows it from chess.
#include <algorithm>
#include <map>

#include "formats/records/formats.hpp"
#include "formats/text/notations.hpp"
#include "othorro/limits.hpp"

namespace othorro::records {
namespace {

constexpr std::size_t most_lines_ahead = 200;

/// In a tag's value, \" is a quote and \\ a backslash.
std::string unescaped(std::string value) {
  for (std::size_t at = 0; at + 1 < value.size(); ++at) {
    if (value[at] == '\\' && (value[at + 1] == '"' || value[at + 1] == '\\')) value.erase(at, 1);
  }
  return value;
}

/// Takes the tokens of one game: its tags, its moves, then its result. A game may lack any of the three, so it ends at
/// the first token that must be of the next: a tag or "1." after moves, or a tag that it has already.
class GameText {
 public:
  explicit GameText(Lookahead& lines) : lines_(lines) {
    while (take_line() && passage.text.size() <= max_line_bytes && goes_on(lines_[0])) continue;
  }

  Line passage;
  std::map<std::string, Line> tags;

 private:
  /// False if the game ends with this line, or within it.
  bool take_line() {
    const int moves_above = tokens_.moves();
    bool has_fault = false;
    try {
      for (Cursor cursor = lines_[0].cursor(); const std::optional<Token> token = tokens_.next(cursor);) {
        if (token->type == Token::Type::move) continue;
        const bool is_tag = token->type == Token::Type::tag;
        const int most_moves = is_tag || tokens_.moves() == moves_above ? 0 : 1;  // "1. f5 1. d6" is one game.
        if (tokens_.has_result() || tokens_.moves() > most_moves || (is_tag && token->name == first_tag_)) {
          lines_.take_into(passage, token->where.offset());
          return false;
        }
        if (tags.empty()) first_tag_ = token->name;
        if (is_tag) tags[token->name] = token->value;
      }
    } catch (const Error&) {
      has_fault = true;  // Playing the game will name it.
    }
    lines_.take_into(passage);
    return tokens_.is_pgn() || (tokens_.moves() == 0 && !has_fault);  // A bare list is one line.
  }

  /// Whether the next line is of this game, and not a position, a title or a game of another format.
  bool goes_on(const Entry& next) {
    if (next.is_unreadable()) return false;
    if (tokens_.in_comment()) return !opens_tag(next.whole) || comment_ends();
    if (opens_tag(next.whole)) return !tokens_.in_variation() && !tags_repeat();
    if (tokens_.in_variation()) return true;
    if (opens_game(next.line) || (next.after_gap && tags.empty() && tokens_.moves() > 0)) return false;
    if (opens_pgn(next) || next.cursor().skip().take(";")) return true;
    if (next.after_gap && tokens_.has_result()) return false;
    const auto [count, is_whole] = leading_moves(next.line);
    const std::string_view marks = trimmed(next.line.text, " -");
    const bool is_padding = marks.empty() && next.line.text.find("---") == std::string::npos;
    if (count > 0 || is_whole || is_padding || marks == "*" || marks.starts_with("* {") || marks.starts_with('('))
      return true;
    return !next.after_gap && !tokens_.has_result() && next.kind == Kind::words;
  }

  /// Whether the open comment ends before another starts. If not, its '}' is missing, which must not hide the games
  /// below.
  bool comment_ends() {
    for (std::size_t i = 0; i < most_lines_ahead; ++i) {
      const std::string& line = lines_[i].whole.text;
      if (const std::size_t brace = line.find_first_of("{}"); brace != std::string::npos) return line[brace] == '}';
    }
    return false;
  }

  /// Whether a new paragraph of tags has one of this game's.
  bool tags_repeat() {
    for (std::size_t i = 0; i < most_lines_ahead && lines_[i].after_gap == (i == 0); ++i) {
      const std::optional<Token> tag = take_tag(lines_[i].cursor().skip());
      if (!tag || tags.contains(tag->name)) return tag.has_value();
    }
    return false;
  }

  Lookahead& lines_;
  const Position largest_board_{max_size};  // The game's own is not known until its tags are read.
  Tokenizer tokens_{largest_board_};
  std::string first_tag_;
};

}  // namespace

bool opens_pgn(const Entry& entry) {
  Cursor cursor = entry.cursor();
  if (!cursor.skip().take("{")) return opens_tag(entry.whole);
  if (entry.kind == Kind::json || is_at_member(cursor)) return false;
  cursor.take_until("}");
  return !has_board_inside({0, std::string(cursor.rest())});
}

GameRecord read_pgn(const Engine& engine, Lookahead& lines, const RecordOptions& options) {
  const Topology topology = options.topology.value_or(lines[0].declared.value_or(options.default_topology));
  lines.take_label();
  const GameText game(lines);
  const Cursor where(game.passage);
  if (game.passage.text.size() > max_line_bytes) where.fail("the game is longer than the limit of 1 MiB");
  const bool is_list = game.tags.empty();
  const Label board = is_list ? lines.take_label().value_or(Label{options.size, topology}) : Label{8, Topology::flat};
  Reading start{{where.blame([&] { return Position::start(board.size, board.topology); })}};
  if (is_list && options.side) start.parsed.position.set_side(*options.side);
  PlayerNames players;
  for (const auto& [name, value] : game.tags) {
    if (name == "variant") refuse_variant(Cursor(value));
    if (name == "black" || name == "white")
      (name == "black" ? players.black : players.white) = player_named(unescaped(value.text));
    if (name == "fen") start = read_fen(Cursor(value));
  }
  start.put_on(board.topology);
  const Replay replay = play_text(engine, start.parsed.position, game.passage, true);
  if (is_list && replay.moves.empty()) where.fail("expected a game after this comment");
  return make_record(start.parsed.position, replay, game.passage.number, players);
}

}  // namespace othorro::records
