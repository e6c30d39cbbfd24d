#include "flags/openings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <limits>
#include <unordered_set>
#include <utility>

#include "othorro/notation.hpp"
#include "render/drawing.hpp"
#include "terminal/figures.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

constexpr int default_match_games = 100;
constexpr int max_match_games = 1'000'000;

void note_shorter_match(std::string_view shortage, int games, int asked) {
  note(fmt::format("{}, so the match is {} games, not {}", shortage, games, asked));
}

/// Whether --size and --flat can give this position.
bool is_standard_start(const Position& position) {
  const bool has_one = position.topology() == Topology::torus || position.size() % 2 == 0;
  return has_one && position == Position::start(position.size(), position.topology());
}

class RandomOpenings : public Openings {
 public:
  RandomOpenings(const Engine& engine, Game start, int games, OpeningOptions options)
      : engine_(engine),
        start_(std::move(start)),
        options_(std::move(options)),
        drawer_(engine, start_.position(), options_),
        games_(games) {
    // Drawing ahead for a moment finds most shortages before the first game, and keeps nobody waiting.
    const Stopwatch stopwatch;
    while (draw() && stopwatch.seconds() < 0.2) continue;
  }

  std::optional<Game> next() override {
    if (drawn_ahead_.empty() && !draw()) return std::nullopt;
    Game game = start_;
    for (const Move move : drawn_ahead_.front()) game.play(engine_, move);
    drawn_ahead_.pop_front();
    return game;
  }

  [[nodiscard]] int games() const override { return games_; }
  [[nodiscard]] std::optional<Position> root() const override { return start_.position(); }
  [[nodiscard]] std::string describe() const override {
    return fmt::format("on the {}, seed {}", describe_board(start_.position()), options_.seed);
  }
  [[nodiscard]] bool have_own_starts() const override { return !is_standard_start(start_.start()); }

 private:
  bool draw() {
    if (2 * drawn_ == games_) return false;
    if (std::optional<Opening> opening = drawer_.next()) {
      drawn_ahead_.push_back(std::move(*opening));
      ++drawn_;
      return true;
    }
    const std::string shortage =
        fmt::format("too few distinct openings: {} {} {} with --opening-plies {}",
                    drawer_.gave_up() ? "a long search of the" : "the",
                    describe_board(start_.position()) + (drawer_.gave_up() ? " found" : " has"),
                    drawn_ == 0 ? "none" : fmt::format("only {}", drawn_), options_.plies);
    if (drawn_ == 0) throw Error(shortage + ", as the game is over by then");
    note_shorter_match(shortage, 2 * drawn_, games_.exchange(2 * drawn_));
    return false;
  }

  const Engine& engine_;
  Game start_;
  OpeningOptions options_;
  OpeningDrawer drawer_;
  std::atomic<int> games_;
  int drawn_ = 0;
  std::deque<Opening> drawn_ahead_;
};

class FileOpenings : public Openings {
 public:
  FileOpenings(const Engine& engine, std::vector<Game> games, std::string name, const OpeningFlags& flags)
      : name_(std::move(name)) {
    const int wanted = flags.games.value_or(max_match_games) / 2;
    std::unordered_set<std::string> seen;
    std::size_t finished = 0;
    for (Game& game : games) {
      throw_if_interrupted();
      if (std::ssize(openings_) == wanted) break;
      if (flags.plies) game.rewind(engine, *flags.plies);
      if (engine.status(game.position()) == Status::over) {
        ++finished;
      } else if (!flags.plies || seen.insert(to_string(game.position())).second) {  // Whole games often begin alike.
        openings_.push_back(std::move(game));
      }
    }

    const std::string_view remedy = "--opening-plies N takes the first N moves of each game";
    if (openings_.empty()) throw Error(fmt::format("{} holds no opening, as every game is over: {}", name_, remedy));
    if (finished > 0) note(fmt::format("{}: left out {}; {}", name_, counted(finished, "finished game"), remedy));
    if (flags.games && std::ssize(openings_) < wanted) {
      note_shorter_match(fmt::format("too few openings: {} gives only {}", name_, openings_.size()),
                         2 * static_cast<int>(openings_.size()), *flags.games);
    }
  }

  std::optional<Game> next() override {
    if (taken_ == openings_.size()) return std::nullopt;
    return openings_[taken_++];
  }

  [[nodiscard]] int games() const override { return 2 * static_cast<int>(openings_.size()); }
  [[nodiscard]] std::span<const Game> listed() const override { return openings_; }
  [[nodiscard]] std::string describe() const override {
    const std::string board = describe_board(openings_.front().start());
    const auto on_that_board = [&](const Game& game) { return describe_board(game.start()) == board; };
    const bool alike = std::all_of(openings_.begin(), openings_.end(), on_that_board);
    return fmt::format("on {}, openings from {}", alike ? "the " + board : "several boards", name_);
  }
  [[nodiscard]] bool have_own_starts() const override {
    const Position& first = openings_.front().start();
    const auto starts_elsewhere = [&](const Game& game) { return game.start() != first; };
    return !is_standard_start(first) || std::any_of(openings_.begin(), openings_.end(), starts_elsewhere);
  }

 private:
  std::string name_;
  std::vector<Game> openings_;
  std::size_t taken_ = 0;
};

}  // namespace

void OpeningFlags::declare(Flags& flags) {
  flags.number("--games N", games, 2, max_match_games,
               fmt::format("Two for each opening, with colours swapped (default: {}, or all of --openings)",
                           default_match_games));
  flags.number("--seed S", seed, 0, std::numeric_limits<std::uint64_t>::max(),
               fmt::format("Chooses the random openings (default: {})", seed));
  flags.number("--opening-plies N", plies, 0, max_depth,
               fmt::format("Moves in an opening (default: {}, or all that --openings gives)", OpeningOptions().plies));
  flags.text("--openings FILE", path, "Take the openings from a file of games or positions, in its order");
}

std::unique_ptr<Openings> OpeningFlags::open(const Engine& engine, const PositionFlags& positions) const {
  if (games && *games % 2 != 0) {
    throw Error(fmt::format("--games must be even, not {}: each opening is played twice", *games));
  }
  const Game start = positions.only_game(engine);
  const Progress progress("openings");
  if (!path) {
    const OpeningOptions options{.plies = plies.value_or(OpeningOptions().plies), .seed = seed, .stop = interrupted};
    return std::make_unique<RandomOpenings>(engine, start, games.value_or(default_match_games), options);
  }
  Position board = start.position();
  board.set_side(Side::black);  // --side is for the file's positions.
  if (!is_standard_start(board)) throw Error("--openings gives the starts: leave out --position, --file and --moves");
  return std::make_unique<FileOpenings>(engine, positions.games_in(engine, *path),
                                        *path == "-" ? "standard input" : *path, *this);
}

}  // namespace othorro::cli
