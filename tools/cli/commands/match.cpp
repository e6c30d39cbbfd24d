// othorro match: many games between two players, and which is stronger.
#include "othorro/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <limits>
#include <system_error>

#include "commands/commands.hpp"
#include "flags/playing.hpp"
#include "flags/position_flags.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/notation.hpp"
#include "render/drawing.hpp"
#include "render/json.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

/// A game a line, each flushed as it comes.
class GameLog {
 public:
  explicit GameLog(const std::string& path) : path_(path), file_(path) { check(); }

  void write(const GameResult& result, const Game& game) {
    file_ << fmt::format("{} % game {}: first is {}; {}: {}\n", to_string(game.moves()), result.number,
                         side_name(result.first_side), describe_discs(game.position()), describe(result.winner))
          << std::flush;
    check();
  }

 private:
  void check() const {
    if (!file_) throw std::system_error(errno, std::generic_category(), "cannot write " + path_);
  }

  std::string path_;
  std::ofstream file_;
};

Json as_json(const Tally& tally) {
  return Json().set("first_wins", tally.wins).set("second_wins", tally.losses).set("draws", tally.draws);
}

Json as_json(const MatchStatistics& match) {
  const auto interval = [](const Estimate& estimate) { return std::vector{estimate.low, estimate.high}; };
  Json json;
  json.set("games", match.total.games()).set("first_wins", match.total.wins).set("second_wins", match.total.losses);
  json.set("draws", match.total.draws).set("mean_margin", match.margin.value);
  json.set("margin_error", match.margin.error()).set("margin_interval", interval(match.margin));
  json.set("elo", match.elo.value).set("elo_error", match.elo.error()).set("elo_interval", interval(match.elo));
  json.set("black_wins", match.as_black.wins + match.as_white.losses);
  json.set("white_wins", match.as_white.wins + match.as_black.losses);
  return json.set("first_as_black", as_json(match.as_black)).set("first_as_white", as_json(match.as_white));
}

std::string as_text(const Estimate& estimate, int decimals, int pairs) {
  if (pairs == 0) return "unknown: no pair of games has ended";
  const auto figure = [&](const std::optional<double>& value) {
    return value ? fmt::format("{:+.{}f}", *value, decimals) : "unbounded";
  };
  if (pairs == 1) return figure(estimate.value) + "  (one pair gives no interval)";
  return fmt::format("{}  (95% interval: {} to {})", figure(estimate.value), figure(estimate.low),
                     figure(estimate.high));
}

std::string as_text(const MatchStatistics& match) {
  std::string text = fmt::format("{:16}{:>12}{:>13}{:>8}\n", "", "first wins", "second wins", "draws");
  const auto add_row = [&](std::string_view name, const Tally& tally) {
    text += fmt::format("{:16}{:12}{:13}{:8}\n", name, tally.wins, tally.losses, tally.draws);
  };
  add_row("first as Black", match.as_black);
  add_row("first as White", match.as_white);
  add_row("total", match.total);
  return text + fmt::format("\nwins by colour  Black {}, White {}\nmean margin     {}\nElo             {}\n",
                            match.as_black.wins + match.as_white.losses, match.as_white.wins + match.as_black.losses,
                            as_text(match.margin, 2, match.pairs), as_text(match.elo, 0, match.pairs));
}

class Match : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {
        "match",
        "Play many games, and say which of two players is stronger",
        {"othorro match --first ordered:4 --second greedy --games 200",
         "othorro match --flat --first best:0.1 --second gtp:/usr/games/gtp-rhino --games 10 --games-out games.txt"}};
  }

  void declare(Flags& flags) override {
    constexpr int max_games = 1'000'000;
    flags.text("--first PLAYER", first_, std::string(player_names)).required = true;
    flags.text("--second PLAYER", second_, "Likewise").required = true;
    flags.number("--games N", games_, 2, max_games, "Two for each opening, with colours swapped (default: 100)");
    flags.number("--seed S", opening_.seed, 0, std::numeric_limits<std::uint64_t>::max(),
                 "Chooses the openings (default: 1)");
    flags.number("--opening-plies N", opening_.plies, 0, max_depth, "Random moves in an opening (default: 6)");
    flags.text("--games-out PATH", log_path_, "Write each game as it ends, a move list a line");
    positions_.declare(flags);
    declare_threads(flags, threads_);
    players_.declare(flags);
    declare_json(flags, json_);
  }

  Exit run() override {
    if (games_ % 2 != 0) throw Error(fmt::format("--games must be even, not {}: each opening is played twice", games_));
    const Engine engine(players_.engine());
    const Game start = replay(engine, positions_.only_start(), positions_.moves());
    const PlayerFactory first = factory(first_);
    const PlayerFactory second = factory(second_);
    const std::vector<Opening> openings = choose_openings(engine, start.position());
    std::optional<GameLog> log;
    if (log_path_) log.emplace(*log_path_);

    std::vector<GameResult> results;
    try {
      Progress progress("match");
      const auto on_game = [&](const GameResult& result, const Game& game) {
        results.push_back(result);
        if (log) log->write(result, game);
        progress.show_share(0.5 * results.size() / openings.size());
      };
      match(engine, start, openings, first, second, {.threads = threads_, .stop = interrupted, .on_game = on_game});
    } catch (...) {
      if (!results.empty()) report(start.position(), results, 2 * openings.size());
      throw;
    }
    report(start.position(), results, results.size());
    return Exit::done;
  }

 private:
  [[nodiscard]] PlayerFactory factory(const std::string& name) const {
    const PlayerOptions options = players_.for_one_of(2 * std::min(threads_, games_));
    make_player(name, options);  // A bad name is refused before --games-out is replaced.
    return [name, options] { return make_player(name, options); };
  }

  [[nodiscard]] std::vector<Opening> choose_openings(const Engine& engine, const Position& position) const {
    std::vector<Opening> openings = draw_openings(engine, position, games_ / 2, opening_);
    const int games = 2 * static_cast<int>(openings.size());
    if (games == games_) return openings;
    const std::string shortage =
        fmt::format("too few distinct openings: the {} has {} with --opening-plies {}", describe_board(position),
                    games == 0 ? "none" : fmt::format("only {}", openings.size()), opening_.plies);
    if (games == 0) throw Error(shortage + ", as the game is over by then");
    note(fmt::format("{}, so the match is {} games, not {}", shortage, games, games_));
    return openings;
  }

  void report(const Position& start, const std::vector<GameResult>& results, std::size_t planned) const {
    const MatchStatistics statistics = match_statistics(results);
    const bool complete = results.size() == planned;
    if (json_) return print_json(as_json(statistics).set("complete", complete));
    print(fmt::format("first   {}\nsecond  {}\n{}{} games on the {}, seed {}\n\n{}", first_, second_,
                      complete ? "" : fmt::format("cut short after {} of ", results.size()), planned,
                      describe_board(start), opening_.seed, as_text(statistics)));
  }

  PositionFlags positions_;
  PlayerFlags players_;
  std::string first_, second_;
  OpeningOptions opening_{.stop = interrupted};
  std::optional<std::string> log_path_;
  int games_ = 100;
  int threads_ = 1;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_match() { return std::make_unique<Match>(); }

}  // namespace othorro::cli
