// The bitboards, behind the interface of a backend. Each call chooses the layout and the kernels once.
#include <variant>

#include "api/backend/implementation.hpp"
#include "bitboard/isa/dispatch.hpp"
#include "bitboard/symmetry.hpp"
#include "search/evaluation/choice.hpp"
#include "search/perft/perft.hpp"
#include "search/searches.hpp"
#include "search/solve/solver.hpp"

namespace othorro {
namespace {

std::size_t table_bytes(const EngineOptions& options, std::size_t default_mib) {
  return options.hash_mib.value_or(default_mib) << 20;
}

template <int Stride>
std::vector<Weighted<Stride>> to_roots(std::span<const WeightedPosition> positions) {
  std::vector<Weighted<Stride>> roots;
  roots.reserve(positions.size());
  for (const WeightedPosition& root : positions) roots.push_back({to_board<Stride>(root.position), root.multiplicity});
  return roots;
}

class BitboardBackend final : public Implementation {
 public:
  explicit BitboardBackend(const EngineOptions& options)
      : options_(options), isa_(options.isa.value_or(Isa::portable)) {}

  [[nodiscard]] std::vector<Square> legal_moves(const Position& position) const override {
    return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
      return list_squares(entries_of<Stride>(isa_).legal_moves(shape, to_board<Stride>(position)));
    });
  }

  [[nodiscard]] std::optional<Position> play(const Position& position, Square square) const override {
    return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) -> std::optional<Position> {
      const Board<Stride> before = to_board<Stride>(position);
      const Board<Stride> after = entries_of<Stride>(isa_).play(shape, before, Bits<Stride>::index_of(square));
      if (after.mover == before.other) return std::nullopt;
      return shape.to_position(after, opponent(position.side()));
    });
  }

  [[nodiscard]] int evaluate(const Position& position) const override {
    return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
      return make_kernels(isa_, shape)->evaluate(to_board<Stride>(position));
    });
  }

  [[nodiscard]] std::uint64_t perft(std::span<const WeightedPosition> positions, int depth,
                                    const PerftOptions& options) const override {
    return with_shape(positions.front().position, [&]<int Stride>(const Shape<Stride>& shape) {
      return Perft<Stride>::count(*make_kernels(isa_, shape), to_roots<Stride>(positions), depth,
                                  {options_.threads, table_bytes(options_, 0)}, options);
    });
  }

  [[nodiscard]] int perft_threads(std::span<const WeightedPosition> positions, int depth) const override {
    return with_shape(positions.front().position, [&]<int Stride>(const Shape<Stride>& shape) {
      return Perft<Stride>::allowance(*make_kernels(isa_, shape), to_roots<Stride>(positions), depth,
                                      {options_.threads, table_bytes(options_, 0)})
          .threads;
    });
  }

  [[nodiscard]] std::unique_ptr<Searcher> searcher(const Position& position, const SearchOptions& options,
                                                   int deepest) const override {
    return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
      return Searches<Stride>::make(
          {isa_, shape, position.side(), checked_evaluation(options, position), options.play_to_win}, position, options,
          deepest, table_bytes(options_, default_hash_mib));
    });
  }

  SelectiveResult search_selectively(const Position& position, const SelectiveOptions& options) override {
    return with_shape(position,
                      [&](const auto& shape) { return solver_for(shape).search_selectively(position, options); });
  }

  Solution solve(const Position& position, const SolveOptions& options) override {
    return with_shape(position, [&](const auto& shape) { return solver_for(shape).solve(position, options); });
  }

  Outcome outcome(const Position& position, const SolveOptions& options) override {
    return with_shape(position, [&](const auto& shape) { return solver_for(shape).outcome(position, options); });
  }

  SolveProgress bound_score(const Position& position, int alpha, int beta, const SolveOptions& options) override {
    return with_shape(position,
                      [&](const auto& shape) { return solver_for(shape).bound_score(position, alpha, beta, options); });
  }

 private:
  /// The last solver is kept for its table, for as long as the shape stays the same.
  template <int Stride>
  Solver<Stride>& solver_for(const Shape<Stride>& shape) {
    auto* last = std::get_if<Solver<Stride>>(&solver_);
    if (last != nullptr && last->shape() == shape) return *last;
    return solver_.emplace<Solver<Stride>>(isa_, shape, options_.threads, table_bytes(options_, default_hash_mib));
  }

  EngineOptions options_;
  Isa isa_;
  std::variant<std::monostate, Solver<8>, Solver<16>, Solver<32>, Solver<64>> solver_;
};

}  // namespace

std::unique_ptr<Implementation> make_bitboard_backend(const EngineOptions& options) {
  return std::make_unique<BitboardBackend>(options);
}

std::uint64_t count_minimal_tree(Isa isa, const Position& position, int depth, const SearchOptions& options) {
  return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
    return Searches<Stride>::minimal_tree({isa, shape, position.side(), checked_evaluation(options, position)},
                                          position, depth, options.stop);
  });
}

Position canonical_position(const Position& position) {
  return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
    if (!shape.is_symmetric()) return position;
    return shape.to_position(Symmetry<Stride>(shape.size).canonical(to_board<Stride>(position)), position.side());
  });
}

void visit_frontier(const EngineOptions& options, const Position& position, int plies,
                    const std::function<void(const WeightedPosition&)>& visit, const StopCheck& stop) {
  const Side side = plies % 2 == 0 ? position.side() : opponent(position.side());
  with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) {
    Perft<Stride>::frontier(
        *make_kernels(options.isa.value_or(Isa::portable), shape), to_board<Stride>(canonical_position(position)),
        plies, table_bytes(options, default_hash_mib),
        [&](const Weighted<Stride>& item) {
          visit({shape.to_position(item.board, side), item.weight});
        },
        stop);
  });
}

}  // namespace othorro
