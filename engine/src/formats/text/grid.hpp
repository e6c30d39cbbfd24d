// A position as n lines of n squares, with or without spaces, coordinates, a frame and text beside the rows.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formats/text/lookahead.hpp"
#include "othorro/limits.hpp"

namespace othorro::text {

/// If the line names columns, as "a b c", "1 2 3" or "0 1 2" do, how many.
std::optional<int> header_width(const Line& line);
/// If the line starts with the names of `width` columns, in any order, the column that each one names.
std::optional<std::vector<int>> column_order(const Line& line, std::size_t width);
/// Writes '-' in each blank square of a row that has a bar after every square: "3 |   | X |   |".
void fill_blank_squares(std::string& text);
/// Whether the line is mostly squares.
bool is_row(const Line& line);
/// Whether a line of the kind `row` reads better as a title, as "Box 1" or "--- 2 ---" do.
bool is_title_like_a_row(Lookahead& lines, std::size_t index);

/// Consecutive lines that may be the rows of a grid.
struct Block {
  std::vector<Line> rows{};
  /// The text to the right of the rows, which is cut off them.
  std::vector<Line> margins{};
  bool is_numeric = false;
  /// Whether the numbers at that end of the rows may be their labels, and not squares.
  bool left_labels = true;
  bool right_labels = true;
};

/// Finds a grid whose lines do not look like rows one at a time: a grid of numbers, or one with text beside it. Its
/// first row must be lines[start].
std::optional<Block> find_block(Lookahead& lines, std::size_t start);

/// Consecutive rows, which are a grid or else one-line positions without their sides.
class Rows {
 public:
  /// Enough lines to see two grids of the largest size, or one with a rule between its rows.
  static constexpr std::size_t most_lines = 2 * max_size + 8;

  /// The rows that start at lines[start], or below it if that is a header.
  Rows(Lookahead& lines, std::size_t start);
  explicit Rows(Block block) { measure(std::move(block)); }

  /// Whether they are meant as a grid, rightly written or not.
  [[nodiscard]] bool is_grid() const;
  /// Whether they are exactly n rows of n squares.
  [[nodiscard]] bool is_whole() const;
  /// The lines of the first grid, with its header: all of them, unless several grids follow one another without a gap.
  [[nodiscard]] std::size_t line_count() const { return line_count_ + (header_ ? 1 : 0); }
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] const std::vector<Line>& margins() const { return margins_; }

  /// Any of the lines `around` the grid may name its columns.
  [[nodiscard]] Reading read(std::span<const Line> around) const;

 private:
  /// A line whose row numbers are blanked out.
  struct Row {
    Line line;
    std::optional<std::size_t> misnumbered_at{};
    std::size_t width = 0;
  };

  void measure(Block block);
  void strip_numbers(bool left);
  [[nodiscard]] bool could_be_boards() const;
  void read_row(const Row& row, Alphabet& alphabet, std::vector<Cell>& cells) const;

  std::optional<Line> header_;
  std::vector<Row> rows_;
  std::vector<Line> margins_;
  bool numeric_ = false;
  std::optional<int> top_number_;  // The label of the first row.
  bool descending_ = false;
  bool padded_ = false;  // Whether the labels are "01", "02" and so on.
  std::size_t line_count_ = 0;
  std::size_t width_ = 0;  // The number of squares that most rows have.
  bool drawn_ = false;     // Whether there are coordinates or spaces, which no one-line position has.
};

}  // namespace othorro::text
