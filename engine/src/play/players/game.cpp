#include "othorro/game.hpp"

#include <algorithm>
#include <utility>

#include "othorro/limits.hpp"

namespace othorro {

void Game::play(const Engine& engine, Move move) {
  Position next = engine.play(position_, move);
  moves_.push_back(move.is_pass() ? move : Move(next.wrap(move.square())));
  position_ = std::move(next);
}

void Game::rewind(const Engine& engine, std::size_t plies) {
  if (plies >= moves_.size()) return;
  Game shorter(start_);
  for (std::size_t ply = 0; ply < plies; ++ply) shorter.play(engine, moves_[ply]);
  *this = std::move(shorter);
}

bool Game::continues(const Game& earlier) const {
  return start_ == earlier.start_ && moves_.size() >= earlier.moves_.size() &&
         std::equal(earlier.moves_.begin(), earlier.moves_.end(), moves_.begin());
}

bool is_usual_start(const Position& position) {
  const int size = position.size();
  const bool has_one = position.topology() == Topology::torus || (size % 2 == 0 && size <= max_flat_size);
  return has_one && position == Position::start(size, position.topology());
}

}  // namespace othorro
