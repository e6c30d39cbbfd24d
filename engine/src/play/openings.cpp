// Draws the openings of a match.
#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "othorro/match.hpp"
#include "play/random.hpp"

namespace othorro {
namespace {

/// One of the eight symmetries of the square, then a translation.
struct Symmetry {
  int orientation;
  Square shift;

  Square operator()(int index, int size) const {
    const int row = orientation & 1 ? size - 1 - index / size : index / size;
    const int column = orientation & 2 ? size - 1 - index % size : index % size;
    return orientation & 4 ? Square{column + shift.row, row + shift.column}
                           : Square{row + shift.row, column + shift.column};
  }
};

/// The image of `position` whose cells come last in dictionary order. Unlike Engine::canonical it also turns flat
/// boards and carries walls along, so that the four first moves of the classic game are one opening.
Position greatest_image(const Position& position) {
  const int size = position.size();
  const int squares = size * size;
  const int shifts = position.topology() == Topology::torus ? squares : 1;
  Position best = position;
  for (int orientation = 0; orientation < 8; ++orientation) {
    for (int shift = 0; shift < shifts; ++shift) {
      const Symmetry symmetry{orientation, {shift / size, shift % size}};
      const auto image = [&](int index) { return position.at(symmetry(index, size)); };
      int index = 0;
      while (index < squares && image(index) == best.cells()[index]) ++index;
      if (index == squares || image(index) < best.cells()[index]) continue;
      for (; index < squares; ++index) best.set({index / size, index % size}, image(index));
    }
  }
  return best;
}

/// Walks at random down the game tree, and never again into a position that has no new opening left. So it finds the
/// rarest opening without luck, and knows when there is none.
class OpeningDrawer {
 public:
  OpeningDrawer(const Engine& engine, const OpeningOptions& options)
      : engine_(engine), options_(options), random_(options.seed) {}

  /// Completes `line`, which leads to `position`, into a new opening if it can.
  bool extend(Opening& line, const Position& position) {
    if (options_.stop && options_.stop()) throw Interrupted();
    const std::uint64_t key = fingerprint(greatest_image(position), line.size());
    if (spent_.contains(key)) return false;

    std::vector<Move> turns = engine_.turns(position);
    if (static_cast<int>(line.size()) == options_.plies) {
      spent_.insert(key);
      return !turns.empty();
    }
    while (!turns.empty()) {
      const auto turn = turns.begin() + random_.below(turns.size());
      line.push_back(*turn);
      if (extend(line, engine_.play(position, *turn))) return true;
      line.pop_back();
      turns.erase(turn);
    }
    spent_.insert(key);
    return false;
  }

 private:
  const Engine& engine_;
  const OpeningOptions& options_;
  Random random_;
  std::unordered_set<std::uint64_t> spent_;
};

}  // namespace

std::vector<Opening> draw_openings(const Engine& engine, const Position& position, int count,
                                   const OpeningOptions& options) {
  if (options.plies < 0 || options.plies > max_depth) {
    throw Error("an opening has 0 to " + std::to_string(max_depth) + " plies, not " + std::to_string(options.plies));
  }
  // Only passes could keep such a line from filling the board, and looking for them would walk the whole game.
  if (options.plies >= position.count(Cell::empty)) return {};

  OpeningDrawer drawer(engine, options);
  std::vector<Opening> openings;
  for (Opening line; static_cast<int>(openings.size()) < count && drawer.extend(line, position); line.clear()) {
    openings.push_back(line);
  }
  return openings;
}

}  // namespace othorro
