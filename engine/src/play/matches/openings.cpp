#include "play/matches/openings.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <utility>

#include "base/core/deadline.hpp"
#include "base/core/images.hpp"
#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"
#include "othorro/notation.hpp"

namespace othorro {
namespace {

/// A hash that is the same for all the symmetric images of a position. Unlike Engine::canonical it also handles flat
/// boards and walls, so that the four first moves of the classic game are one opening.
std::uint64_t symmetric_fingerprint(const Position& position, std::uint64_t seed) {
  return fingerprint(first_image(position, std::greater()), seed);  // With discs first, images differ sooner.
}

/// A pair of games plays both colours, so this hash also ignores a swap of the colours.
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

/// An upper bound on the squares that a game from `position` can fill. A move needs two discs in a line beside it, so
/// walls may shut empty squares out for good.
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

OpeningDrawer::OpeningDrawer(const Engine& engine, const Position& start, int plies, std::uint64_t seed, StopCheck stop)
    : engine_(engine),
      start_(start),
      plies_(plies),
      stop_(std::move(stop)),
      // Only passes could keep a longer line from filling the board, and looking for them would walk the whole game.
      too_long_(plies >= fillable_squares(start)),
      // Fewer on a large board, where each costs more.
      most_dead_ends_(std::max(1'000'000 / (start.size() * start.size()), 2000)),
      random_(seed) {}

std::optional<std::vector<Move>> OpeningDrawer::next() {
  std::vector<Move> line;
  if (too_long_ || !extend(line, start_)) return std::nullopt;
  dead_ends_ = 0;
  return line;
}

/// Completes `line`, which leads to `position`, into a new opening if it can.
bool OpeningDrawer::extend(std::vector<Move>& line, const Position& position) {
  throw_if_stopped(stop_);
  const std::uint64_t key = symmetric_fingerprint(position, line.size());
  if (spent_.contains(key)) return false;

  std::vector<Move> turns = engine_.turns(position);
  if (turns.empty()) ++dead_ends_;
  if (std::ssize(line) == plies_) {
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

Openings::Openings(const Engine& engine, const MatchOptions& options) : engine_(engine), options_(options) {
  const int games = options.games.value_or(options.openings ? max_match_games : default_match_games);
  const int plies = options.opening_plies.value_or(default_opening_plies);
  check_range("the number of games", games, 2, max_match_games);
  check_range("the length of an opening", plies, 0, max_depth);
  if (games % 2 != 0) {
    throw Error("the number of games must be even, not " + std::to_string(games) + ": each opening is played twice");
  }
  count_ = games / 2;
  if (options.openings) {
    read_given();
  } else {
    drawer_.emplace(engine, options.start.position(), plies, options.seed, options.stop);
    // Drawing ahead for a moment finds most shortages before the first game, and keeps nobody waiting.
    const Deadline moment(Seconds(0.2));
    while (draw() && !moment.passed()) continue;
  }
}

std::optional<Game> Openings::next() {
  if (taken_ < std::ssize(given_)) return given_[taken_++];
  if (drawn_ahead_.empty() && !draw()) return std::nullopt;
  Game game = options_.start;
  for (const Move move : drawn_ahead_.front()) game.play(engine_, move);
  drawn_ahead_.pop_front();
  ++taken_;
  return game;
}

void Openings::read_given() {
  const std::optional<int> plies = options_.opening_plies;
  std::set<std::pair<Topology, std::string>> seen;  // Whole games often begin alike.
  int finished = 0;
  while (std::ssize(given_) < count_) {
    throw_if_stopped(options_.stop);
    std::optional<Game> game = options_.openings();
    if (!game) break;
    if (plies) game->rewind(engine_, *plies);
    if (engine_.status(game->position()) == Status::over) {
      ++finished;
    } else if (!plies || seen.emplace(game->position().topology(), to_string(game->position())).second) {
      given_.push_back(std::move(*game));
    }
  }

  const std::string remedy = options_.opening_plies_name + " cuts each game to its first moves";
  if (given_.empty())
    throw Error(finished == 0 ? "no opening is given" : "every opening is a finished game: " + remedy);
  if (finished > 0 && options_.on_note) {
    options_.on_note("left out " + std::to_string(finished) +
                     (finished == 1 ? " finished game: " : " finished games: ") + remedy);
  }
  const int found = static_cast<int>(given_.size());
  if (!options_.games) count_ = found;
  if (found < count_) shorten(found, "too few openings: only " + std::to_string(found) + " can be used");
}

/// Adds a random opening to drawn_ahead_, unless there are enough already or no more to be had.
bool Openings::draw() {
  const int drawn = taken_ + static_cast<int>(drawn_ahead_.size());
  if (!drawer_ || drawn == count_) return false;
  if (std::optional<std::vector<Move>> line = drawer_->next()) {
    drawn_ahead_.push_back(std::move(*line));
    return true;
  }
  const std::string plies = std::to_string(options_.opening_plies.value_or(default_opening_plies));
  const std::string shortage =
      std::string("too few distinct openings: ") + (drawer_->gave_up() ? "a long search found " : "this board has ");
  if (drawn == 0) throw Error(shortage + "no opening of " + plies + " plies, as the game is over by then");
  shorten(drawn, shortage + "only " + std::to_string(drawn) + " with " + options_.opening_plies_name + ' ' + plies);
  return false;
}

void Openings::shorten(int count, const std::string& shortage) {
  const std::string games = std::to_string(2 * count), asked = std::to_string(2 * count_.exchange(count));
  if (options_.on_note) options_.on_note(shortage + ", so the match is " + games + " games, not " + asked);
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

/// A group is named after its first pair, so the order in which the games end does not matter.
void PairGroups::join(int pair, int other) {
  const auto [first, second] = std::minmax({group_of(pair), group_of(other)});
  parents_[second] = first;
}

}  // namespace othorro
