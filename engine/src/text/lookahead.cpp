#include "text/lookahead.hpp"

#include <algorithm>

#include "text/grid.hpp"
#include "text/json.hpp"
#include "text/moves.hpp"
#include "text/nested_list.hpp"
#include "text/one_line.hpp"
#include "text/symbols.hpp"

namespace othorro::text {
namespace {

constexpr std::size_t longest_row = 1 << 14;  // Rows are held many at a time.
constexpr std::size_t most_settings = 32;

/// Whether two numbers come after the line's start, as in the moves "b3 b2" and the score "X: 2 O: 2". A row has one at
/// most, its label.
bool has_two_numbers(std::string_view text) {
  text = trimmed(text, square_gaps);
  int count = 0;
  for (std::size_t i = 1; i < text.size(); ++i) count += is_digit(text[i]) && text[i] != '0' && !is_digit(text[i - 1]);
  return count >= 2;
}

Kind kind_of(const Line& line) {
  const bool opens_python = opens_list(line, Syntax::python);
  if (!opens_python && is_one_line(line)) return Kind::one_line;
  if (opens_list(line, Syntax::ocaml)) return Kind::ocaml;
  if (opens_python) {
    // [[0, 1], [2, 0]] is a board, and longer lists of pairs are moves.
    const LeadingMoves pairs = leading_moves(line);
    return pairs.is_whole && pairs.count > 2 ? Kind::words : Kind::python;
  }
  if (line.text.size() > longest_row) return Kind::words;
  if (header_width(line)) return Kind::header;
  if (!is_row(line) || has_board_inside(line) || has_two_numbers(line.text)) return Kind::words;
  Cursor cursor(line);
  cursor.skip();
  const bool starts_with_side = parse_side(cursor.take_until(" ;]")).has_value();
  cursor.skip();
  const bool is_side = starts_with_side && (cursor.at_end() || cursor.rest() == ";" || cursor.rest() == "]");
  return is_side ? Kind::words : Kind::row;
}

}  // namespace

Entry Lookahead::read() {
  Entry entry;
  std::string& text = entry.line.text;
  for (;;) {
    try {
      const std::optional<std::string> raw = reader_.next();
      entry.line = {reader_.line(), tidy(raw.value_or(""))};
      if (!raw) return entry;
    } catch (const Error& error) {
      return {{reader_.line(), error.what()}, Kind::too_long, entry.after_gap};
    }
    const std::size_t length = uncommented(text).find_last_not_of(' ') + 1;
    entry.comment = text.substr(length);
    text.resize(length);

    const bool is_blank = text.find_first_not_of(" ,;`") == std::string::npos;
    const bool is_fence = text.starts_with("```") && has_prose(text) && text.find(' ') == std::string::npos;  // ```json
    const bool is_prompt = from_toplevel_ && text == "#";
    if (is_blank || is_fence || is_prompt) {
      entry.after_gap = true;
      if (entry.comment.find(':') == std::string::npos || entry.comment.size() > longest_row) continue;
      if (entry.settings.size() == most_settings) entry.settings.erase(entry.settings.begin());
      entry.settings.push_back(entry.with_comment());
    } else if (text.find_first_not_of(" =|") != std::string::npos) {  // Else it is part of a frame.
      fill_blank_squares(text);
      Kind kind = opens_json(entry.with_comment()) ? Kind::json : kind_of(entry.line);
      // Below row 1, a closing '0' is the number of a row and not White.
      if (kind == Kind::one_line && below_row_one_ && !entry.after_gap && text.ends_with(" 0")) kind = Kind::row;
      below_row_one_ = kind == Kind::row && text.ends_with(" 1");
      const bool is_talk = (kind == Kind::words || kind == Kind::row) && is_toplevel_talk(entry.line);
      from_toplevel_ = from_toplevel_ || is_talk || kind == Kind::ocaml;
      if (!is_talk) {
        entry.kind = kind;
        return entry;
      }
      entry.after_gap = true;
    }
  }
}

Entry& Lookahead::at(std::size_t index) {
  while (entries_.size() <= index) entries_.push_back(read());
  return entries_[index];
}

const Entry& Lookahead::operator[](std::size_t index) {
  Entry& entry = at(index);
  if (entry.kind == Kind::one_line && entry.line.text.ends_with(" 0")) {
    // This '0' is White, unless the next line shows it to be the number of a row.
    const Entry& below = at(index + 1);
    if (below.kind == Kind::row && !below.after_gap && below.line.text.ends_with(" 1")) entry.kind = Kind::row;
  }
  return entry;
}

void Lookahead::drop(std::size_t count) {
  for (; count > 0; --count) take();
}

Entry Lookahead::take() {
  Entry entry = std::move(at(0));
  entries_.pop_front();
  return entry;
}

}  // namespace othorro::text
