// All that the searches ask of a board. word/ and rows/ implement it, and are compiled for each instruction set.
//
// The hot calls work on many positions at once, so the searches can be plain code that is compiled once.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "bitboard/endgame.hpp"
#include "bitboard/learned/learned_evaluation.hpp"
#include "bitboard/nodes.hpp"
#include "bitboard/slicers.hpp"
#include "othorro/limits.hpp"
#include "othorro/stop.hpp"

namespace othorro {

/// As many moves as any position has.
inline constexpr int every_move = 64 * 64;

/// What is worked out for each child. The fields that are not named are left unspecified.
enum class Detail : std::uint8_t {
  boards,           ///< mover and other
  moves,            ///< those, its legal moves, and their number as its value
  evaluation,       ///< the boards and the legal moves, and the evaluation as its value
  ranking,          ///< the boards and the legal moves, and as its value the evaluation plus the number of those
  move_count_only,  ///< the number of its legal moves, as its value
  evaluation_only,  ///< the evaluation, as its value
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

/// Its functions may be called from several threads at once.
template <int Stride>
class Kernels {
 public:
  Kernels(const Shape<Stride>& shape, const EvaluationWeights& weights, int width)
      : shape_(shape), weights_(weights), width_(width) {}
  virtual ~Kernels() = default;

  [[nodiscard]] const Shape<Stride>& shape() const { return shape_; }
  /// Those of the evaluation.
  [[nodiscard]] const EvaluationWeights& weights() const { return weights_; }
  /// If it is not null, this is the evaluation instead, everywhere but in the slicers.
  [[nodiscard]] const LearnedEvaluation* learned() const { return learned_; }
  void set_learned(const LearnedEvaluation& evaluation) {
    assert(shape_.is_classic());
    learned_ = &evaluation;
  }
  /// The positions in a vector: fewer take as long. No result may depend on it, since it varies with the CPU.
  [[nodiscard]] int width() const { return width_; }

  [[nodiscard]] virtual Bits<Stride> legal_moves(const Board<Stride>& board) const = 0;
  [[nodiscard]] virtual int evaluate(const Board<Stride>& board) const = 0;

  /// Takes the first moves out of `moves`, which must hold one, and writes their children from nodes[at] on. It takes
  /// `wanted` moves if there are as many, and may take more to fill a vector. Returns how many it took.
  virtual int expand(const Board<Stride>& board, Bits<Stride>& moves, int wanted, Detail detail,
                     const Nodes<Stride>& nodes, int at) const = 0;

  // These two fill their vectors from many positions.

  /// Works out the rest of the first `count` nodes from their boards. `detail` must ask for more than those.
  virtual void describe(const Nodes<Stride>& nodes, int count, Detail detail) const = 0;
  /// Makes children[i] by moves[i], which is played in one of `nodes`. One that is not legal gives an unspecified
  /// child.
  virtual void play_moves(const Nodes<Stride>& nodes, std::span<const NodeMove> moves, Detail detail,
                          const Nodes<Stride>& children) const = 0;

  /// For a shape that is_symmetric. It turns the boards of the first `count` nodes so that nearly all the images of one
  /// position become the same, and tells whether it did. If not, Symmetry::canonical is as quick.
  virtual bool turn_alike(const Nodes<Stride>& /*nodes*/, int /*count*/) const { return false; }

  /// These have working memory, so each thread needs its own.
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
  const LearnedEvaluation* learned_ = nullptr;
  int width_;
};

}  // namespace othorro
