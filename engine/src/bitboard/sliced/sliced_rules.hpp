// The rules, bit-sliced: a plane for each square, a bit for each position.
//
//                     position  0 1 2 3 ... 511
//   a1   the mover's            1 0 0 1     0        Each of these rows is a plane: one vector.
//        the other side's       0 0 1 0     0
//   b1   the mover's            0 1 0 0     1
//
// A step along a line is then just the next plane, so that nothing is shifted and every size is the same code. The
// positions of a batch each play their first move, then each their second, and so on.
#pragma once

#include "bitboard/sliced/sliced_lines.hpp"
#include "bitboard/sliced/sliced_runs.hpp"

namespace othorro::OTHORRO_ISA {

struct SlicedDiscs {
  Plane mover;
  Plane other;
};

struct alignas(sizeof(Plane)) SlicedCell {
  SlicedDiscs child;
  SlicedDiscs parent;
  /// The move that leads to the child. Once it is played, the child's own moves are gathered here.
  Plane move;
  /// The parent's moves that are still to be played.
  Plane untried;
  /// For each axis, the parent's opposing discs that a move at the end of their run would flip.
  std::array<Plane, 4> capturable;
  /// The moves that the child's other side would have are gathered here, if they are wanted.
  Plane threat;
};

/// A function that takes `moves` writes a plane there for each square of the rows that the batch can reach, in list
/// order. The plane has the children whose mover can play on that square.
///
/// With two `Sides` it writes what the default evaluation counts instead. A side's territory is its discs and its
/// moves. First comes a plane for each square that is not the mover's territory, and then one for each that is the
/// other side's.
///
/// A `Mask` is all ones or 0, the same for every position; it is a template parameter so that tools/prover can make it
/// a formula.
template <Topology Geometry, class Mask = Word>
class SlicedRules {
 public:
  using Cell = SlicedCell;

  explicit SlicedRules(int size)
      : size_(size),
        lines_(size, Geometry, sizeof(Cell)),
        cells_(size * lines_.pitch()),
        open_(size * lines_.pitch()) {}

  [[nodiscard]] int size() const { return size_; }
  Cell& cell(int row, int column) { return cells_[row * lines_.pitch() + column]; }
  /// Every square is a wall until this is called for it.
  void open_square(int row, int column, Mask is_open = ~Mask{}) { open_[row * lines_.pitch() + column] = is_open; }

  /// The number of squares in the rows that this batch can reach.
  [[nodiscard]] int area() const { return std::popcount(lines_.rows()) * size_; }

  /// Calls visit(cell, number) for each of those squares, in list order.
  template <class Visit>
  OTHORRO_INLINE void for_each_cell(const Visit& visit) {
    const int size = size_;
    int number = 0;
    for (Word rows = lines_.rows(); rows != 0; rows &= rows - 1) {
      Cell* cells = &cell(std::countr_zero(rows), 0);
      for (int column = 0; column < size; ++column) visit(cells[column], number++);
    }
  }

  /// Call this once the positions of a batch have been written to each cell's `child`.
  [[gnu::noinline]] void start() {
    for (Cell& each : cells_) each.move = Plane{};
    if (size_ <= SlicedLines::largest_whole_board) return;
    std::array<Word, max_size> discs{};
    for (int row = 0; row < size_; ++row) {
      for (int column = 0; column < size_; ++column) {
        discs[row] |= Word{any(cell(row, column).child.mover | cell(row, column).child.other)} << column;
      }
    }
    lines_.keep_near(discs);
  }

  /// Finds the children's moves. Every cell's `move` and `threat` must be 0.
  template <int Sides>
  void find_moves(Plane* moves) {
    sweep<Pass::add_moves, Sides>(along_columns);
    finish_moves<Sides>(moves);
  }

  /// Makes the children the parents, with all their moves untried.
  [[gnu::noinline]] void start_rounds() {
    for (int axis = 0; axis < 4; ++axis) sweep<Pass::find_capturable>(static_cast<Axis>(axis));
    const Mask* open = open_.data();
    for (Cell& each : cells_) {
      each.parent = each.child;
      each.untried = each.move & and_neither(broadcast(*open++), each.child.mover, each.child.other);
      each.move = Plane{};
    }
  }

  /// Takes each parent's next move, and tells which parents had one.
  Plane take_moves() {
    sweep<Pass::take_and_flip>(along_rows);
    return taken_;
  }

  /// Makes the children, and finds their moves. A parent that took no move passes.
  template <int Sides>
  void play_taken(Plane* moves) {
    sweep<Pass::flip>(along_diagonals);
    sweep<Pass::flip>(along_anti_diagonals);
    sweep<Pass::flip_and_add_moves, Sides>(along_columns);
    finish_moves<Sides>(moves);
  }

  /// Like for_each_cell, but calls visit(cell, plane) with the children in which the square has an empty neighbour.
  template <class Visit>
  OTHORRO_INLINE void for_each_frontier(const Visit& visit) {
    const auto empty = [&](int row, int column) {
      if (row < 0 || row == size_ || column < 0 || column == size_) {
        if (Geometry == Topology::flat) return Plane{};
        row = (row + size_) % size_, column = (column + size_) % size_;
      }
      const int at = row * lines_.pitch() + column;
      return and_neither(broadcast(open_[at]), cells_[at].child.mover, cells_[at].child.other);
    };
    for (Word rows = lines_.rows(); rows != 0; rows &= rows - 1) {
      const int row = std::countr_zero(rows);
      const auto in_column = [&](int column) {
        return or3(empty(row - 1, column), empty(row, column), empty(row + 1, column));
      };
      Plane left = in_column(-1), here = in_column(0);
      for (int column = 0; column < size_; ++column) {
        const Plane right = in_column(column + 1);
        visit(cell(row, column), or3(left, here, right));
        left = here, here = right;
      }
    }
  }

 private:
  /// What a sweep does on each line. Where two steps share a sweep, the line stays in the cache between them.
  enum class Pass : std::uint8_t { find_capturable, take_and_flip, flip, flip_and_add_moves, add_moves, write_moves };

  /// A length that is known when compiling keeps most of a line in registers.
  static constexpr int shortest_unrolled = Geometry == Topology::torus ? 5 : 3;
  static constexpr int longest_unrolled = Geometry == Topology::torus ? 12 : 10;

  /// The cells of one row, column or diagonal, in order.
  template <int Length, bool IsRow = false>
  struct Line {
    using Runs = SlicedRuns<Length, Geometry>;

    char* cells;
    const std::uint32_t* offsets;
    int given_length;

    [[nodiscard]] OTHORRO_INLINE int length() const { return Length == any_length ? given_length : Length; }
    OTHORRO_INLINE Cell& operator[](int at) const {
      return *reinterpret_cast<Cell*>(cells + (IsRow ? at * sizeof(Cell) : offsets[at]));
    }
    /// A row's cells are adjacent, so they need no table.
    [[nodiscard]] OTHORRO_INLINE Line<Length, true> as_row() const {
      return {cells + offsets[0], nullptr, given_length};
    }

    /// Calls visit(side, at, borders, gathered) for each square, with the runs of opposing discs that the child's mover
    /// anchors, and its cell's `move`. With two sides, it does the same for the other side, and the cell's `threat`.
    template <int Sides, class Visit>
    OTHORRO_INLINE void follow_anchored_runs(const Visit& visit) const {
      const auto mover = [&](int at) { return (*this)[at].child.mover; };
      const auto other = [&](int at) { return (*this)[at].child.other; };
      const auto for_mover = [&](int at, const auto& runs) { visit(0, at, runs, (*this)[at].move); };
      const auto for_other = [&](int at, const auto& runs) { visit(1, at, runs, (*this)[at].threat); };
      if constexpr (Sides == 1) {
        Runs::follow_anchored(length(), mover, other, for_mover);
      } else {
        Runs::follow_anchored(length(), mover, other, for_mover, for_other);
      }
    }
    /// Calls visit(cell, plane) for each square, with the positions in which it is the move or is flipped by it.
    template <class Visit>
    OTHORRO_INLINE void follow_flipped_runs(Axis axis, const Visit& visit) const {
      Runs::flood(
          length(), [&](int at) { return (*this)[at].move; }, [&](int at) { return (*this)[at].capturable[axis]; },
          [&](int at, Plane won) { visit((*this)[at], won); });
    }
  };

  template <int Sides>
  void finish_moves(Plane* moves) {
    sweep<Pass::add_moves, Sides>(along_anti_diagonals);
    sweep<Pass::add_moves, Sides>(along_diagonals);
    sweep<Pass::write_moves, Sides>(along_rows, moves);
  }

  template <Pass Which, int Sides = 1>
  [[gnu::noinline]] void sweep(Axis axis, Plane* moves = nullptr) {
    if (Which == Pass::take_and_flip) taken_ = Plane{};
    for (const SlicedLines::Group& group : lines_.groups(axis)) sweep_by_length<Which, Sides>(group, axis, moves);
  }

  template <Pass Which, int Sides, int Length = longest_unrolled>
  OTHORRO_INLINE void sweep_by_length(const SlicedLines::Group& group, Axis axis, Plane* moves) {
    if constexpr (Length < shortest_unrolled) {
      sweep_group<Which, Sides, any_length>(group, axis, moves);
    } else if (group.length == Length) {
      sweep_group<Which, Sides, Length>(group, axis, moves);
    } else {
      sweep_by_length<Which, Sides, Length - 1>(group, axis, moves);
    }
  }

  template <Pass Which, int Sides, int Length>
  OTHORRO_INLINE void sweep_group(const SlicedLines::Group& group, Axis axis, Plane* moves) {
    Line<Length> line{reinterpret_cast<char*>(cells_.data()), group.offsets.data(), group.length};
    for (const auto* end = line.offsets + group.offsets.size(); line.offsets != end; line.offsets += line.length()) {
      if constexpr (Which == Pass::find_capturable) find_capturable(line, axis);
      if constexpr (Which == Pass::take_and_flip) take_and_flip(line);
      if constexpr (Which == Pass::flip) flip(line, axis);
      if constexpr (Which == Pass::flip_and_add_moves) flip_and_add_moves<Sides>(line);
      if constexpr (Which == Pass::add_moves) add_moves<Sides>(line);
      if constexpr (Which == Pass::write_moves)
        write_moves<Sides>(line.as_row(), std::exchange(moves, moves + line.length()));
    }
  }

  template <int Length>
  OTHORRO_INLINE static void find_capturable(const Line<Length>& line, Axis axis) {
    line.template follow_anchored_runs<1>([&](int /*side*/, int at, const auto& runs, Plane& moves) {
      line[at].capturable[axis] = runs.covered();
      moves = runs.add_reached(moves);
    });
  }

  /// The flips are gathered in child.other, which starts as the parent's mover and the move.
  template <int Length>
  OTHORRO_INLINE void take_and_flip(const Line<Length>& row) {
    Cell* cells = &row[0];
    Plane taken = taken_;
    const auto take = [&](int at) {
      const Plane untried = cells[at].untried;
      const Plane move = untried & ~taken;
      cells[at].move = move;
      cells[at].untried = untried ^ move;
      taken |= untried;
      return move;
    };
    Line<Length>::Runs::flood(
        row.length(), take, [&](int at) { return cells[at].capturable[along_rows]; },
        [&](int at, Plane won) { cells[at].child.other = cells[at].parent.mover | won; });
    taken_ = taken;
  }

  template <int Length>
  OTHORRO_INLINE static void flip(const Line<Length>& line, Axis axis) {
    line.follow_flipped_runs(axis, [](Cell& cell, Plane won) { cell.child.other |= won; });
  }

  template <int Sides, int Length>
  OTHORRO_INLINE static void flip_and_add_moves(const Line<Length>& column) {
    column.follow_flipped_runs(along_columns, [](Cell& cell, Plane won) {
      cell.child.other |= won;
      cell.child.mover = cell.parent.other & ~cell.child.other;
    });
    column.template follow_anchored_runs<Sides>(
        [](int /*side*/, int /*at*/, const auto& runs, Plane& moves) { moves = runs.add_reached(Plane{}); });
  }

  template <int Sides, int Length>
  OTHORRO_INLINE static void add_moves(const Line<Length>& line) {
    line.template follow_anchored_runs<Sides>(
        [](int /*side*/, int /*at*/, const auto& runs, Plane& moves) { moves = runs.add_reached(moves); });
  }

  template <int Sides, int Length>
  OTHORRO_INLINE void write_moves(const Line<Length, true>& row, Plane* moves) const {
    const Cell* cells = &row[0];
    const Mask* open = open_.data() + (cells - cells_.data());
    const int planes_of_a_side = Sides == 2 ? area() : 0;
    row.template follow_anchored_runs<Sides>([&](int side, int at, const auto& runs, Plane gathered) {
      const auto& [mover, other] = cells[at].child;
      const Plane reached = runs.add_reached(gathered);
      if (Sides == 1) {
        moves[at] = and_neither(reached, mover, other) & open[at];
      } else if (side == 0) {
        moves[at] = ~(mover | (reached & ~other & open[at]));
      } else {
        moves[planes_of_a_side + at] = other | (reached & ~mover & open[at]);
      }
    });
  }

  int size_;
  SlicedLines lines_;
  std::vector<Cell> cells_;
  std::vector<Mask> open_;  ///< All ones, unless the square is a wall.
  alignas(sizeof(Plane)) Plane taken_{};
};

}  // namespace othorro::OTHORRO_ISA
