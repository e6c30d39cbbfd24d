// The lines that come next, each sorted by what it could be.
#pragma once

#include <deque>
#include <iosfwd>
#include <vector>

#include "formats/text/cursor.hpp"
#include "othorro/line_reader.hpp"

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
  /// With its comment, for a format in which '%' may be text.
  Line whole{};
  /// How much of that the games before have taken, where several share the line.
  std::size_t taken = 0;
  /// The last few comment lines above it of the form "% name: value".
  std::vector<Line> settings{};

  [[nodiscard]] bool is_unreadable() const { return kind == Kind::too_long || kind == Kind::end; }
  /// Whether it is read, and is no list or object.
  [[nodiscard]] bool is_text() const {
    return kind == Kind::one_line || kind == Kind::header || kind == Kind::row || kind == Kind::words;
  }
  [[nodiscard]] bool has_moves() const;
  [[nodiscard]] Cursor cursor() const { return Cursor(whole, taken); }
};

/// Reads no further than it is asked to look.
class Lookahead {
 public:
  explicit Lookahead(std::istream& input) : reader_(input) {}

  /// The reference lasts until the entry is dropped.
  const Entry& operator[](std::size_t index);
  /// Whether that line is of this kind, with no gap above it.
  bool touches(std::size_t index, Kind kind) { return (*this)[index].kind == kind && !at(index).after_gap; }
  /// Those above the next line, for the caller to take.
  std::vector<Line>& settings() { return at(0).settings; }
  void drop(std::size_t count);
  Entry take();
  /// Takes the next line up to the offset `end`, and adds that to `passage` so that its errors name the right lines.
  void take_into(Line& passage, std::size_t end = std::string::npos);

 private:
  Entry read();
  const Entry& unjoined(std::size_t index);
  bool continues(Kind kind);
  Entry read_joined();
  Entry& at(std::size_t index);

  LineReader reader_;
  std::deque<Entry> entries_;
  std::deque<Entry> unjoined_;    // The lines after those.
  std::uint64_t last_taken_ = 0;  // The number of the line that take_into took.
  bool from_toplevel_ = false;
  bool below_row_one_ = false;
};

}  // namespace othorro::text
