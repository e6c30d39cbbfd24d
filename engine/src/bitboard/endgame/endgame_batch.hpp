// A batch of endgame positions, and the operations on it that each layout (word/ and rows/) provides.
#pragma once

#include "bitboard/endgame/move_list.hpp"

namespace othorro::OTHORRO_ISA {

/// What every position of a batch is asked: can the mover score `target` or more?
struct EndgameTask {
  int empties = 0;
  int target = 0;
  bool expected = false;
  bool after_pass = false;
  /// Whether each entry still holds its parent's board, on which its `move` must be played first.
  bool move_pending = false;

  [[nodiscard]] EndgameTask after_move() const { return {empties - 1, 1 - target, !expected, false, true}; }
  [[nodiscard]] EndgameTask passed() const { return {empties, 1 - target, !expected, true, false}; }
};

/// Position i is entry i of each column.
struct alignas(64) EndgameBatch {
  static constexpr int room = max_endgame_batch + 2 * max_lanes<16>;
  using Column = std::array<Word, room>;

  /// The discs of each side: a bitboard up to 8x8, and otherwise the slot of a bitboard in the layout's pool.
  Column mover;
  Column other;
  Column move;
  Column parent;    ///< The index of the position's parent in the batch above.
  Column untried;   ///< The word of a MoveList.
  Column failures;  ///< A list of the parents of the positions that cannot reach the target.

  [[nodiscard]] OTHORRO_INLINE MoveLists untried_from(int first) const { return {load(&untried[first])}; }
};

template <int Stride>
class EndgameLayout {
 public:
  using Result = typename Endgame<Stride>::Result;

  virtual ~EndgameLayout() = default;

  /// As Endgame::rank.
  virtual void rank(const Nodes<Stride>& nodes, int first, int count, const RankWeights& weights) = 0;

  /// Makes the boards the positions of `roots`.
  virtual void start(std::span<const Board<Stride>> boards, EndgameBatch& roots) = 0;
  /// The number of discs in an entry of `mover` or `other`.
  [[nodiscard]] virtual int count_discs(Word side) const = 0;

  /// A lower bound on the number of the other side's discs that can never be flipped.
  [[nodiscard]] virtual int count_stable(const Board<Stride>& /*board*/) const { return 0; }
  /// Plays any pending moves. Each position's list becomes `all_failed` if the other side's stable discs hold it below
  /// the target, and otherwise `unlisted`. A layout that finds no stable discs does nothing, and returns false.
  virtual bool mark_hopeless(EndgameBatch& /*batch*/, int /*count*/, const EndgameTask& /*task*/) { return false; }

  /// Plays any pending moves, and lists each position's legal moves in the order of their ranks.
  virtual void list_moves(EndgameBatch& batch, int count, const EndgameTask& task, const RankWeights& weights) = 0;

  /// Plays any pending moves, and then both orders of the last two squares. Each position's list becomes `succeeded`,
  /// `all_failed`, or `empty_list` if it must pass. It adds to the result the nodes below the positions, and notes a
  /// game that ends early.
  virtual void play_last_two(EndgameBatch& batch, int count, const EndgameTask& task, Result& result) = 0;
};

}  // namespace othorro::OTHORRO_ISA
