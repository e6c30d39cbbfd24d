#include "formats/text/lookahead.hpp"

#include <algorithm>
#include <utility>

#include "formats/text/grid.hpp"
#include "formats/text/json.hpp"
#include "formats/text/moves.hpp"
#include "formats/text/nested_list.hpp"
#include "formats/text/one_line.hpp"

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

/// A phrase typed at OCaml's toplevel, or the answer to one that gives no value.
bool is_toplevel_talk(const Line& line) {
  return line.text.ends_with(": unit = ()") ||
         (line.text.ends_with(";;") && has_prose(line.text) && !continues_ocaml(line));
}

void append(Line& passage, const Line& part, std::uint64_t breaks) {
  constexpr std::uint64_t widest_gap = 1000;
  passage.text.append(std::min(breaks, widest_gap), '\n') += part.text;
}

Kind kind_of(const Line& line) {
  const bool is_python = opens_python(line);
  if (!is_python && is_one_line(line)) return Kind::one_line;
  if (opens_ocaml(line)) return Kind::ocaml;
  Cursor list(line);
  const bool is_open = list.skip().take("[") && (list.take("(") || list.take_quoted()) && open_brackets(line) > 0;
  if (is_python || is_open) return Kind::python;
  const bool has_padding = line.text.find('.') != std::string::npos && line.text.find("--") != std::string::npos;
  if (line.text.size() > longest_row || opens_tag(line) || (has_padding && leading_moves(line).is_whole)) {
    return Kind::words;  // Though "3. -- --" and [Date "????.??.??"] are mostly squares.
  }
  if (header_width(line)) return Kind::header;
  if (!is_row(line) || has_board_inside(line) || has_two_numbers(line.text)) return Kind::words;
  Cursor cursor(line);
  const bool starts_with_side = parse_side(cursor.skip().take_until(" ;]")).has_value();
  return starts_with_side && trimmed(cursor.rest(), " ;]").empty() ? Kind::words : Kind::row;
}

}  // namespace

bool Entry::has_moves() const { return (kind == Kind::words || kind == Kind::row) && leading_moves(line).count > 0; }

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
    entry.whole = entry.line;
    text.resize(text.substr(0, text.find('%')).find_last_not_of(' ') + 1);

    const bool is_blank = text.find_first_not_of(" ,;`") == std::string::npos;
    const bool is_fence = text.starts_with("```") && has_prose(text) && text.find(' ') == std::string::npos;  // ```json
    const bool is_prompt = from_toplevel_ && text == "#";
    if (is_blank || is_fence || is_prompt) {
      entry.after_gap = true;
      if (entry.whole.text.find(':') == std::string::npos || entry.whole.text.size() > longest_row) continue;
      if (entry.settings.size() == most_settings) entry.settings.erase(entry.settings.begin());
      entry.settings.push_back(entry.whole);
    } else if (text.find_first_not_of(" =|") != std::string::npos) {  // Else it is part of a frame.
      fill_blank_squares(text);
      Kind kind = opens_json(entry.whole) ? Kind::json : kind_of(entry.line);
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

const Entry& Lookahead::unjoined(std::size_t index) {
  while (unjoined_.size() <= index) unjoined_.push_back(read());
  return unjoined_[index];
}

/// Whether the next line goes on with an open list or object. A mistyped one does if the line after it does.
bool Lookahead::continues(Kind kind) {
  const Entry& next = unjoined(0);
  if (next.is_unreadable()) return false;
  if (kind == Kind::json) return !next.line.text.starts_with('{');
  if (kind == Kind::python) return next.kind != Kind::one_line && continues_python(next.line);
  if (continues_ocaml(next.line)) return true;
  if (next.kind == Kind::words) return continues_ocaml(unjoined(1).line);
  return next.line.text.ends_with("[|") && unjoined(1).line.text.find("[|") == std::string::npos;
}

/// A list or an object is one entry, down to its last bracket.
Entry Lookahead::read_joined() {
  Entry entry = unjoined(0);
  unjoined_.pop_front();
  if (entry.kind == Kind::json && trimmed(entry.whole.text) == "{" && !is_at_member(unjoined(0).cursor())) {
    entry.kind = Kind::words;
  }
  if (entry.is_text() || entry.is_unreadable()) return entry;
  std::uint64_t last = entry.line.number;
  for (int depth = open_brackets(entry.whole);
       depth > 0 && entry.whole.text.size() < max_line_bytes && continues(entry.kind); unjoined_.pop_front()) {
    const Entry& next = unjoined(0);
    depth += open_brackets(next.whole);
    append(entry.line, next.line, next.line.number - last);
    append(entry.whole, next.whole, next.line.number - std::exchange(last, next.line.number));
  }
  // [[0, 1], [2, 0]] is a board, and longer lists of pairs are moves.
  const auto [moves, is_whole] = leading_moves(entry.line);
  const bool is_nested = std::count(entry.line.text.begin(), entry.line.text.end(), '[') > 1;
  if (entry.kind == Kind::python && is_whole && moves > (is_nested ? 2 : 0)) entry.kind = Kind::words;
  return entry;
}

Entry& Lookahead::at(std::size_t index) {
  while (entries_.size() <= index) entries_.push_back(read_joined());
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

void Lookahead::take_into(Line& passage, std::size_t end) {
  Entry& entry = at(0);
  const Line part = entry.cursor().excerpt(end - entry.taken);
  if (passage.number == 0) {
    passage = part;
  } else {
    append(passage, part, part.number - last_taken_);
  }
  last_taken_ = Cursor(part, part.text.size()).line_number();
  entry.taken = end;
  if (end >= entry.whole.text.size()) drop(1);
}

}  // namespace othorro::text
