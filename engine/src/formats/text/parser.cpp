#include "formats/text/parser.hpp"

#include <algorithm>
#include <sstream>

#include "base/core/printable.hpp"
#include "formats/text/json.hpp"
#include "formats/text/moves.hpp"
#include "formats/text/nested_list.hpp"
#include "formats/text/one_line.hpp"

namespace othorro {
namespace text {
namespace {

/// Room for a heading, the phrase that made an OCaml value, "val p : plateau option =" and "Some".
constexpr std::size_t most_title_lines = 5;
constexpr std::size_t most_caption_lines = 8;

/// An answer of the toplevel that is no position.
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

void agree_on_side(Reading& reading, const Line& line, StatedSide side) {
  const Cursor where = Cursor(line).skip();
  if (reading.parsed.has_side && side.side != reading.parsed.position.side()) {
    where.fail("this side contradicts the one that is given above");
  }
  reading.set_side(where, side);
}

Reading read_list(const Entry& list, Topology topology) {
  Cursor cursor(list.line);
  Reading reading = read_nested_list(cursor, list.kind == Kind::ocaml, topology);
  const std::optional<StatedSide> side = side_stated_in(cursor.skip(" ;),").rest());
  if (side) reading.set_side(cursor, *side);
  if (!side && !cursor.at_end() && !cursor.take("dtype")) cursor.expected("the side to move or the end of the line");
  return reading;
}

}  // namespace

std::optional<Reading> Parser::next() {
  const Entry& first = lines_[0];
  if (first.kind == Kind::end) return std::nullopt;
  if (first.kind == Kind::too_long) throw Error(lines_.take().line.text);
  if (first.kind == Kind::json) return read_json(lines_.take().whole, topology_);

  in_bare_boards_ = in_bare_boards_ && lines_.touches(0, Kind::row);
  if (!in_bare_boards_) {
    if (const std::optional<std::size_t> title = title_length(0)) return read_drawn(*title);
    in_bare_boards_ = first.kind == Kind::row;
  }
  return read_alone();
}

Rows Parser::rows_at(std::size_t index) {
  if (const std::optional<Block> block = find_block(lines_, index)) return {nullptr, *block};
  const Line* header = lines_[index].kind == Kind::header ? &lines_[index++].line : nullptr;
  if (const std::optional<Block> block = header != nullptr ? find_block(lines_, index) : std::nullopt) {
    return {header, *block};
  }
  Block plain;
  if (lines_[index].kind == Kind::row) plain.rows.push_back(lines_[index++].line);
  while (plain.rows.size() < Rows::most_lines && lines_.touches(index, Kind::row)) {
    plain.rows.push_back(lines_[index++].line);
  }
  plain.line_count = plain.rows.size();
  return {header, plain};
}

/// A title made of the letters and marks that squares are written with.
bool Parser::is_title_like_a_row(std::size_t index) {
  if (!could_be_title(lines_[index].line)) return false;
  if (!lines_.touches(index + 1, Kind::row)) return true;
  const Rows below = rows_at(index + 1);
  return below.is_whole() && !below.could_hold(lines_[index].line) && !rows_at(index).is_whole();
}

std::optional<std::size_t> Parser::title_length(std::size_t start) {
  for (std::size_t index = start; index <= start + most_title_lines; ++index) {
    const Kind kind = lines_[index].kind;
    if (kind == Kind::ocaml || kind == Kind::python || kind == Kind::header || find_block(lines_, index)) {
      return index - start;
    }
    if (is_none(lines_[index].line)) break;
    if (kind == Kind::words || (kind == Kind::row && is_title_like_a_row(index))) continue;
    if (kind == Kind::row && rows_at(index).is_grid()) return index - start;
    break;
  }
  return std::nullopt;
}

std::optional<StatedSide> Parser::side_at(std::size_t index) {
  const Entry& entry = lines_[index];
  const bool may_state = entry.kind == Kind::words && !has_board_inside(entry.line) && !find_block(lines_, index);
  return may_state ? side_stated_in(entry.line.text) : std::nullopt;
}

Reading Parser::read_alone() {
  const Entry entry = lines_.take();
  if (entry.kind == Kind::words && has_prose(entry.line.text) && !has_board_inside(entry.line))
    refuse_words(entry.line);
  Reading reading = read_one_line(entry.line, topology_);
  if (entry.kind == Kind::row && !reading.parsed.has_side && side_at(0)) {
    take_caption(reading, false);
    while (is_mask_of(reading.parsed.position, lines_[0].line)) lines_.drop(1);
  }
  return reading;
}

Reading Parser::read_drawn(std::size_t title_length) {
  std::vector<Line> around;  // The title, and then the text beside the board.
  std::optional<std::size_t> side_line;
  while (around.size() < title_length) {
    if (side_at(0)) side_line = around.size();
    around.push_back(lines_.take().line);
  }
  std::optional<Reading> reading;
  try {
    const bool is_list = lines_[0].kind == Kind::ocaml || lines_[0].kind == Kind::python;
    reading = is_list ? read_list(lines_.take(), topology_) : read_grid(around);
    if (side_line && !reading->parsed.has_side) {
      agree_on_side(*reading, around[*side_line], side_stated_in(around[*side_line].text).value());
    }
    for (const Line& margin : std::span(around).subspan(title_length)) {
      if (has_unknown_side(margin)) refuse_words(margin);
      if (const std::optional<StatedSide> side = side_stated_in(margin.text)) agree_on_side(*reading, margin, *side);
    }
  } catch (const Error&) {
    // One fault, one message.
    if (!side_line && !lines_[0].after_gap && side_at(0)) lines_.drop(1);
    for (std::size_t count = 0; count < most_caption_lines && is_caption(false); ++count) lines_.drop(1);
    throw;
  }
  take_caption(*reading, title_length > 0);
  return *reading;
}

Reading Parser::read_grid(std::vector<Line>& around) {
  const std::uint64_t first_line = lines_[0].line.number;
  const Rows rows = rows_at(0);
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
    Reading reading = rows.read(labels, topology_);
    reading.parsed.line = first_line;
    return reading;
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

/// A side between two boards goes with the one that it touches, and with the first if that has no side yet.
void Parser::take_side_below(Reading& reading) {
  const std::optional<StatedSide> side = side_at(0);
  if (!side) return;
  const bool touches = !lines_[0].after_gap;
  const bool leads_on = title_length(0).has_value();
  const bool touches_next = leads_on && !lines_[1].after_gap;
  if (reading.parsed.has_side ? leads_on && (touches_next || !touches) : touches_next && !touches) return;

  const Entry entry = lines_.take();
  if (!touches && leads_on) {
    Cursor(entry.line).fail("this side could belong to the board above or below: put it right next to its board");
  }
  agree_on_side(reading, entry.line, *side);
}

bool Parser::could_be_caption(std::size_t index) {
  const Line& line = lines_[index].line;
  return lines_[index].kind == Kind::words && !is_number(trimmed(line.text, " -")) && !is_none(line) &&
         !has_unknown_side(line) && !has_board_inside(line) && leading_moves(line).count == 0 &&
         !(is_foreign_ != nullptr && is_foreign_(line)) && !find_block(lines_, index);
}

/// Whether the next line, which gives no side, is about the board above it. If another board follows, the line is
/// rather its title, unless a gap parts the two or the line leads to a side that the board above `wants`.
bool Parser::is_caption(bool wants_side) {
  if (!could_be_caption(0) || side_at(0)) return false;
  const bool touches = !lines_[0].after_gap;
  const std::optional<std::size_t> title = title_length(0);
  bool has_side = false;
  bool has_gap = false;
  std::size_t index = 1;
  for (; !has_gap && index <= title.value_or(most_caption_lines); ++index) {
    has_gap = lines_[index].after_gap;
    if (!has_gap && !could_be_caption(index) && !side_at(index)) break;
    has_side = has_side || (!has_gap && side_at(index));
  }
  if (title) return (touches && has_gap) || (wants_side && has_side && (touches || has_gap));
  return touches || has_side || lines_[has_gap ? index - 1 : index].kind == Kind::end;
}

void Parser::take_caption(Reading& reading, bool has_title) {
  for (std::size_t count = 0; count < most_caption_lines; ++count) {
    if (side_at(0)) {
      const std::uint64_t line = lines_[0].line.number;
      if (count > 0 && reading.parsed.has_side && (lines_[0].after_gap || title_length(0))) return;
      take_side_below(reading);
      if (lines_[0].line.number == line) return;
    } else if (is_caption(!has_title && !reading.parsed.has_side)) {
      lines_.drop(1);
    } else {
      return;
    }
  }
}

}  // namespace text

class PositionReader::Parser : public text::Parser {
 public:
  using text::Parser::Parser;
};

PositionReader::PositionReader(std::istream& input, Topology topology)
    : parser_(std::make_unique<Parser>(input, topology)) {}

PositionReader::~PositionReader() = default;

std::optional<ParsedPosition> PositionReader::next() {
  std::optional<text::Reading> reading = parser_->next();
  if (!reading) return std::nullopt;
  if (reading->moves) {
    text::Cursor(*reading->moves).skip().fail("expected ';' before these moves: a position is wanted here, not a game");
  }
  return std::move(reading->parsed);
}

ParsedPosition parse_position(std::string_view text, Topology topology) {
  std::istringstream input{std::string(text)};
  PositionReader reader(input, topology);
  const std::optional<ParsedPosition> first = reader.next();
  if (!first) throw Error("line 1, column 1: expected a position, but the text holds none");
  if (const std::optional<ParsedPosition> second = reader.next()) {
    throw Error("line " + std::to_string(second->line) + ", column 1: expected one position, but a second starts here");
  }
  return *first;
}

}  // namespace othorro
