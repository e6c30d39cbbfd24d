#include "check/verify/many_at_once.hpp"

#include "bitboard/nodes.hpp"
#include "bitboard/packed_board.hpp"
#include "othorro/batch.hpp"

namespace othorro::verify {

std::string batch_fault(const Engine& engine, const Position& position) {
  // One more than the widest vector holds, so that there are two.
  const int size = position.size();
  const int count = 1 + (size <= 8 || size > 32 ? max_lanes<8> : size <= 16 ? max_lanes<16> : max_lanes<32>);
  Batch batch(position, count, engine.options());
  std::vector<Position> alone(count, position);
  std::vector<int> actions(count);
  for (int ply = 0; ply < 2; ++ply) {
    for (int board = 0; board < count; ++board) {
      const std::vector<Move> turns = engine.turns(alone[board]);
      if (turns.empty()) continue;
      const Move turn = turns[board % turns.size()];
      actions[board] = turn.is_pass() ? batch.pass_action() : turn.square().row * size + turn.square().column;
      alone[board] = engine.play(alone[board], turn);
    }
    batch.play(actions);
    for (int board = 0; board < count; ++board) {
      if (batch.position(board) != alone[board] || batch.statuses()[board] != engine.status(alone[board]) ||
          batch.legal_moves(board) != engine.legal_moves(alone[board])) {
        return ", but board " + std::to_string(board) + " of a batch differs after ply " + std::to_string(ply + 1);
      }
    }
  }
  return "";
}

std::string sorted_minmax_fault(const Engine& engine, const Position& position, const StopCheck& stop) {
  if (position.size() > max_packed_size) return "";
  const auto values = [&](Algorithm algorithm) {
    return engine.search(position, 3, {.algorithm = algorithm, .all_moves = true, .stop = stop}).moves;
  };
  return values(Algorithm::minmax) == values(Algorithm::alpha_beta) ? ""
                                                                    : ", but at depth 3 it differs from alpha-beta";
}

}  // namespace othorro::verify
