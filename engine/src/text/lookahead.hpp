// The lines that come next, each sorted by what it could be.
#pragma once

#include <deque>
#include <iosfwd>

#include "othorro/line_reader.hpp"
#include "text/cursor.hpp"

namespace othorro::text {

enum class Kind : std::uint8_t {
  one_line,
  ocaml,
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
};

/// Reads no further than it is asked to look.
class Lookahead {
 public:
  explicit Lookahead(std::istream& input) : reader_(input) {}

  /// The reference lasts until the entry is dropped.
  const Entry& operator[](std::size_t index);
  void drop(std::size_t count);
  Entry take();

 private:
  Entry read();
  Entry& at(std::size_t index);

  LineReader reader_;
  std::deque<Entry> entries_;
  bool from_toplevel_ = false;
};

}  // namespace othorro::text
