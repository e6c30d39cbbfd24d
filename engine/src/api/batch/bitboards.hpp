// The boards of a Batch, in the layout of their size. Batch has checked the arguments, but for the actions.
#pragma once

#include <optional>

#include "othorro/batch.hpp"

namespace othorro {

class Batch::Bitboards {
 public:
  /// For that many boards of the position's shape, which are unspecified until they are set.
  static std::unique_ptr<Bitboards> make(Isa isa, const Position& position, std::size_t count);
  virtual ~Bitboards() = default;

  [[nodiscard]] virtual bool has_shape_of(const Position& position) const = 0;
  [[nodiscard]] virtual Position position(std::size_t board, Side side) const = 0;
  [[nodiscard]] virtual std::vector<Square> legal_moves(std::size_t board) const = 0;
  /// For the side to move.
  [[nodiscard]] virtual int final_score(std::size_t board) const = 0;
  virtual void write_legal_actions(std::span<const Status> statuses, std::uint8_t* masks) const = 0;
  virtual void write_discs(std::uint8_t* discs) const = 0;
  virtual void write_random_actions(std::uint64_t seed, std::span<int> actions) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Bitboards> select(std::span<const std::size_t> boards) const = 0;

  /// Gives the status of those boards.
  virtual Status set(std::span<const std::size_t> boards, const Position& position) = 0;
  /// Takes the boards, their sides and their statuses a turn on. Or it changes nothing, and gives the first board whose
  /// action is illegal.
  virtual std::optional<std::size_t> play(std::span<const int> actions, std::span<Side> sides,
                                          std::span<Status> statuses) = 0;
};

}  // namespace othorro
