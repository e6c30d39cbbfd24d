// What Engine needs of a backend. Engine has checked the arguments.
#pragma once

#include <memory>
#include <span>

#include "base/core/searcher.hpp"
#include "othorro/engine.hpp"

namespace othorro {

class Implementation {
 public:
  virtual ~Implementation() = default;

  [[nodiscard]] virtual std::vector<Square> legal_moves(const Position& position) const = 0;
  /// None if the move flips nothing. Its square is empty.
  [[nodiscard]] virtual std::optional<Position> play(const Position& position, Square square) const = 0;
  [[nodiscard]] virtual int evaluate(const Position& position) const = 0;
  /// There is at least one position.
  [[nodiscard]] virtual std::uint64_t perft(std::span<const WeightedPosition> positions, int depth,
                                            const PerftOptions& options) const = 0;
  [[nodiscard]] virtual int perft_threads(std::span<const WeightedPosition> /*positions*/, int /*depth*/) const {
    return 1;
  }
  /// No search will go deeper than `deepest`.
  [[nodiscard]] virtual std::unique_ptr<Searcher> searcher(const Position& position, const SearchOptions& options,
                                                           int deepest) const = 0;
  /// The position has_learned_evaluation.
  virtual SelectiveResult search_selectively(const Position& /*position*/, const SelectiveOptions& /*options*/) {
    throw Error("the reference backend has no selective search");
  }
  virtual Solution solve(const Position& position, const SolveOptions& options) = 0;
  virtual Outcome outcome(const Position& position, const SolveOptions& options) = 0;
  /// The game is not over.
  virtual SolveProgress bound_score(const Position& position, int alpha, int beta, const SolveOptions& options) = 0;
};

std::unique_ptr<Implementation> make_reference_backend();
std::unique_ptr<Implementation> make_bitboard_backend(const EngineOptions& options);

/// Symmetry and the minimal tree are not in the specification, so the bitboards provide these for both backends.
std::uint64_t count_minimal_tree(Isa isa, const Position& position, int depth, const SearchOptions& options);
Position canonical_position(const Position& position);
void visit_frontier(const EngineOptions& options, const Position& position, int plies,
                    const std::function<void(const WeightedPosition&)>& visit, const StopCheck& stop);

}  // namespace othorro
