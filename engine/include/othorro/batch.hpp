// Many games on one shape of board, played a turn at a time by the kernels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "othorro/engine.hpp"

namespace othorro {

inline constexpr std::size_t max_batch_boards = std::size_t{1} << 24;

/// All the boards of a batch share their size, topology and walls, and each has its own side to move. A turn is given
/// as an action: row * size() + column for a move, or pass_action(). A board index that is out of range, or a span of
/// the wrong length, is an Error. The const functions may be called from several threads at once.
class Batch {
 public:
  /// Of the options, only `isa` is used. There must be 1 to max_batch_boards boards.
  Batch(const Position& position, std::size_t count, const EngineOptions& options = {});
  explicit Batch(std::span<const Position> positions, const EngineOptions& options = {});
  Batch(Batch&&) noexcept;
  Batch& operator=(Batch&&) noexcept;
  ~Batch();

  [[nodiscard]] std::size_t count() const { return sides_.size(); }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int pass_action() const { return size_ * size_; }

  /// Each span has an entry for each board. The entries change with every call of play() or set().
  [[nodiscard]] std::span<const Side> sides() const { return sides_; }
  [[nodiscard]] std::span<const Status> statuses() const { return statuses_; }

  [[nodiscard]] Position position(std::size_t board) const;
  /// In list order.
  [[nodiscard]] std::vector<Square> legal_moves(std::size_t board) const;
  /// What the game scores for Black if it ends now.
  [[nodiscard]] int final_score(std::size_t board) const;

  /// Writes size()² + 1 bytes for each board: 1 for a legal action, and 0 for the others. A pass is legal only if it
  /// is forced, so a finished game has none.
  void write_legal_actions(std::span<std::uint8_t> masks) const;
  /// Writes 2 bytes for each square of each board, row by row: whether it has the mover's disc, and the other side's.
  void write_discs(std::span<std::uint8_t> discs) const;
  /// Writes a uniformly random legal action for each board; a finished game gets the pass. The choice depends only on
  /// the seed, the board's index and its discs, so one seed serves for a whole game.
  void write_random_actions(std::uint64_t seed, std::span<int> actions) const;

  /// Plays an action on each board. The action for a finished game is ignored. An illegal action is an Error that names
  /// its board, and then no board changes.
  void play(std::span<const int> actions);
  /// Puts a position of the batch's shape on each of those boards.
  void set(std::span<const std::size_t> boards, const Position& position);

  /// A new batch of those boards, which may repeat, or be none.
  [[nodiscard]] Batch select(std::span<const std::size_t> boards) const;

  class Bitboards;

 private:
  Batch(int size, std::unique_ptr<Bitboards> bitboards);

  void check_board(std::size_t board) const;
  void check_length(std::size_t length, std::size_t for_each_board) const;

  int size_;
  std::vector<Side> sides_;
  std::vector<Status> statuses_;
  std::unique_ptr<Bitboards> bitboards_;
};

}  // namespace othorro
