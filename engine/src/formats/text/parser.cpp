#include "formats/text/parser.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "base/core/printable.hpp"
#include "formats/text/moves.hpp"
#include "formats/text/notations.hpp"

namespace othorro {
namespace text {
namespace {

/// Room for a heading, the phrase that made an OCaml value, "val p : plateau option =" and "Some".
constexpr std::size_t most_title_lines = 5;
constexpr std::size_t most_caption_lines = 8;

/// Whether OCaml's toplevel answered None, where a board was expected.
bool is_none(const Line& line) { return line.text.ends_with("None"); }

/// Whether the line means to give the side, as "Player 2 to move" does, but names none that is known.
bool has_unknown_side(const Line& line) {
  const std::string text = lower(line.text);
  return (text.find(" to move") != std::string::npos || text.find(" to play") != std::string::npos) &&
         !side_stated_in(text);
}

[[noreturn]] void refuse_words(const Line& line) {
  const Cursor cursor = Cursor(line).skip();
  const std::string wanted =
      has_unknown_side(line) ? "the side to move (X, O, black or white)" : "a position or a game";
  cursor.fail("expected " + wanted + ", not the text '" + printable(cursor.rest(), 40) + "'");
}

/// The files of the FFO test suite go on to give each colour's discs again, as a line of bits.
bool is_mask_of(const Position& position, const Line& line) {
  const auto marks = [&](Cell colour) {
    return std::equal(line.text.begin(), line.text.end(), position.cells().begin(), position.cells().end(),
                      [colour](char bit, Cell cell) { return bit == (cell == colour ? '1' : '0'); });
  };
  return line.text.find('1') != std::string::npos && (marks(Cell::black) || marks(Cell::white));
}

/// Takes the side to move from a line around a board, if the line gives it.
void agree_on_side(Reading& reading, const Line& line) {
  const std::optional<StatedSide> side = side_stated_in(line.text);
  if (!side) return;
  const Cursor where = Cursor(line).skip();
  if (reading.parsed.has_side && side->side != reading.parsed.position.side()) {
    where.fail("this side contradicts the one that is given above");
  }
  reading.set_side(where, *side);
}

Reading read_list(const Entry& list) {
  Cursor cursor(list.line);
  Reading reading = read_nested_list(cursor, list.kind == Kind::ocaml);
  const std::optional<StatedSide> side = side_stated_in(cursor.skip(" ;),").rest());
  if (side) reading.set_side(cursor, *side);
  if (!side && !cursor.at_end() && !cursor.take("dtype")) cursor.expected("the side to move or the end of the line");
  return reading;
}

}  // namespace

std::optional<Reading> Parser::next() {
  const Kind kind = lines_[0].kind;
  if (kind == Kind::end) return std::nullopt;
  if (kind == Kind::unreadable) throw Error(lines_.take().line.text);
  const std::optional<Topology> declared = lines_[0].declared;
  lines_.take_label();

  const bool stays_bare = in_bare_boards_ && lines_.touches(0, Kind::row);
  const std::optional<std::size_t> title = stays_bare ? std::nullopt : title_length(0);
  in_bare_boards_ = !title && kind == Kind::row;
  Reading reading = kind == Kind::json ? read_json(lines_.take().whole) : title ? read_drawn(*title) : read_alone();

  const std::optional<Label> label = lines_.take_label();
  if (!reading.topology)
    reading.topology = label && label->size == reading.parsed.position.size() ? label->topology : declared;
  return reading;
}

std::optional<std::size_t> Parser::title_length(std::size_t start) {
  for (std::size_t index = start; index <= start + most_title_lines; ++index) {
    const Kind kind = lines_[index].kind;
    if (kind == Kind::ocaml || kind == Kind::python || kind == Kind::header || find_block(lines_, index)) {
      return index - start;
    }
    if (is_none(lines_[index].line)) break;
    if (kind == Kind::words || (kind == Kind::row && is_title_like_a_row(lines_, index))) continue;
    if (kind == Kind::row && Rows(lines_, index).is_grid()) return index - start;
    break;
  }
  return std::nullopt;
}

bool Parser::gives_side(std::size_t index) {
  const Entry& entry = lines_[index];
  return entry.kind == Kind::words && side_stated_in(entry.line.text) && !has_board_inside(entry.line) &&
         !find_block(lines_, index);
}

Reading Parser::read_alone() {
  const Entry entry = lines_.take();
  if (entry.kind == Kind::words && has_prose(entry.line.text) && !has_board_inside(entry.line))
    refuse_words(entry.line);
  Reading reading = read_one_line(entry.line);
  if (entry.kind == Kind::row && !reading.parsed.has_side && gives_side(0)) {
    // This is how a .pos file of the FFO suite starts. Its name or its masks then show that it is one.
    const bool names_ffo = lines_[1].line.text.find("FFO") != std::string::npos;
    take_caption(reading, false);
    reading.has_classic_form = names_ffo || is_mask_of(reading.parsed.position, lines_[0].line);
    while (is_mask_of(reading.parsed.position, lines_[0].line)) lines_.drop(1);
  }
  return reading;
}

Reading Parser::read_drawn(std::size_t title_length) {
  std::vector<Line> around;  // The title, and then the text beside the board.
  std::optional<std::size_t> side_line;
  while (around.size() < title_length) {
    if (gives_side(0)) side_line = around.size();
    around.push_back(lines_.take().line);
  }
  std::optional<Reading> reading;
  try {
    const bool is_list = lines_[0].kind == Kind::ocaml || lines_[0].kind == Kind::python;
    reading = is_list ? read_list(lines_.take()) : read_grid(around);
    if (side_line && !reading->parsed.has_side) agree_on_side(*reading, around[*side_line]);
    for (const Line& margin : std::span(around).subspan(title_length)) {
      if (has_unknown_side(margin)) refuse_words(margin);
      agree_on_side(*reading, margin);
    }
  } catch (const Error&) {
    lines_.drop(caption_length(!side_line, title_length > 0));  // Or each of its lines would get an error too.
    throw;
  }
  reading->has_classic_form = title_length > 0 && is_ggf_heading(around[title_length - 1].text, *reading);
  const bool has_side_below = take_caption(*reading, title_length > 0);
  watch_sides(reading->parsed, side_line.has_value(), has_side_below);
  return *reading;
}

/// After a board with no side, the side above each board may have been meant for the one before. That shows when a
/// board has another side below it, and it matters unless they are all Black.
void Parser::watch_sides(const ParsedPosition& board, bool has_side_above, bool has_side_below) {
  Doubt doubt = std::exchange(doubt_, {board.has_side ? 0 : board.line});
  if (doubt.sideless_line == 0 || !has_side_above) return;
  doubt.matters |= board.position.side() == Side::white;
  if (!has_side_below) doubt_ = doubt;
  if (!has_side_below || !doubt.matters) return;
  const std::string earlier = "the board on line " + std::to_string(doubt.sideless_line) + " has none";
  Cursor({board.line, ""})
      .fail("this board has a side above it and below it, and " + earlier + ": put each side right next to its board");
}

Reading Parser::read_grid(std::vector<Line>& around) {
  const Rows rows(lines_, 0);
  lines_.drop(rows.line_count());

  std::vector<Line> labels = around;
  const bool names_columns =
      lines_.touches(0, Kind::header) || (lines_[0].kind == Kind::words && column_order(lines_[0].line, rows.width()));
  const auto heads_next = [&] {
    if (lines_[0].after_gap) return title_length(0).has_value();
    return lines_.touches(1, Kind::row) || find_block(lines_, 0) || (!lines_[1].after_gap && find_block(lines_, 1));
  };
  if (names_columns && !heads_next()) labels.push_back(lines_.take().line);
  around.insert(around.end(), rows.margins().begin(), rows.margins().end());
  try {
    return rows.read(labels);
  } catch (const Error&) {
    // The numbered rows that are left are of the same grid.
    const auto is_numbered = [](const Entry& entry) {
      return (entry.kind == Kind::words || entry.kind == Kind::row) && is_number(split(entry.line.text, " |").at(0));
    };
    for (bool first = rows.width() == 0; (first || !lines_[0].after_gap) && is_numbered(lines_[0]); first = false) {
      lines_.drop(1);
    }
    throw;
  }
}

bool Parser::could_be_caption(std::size_t index) {
  const Line& line = lines_[index].line;
  return lines_[index].kind == Kind::words && !is_number(trimmed(line.text, " -")) && !is_none(line) &&
         !has_unknown_side(line) && !has_board_inside(line) && leading_moves(line).count == 0 &&
         !(is_foreign_ != nullptr && is_foreign_(line)) && !find_block(lines_, index);
}

/// How many of the next lines are about the board above them. These are the lines that touch it, and those that lead to
/// its side or to the end. But lines that touch the next board are that one's title, unless the board above
/// `wants_side` and finds it in them.
std::size_t Parser::caption_length(bool wants_side, bool has_title) {
  std::size_t count = 0, side = 0;
  while (count < most_caption_lines && (gives_side(count) || could_be_caption(count))) ++count;
  if (count == 0 || lines_[count].kind == Kind::end) return count;
  while (side < count && !gives_side(side)) ++side;
  const auto next_gap = [&](std::size_t index) {  // It is above `count` if the lines run into what follows them.
    while (index <= count && !lines_[index].after_gap) ++index;
    return index;
  };
  const std::size_t touching = next_gap(0), with_side = next_gap(side + 1);
  if (!title_length(count)) return std::min(count, side < count ? with_side : touching);
  const bool is_in_next_title = has_title && side > 0 && !lines_[side].after_gap;
  if (side == count || !wants_side || is_in_next_title) return touching <= count ? touching : 0;
  return with_side <= count ? with_side : touching <= count ? touching : side + 1;
}

/// Whether it gave a side.
bool Parser::take_caption(Reading& reading, bool has_title) {
  bool has_given_side = false;
  const std::size_t length = caption_length(!reading.parsed.has_side, has_title);
  for (std::size_t taken = 0; taken < length; ++taken) {
    const bool is_between_boards = gives_side(0) && title_length(1);
    if (is_between_boards && taken > 0 && reading.parsed.has_side) break;  // A second side is the next board's.
    has_given_side |= gives_side(0);
    const Entry entry = lines_.take();
    if (is_between_boards && entry.after_gap) {
      Cursor(entry.line).fail("this side could belong to the board above or below: put it right next to its board");
    }
    agree_on_side(reading, entry.line);
  }
  return has_given_side;
}

}  // namespace text

PositionReader::PositionReader(std::istream& input, std::optional<Topology> topology)
    : parser_(std::make_unique<text::Parser>(input)), topology_(topology) {}

PositionReader::~PositionReader() = default;

std::optional<ParsedPosition> PositionReader::next() {
  std::optional<text::Reading> reading = parser_->next();
  if (!reading) return std::nullopt;
  if (reading->moves) {
    text::Cursor(*reading->moves).skip().fail("expected ';' before these moves: a position is wanted here, not a game");
  }
  reading->put_on(topology_.value_or(reading->stated_topology().value_or(Topology::torus)));
  return std::move(reading->parsed);
}

ParsedPosition parse_position(std::string_view text, std::optional<Topology> topology) {
  std::istringstream input{std::string(text)};
  PositionReader reader(input, topology);
  const std::optional<ParsedPosition> first = reader.next();
  if (!first) text::Cursor({1, ""}).fail("expected a position, but the text holds none");
  if (const std::optional<ParsedPosition> second = reader.next()) {
    text::Cursor({second->line, ""}).fail("expected one position, but a second starts here");
  }
  return *first;
}

}  // namespace othorro
