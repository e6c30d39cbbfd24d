// The selective search as a whole: iterative deepening, to a depth or for a time.
#pragma once

#include "bitboard/endgame.hpp"
#include "othorro/isa.hpp"
#include "othorro/selective.hpp"
#include "search/selective/selective_table.hpp"

namespace othorro {

/// The position must be on the flat 8x8 board, with no walls.
SelectiveResult deepen_selectively(Isa isa, const EndgamePlan& plan, SelectiveTable& table, const Position& position,
                                   const SelectiveOptions& options);

}  // namespace othorro
