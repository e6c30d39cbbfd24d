// Draws the openings of a match, and finds those that repeat each other.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/core/images.hpp"
#include "base/core/random.hpp"
#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"
#include "othorro/match.hpp"

namespace othorro {
namespace {

/// The same for all images of a position. Unlike Engine::canonical it also turns flat boards and carries walls along,
/// so that the four first moves of the classic game are one opening.
std::uint64_t symmetric_fingerprint(const Position& position, std::uint64_t seed) {
  return fingerprint(first_image(position, std::greater()), seed);  // With discs first, images differ sooner.
}

/// A pair plays both colours, so it is the same pair with the colours swapped.
std::uint64_t pair_fingerprint(Position position) {
  const int size = position.size();
  if (position.side() == Side::white) {
    for (int index = 0; index < size * size; ++index) {
      const Cell cell = position.cells()[index];
      if (cell != Cell::black && cell != Cell::white) continue;
      position.set({index / size, index % size}, cell == Cell::black ? Cell::white : Cell::black);
    }
    position.set_side(Side::black);
  }
  return symmetric_fingerprint(position, static_cast<std::uint64_t>(position.topology()));
}

/// At least as many squares as any game from `position` can fill. A move needs two discs in a line beside it, so walls
/// may shut empty squares out for good.
int fillable_squares(Position position) {
  const int size = position.size();
  const auto has_disc = [&](int row, int column) {
    const bool inside = row >= 0 && row < size && column >= 0 && column < size;
    if (!inside && position.topology() == Topology::flat) return false;
    const Cell cell = position.at({row, column});
    return cell == Cell::black || cell == Cell::white;
  };
  const auto can_fill = [&](int row, int column) {
    const bool rings_of_one = size == 2;
    for (const int down : {-1, 0, 1}) {
      for (const int right : {-1, 0, 1}) {
        if (has_disc(row + down, column + right) && (rings_of_one || has_disc(row + 2 * down, column + 2 * right))) {
          return true;
        }
      }
    }
    return false;
  };

  int filled = 0;
  for (int before = -1; filled > before;) {
    before = filled;
    for (int index = 0; index < size * size; ++index) {
      if (position.cells()[index] != Cell::empty || !can_fill(index / size, index % size)) continue;
      position.set({index / size, index % size}, Cell::black);
      ++filled;
    }
  }
  return filled;
}

}  // namespace

/// Walks at random down the game tree, and never again into a position that has no new opening left. So it finds a
/// rare opening without luck, and knows when there is none.
class OpeningDrawer::Walk {
 public:
  Walk(const Engine& engine, const Position& start, const OpeningOptions& options)
      : engine_(engine),
        start_(start),
        options_(options),
        // Only passes could keep a longer line from filling the board, and looking for them would walk the whole game.
        too_long_(options.plies >= fillable_squares(start)),
        // Fewer on a large board, where each costs more.
        most_dead_ends_(std::max(1'000'000 / (start.size() * start.size()), 2000)),
        random_(options.seed) {}

  std::optional<Opening> next() {
    Opening line;
    if (too_long_ || !extend(line, start_)) return std::nullopt;
    dead_ends_ = 0;
    return line;
  }

  [[nodiscard]] bool gave_up() const { return dead_ends_ >= most_dead_ends_; }

 private:
  /// Completes `line`, which leads to `position`, into a new opening if it can.
  bool extend(Opening& line, const Position& position) {
    throw_if_stopped(options_.stop);
    const std::uint64_t key = symmetric_fingerprint(position, line.size());
    if (spent_.contains(key)) return false;

    std::vector<Move> turns = engine_.turns(position);
    if (turns.empty()) ++dead_ends_;
    if (static_cast<int>(line.size()) == options_.plies) {
      spent_.insert(key);
      return !turns.empty();
    }
    while (!turns.empty() && !gave_up()) {
      const auto turn = turns.begin() + random_.below(turns.size());
      line.push_back(*turn);
      if (extend(line, engine_.play(position, *turn))) return true;
      line.pop_back();
      turns.erase(turn);
    }
    spent_.insert(key);
    return false;
  }

  const Engine& engine_;
  Position start_;
  OpeningOptions options_;
  bool too_long_;
  int most_dead_ends_;
  int dead_ends_ = 0;  // The finished games met since the last opening.
  Random random_;
  std::unordered_set<std::uint64_t> spent_;
};

OpeningDrawer::OpeningDrawer(const Engine& engine, const Position& position, const OpeningOptions& options)
    : walk_(std::make_unique<Walk>(engine, position, options)) {
  check_range("the length of an opening", options.plies, 0, max_depth);
}

OpeningDrawer::~OpeningDrawer() = default;

std::optional<Opening> OpeningDrawer::next() { return walk_->next(); }

bool OpeningDrawer::gave_up() const { return walk_->gave_up(); }

std::vector<Opening> draw_openings(const Engine& engine, const Position& position, int count,
                                   const OpeningOptions& options) {
  OpeningDrawer drawer(engine, position, options);
  std::vector<Opening> openings;
  while (std::ssize(openings) < count) {
    std::optional<Opening> opening = drawer.next();
    if (!opening) break;
    openings.push_back(std::move(*opening));
  }
  return openings;
}

PairGroups::PairGroups(const Engine& engine, std::span<const Game> openings, const StopCheck& stop) : engine_(engine) {
  for (const Game& opening : openings) {
    throw_if_stopped(stop);
    const int pair = static_cast<int>(parents_.size());
    parents_.push_back(pairs_.try_emplace(pair_fingerprint(opening.position()), pair).first->second);
    plies_.push_back(opening.moves().size());
    empties_.insert(opening.position().count(Cell::empty));
  }
}

void PairGroups::follow(const GameResult& result, const Game& game) {
  const int pair = (result.number - 1) / 2;
  if (pair < 0 || pair >= std::ssize(plies_)) return;
  Position position = game.start();
  for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
    position = engine_.play(position, game.moves()[ply]);
    if (ply < plies_[pair] || !empties_.contains(position.count(Cell::empty))) continue;
    if (const auto other = pairs_.find(pair_fingerprint(position)); other != pairs_.end()) join(pair, other->second);
  }
}

int PairGroups::group_of(int pair) const {
  while (pair >= 0 && pair < std::ssize(parents_) && parents_[pair] != pair) pair = parents_[pair];
  return pair;
}

/// A group goes by its first pair, in whatever order the games end.
void PairGroups::join(int pair, int other) {
  const auto [first, second] = std::minmax({group_of(pair), group_of(other)});
  parents_[second] = first;
}

}  // namespace othorro
