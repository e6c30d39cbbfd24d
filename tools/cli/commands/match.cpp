// othorro match: many games between two players, and which is stronger.
#include "othorro/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "commands/commands.hpp"
#include "flags/openings.hpp"
#include "flags/playing.hpp"
#include "flags/position_flags.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/notation.hpp"
#include "render/drawing.hpp"
#include "render/json.hpp"
#include "report/contest.hpp"
#include "terminal/files.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

/// A line of --games-out, if need be under the comment with which a saved game gives its start.
std::string as_record(const GameResult& result, const Game& game, bool with_start) {
  return fmt::format("{}{} % game {}: first is {}; {}: {}\n",
                     with_start ? fmt::format("% {}: {}\n", topology_name(game.start()), to_string(game.start())) : "",
                     to_string(game.moves()), result.number, side_name(result.first_side),
                     describe_discs(game.position()), describe(result.winner));
}

/// Where one colour wins nearly every game, each player wins about half of them, however unequal the two are.
std::string point_to_margin(const MatchStatistics& match) {
  constexpr double nearly_all = 0.85;
  for (const Side colour : {Side::black, Side::white}) {
    if (match.pairs < 2 || wins_of(colour, match) < nearly_all * match.total.games()) continue;
    return fmt::format(
        "\n{} won {} of the {} games, whoever played it, so wins and Elo say little here.\n"
        "Compare the players by the mean margin, in discs.\n",
        side_name(colour), wins_of(colour, match), match.total.games());
  }
  return {};
}

std::string as_text(const Estimate& estimate, int decimals, int pairs) {
  if (pairs == 0) return "unknown: no pair of games has ended";
  const auto figure = [&](const std::optional<double>& value) {
    return value ? fmt::format("{:+.{}f}", *value, decimals) : "unbounded";
  };
  if (pairs == 1) return figure(estimate.value) + "  (one opening gives no interval)";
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
  return text + fmt::format("\nwins by colour  Black {}, White {}\nmean margin     {}\nElo             {}\n{}",
                            wins_of(Side::black, match), wins_of(Side::white, match),
                            as_text(match.margin, 2, match.pairs), as_text(match.elo, 0, match.pairs),
                            point_to_margin(match));
}

class Match : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {
        "match",
        "Play many games, and say which of two players is stronger",
        {"othorro match --first ordered:4 --second greedy --games 200",
         "othorro match --first ordered:4:mobility=2,material=1 --second ordered:4 --openings openings.txt",
         "othorro match --flat --first best:0.1 --second gtp:/usr/games/gtp-rhino --games 10 --games-out games.txt"}};
  }

  void declare(Flags& flags) override {
    flags.text("--first PLAYER", first_, std::string(player_names)).required = true;
    flags.text("--second PLAYER", second_, "Likewise").required = true;
    opening_flags_.declare(flags);
    flags.text("--games-out PATH", log_path_, "Write each game as it ends, a move list a line");
    positions_.declare(flags);
    declare_threads(flags, threads_);
    players_.declare(flags);
    declare_json(flags, json_);
  }

  Exit run() override {
    refuse_to_replace_openings();
    const Engine engine(players_.engine());
    const std::unique_ptr<Openings> openings = opening_flags_.open(engine, positions_);
    const int threads = std::min(threads_, openings->games());
    Contestant first(first_, factory(first_, threads));
    Contestant second(second_, factory(second_, threads));
    const bool with_starts = openings->have_own_starts();
    PairGroups groups(engine, openings->listed(), interrupted);
    std::optional<RecordFile> log;
    if (log_path_) log.emplace(*log_path_);

    std::vector<GameResult> results;
    try {
      Progress progress("match");
      const auto on_game = [&](const GameResult& result, const Game& game) {
        results.push_back(result);
        groups.follow(result, game);
        if (log) log->append(as_record(result, game, with_starts));
      };
      const auto on_progress = [&](double games) { progress.show_share(games / openings->games()); };
      const OpeningSource source = [&] { return openings->next(); };
      play_match(engine, source, first.factory(), second.factory(),
                 {.threads = threads, .stop = interrupted, .on_game = on_game, .on_progress = on_progress});
    } catch (...) {
      if (!results.empty()) report(*openings, results, groups, first, second);
      throw;
    }
    report(*openings, results, groups, first, second);
    return Exit::done;
  }

 private:
  void refuse_to_replace_openings() const {
    std::error_code missing;
    if (log_path_ && opening_flags_.path && std::filesystem::equivalent(*log_path_, *opening_flags_.path, missing)) {
      throw Error("--games-out would replace the file of --openings: choose another name");
    }
  }

  [[nodiscard]] PlayerFactory factory(const std::string& name, int threads) const {
    const PlayerOptions options = players_.for_one_of(2 * threads);
    make_player(name, options);  // A bad name is refused before --games-out is replaced.
    return [name, options] { return make_player(name, options); };
  }

  void report(const Openings& openings, const std::vector<GameResult>& results, const PairGroups& groups,
              const Contestant& first, const Contestant& second) const {
    const MatchStatistics statistics = grouped_statistics(results, groups);
    if (const int pairs = match_statistics(results).pairs; statistics.pairs < pairs) {
      note(fmt::format(
          "openings repeat, or lead into each other, so the {} pairs of games count as {} in the margin and the Elo",
          pairs, statistics.pairs));
    }
    const bool complete = std::ssize(results) == openings.games();
    if (json_) {
      Json json = match_as_json(statistics, first, second, complete);
      const std::optional<Position> root = openings.root();
      return print_json(root ? json.merge(positions_.keys_of(*root)) : json);
    }
    print(fmt::format("first   {}\nsecond  {}\n{}{} games {}\n\n{}", first_, second_,
                      complete ? "" : fmt::format("cut short after {} of ", results.size()), openings.games(),
                      openings.describe(), as_text(statistics)));
  }

  PositionFlags positions_;
  PlayerFlags players_;
  OpeningFlags opening_flags_;
  std::string first_, second_;
  std::optional<std::string> log_path_;
  int threads_ = 1;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_match() { return std::make_unique<Match>(); }

}  // namespace othorro::cli
