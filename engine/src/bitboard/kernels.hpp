// All that the searches ask of a board. kernels/ implements it once, and is compiled for each instruction set.
//
// A call does a vector's worth of work or more, so that the searches can be plain code that is compiled once.
#pragma once

#include <cstdint>
#include <memory>

#include "bitboard/endgame.hpp"
#include "bitboard/nodes.hpp"
#include "runtime/pacer.hpp"

namespace othorro {

/// More moves than any position has.
inline constexpr int all_moves = 64 * 64;

/// How much is worked out for each child.
enum class Detail : std::uint8_t {
  boards,      ///< mover and other
  moves,       ///< also its legal moves, and their number as its value
  evaluation,  ///< also its legal moves, and mobility plus material as its value
};

/// Fewer positions than this are not worth slicing.
inline constexpr int min_sliced_positions = 8;

/// The last plies of a walk that prunes nothing, for hundreds of positions at once. Both functions read the boards of
/// the first `count` nodes, and write their `value`.
template <int Stride>
class Slicer {
 public:
  virtual ~Slicer() = default;

  /// Perft at depth 1 or 2.
  virtual void count_leaves(const Nodes<Stride>& nodes, int count, int depth, const StopCheck& stop) = 0;
  /// Minmax at depth 1. Returns the number of children.
  virtual std::uint64_t best_children(const Nodes<Stride>& nodes, int count, const StopCheck& stop) = 0;
};

template <int Stride>
class Kernels {
 public:
  explicit Kernels(const Shape<Stride>& shape) : shape_(shape) {}
  virtual ~Kernels() = default;

  [[nodiscard]] const Shape<Stride>& shape() const { return shape_; }

  [[nodiscard]] virtual Bits<Stride> legal_moves(const Board<Stride>& board) const = 0;

  /// Takes the first moves out of `moves`, which must hold one, and writes their children from nodes[at] on. It takes
  /// `wanted` moves if there are as many, and may take more to fill a vector. Returns how many it took.
  virtual int expand(const Board<Stride>& board, Bits<Stride>& moves, int wanted, Detail detail,
                     const Nodes<Stride>& nodes, int at) const = 0;

  /// Plays the same square, which must be legal, in each of the first `count` nodes, and sets each one's value to the
  /// evaluation after it. Their other fields become unspecified.
  virtual void evaluate_move(const Nodes<Stride>& nodes, int count, int square) const = 0;

  /// A slicer has working memory, so each thread needs its own.
  [[nodiscard]] virtual std::unique_ptr<Slicer<Stride>> make_slicer() const = 0;

  /// Likewise. None if the layout has no use for one.
  [[nodiscard]] virtual std::unique_ptr<Endgame<Stride>> make_endgame() const { return nullptr; }

  [[nodiscard]] Board<Stride> play(const Board<Stride>& board, int square) const {
    std::array<Bits<Stride>, Stride == 8 ? max_lanes : 1> mover, other;
    auto move = Bits<Stride>::only(square);
    expand(board, move, 1, Detail::boards, {mover.data(), other.data(), nullptr, nullptr}, 0);
    return {mover[0], other[0]};
  }

  [[nodiscard]] int evaluate(const Board<Stride>& board) const {
    return board.material() + legal_moves(board).count() - legal_moves(board.passed()).count();
  }

 private:
  Shape<Stride> shape_;
};

}  // namespace othorro
