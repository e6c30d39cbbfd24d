// Decides where each position of a stream starts and ends, and which lines are its title, its caption and its side.
#pragma once

#include "formats/text/grid.hpp"

namespace othorro::text {

class Parser {
 public:
  /// Tells whether a line starts something that the caller reads itself, such as a game. Such a line is no caption.
  using IsForeign = bool (*)(const Line&);

  explicit Parser(std::istream& input, IsForeign is_foreign = nullptr) : lines_(input), is_foreign_(is_foreign) {}

  /// Nothing at the end. After an Error, the next call goes on with what follows the bad text.
  std::optional<Reading> next();

  /// Between positions, the caller may take lines of its own.
  Lookahead& lines() { return lines_; }
  /// How many lines from `start` come before a grid or a list; nothing if they lead to neither.
  std::optional<std::size_t> title_length(std::size_t start);

 private:
  struct Doubt {
    /// Of a drawn board with no side, as long as each one after it has had a side above it. Otherwise it is 0.
    std::uint64_t sideless_line = 0;
    bool matters = false;
  };

  bool gives_side(std::size_t index);
  bool could_be_caption(std::size_t index);
  std::size_t caption_length(bool wants_side, bool has_title);

  Reading read_alone();
  Reading read_drawn(std::size_t title_length);
  Reading read_grid(std::vector<Line>& around);
  bool take_caption(Reading& reading, bool has_title);
  void watch_sides(const ParsedPosition& board, bool has_side_above, bool has_side_below);

  Lookahead lines_;
  IsForeign is_foreign_;
  /// Within consecutive one-line positions that have no side. Their last n must not be taken for a grid.
  bool in_bare_boards_ = false;
  Doubt doubt_{};
};

}  // namespace othorro::text
