#include "search/solve/prospects.hpp"

#include <string>

#include "bitboard/isa/dispatch.hpp"
#include "othorro/limits.hpp"
#include "search/solve/proof_size.hpp"
#include "search/solve/tactics.hpp"

namespace othorro {

void check_solvable(const Position& position) {
  const int empties = position.count(Cell::empty);
  if (empties <= max_solve_empties) return;
  throw Error("the position has " + std::to_string(empties) + " empty squares: the solver's limit is " +
              std::to_string(max_solve_empties));
}

int likely_score(const Position& position) {
  return with_shape(position, [&](const auto& shape) { return likely_score(shape, position.count(Cell::empty)); });
}

double estimate_proof_size(Isa isa, const Position& position, const StopCheck& stop) {
  return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
    const auto kernels = make_kernels(isa, shape);
    const int empties = position.count(Cell::empty);
    Pacer pacer(stop, shape.size);
    return ProofSize<Stride>(*kernels, empties).estimate(to_board<Stride>(position), empties, pacer);
  });
}

}  // namespace othorro
