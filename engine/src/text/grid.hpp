// A position as n lines of n squares, with or without spaces, coordinates and a frame.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "othorro/limits.hpp"
#include "othorro/position.hpp"
#include "text/cursor.hpp"

namespace othorro::text {

/// If the line names columns, as "a b c", "1 2 3" or "0 1 2" do, how many.
std::optional<int> header_width(const Line& line);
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
  Rows(const Line* header, std::span<const Line* const> lines);

  /// Whether they are meant as a grid, rightly written or not.
  [[nodiscard]] bool is_grid() const;
  /// Whether they are exactly n rows of n squares.
  [[nodiscard]] bool is_whole() const;
  /// The lines of the first grid: all of them, unless several grids follow one another without a gap.
  [[nodiscard]] std::size_t line_count() const { return line_count_; }
  /// Whether `line` would do as one more row.
  [[nodiscard]] bool could_hold(const Line& line) const;

  [[nodiscard]] Position read(Topology topology) const;

 private:
  /// A line without its row numbers.
  struct Row {
    Line line;
    std::optional<std::size_t> misnumbered_at{};
    std::size_t width = 0;
  };

  void strip_numbers();
  void read_row(const Row& row, std::vector<Cell>& cells) const;

  std::optional<Line> header_;
  std::vector<Row> rows_;
  std::size_t line_count_;
  std::size_t width_ = 0;  // That of most rows.
  bool drawn_ = false;     // With coordinates or spaces, which no one-line position has.
};

}  // namespace othorro::text
