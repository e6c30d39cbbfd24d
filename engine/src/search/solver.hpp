// Perfect play, for the positions of one shape.
#pragma once

#include <memory>

#include "board/kernels.hpp"
#include "othorro/solve.hpp"
#include "search/table.hpp"

namespace othorro {

template <int Stride>
class Solver {
 public:
  Solver(std::unique_ptr<const Kernels<Stride>> kernels, int threads, std::size_t table_bytes)
      : kernels_(std::move(kernels)), threads_(table_bytes == 0 ? 1 : threads), table_bytes_(table_bytes) {}

  [[nodiscard]] const Shape<Stride>& shape() const { return kernels_->shape(); }

  Solution solve(const Position& position, const SolveOptions& options);
  Outcome outcome(const Position& position, const SolveOptions& options);

 private:
  Table<Stride>& table_for(int empties);
  [[nodiscard]] int threads_for(int empties) const;

  std::unique_ptr<const Kernels<Stride>> kernels_;
  int threads_;  ///< They share their work through the table, so with none there is one.
  std::size_t table_bytes_;
  std::unique_ptr<Table<Stride>> table_;
};

}  // namespace othorro
