// A position as n lines of n squares, with or without spaces, coordinates and a frame.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formats/text/block.hpp"
#include "formats/text/symbols.hpp"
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
/// Whether a line for which is_row holds reads better as words, as "Box 1" or "--- 2 ---" do.
bool could_be_title(const Line& line);

/// Consecutive rows, which are a grid or else one-line positions without their sides.
class Rows {
 public:
  /// Enough lines to see two grids of the largest size, or one with a rule between its rows.
  static constexpr std::size_t most_lines = 2 * max_size + 8;

  /// `header` may be null.
  Rows(const Line* header, const Block& block);

  /// Whether they are meant as a grid, rightly written or not.
  [[nodiscard]] bool is_grid() const;
  /// Whether they are exactly n rows of n squares.
  [[nodiscard]] bool is_whole() const;
  /// The lines of the first grid, with its header: all of them, unless several grids follow one another without a gap.
  [[nodiscard]] std::size_t line_count() const { return line_count_ + (header_ ? 1 : 0); }
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] const std::vector<Line>& margins() const { return margins_; }
  /// Whether `line` would do as one more row.
  [[nodiscard]] bool could_hold(const Line& line) const;

  /// Any of the lines `around` the grid may name its columns.
  [[nodiscard]] Reading read(std::span<const Line> around, Topology topology) const;

 private:
  /// A line without its row numbers.
  struct Row {
    Line line;
    std::optional<std::size_t> misnumbered_at{};
    std::size_t width = 0;
  };

  void strip_numbers(bool left);
  [[nodiscard]] bool could_be_boards() const;
  void read_row(const Row& row, Alphabet& alphabet, std::vector<Cell>& cells) const;
  [[nodiscard]] std::vector<int> columns(std::span<const Line> around) const;

  std::optional<Line> header_;
  std::vector<Row> rows_;
  std::vector<Line> margins_;
  bool numeric_;
  std::optional<int> top_number_;  // That of the first row.
  bool descending_ = false;
  bool padded_ = false;  // "01", "02"
  std::size_t line_count_;
  std::size_t width_ = 0;  // That of most rows.
  bool drawn_ = false;     // With coordinates or spaces, which no one-line position has.
};

}  // namespace othorro::text
