// Checks the arguments of each request, and hands it to the bitboards.
#include "othorro/batch.hpp"

#include <numeric>
#include <string>
#include <tuple>

#include "api/batch/bitboards.hpp"
#include "base/core/range.hpp"

namespace othorro {
namespace {

std::size_t checked_count(std::size_t count) {
  if (count >= 1 && count <= max_batch_boards) return count;
  throw Error("a batch has 1 to " + std::to_string(max_batch_boards) + " boards, not " + std::to_string(count));
}

const Position& first_of(std::span<const Position> positions) {
  checked_count(positions.size());
  return positions.front();
}

/// The engine's own words, for an action that is known to be illegal.
std::string why_illegal(const Position& position, int action) {
  const int size = position.size();
  try {
    check_range("action", action, 0, size * size);
    std::ignore = Engine().play(position, action == size * size ? Move::pass() : Square{action / size, action % size});
  } catch (const Error& error) {
    return error.what();
  }
  return "action " + std::to_string(action) + " is not legal";
}

}  // namespace

Batch::Batch(const Position& position, std::size_t count, const EngineOptions& options)
    : size_(position.size()),
      sides_(checked_count(count)),
      statuses_(count),
      bitboards_(Bitboards::make(Engine(options).isa(), position, count)) {
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  set(all, position);
}

Batch::Batch(std::span<const Position> positions, const EngineOptions& options)
    : Batch(first_of(positions), positions.size(), options) {
  for (std::size_t board = 1; board < positions.size(); ++board) set({&board, 1}, positions[board]);
}

Batch::Batch(int size, std::unique_ptr<Bitboards> bitboards) : size_(size), bitboards_(std::move(bitboards)) {}

Batch::Batch(Batch&&) noexcept = default;
Batch& Batch::operator=(Batch&&) noexcept = default;
Batch::~Batch() = default;

Position Batch::position(std::size_t board) const {
  check_board(board);
  return bitboards_->position(board, sides_[board]);
}

std::vector<Square> Batch::legal_moves(std::size_t board) const {
  check_board(board);
  return bitboards_->legal_moves(board);
}

int Batch::final_score(std::size_t board) const {
  check_board(board);
  return sides_[board] == Side::black ? bitboards_->final_score(board) : -bitboards_->final_score(board);
}

void Batch::write_legal_actions(std::span<std::uint8_t> masks) const {
  check_length(masks.size(), pass_action() + 1);
  bitboards_->write_legal_actions(statuses_, masks.data());
}

void Batch::write_discs(std::span<std::uint8_t> discs) const {
  check_length(discs.size(), 2 * size_ * size_);
  bitboards_->write_discs(discs.data());
}

void Batch::write_random_actions(std::uint64_t seed, std::span<int> actions) const {
  check_length(actions.size(), 1);
  bitboards_->write_random_actions(seed, actions);
}

void Batch::play(std::span<const int> actions) {
  check_length(actions.size(), 1);
  if (const std::optional<std::size_t> board = bitboards_->play(actions, sides_, statuses_)) {
    throw Error("board " + std::to_string(*board) + ": " + why_illegal(position(*board), actions[*board]));
  }
}

void Batch::set(std::span<const std::size_t> boards, const Position& position) {
  for (const std::size_t board : boards) check_board(board);
  if (!bitboards_->has_shape_of(position)) {
    throw Error((boards.empty() ? "" : "board " + std::to_string(boards.front()) + ": ") +
                "the positions of one batch must share their size, topology and walls");
  }
  const Status status = bitboards_->set(boards, position);
  for (const std::size_t board : boards) sides_[board] = position.side(), statuses_[board] = status;
}

Batch Batch::select(std::span<const std::size_t> boards) const {
  if (!boards.empty()) checked_count(boards.size());
  for (const std::size_t board : boards) check_board(board);
  Batch chosen(size_, bitboards_->select(boards));
  for (const std::size_t board : boards)
    chosen.sides_.push_back(sides_[board]), chosen.statuses_.push_back(statuses_[board]);
  return chosen;
}

void Batch::check_board(std::size_t board) const {
  if (board >= count()) throw Error("there is no board " + std::to_string(board) + " among " + std::to_string(count()));
}

void Batch::check_length(std::size_t length, std::size_t for_each_board) const {
  if (length == count() * for_each_board) return;
  throw Error("expected " + std::to_string(for_each_board) + " for each of " + std::to_string(count()) +
              " boards, not " + std::to_string(length) + " in all");
}

}  // namespace othorro
