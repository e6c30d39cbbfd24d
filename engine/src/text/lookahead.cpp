#include "text/lookahead.hpp"

#include "text/grid.hpp"
#include "text/ocaml.hpp"
#include "text/one_line.hpp"
#include "text/symbols.hpp"

namespace othorro::text {
namespace {

Kind kind_of(const Line& line) {
  constexpr std::size_t longest_row = 1 << 14;  // Rows are held many at a time.
  if (is_one_line(line)) return Kind::one_line;
  if (opens_ocaml(line)) return Kind::ocaml;
  if (line.text.size() > longest_row) return Kind::words;
  if (header_width(line)) return Kind::header;
  if (!is_row(line)) return Kind::words;
  Cursor cursor(line);
  cursor.skip();
  const bool starts_with_side = parse_side(cursor.take_until(" ;")).has_value();
  cursor.skip();
  const bool is_side = starts_with_side && (cursor.at_end() || cursor.rest() == ";");
  return is_side ? Kind::words : Kind::row;
}

}  // namespace

Entry Lookahead::read() {
  Entry entry;
  for (;;) {
    try {
      const std::optional<std::string> raw = reader_.next();
      if (!raw) return entry;
      entry.line = {reader_.line(), tidy(*raw)};
    } catch (const Error& error) {
      return {{reader_.line(), error.what()}, Kind::too_long, entry.after_gap};
    }

    const std::string& text = entry.line.text;
    const bool is_blank = text.find_first_not_of(" ,;`") == std::string::npos;
    const bool is_prompt = from_toplevel_ && text == "#";
    if (is_blank || is_prompt) {
      entry.after_gap = true;
    } else if (text.find_first_not_of(" =|") != std::string::npos) {  // Else it is part of a frame.
      const Kind kind = kind_of(entry.line);
      const bool is_talk = (kind == Kind::words || kind == Kind::row) && is_toplevel_talk(entry.line);
      from_toplevel_ = from_toplevel_ || is_talk || kind == Kind::ocaml;
      if (!is_talk) return {std::move(entry.line), kind, entry.after_gap};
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
