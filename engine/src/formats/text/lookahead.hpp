// A queue of the lines that come next in a stream, each classified by what it could be.
//
// One line seldom shows what it is: "XOOX" is a row or a whole board, and "White" may go with the grid above or the one
// below. So the parsers look at the lines ahead before they take any.
#pragma once

#include <deque>
#include <iosfwd>
#include <utility>
#include <vector>

#include "formats/text/symbols.hpp"
#include "othorro/line_reader.hpp"

namespace othorro::text {

enum class Kind : std::uint8_t {
  one_line,    // A whole position: "XO-OX---- X"
  ocaml,       // An OCaml array of arrays
  python,      // A list of lists
  json,        // An object
  header,      // The names of a grid's columns: "a b c"
  row,         // Mostly squares: a row of a grid, or a board without its side
  words,       // Anything else, such as a title or moves
  unreadable,  // Too long, or not text. The entry's text is the error message.
  end,
};

/// A line, or all the lines of one list or object. Blank lines, comment lines and the rules of a frame are no entries.
struct Entry {
  /// Without its comment.
  Line line;
  Kind kind = Kind::end;
  /// Whether a blank line or a comment line comes before it.
  bool after_gap = false;
  /// With its comment, for the formats in which '%' may be text.
  Line whole{};
  /// As the file has it, tabs included.
  std::string raw{};
  /// How much of `whole` belongs to earlier games, where several share the line.
  std::size_t taken = 0;
  /// The last few comment lines above it that have the form "% name: value".
  std::vector<Line> settings{};
  /// What the last comment "% topology: ..." above it says.
  std::optional<Topology> declared{};
  /// The board that is named on this line, or by a comment next to it.
  std::optional<Label> label{};

  [[nodiscard]] bool is_unreadable() const { return kind == Kind::unreadable || kind == Kind::end; }
  /// Whether the entry is one readable line, and not a list or an object.
  [[nodiscard]] bool is_text() const {
    return kind == Kind::one_line || kind == Kind::header || kind == Kind::row || kind == Kind::words;
  }
  [[nodiscard]] bool has_moves() const;
  [[nodiscard]] Cursor cursor() const { return Cursor(whole, taken); }
};

/// Reads no further than it is asked to look, so a position that comes down a pipe is answered at once.
class Lookahead {
 public:
  explicit Lookahead(std::istream& input) : reader_(input) {}

  /// Entry 0 is the next. The reference lasts until that entry is taken.
  const Entry& operator[](std::size_t index);
  /// Whether the entry at `index` is of this kind, with no gap above it.
  bool touches(std::size_t index, Kind kind) { return (*this)[index].kind == kind && !at(index).after_gap; }
  /// The settings above the next entry. The caller erases those that it has used.
  std::vector<Line>& settings() { return at(0).settings; }
  void drop(std::size_t count);
  Entry take();
  /// Takes the next entry up to the offset `end`, and appends that to `passage` so that errors name the right lines.
  void take_into(Line& passage, std::size_t end = std::string::npos);
  /// The last label of the entries that were taken since the previous call.
  std::optional<Label> take_label() { return std::exchange(label_, std::nullopt); }

 private:
  Entry read();
  void read_comment(Entry& entry, bool touches_previous);
  const Entry& unjoined(std::size_t index);
  bool continues(Kind kind);
  void join(Entry& entry);
  void read_entries();
  Entry& at(std::size_t index);

  LineReader reader_;
  std::deque<Entry> entries_;
  std::deque<Entry> unjoined_;    // The lines after `entries_`, before those of one list or object are joined.
  std::uint64_t last_taken_ = 0;  // The number of the last line that take_into took.
  std::optional<Label> label_;
  std::optional<Topology> declared_;
  bool below_drawing_ = false;  // Whether the last line read may end a grid or its caption.
  bool from_toplevel_ = false;  // Whether the text is a session of OCaml's toplevel, whose prompt is '#'.
  bool in_array_ = false;       // Within a JSON array of positions.
};

}  // namespace othorro::text
