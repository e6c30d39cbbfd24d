// A solver that shares no rule and no search with the engine, and is quick enough for endings that the reference is
// not.
#pragma once

#include <bitset>
#include <optional>
#include <unordered_map>
#include <vector>

#include "othorro/position.hpp"

namespace othorro::testing {

/// Alpha-beta with a null window, the fewest replies first, and a map of bounds. For boards up to 11x11.
class PlainSolver {
 public:
  explicit PlainSolver(const Position& position);

  /// Whether the side to move can score `target` or more.
  bool reaches(int target);
  /// The first move in list order that does, if there is a move that does.
  std::optional<Square> first_move_reaching(int target);

 private:
  using Discs = std::bitset<128>;
  struct Board {
    Discs mover;
    Discs other;

    friend bool operator==(const Board&, const Board&) = default;
  };
  struct Hash {
    std::size_t operator()(const Board& board) const;
  };
  struct Bounds {
    int lower = -128;
    int upper = 128;
  };
  /// The squares in one direction from a move. On a torus they lead back to it, which closes a run as a disc would.
  using Ray = std::vector<int>;
  struct Hole {
    int square;
    std::vector<Ray> rays;
  };

  static std::optional<Board> play(const Board& board, const Hole& hole);
  [[nodiscard]] int count_moves(const Board& board) const;
  bool reaches(const Board& board, int empties, int target);
  bool search(const Board& board, int empties, int target);

  int size_;
  bool is_flat_;
  Board root_;
  /// The root's empty squares.
  std::vector<Hole> holes_;
  std::unordered_map<Board, Bounds, Hash> known_;
};

}  // namespace othorro::testing
