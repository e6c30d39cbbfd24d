// The terms by which the solver orders moves. A wrong one changes no score, and only makes the solver slower.
#include "bitboard/isa/dispatch.hpp"
#include "bitboard/node_array.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

/// The kernels' value of one term, for the side that has just moved to `board`.
int term_of(Isa isa, const Position& board, int RankWeights::*term) {
  RankWeights unit{};
  unit.*term = 1;
  return with_shape(board, [&]<int Stride>(const Shape<Stride>& shape) {
    NodeArray<Stride> node{1};
    for (int lane = 0; lane < max_lanes<Stride>; ++lane) node.set_board(lane, to_board<Stride>(board));
    make_kernels(isa, shape)->make_endgame()->rank(node, 0, 1, unit);
    return static_cast<int>(node.value[0]) - rank_offset;
  });
}

/// The cell so many steps from a square. Beyond an edge there is a wall.
Cell cell_along(const Position& board, Square from, Square step, int steps) {
  const int size = board.size(), row = from.row + step.row * steps, column = from.column + step.column * steps;
  if (board.topology() == Topology::flat && (std::min(row, column) < 0 || std::max(row, column) >= size))
    return Cell::wall;
  return board.at({(row + size) % size, (column + size) % size});
}

struct PlainTerms {
  int discs = 0;
  int exposed = 0;
  /// The discs on a line that their side fills, but for one square at most. The kernels may count them as exposed.
  int only_on_rings = 0;
  int ends_of_empty_pairs = 0;
};

PlainTerms plain_terms(const Position& board) {
  constexpr std::array<Square, 8> steps{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
  const int size = board.size();
  const Cell own = board.side() == Side::black ? Cell::white : Cell::black;
  PlainTerms terms;
  for (int index = 0; index < size * size; ++index) {
    const Square square{index / size, index % size};
    const Cell cell = board.at(square);
    bool is_exposed = false, is_on_ring = false;
    for (const Square step : steps) {
      int run = 0, on_line = 0;
      while (run < size && cell_along(board, square, step, run) == own) ++run;
      for (int at = 0; at < size; ++at) on_line += cell_along(board, square, step, at) == own ? 1 : 0;
      is_exposed |= run > 0 && cell_along(board, square, step, run) == Cell::empty;
      is_on_ring |= run > 0 && on_line >= size - 1 && board.topology() == Topology::torus;
      terms.ends_of_empty_pairs += cell == Cell::empty && cell_along(board, square, step, 1) == Cell::empty ? 1 : 0;
    }
    terms.discs += cell != own && cell != Cell::empty && cell != Cell::wall ? 1 : 0;
    terms.exposed += is_exposed ? 1 : 0;
    terms.only_on_rings += is_on_ring && !is_exposed ? 1 : 0;
  }
  return terms;
}

using Ranks = OnEachIsa;
RUN_ON_EACH_ISA(Ranks);

TEST_P(Ranks, EachTermCountsWhatItSays) {
  unsigned seed = 0;
  for (const int size : {5, 6, 7, 8, 9, 10, 13, 16, 17, 33}) {
    for (const Topology topology : {Topology::torus, Topology::flat}) {
      const int start_size = topology == Topology::flat ? size + size % 2 : size;  // A flat start needs an even one.
      for (const Position& board :
           {played_out(start_size, 6, ++seed, topology), played_out(start_size, 13, ++seed, topology),
            made_up(size, 12, 0, ++seed, topology), made_up(size, 9, 4, ++seed, topology)}) {
        SCOPED_TRACE(to_string(board));
        const PlainTerms plain = plain_terms(board);
        EXPECT_EQ(term_of(GetParam(), board, &RankWeights::replies), std::ssize(reference_engine().legal_moves(board)));
        EXPECT_EQ(term_of(GetParam(), board, &RankWeights::discs), plain.discs);
        EXPECT_EQ(term_of(GetParam(), board, &RankWeights::crowding), plain.ends_of_empty_pairs / 2);
        const int exposed = term_of(GetParam(), board, &RankWeights::exposed);
        EXPECT_GE(exposed, plain.exposed);
        EXPECT_LE(exposed, plain.exposed + plain.only_on_rings);
      }
    }
  }
}

}  // namespace
}  // namespace othorro::testing
