#include "othorro/random_positions.hpp"

#include <unordered_set>

#include "base/core/random.hpp"
#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"
#include "othorro/batch.hpp"
#include "othorro/notation.hpp"

namespace othorro {
namespace {

/// Plays random turns until every game has that many empty squares, or has ended. Gives those that got there with a
/// move to play, in the order of their games.
std::vector<Position> play_down_to(Batch games, int moves, std::uint64_t seed, const StopCheck& stop) {
  std::vector<std::optional<Position>> reached(games.count());
  std::vector<int> moves_left(games.count(), moves), actions(games.count());
  for (bool goes_on = true; goes_on; games.play(actions)) {
    throw_if_stopped(stop);
    games.write_random_actions(seed, actions);
    goes_on = false;
    for (std::size_t game = 0; game < games.count(); ++game) {
      const Status status = games.statuses()[game];
      if (status == Status::play && moves_left[game]-- == 0) reached[game] = games.position(game);
      goes_on |= status != Status::over && moves_left[game] >= 0;
    }
  }
  std::vector<Position> positions;
  for (std::optional<Position>& position : reached) {
    if (position) positions.push_back(std::move(*position));
  }
  return positions;
}

}  // namespace

std::vector<Position> random_positions(const Position& start, int count, int empties, std::uint64_t seed,
                                       const StopCheck& stop) {
  constexpr int games_at_once = 32;
  check_range("the number of positions", count, 1, max_random_positions);
  check_range("the number of empty squares", empties, 1, std::max(start.count(Cell::empty), 1));
  const int moves = start.count(Cell::empty) - empties;
  Random seeds(seed);
  std::vector<Position> positions;
  std::unordered_set<std::string> seen;
  // The last few of a small set are rare, so the patience grows with the set.
  for (int games_in_vain = 0; games_in_vain < 5000 + 5 * std::ssize(positions); games_in_vain += games_at_once) {
    for (Position& position : play_down_to(Batch(start, games_at_once), moves, seeds.next(), stop)) {
      if (!seen.insert(to_string(position)).second) continue;
      positions.push_back(std::move(position));
      if (std::ssize(positions) == count) return positions;
      games_in_vain = 0;
    }
  }
  throw Error("random games found only " + std::to_string(positions.size()) + " different positions with " +
              std::to_string(empties) + " empty squares and a move to play, not " + std::to_string(count));
}

}  // namespace othorro
