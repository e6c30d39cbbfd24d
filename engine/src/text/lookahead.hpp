// The lines that come next, each sorted by what it could be.
#pragma once

#include <deque>
#include <iosfwd>
#include <utility>
#include <vector>

#include "othorro/line_reader.hpp"
#include "text/cursor.hpp"

namespace othorro::text {

enum class Kind : std::uint8_t {
  one_line,
  ocaml,
  python,
  json,
  header,
  row,
  words,
  too_long,  // The line's text is the error.
  end,
};

struct Entry {
  Line line;
  Kind kind = Kind::end;
  /// Whether a blank line or a comment comes before it.
  bool after_gap = false;
  /// The end of the line, from its '%'.
  std::string comment{};
  /// The last few comment lines above it of the form "% name: value".
  std::vector<Line> settings{};

  [[nodiscard]] bool is_unreadable() const { return kind == Kind::too_long || kind == Kind::end; }
  /// Whether it is read, and opens no list or object.
  [[nodiscard]] bool is_text() const {
    return kind == Kind::one_line || kind == Kind::header || kind == Kind::row || kind == Kind::words;
  }
  /// For a format in which '%' may be text.
  [[nodiscard]] Line with_comment() const { return {line.number, line.text + comment}; }
};

/// Reads no further than it is asked to look.
class Lookahead {
 public:
  explicit Lookahead(std::istream& input) : reader_(input) {}

  /// The reference lasts until the entry is dropped.
  const Entry& operator[](std::size_t index);
  /// Whether that line is of this kind, with no gap above it.
  bool touches(std::size_t index, Kind kind) { return (*this)[index].kind == kind && !at(index).after_gap; }
  /// Takes the settings above the next line.
  std::vector<Line> take_settings() { return std::exchange(at(0).settings, {}); }
  void drop(std::size_t count);
  Entry take();

 private:
  Entry read();
  Entry& at(std::size_t index);

  LineReader reader_;
  std::deque<Entry> entries_;
  bool from_toplevel_ = false;
  bool below_row_one_ = false;
};

}  // namespace othorro::text
