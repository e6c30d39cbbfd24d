#include "api/backend/plain_forecast.hpp"

#include <algorithm>

#include "bitboard/learned/model.hpp"

namespace othorro {
namespace {

/// What lies round one square. Each number counts directions, or lines.
struct Surroundings {
  int empty_neighbours = 0;
  int exposures = 0;
  int open_lines = 0;
  bool is_near_black = false;
  bool is_near_white = false;
  bool is_alone_in_run = false;
  bool is_after_two_empty = false;
};

Surroundings look_round(const reference::Board& board, int row, int column) {
  const int size = static_cast<int>(board.size());
  const Cell own = board[row][column];
  Surroundings found;
  for (const auto& [down, right] : {Square{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
    bool line_is_open = false;
    for (const int way : {1, -1}) {
      const auto at = [&, down = way * down, right = way * right](int steps) {
        return board[(row + size + steps * down) % size][(column + size + steps * right) % size];
      };
      found.empty_neighbours += at(1) == Cell::empty ? 1 : 0;
      found.is_near_black |= at(1) == Cell::black;
      found.is_near_white |= at(1) == Cell::white;
      found.is_alone_in_run |= at(1) == Cell::empty && at(-1) != Cell::empty && at(-1) != own;
      found.is_after_two_empty |= at(1) == Cell::empty && at(2) == Cell::empty;
      int end_of_run = 1;
      while (end_of_run < std::min(size - 1, torus::longest_run) && at(end_of_run) == own) ++end_of_run;
      found.exposures += at(end_of_run) == Cell::empty ? 1 : 0;
      for (int steps = 1; steps <= size / 2 && !line_is_open; ++steps) line_is_open = at(steps) == Cell::empty;
    }
    found.open_lines += line_is_open ? 1 : 0;
  }
  return found;
}

}  // namespace

int plain_forecast(const reference::Board& board, Side to_move) {
  using namespace torus;
  const int size = static_cast<int>(board.size());
  std::array<int, feature_count> counts{};
  const auto count = [&](int index, bool holds, int amount = 1) { counts[index] += holds ? amount : 0; };
  int empties = 0;
  for (int square = 0; square < size * size; ++square) {
    const int row = square / size, column = square % size;
    const Surroundings round = look_round(board, row, column);
    if (board[row][column] == Cell::empty) {
      ++empties;
      count(index_of(empties_with_a_neighbour), round.empty_neighbours >= 1);
      count(index_of(empties_with_two), round.empty_neighbours >= 2);
      count(index_of(next_to_discs, to_move == Side::black), round.is_near_black);
      count(index_of(next_to_discs, to_move == Side::white), round.is_near_white);
      continue;
    }
    const bool is_movers = board[row][column] == disc(to_move);
    count(index_of(frontier, is_movers), round.empty_neighbours >= 1);
    count(index_of(frontier_twice, is_movers), round.empty_neighbours >= 2);
    count(index_of(exposed, is_movers), round.exposures >= 1);
    count(index_of(exposed_twice, is_movers), round.exposures >= 2);
    count(index_of(exposed_thrice, is_movers), round.exposures >= 3);
    count(index_of(exposed_four_times, is_movers), round.exposures >= 4);
    count(index_of(alone_in_run, is_movers), round.is_alone_in_run);
    count(index_of(after_two_empty, is_movers), round.is_after_two_empty);
    const int lead = is_movers ? 1 : -1;
    count(index_of(disc_lead), true, lead);
    count(index_of(lead_on_one_open_line), round.open_lines >= 1, lead);
    count(index_of(lead_on_two_open_lines), round.open_lines >= 2, lead);
    count(index_of(lead_on_four_open_lines), round.open_lines >= 4, lead);
  }
  for (const Side side : {Side::black, Side::white}) {
    for (const auto& [row, column] : reference::legal_moves(board, side)) {
      count(index_of(moves, side == to_move), true);
      count(index_of(isolated_moves, side == to_move), look_round(board, row, column).empty_neighbours == 0);
    }
  }
  for (const bool is_mover : {true, false}) {
    const int discs = (size * size - empties + (is_mover ? 1 : -1) * counts[index_of(disc_lead)]) / 2;
    counts[index_of(discs_up_to_4, is_mover)] = std::min(discs, 4);
    counts[index_of(discs_up_to_8, is_mover)] = std::min(discs, 8);
    counts[index_of(discs_up_to_16, is_mover)] = std::min(discs, 16);
    counts[index_of(discs_up_to_32, is_mover)] = std::min(discs, 32);
    counts[index_of(moves_up_to_2, is_mover)] = std::min(counts[index_of(moves, is_mover)], 2);
    counts[index_of(moves_up_to_8, is_mover)] = std::min(counts[index_of(moves, is_mover)], 8);
  }
  if (counts[index_of(moves, true)] + counts[index_of(moves, false)] == 0)
    return learned_per_disc * counts[index_of(disc_lead)];

  const Model& model = *model_for(size, Topology::torus, false);
  const Stage& stage = model.stages[empties];
  std::int64_t sum = stage.bias;
  for (int feature = 0; feature < feature_count; ++feature) sum += counts[feature] * stage.weights[feature];
  const auto rounded = static_cast<int>((sum + (1 << (fraction_bits - 1))) >> fraction_bits);
  return std::clamp(rounded, -model.max_forecast, model.max_forecast);
}

}  // namespace othorro
