// The rules, bit-sliced: a plane for each square, a bit for each position.
//
// A step along a line is then just the next plane, so that nothing is shifted and every size is the same code. The
// positions of a batch each play their first move, then each their second, and so on.
#pragma once

#include "bitboard/sliced/sliced_lines.hpp"
#include "bitboard/sliced/sliced_numbers.hpp"

namespace othorro::OTHORRO_ISA {

template <int N>
class SlicedRules {
 public:
  struct Discs {
    Plane mover;
    Plane other;
  };

  struct alignas(sizeof(Plane)) Cell {
    Discs child;
    Discs parent;
    Plane move;     ///< The move that leads to the child.
    Plane untried;  ///< The parent's moves that are still to be played.
    /// For each axis, the opposing discs that a move at the end of their run would flip.
    std::array<Plane, 4> capturable;
    Plane open;  ///< All ones, unless the square is a wall.
  };

  explicit SlicedRules(int size) : lines_(size, sizeof(Cell)), cells_(size * lines_.pitch()) {}

  [[nodiscard]] int size() const { return lines_.size(); }
  Cell& cell(int row, int column) { return cells_[row * lines_.pitch() + column]; }

  /// The number of squares in the rows that this batch can reach.
  [[nodiscard]] int area() const { return lines_.count(0) * size(); }

  /// Calls visit(cell, number) for each of those squares, in list order.
  template <class Visit>
  OTHORRO_INLINE void for_each_cell(const Visit& visit) {
    const int n = size();
    for (int index = 0; index < lines_.count(0); ++index) {
      Cell* cells = &cell(lines_.line(0, index), 0);
      for (int column = 0; column < n; ++column) visit(cells[column], index * n + column);
    }
  }

  /// Call once the parents are in place. Until a move is played, each child is its parent.
  void start() {
    for (Cell& cell : cells_) {
      cell.child = cell.parent;
      cell.move = Plane{};
    }
    lines_.choose(
        [&](int row, int column) { return any(cell(row, column).parent.mover | cell(row, column).parent.other); });
  }

  /// Lists the parents' moves. `scratch` takes a plane for each square.
  [[gnu::noinline]] void find_moves(Plane* scratch) {
    child_moves(scratch);
    for_each_cell([&](Cell& cell, int square) { cell.untried = scratch[square]; });

    for (int axis = 0; axis < 4; ++axis) {
      for (int index = 0; index < lines_.count(axis); ++index) {
        const Line line = line_at(axis, index);
        const Anchored view{line};
        const Plane ring = has_one_gap_at_most(view);
        Runs runs;
        follow_runs(view, Plane{}, runs);
        for (int at = 0; at < size(); ++at) line[at].capturable[axis] = or_and(runs.on(at), ring, view.through(at));
      }
    }
  }

  /// Takes each parent's next move, and tells which parents had one.
  [[gnu::noinline]] Plane take_moves() {
    Plane taken{};
    for_each_cell([&](Cell& cell, int) {
      const Plane untried = cell.untried;
      cell.move = untried & ~taken;
      cell.untried = untried & taken;
      taken |= untried;
    });
    return taken;
  }

  /// Makes the children. A parent that took no move passes.
  void play_moves() {
    flip_along<0>();
    flip_along<1>();
    flip_along<2>();
    flip_along<3>();
  }

  /// Writes a plane for each square: whether the child's mover can play there. It uses up the cells' `move`.
  void child_moves(Plane* moves) {
    moves_along<Sweep::first>(3, moves);
    moves_along<Sweep::middle>(2, moves);
    moves_along<Sweep::middle>(1, moves);
    moves_along<Sweep::last>(0, moves);
  }

 private:
  static constexpr int longest = N == any_size ? max_size : N;

  enum class Sweep : std::uint8_t { first, middle, last };

  /// The cells of one row, column or diagonal, in order round the torus.
  struct Line {
    char* cells;
    const std::uint32_t* offsets;

    OTHORRO_INLINE Cell& operator[](int at) const { return *reinterpret_cast<Cell*>(cells + offsets[at]); }
  };

  OTHORRO_INLINE Line line_at(int axis, int index) {
    return {reinterpret_cast<char*>(cells_.data()), lines_.offsets(axis, index)};
  }

  /// Runs of opposing discs that start next to a disc of the mover.
  struct Anchored {
    Line line;
    OTHORRO_INLINE Plane from(int at) const { return line[at].child.mover; }
    OTHORRO_INLINE Plane through(int at) const { return line[at].child.other; }
  };

  /// Runs of capturable discs that start next to the move.
  template <int Axis>
  struct Flipped {
    Line line;
    OTHORRO_INLINE Plane from(int at) const { return line[at].move; }
    OTHORRO_INLINE Plane through(int at) const { return line[at].capturable[Axis]; }
  };

  /// Index i is the border between squares i - 1 and i: whether a run has got as far as that, going either way.
  struct Runs {
    std::array<Plane, longest + 1> forward;
    std::array<Plane, longest + 1> backward;

    OTHORRO_INLINE Plane on(int at) const { return forward[at + 1] | backward[at]; }
  };

  /// A line has no end, so a first lap finds what crosses the seam and a second one carries it on. `seam` is taken to
  /// cross it forwards as well.
  template <class View>
  OTHORRO_INLINE void follow_runs(const View& view, Plane seam, Runs& runs) const {
    const int last = size() - 1;
    Plane forward = view.from(0) & view.through(1);
    Plane backward = view.from(last) & view.through(last - 1);
#pragma GCC unroll 12
    for (int at = 2; at <= last; ++at) {
      forward = and_or(view.through(at), view.from(at - 1), forward);
      backward = and_or(view.through(last - at), view.from(last - at + 1), backward);
    }
    runs.forward[0] = forward |= seam;
    runs.backward[last + 1] = backward;
    runs.forward[1] = forward = and_or(view.through(0), view.from(last), forward);
    runs.backward[last] = backward = and_or(view.through(last), view.from(0), backward);
#pragma GCC unroll 12
    for (int at = 1; at <= last; ++at) {
      runs.forward[at + 1] = forward = and_or(view.through(at), view.from(at - 1), forward);
      runs.backward[last - at] = backward = and_or(view.through(last - at), view.from(last - at + 1), backward);
    }
  }

  /// A move in the gap closes a ring.
  template <class View>
  OTHORRO_INLINE Plane has_one_gap_at_most(const View& view) const {
    const int n = size();
    Plane no_gap = view.through(0);
    Plane one_at_most = ~Plane{};
#pragma GCC unroll 6
    for (int at = 1; at + 1 < n; at += 2) {
      one_at_most &= majority(view.through(at), view.through(at + 1), no_gap);
      no_gap = and3(view.through(at), view.through(at + 1), no_gap);
    }
    return n % 2 == 0 ? and_or(one_at_most, view.through(n - 1), no_gap) : one_at_most;
  }

  template <int Axis>
  [[gnu::noinline]] void flip_along() {
    const int n = size();
    for (int index = 0; index < lines_.count(Axis); ++index) {
      const Line line = line_at(Axis, index);
      Runs runs;
      follow_runs(Flipped<Axis>{line}, Plane{}, runs);
#pragma GCC unroll 12
      for (int at = 0; at < n; ++at) {
        Cell& cell = line[at];
        const Plane before = Axis == 0 ? cell.parent.mover | cell.move : cell.child.other;
        cell.child.other = or3(before, runs.forward[at + 1], runs.backward[at]);
        if (Axis == 3) cell.child.mover = cell.parent.other & ~cell.child.other;
      }
    }
  }

  /// The sweeps gather their results in `move`. The last one is along the rows.
  template <Sweep Which>
  [[gnu::noinline]] void moves_along(int axis, Plane* moves) {
    const int n = size();
    for (int index = 0; index < lines_.count(axis); ++index) {
      const Line line = line_at(axis, index);
      const Anchored view{line};
      Runs runs;
      follow_runs(view, has_one_gap_at_most(view), runs);
#pragma GCC unroll 12
      for (int at = 0; at < n; ++at) {
        Cell& cell = line[at];
        const Plane found = or3(Which == Sweep::first ? Plane{} : cell.move, runs.forward[at], runs.backward[at + 1]);
        if (Which != Sweep::last) {
          cell.move = found;
        } else {
          moves[index * n + at] = found & cell.open & ~(cell.child.mover | cell.child.other);
        }
      }
    }
  }

  SlicedLines<N> lines_;
  std::vector<Cell> cells_;
};

}  // namespace othorro::OTHORRO_ISA
