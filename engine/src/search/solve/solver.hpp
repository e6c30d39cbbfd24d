// Perfect play, for the positions of one shape.
#pragma once

#include <memory>

#include "base/runtime/allowance.hpp"
#include "othorro/selective.hpp"
#include "othorro/solve.hpp"
#include "search/solve/solver_setup.hpp"
#include "search/table/transposition_table.hpp"

namespace othorro {

template <int Stride>
class SolverTeam;

template <int Stride>
class Solver {
 public:
  Solver(Isa isa, const Shape<Stride>& shape, int threads, std::size_t table_bytes);

  [[nodiscard]] const Shape<Stride>& shape() const { return kernels().shape(); }

  /// The shape must have a model. The search shares its table with the solver's first thread.
  SelectiveResult search_selectively(const Position& position, const SelectiveOptions& options);

  Solution solve(const Position& position, const SolveOptions& options);
  Outcome outcome(const Position& position, const SolveOptions& options);
  SolveProgress bound_score(const Position& position, int alpha, int beta, const SolveOptions& options);

 private:
  [[nodiscard]] const Kernels<Stride>& kernels() const { return *setup_.kernels; }
  SolverTeam<Stride> team_for(int empties, bool for_clear_winner, const SolveOptions& options);
  TranspositionTable<Stride>& table_for(int empties);

  SolverSetup<Stride> setup_;
  Allowance allowance_;
  std::unique_ptr<TranspositionTable<Stride>> table_;
  std::vector<SelectiveTable<Stride>> selective_tables_;
};

}  // namespace othorro
