// The interface between the searches and the bitboards. word/ and rows/ implement it, for each instruction set.
//
// The hot calls work on many positions at once, so the searches can be plain code that is compiled once.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "bitboard/endgame.hpp"
#include "bitboard/nodes.hpp"
#include "bitboard/slicers.hpp"
#include "othorro/limits.hpp"
#include "othorro/stop.hpp"

namespace othorro {

/// An upper bound on the number of moves in any position.
inline constexpr int every_move = 64 * 64;

/// Which fields of Nodes a kernel computes for each child. The fields that are not named are left unspecified.
enum class Detail : std::uint8_t {
  boards,           ///< mover and other
  moves,            ///< mover, other and moves; the value is the number of moves
  mobility,         ///< mover, other and moves; the value is a Mobility
  evaluation,       ///< mover, other and moves; the value is the evaluation
  ranking,          ///< mover, other and moves; the value is the evaluation plus the number of moves
  move_count_only,  ///< only the value, which is the number of moves
  evaluation_only,  ///< only the value, which is the evaluation
};

/// How free the side to move is. A torus has no corners, and leaves the potential mobility at 0.
struct Mobility {
  static constexpr int shift = 16;

  explicit Mobility(std::int64_t value)
      : moves(static_cast<int>(value % (1 << shift))), potential(static_cast<int>(value >> shift)) {}

  int moves;      ///< On the flat 8x8 board, a corner counts twice.
  int potential;  ///< There, the empty squares next to the other side's discs.
};

constexpr bool gives_boards(Detail detail) { return detail <= Detail::ranking; }
constexpr bool gives_evaluation(Detail detail) {
  return detail == Detail::evaluation || detail == Detail::ranking || detail == Detail::evaluation_only;
}

/// A legal move in one of an array of nodes.
struct NodeMove {
  int node;
  int square;
};

/// The rules and the evaluation for one shape of board. The functions may be called from several threads at once.
template <int Stride>
class Kernels {
 public:
  Kernels(const Shape<Stride>& shape, const EvaluationWeights& weights, int width)
      : shape_(shape), weights_(weights), width_(width) {}
  virtual ~Kernels() = default;

  [[nodiscard]] const Shape<Stride>& shape() const { return shape_; }
  [[nodiscard]] const EvaluationWeights& weights() const { return weights_; }
  /// If this is not null, its forecast replaces the weighted sum as the evaluation, everywhere but in the slicers.
  [[nodiscard]] const Model* model() const { return model_; }
  void set_model(const Model& model) { model_ = &model; }
  /// How many positions a vector holds; fewer take just as long. It varies with the CPU, so no result may depend on it.
  [[nodiscard]] int width() const { return width_; }

  [[nodiscard]] virtual Bits<Stride> legal_moves(const Board<Stride>& board) const = 0;
  [[nodiscard]] virtual int evaluate(const Board<Stride>& board) const = 0;

  /// Takes the first moves out of `moves`, which must hold one, and writes their children from nodes[at] on. It takes
  /// `wanted` moves if there are as many, and may take more to fill a vector. Returns how many it took.
  virtual int expand(const Board<Stride>& board, Bits<Stride>& moves, int wanted, Detail detail,
                     const Nodes<Stride>& nodes, int at) const = 0;

  // expand() fills a vector with the children of one position. The next two functions fill it from many positions.

  /// Computes the moves and values of the first `count` nodes from their boards. `detail` must not be Detail::boards.
  virtual void describe(const Nodes<Stride>& nodes, int count, Detail detail) const = 0;
  /// Makes children[i] by playing moves[i] in one of `nodes`. An illegal move gives an unspecified child.
  virtual void play_moves(const Nodes<Stride>& nodes, std::span<const NodeMove> moves, Detail detail,
                          const Nodes<Stride>& children) const = 0;

  /// Replaces the boards of the first `count` nodes by an approximate canonical form, which nearly all symmetric boards
  /// share. The shape must be is_symmetric(). Returns false, and does nothing, where Symmetry::canonical is as quick.
  virtual bool turn_alike(const Nodes<Stride>& /*nodes*/, int /*count*/) const { return false; }

  /// The objects that these three functions make have working memory, so each thread needs its own.
  [[nodiscard]] virtual std::unique_ptr<Slicer<Stride>> make_slicer() const = 0;
  /// The task's shape need not be the kernels'.
  [[nodiscard]] virtual std::unique_ptr<SortingSlicer> make_sorting_slicer(const SortingSlicer::Task& task) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Endgame<Stride>> make_endgame() const = 0;

  /// The square must be empty. If the move is not legal, it flips nothing.
  [[nodiscard]] Board<Stride> play(const Board<Stride>& board, int square) const {
    std::array<Bits<Stride>, max_lanes<Stride>> mover, other;
    auto move = Bits<Stride>::only(square);
    expand(board, move, 1, Detail::boards, {mover.data(), other.data(), nullptr, nullptr, max_lanes<Stride>}, 0);
    return {mover[0], other[0]};
  }

 private:
  Shape<Stride> shape_;
  EvaluationWeights weights_;
  const Model* model_ = nullptr;
  int width_;
};

}  // namespace othorro
