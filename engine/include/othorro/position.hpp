// Sides, squares, moves and positions. These are plain values; the rules are in Engine.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace othorro {

enum class Side : std::uint8_t { black, white };

/// A wall is a square that nobody can play on and no run can cross.
enum class Cell : std::uint8_t { empty, black, white, wall };

/// `flat` selects all of classic Othello's rules: a board with edges, its start position and its scoring.
enum class Topology : std::uint8_t { torus, flat };

constexpr Side opponent(Side side) { return side == Side::black ? Side::white : Side::black; }
constexpr Cell disc(Side side) { return side == Side::black ? Cell::black : Cell::white; }

/// Squares compare in list order: row by row, left to right.
struct Square {
  int row = 0;
  int column = 0;

  friend bool operator==(const Square&, const Square&) = default;
  friend std::strong_ordering operator<=>(const Square&, const Square&) = default;  // NOLINT(*-use-nullptr)
};

/// A disc put on a square, or a pass.
class Move {
 public:
  constexpr Move(Square square) : square_(square), is_pass_(false) {}
  static constexpr Move pass() { return {}; }

  [[nodiscard]] constexpr bool is_pass() const { return is_pass_; }
  /// The result is meaningless for a pass.
  [[nodiscard]] constexpr Square square() const { return square_; }

  friend bool operator==(const Move&, const Move&) = default;

 private:
  constexpr Move() = default;

  Square square_;
  bool is_pass_ = true;
};

/// A board and the side to move.
class Position {
 public:
  /// An empty board, with Black to move.
  explicit Position(int size, Topology topology = Topology::torus);
  static Position start(int size, Topology topology = Topology::torus);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Topology topology() const { return topology_; }
  [[nodiscard]] Side side() const { return side_; }
  void set_side(Side side) { side_ = side; }

  /// The same square with coordinates in 0..size-1. On a flat board, a square outside is an Error.
  [[nodiscard]] Square wrap(Square square) const;
  [[nodiscard]] Cell at(Square square) const;
  void set(Square square, Cell cell);

  /// Row by row.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] std::span<Cell> edit_cells() { return cells_; }
  [[nodiscard]] int count(Cell cell) const;

  friend bool operator==(const Position&, const Position&) = default;

 private:
  int size_;
  Topology topology_;
  Side side_ = Side::black;
  std::vector<Cell> cells_;
};

enum class Winner : std::uint8_t { black, white, draw };

/// The mover's discs minus the opponent's.
int material(const Position& position);

/// What a finished game scores for the side to move: the material, and on a flat board the empty squares too, which
/// go to the winner.
int final_score(const Position& position);

/// Who wins if the game ends with `score` for the side to move in `position`. A score of 0 is a win for Black, or on a
/// flat board a draw.
Winner winner(const Position& position, int score);

}  // namespace othorro
