#include "formats/text/lookahead.hpp"

#include <algorithm>

#include "formats/text/grid.hpp"
#include "formats/text/moves.hpp"
#include "formats/text/notations.hpp"

namespace othorro::text {
namespace {

constexpr std::size_t longest_row = 1 << 14;  // It bounds the memory, as many rows are held at a time.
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
  const std::string& text = line.text;
  if (!text.ends_with(";;")) return text.ends_with(": unit = ()");
  // A spreadsheet's row ends like that too, if its last cells are empty.
  const bool has_cells =
      text.find(';') + 2 < text.size() && text.find_first_of("[(") == std::string::npos && text[0] != '#';
  return has_prose(text) && !continues_ocaml(line) && !has_cells && leading_moves(line).count == 0;
}

/// Blanks out the marks with which a mail or a game server quotes a line: "> " or "|". A frame has a second bar.
std::string unquoted(std::string text) {
  const std::size_t end = text.find_first_not_of(" >|");
  const std::string_view marks = std::string_view(text).substr(0, end);
  const bool is_frame = marks.find('|') != std::string::npos && text.find_first_of("|]", end) != std::string::npos;
  return end == std::string::npos || is_frame ? text : text.replace(0, end, end, ' ');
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
    return Kind::words;  // PGN's "3. -- --" and [Date "????.??.??"] would otherwise pass for rows.
  }
  if (header_width(line)) return Kind::header;
  if (!is_row(line) || has_board_inside(line) || has_two_numbers(line.text)) return Kind::words;
  Cursor cursor(line);
  const bool starts_with_side = parse_side(cursor.skip().take_until(" ;]")).has_value();
  return starts_with_side && trimmed(cursor.rest(), " ;]").empty() ? Kind::words : Kind::row;
}

/// Sets the entry's text and classifies it.
void assign(Entry& entry, Line whole) {
  entry.line = Cursor(whole).excerpt(whole.text.substr(0, whole.text.find('%')).find_last_not_of(' ') + 1);
  fill_blank_squares(entry.line.text);
  entry.kind = opens_json(whole) ? Kind::json : kind_of(entry.line);
  entry.whole = std::move(whole);
}

}  // namespace

bool Entry::has_moves() const { return (kind == Kind::words || kind == Kind::row) && leading_moves(line).count > 0; }

Entry Lookahead::read() {
  Entry entry;
  const std::string& text = entry.line.text;
  for (;;) {
    try {
      std::optional<std::string> raw = reader_.next();
      entry.line = entry.whole = {reader_.line(), ""};
      entry.kind = Kind::end;
      if (!raw) return entry;
      entry.raw = std::move(*raw);
      if (entry.raw.find('\0') != std::string::npos) {
        Cursor(entry.line).fail("a zero byte is not text: save the file as UTF-8, or as UTF-16 with a byte order mark");
      }
    } catch (const Error& error) {
      return {{reader_.line(), error.what()}, Kind::unreadable, entry.after_gap};
    }
    assign(entry, {reader_.line(), unquoted(tidy(entry.raw))});

    const bool is_blank = text.find_first_not_of(" ,;`>") == std::string::npos;
    const bool is_fence = text.starts_with("```") && has_prose(text) && text.find(' ') == std::string::npos;  // ```json
    const bool is_talk = (entry.kind == Kind::words || entry.kind == Kind::row) && is_toplevel_talk(entry.line);
    const bool is_prompt = from_toplevel_ && text == "#";
    from_toplevel_ = from_toplevel_ || is_talk || entry.kind == Kind::ocaml;
    if (is_blank || is_fence || is_talk || is_prompt) {
      read_comment(entry, !std::exchange(entry.after_gap, true));
    } else if (text.find_first_not_of(" =|") != std::string::npos) {  // Otherwise it is part of a frame.
      below_drawing_ = entry.kind == Kind::row || entry.kind == Kind::words;
      entry.declared = declared_;
      if (const std::optional<Label> label = label_in(entry.whole.text)) entry.label = label;
      return entry;
    }
  }
}

/// Notes what the comment line in `entry.whole` says. `entry` goes on to become the entry after it.
void Lookahead::read_comment(Entry& entry, bool touches_previous) {
  Cursor cursor(entry.whole);
  if (!cursor.skip().take("%") || cursor.rest().size() > longest_row) return;
  if (cursor.skip().take("topology:")) declared_ = topology_named(cursor.skip().take_until(" "));
  // A label that touches a drawing is about that, as in the output of `show`. Any other is about what follows it.
  std::optional<Label>& previous = !unjoined_.empty()  ? unjoined_.back().label
                                   : !entries_.empty() ? entries_.back().label
                                                       : label_;
  const std::optional<Label> label = is_digit(cursor.peek()) ? label_in(cursor.rest()) : std::nullopt;
  if (label) (touches_previous && below_drawing_ ? previous : entry.label) = label;
  if (entry.whole.text.find(':') == std::string::npos) return;
  if (entry.settings.size() == most_settings) entry.settings.erase(entry.settings.begin());
  entry.settings.push_back(entry.whole);
}

const Entry& Lookahead::unjoined(std::size_t index) {
  while (unjoined_.size() <= index) unjoined_.push_back(read());
  return unjoined_[index];
}

/// Whether the next line goes on with an open list or object. A mistyped OCaml line does if the one after it does.
bool Lookahead::continues(Kind kind) {
  const Entry& next = unjoined(0);
  if (next.is_unreadable()) return false;
  if (kind == Kind::json) return !next.line.text.starts_with('{');
  if (kind == Kind::python) return next.kind != Kind::one_line && continues_python(next.line);
  if (continues_ocaml(next.line)) return true;
  if (next.kind == Kind::words) return continues_ocaml(unjoined(1).line);
  return next.line.text.ends_with("[|") && unjoined(1).line.text.find("[|") == std::string::npos;
}

/// If `entry` opens a list or an object, appends the lines down to its last bracket.
void Lookahead::join(Entry& entry) {
  if (entry.kind == Kind::json && trimmed(entry.whole.text) == "{" && !is_at_member(unjoined(0).cursor())) {
    entry.kind = Kind::words;
  }
  if (entry.is_text() || entry.is_unreadable()) return;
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
}

/// Reads the next entry. In an array of positions, each item becomes an entry, and the array's own brackets are
/// dropped.
void Lookahead::read_entries() {
  Entry entry = unjoined(0);
  unjoined_.pop_front();
  if (Cursor cursor(entry.whole); !in_array_ && cursor.skip().take("[")) {
    in_array_ = is_at_position_item(cursor.at_end() ? unjoined(0).cursor() : cursor);
    if (in_array_) assign(entry, cursor.excerpt());
  }
  join(entry);
  if (!in_array_ || entry.is_unreadable()) return entries_.push_back(std::move(entry));
  for (Cursor cursor(entry.whole); !cursor.skip(" ,}\n").at_end();) {
    if (cursor.take("]")) in_array_ = false;
    const Cursor start = cursor;
    skip_value(cursor);
    if (cursor.offset() == start.offset()) continue;
    entries_.push_back({.line = {}, .after_gap = true, .declared = entry.declared});
    assign(entries_.back(), start.excerpt(cursor.offset() - start.offset()));
  }
}

Entry& Lookahead::at(std::size_t index) {
  while (entries_.size() <= index) read_entries();
  return entries_[index];
}

const Entry& Lookahead::operator[](std::size_t index) {
  Entry& entry = at(index);
  if (entry.kind != Kind::one_line || !entry.line.text.ends_with(" 0")) return entry;
  // This '0' is White, unless a row with the number 1 next to it shows it to be a row's number too.
  const auto is_row_one = [](const Entry& other) { return other.kind == Kind::row && other.line.text.ends_with(" 1"); };
  const bool is_below = index > 0 && !entry.after_gap && is_row_one(at(index - 1));
  if (is_below || (is_row_one(at(index + 1)) && !at(index + 1).after_gap)) entry.kind = Kind::row;
  return entry;
}

void Lookahead::drop(std::size_t count) {
  for (; count > 0; --count) take();
}

Entry Lookahead::take() {
  Entry entry = std::move(at(0));
  entries_.pop_front();
  if (entry.label && entry.kind != Kind::json) label_ = entry.label;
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
