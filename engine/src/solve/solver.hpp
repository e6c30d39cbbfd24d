// Perfect play, for the positions of one shape.
#pragma once

#include <memory>

#include "bitboard/kernels.hpp"
#include "othorro/solve.hpp"
#include "runtime/allowance.hpp"
#include "table/transposition_table.hpp"

namespace othorro {

template <int Stride>
class SolverTeam;

template <int Stride>
class Solver {
 public:
  Solver(std::unique_ptr<const Kernels<Stride>> kernels, int threads, std::size_t table_bytes);

  [[nodiscard]] const Shape<Stride>& shape() const { return kernels_->shape(); }

  Solution solve(const Position& position, const SolveOptions& options);
  Outcome outcome(const Position& position, const SolveOptions& options);
  SolveProgress bound_score(const Position& position, int alpha, int beta, const SolveOptions& options);

 private:
  SolverTeam<Stride> team_for(int empties, bool for_winner_on_torus, const SolveOptions& options);
  TranspositionTable<Stride>& table_for(int empties);

  std::unique_ptr<const Kernels<Stride>> kernels_;
  Allowance allowance_;
  std::unique_ptr<TranspositionTable<Stride>> table_;
};

}  // namespace othorro
