// Decides where each position of a stream starts and ends, and which lines are its title and its side.
#include "othorro/reader.hpp"

#include <sstream>

#include "text/grid.hpp"
#include "text/lookahead.hpp"
#include "text/ocaml.hpp"
#include "text/one_line.hpp"
#include "text/symbols.hpp"

namespace othorro {

using text::Cursor;
using text::Entry;
using text::Kind;
using text::Line;
using text::Rows;

class PositionReader::Parser {
 public:
  Parser(std::istream& input, Topology topology) : lines_(input), topology_(topology) {}

  std::optional<ParsedPosition> next() {
    while (in_bad_value_ && value_goes_on()) lines_.drop(1);
    in_bad_value_ = false;

    const Entry& first = lines_[0];
    if (first.kind == Kind::end) return std::nullopt;
    if (first.kind == Kind::too_long) throw Error(lines_.take().line.text);

    in_bare_boards_ = in_bare_boards_ && first.kind == Kind::row && !first.after_gap;
    if (!in_bare_boards_) {
      if (const std::optional<std::size_t> title = title_length(0)) return read_drawn(*title);
      in_bare_boards_ = first.kind == Kind::row;
    }
    return read_alone();
  }

 private:
  /// Room for a heading, the phrase that made an OCaml value, "val p : plateau option =" and "Some".
  static constexpr std::size_t most_title_lines = 5;

  bool is_adjacent(std::size_t index, Kind kind) { return lines_[index].kind == kind && !lines_[index].after_gap; }

  Rows rows_at(std::size_t index) {
    const Line* header = lines_[index].kind == Kind::header ? &lines_[index++].line : nullptr;
    std::vector<const Line*> lines;
    if (lines_[index].kind == Kind::row) lines.push_back(&lines_[index++].line);
    while (lines.size() < Rows::most_lines && is_adjacent(index, Kind::row)) lines.push_back(&lines_[index++].line);
    return {header, lines};
  }

  /// A title made of the letters and marks that squares are written with.
  bool is_title_like_a_row(std::size_t index) {
    if (!text::could_be_title(lines_[index].line)) return false;
    if (!is_adjacent(index + 1, Kind::row)) return true;
    const Rows below = rows_at(index + 1);
    return below.is_whole() && !below.could_hold(lines_[index].line) && !rows_at(index).is_whole();
  }

  /// How many lines from `start` come before a grid or an OCaml value; nothing if they lead to neither.
  std::optional<std::size_t> title_length(std::size_t start) {
    for (std::size_t index = start; index <= start + most_title_lines; ++index) {
      const Kind kind = lines_[index].kind;
      if (kind == Kind::ocaml || kind == Kind::header) return index - start;
      if (lines_[index].line.text.ends_with("None")) break;  // An answer of the toplevel that is no position.
      if (kind == Kind::words || (kind == Kind::row && is_title_like_a_row(index))) continue;
      if (kind == Kind::row && rows_at(index).is_grid()) return index - start;
      break;
    }
    return std::nullopt;
  }

  std::optional<Side> side_at(std::size_t index) {
    return lines_[index].kind == Kind::words ? text::side_stated_in(lines_[index].line.text) : std::nullopt;
  }

  ParsedPosition read_alone() {
    const Entry entry = lines_.take();
    ParsedPosition parsed = text::read_one_line(entry.line, topology_);
    if (entry.kind == Kind::row) take_side_below(parsed);
    return parsed;
  }

  ParsedPosition read_drawn(std::size_t title_length) {
    std::optional<Side> above;
    for (; title_length > 0; --title_length) {
      if (const std::optional<Side> side = side_at(0)) above = side;
      lines_.drop(1);
    }
    std::optional<ParsedPosition> parsed;
    try {
      parsed = lines_[0].kind == Kind::ocaml ? read_ocaml() : read_grid();
    } catch (const Error&) {
      if (!above && !lines_[0].after_gap && side_at(0)) lines_.drop(1);  // One fault, one message.
      throw;
    }
    if (above && !parsed->has_side) {
      parsed->position.set_side(*above);
      parsed->has_side = true;
    }
    take_side_below(*parsed);
    return *parsed;
  }

  /// A side between two boards goes with the one that it touches, and with the first if that has no side yet.
  void take_side_below(ParsedPosition& parsed) {
    const std::optional<Side> side = side_at(0);
    if (!side) return;
    const bool touches = !lines_[0].after_gap;
    const bool leads_on = title_length(0).has_value();
    const bool touches_next = leads_on && !lines_[1].after_gap;
    if (parsed.has_side ? leads_on && (touches_next || !touches) : touches_next && !touches) return;

    const Entry entry = lines_.take();
    if (!touches && leads_on) {
      Cursor(entry.line).fail("this side could belong to the board above or below: put it right next to its board");
    }
    if (parsed.has_side && *side != parsed.position.side()) {
      Cursor(entry.line).fail("this side contradicts the one that is given above");
    }
    parsed.position.set_side(*side);
    parsed.has_side = true;
  }

  ParsedPosition read_grid() {
    const bool has_header = lines_[0].kind == Kind::header;
    const std::uint64_t line = lines_[0].line.number;
    const Rows rows = rows_at(0);
    std::size_t count = rows.line_count() + (has_header ? 1 : 0);
    if (is_adjacent(count, Kind::header) && !is_adjacent(count + 1, Kind::row)) ++count;
    lines_.drop(count);
    return {rows.read(topology_), false, line};
  }

  /// A mistyped line belongs to an OCaml value if the line after it does. So does a lone "[|" before squares.
  bool value_goes_on() {
    const Entry& next = lines_[0];
    if (text::continues_ocaml(next.line)) return true;
    if (next.kind == Kind::words) return text::continues_ocaml(lines_[1].line);
    return next.line.text.ends_with("[|") && lines_[1].line.text.find("[|") == std::string::npos;
  }

  ParsedPosition read_ocaml() {
    text::OcamlValue value(topology_);
    in_bad_value_ = true;
    for (;;) {
      const Entry entry = lines_.take();
      if (const std::optional<ParsedPosition> parsed = value.read(entry.line)) {
        in_bad_value_ = false;
        return *parsed;
      }
      if (!value_goes_on()) {
        Cursor cursor(entry.line);
        cursor.advance(entry.line.text.size());
        cursor.expected("the rest of the OCaml value, down to '|]|]'");
      }
    }
  }

  text::Lookahead lines_;
  Topology topology_;
  /// Within consecutive one-line positions that have no side. Their last n must not be taken for a grid.
  bool in_bare_boards_ = false;
  bool in_bad_value_ = false;
};

PositionReader::PositionReader(std::istream& input, Topology topology)
    : parser_(std::make_unique<Parser>(input, topology)) {}

PositionReader::~PositionReader() = default;

std::optional<ParsedPosition> PositionReader::next() { return parser_->next(); }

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
