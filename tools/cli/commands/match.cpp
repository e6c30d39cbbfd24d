// othorro match: many games between two players, and which is stronger.
#include <algorithm>
#include <limits>

#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

Contestant contestant_named(const std::string& name) {
  return {name, [name](const PlayerOptions& options) { return make_player(name, options); }};
}

/// Whether --size and --flat are enough to say where all these games start.
bool share_usual_start(std::span<const Game> games) {
  const auto starts_alike = [&](const Game& game) { return game.start() == games.front().start(); };
  return is_usual_start(games.front().start()) && std::all_of(games.begin(), games.end(), starts_alike);
}

/// "the 8x8 torus", or "several boards".
std::string describe_boards(std::span<const Game> games) {
  const std::string board = describe_board(games.front().start());
  const auto on_that_board = [&](const Game& game) { return describe_board(game.start()) == board; };
  return std::all_of(games.begin(), games.end(), on_that_board) ? "the " + board : "several boards";
}

/// A line of --games-out. With `with_start`, a comment before it gives the start, as in a saved game.
std::string as_record(const GameResult& result, const Game& game, bool with_start) {
  return fmt::format("{}{} % game {}: {}; first is {}; {}: {}\n",
                     with_start ? fmt::format("% {}: {}\n", topology_name(game.start()), to_string(game.start())) : "",
                     to_string(game.moves()), result.number, describe_board(game.start()), side_name(result.first_side),
                     describe_discs(game.position()), describe(result.winner));
}

/// Where one colour wins nearly every game, each player wins about half of them, however unequal the two are.
std::string point_to_margin(const MatchStatistics& match) {
  constexpr double nearly_all = 0.85;
  for (const Side colour : {Side::black, Side::white}) {
    if (match.independent_pairs < 2 || match.wins_of(colour) < nearly_all * match.total.games()) continue;
    return fmt::format(
        "\n{} won {} of the {} games, whoever played it, so wins and Elo say little here.\n"
        "Compare the players by the mean margin, in discs.\n",
        side_name(colour), match.wins_of(colour), match.total.games());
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
                            match.wins_of(Side::black), match.wins_of(Side::white),
                            as_text(match.margin, 2, match.independent_pairs),
                            as_text(match.elo, 0, match.independent_pairs), point_to_margin(match));
}

class MatchCommand : public CommandBase {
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
    flags.text("--second PLAYER", second_, "Its opponent").required = true;
    flags.number("--games N", options_.games, 2, max_match_games,
                 fmt::format("Two for each opening, with colours swapped (default: {}, or all of --openings)",
                             default_match_games));
    flags.number("--seed S", options_.seed, 0, std::numeric_limits<std::uint64_t>::max(),
                 fmt::format("Chooses the random openings (default: {})", options_.seed));
    flags.number("--opening-plies N", options_.opening_plies, 0, max_depth,
                 fmt::format("Moves in an opening (default: {}, or all that --openings gives)", default_opening_plies));
    flags.text("--openings FILE", openings_path_, "Take the openings from a file of games or positions, in its order")
        .use = Use::input;
    flags.text("--games-out PATH", log_path_, "Write each game as it ends, a move list a line").use = Use::output;
    positions_.declare(flags);
    declare_threads(flags, options_.threads);
    players_.declare(flags);
    declare_json(flags, json_);
  }

  Exit run() override {
    std::optional<Progress> progress(std::in_place, "openings");
    read_starts();
    std::optional<RecordFile> log;
    bool with_starts = false;
    options_.players = players_.for_one_of(1);
    options_.on_progress = [&](double share) { progress->show_share(share); };
    options_.on_game = [&](const GameResult& result, const Game& game) {
      if (log) log->append(as_record(result, game, with_starts));
    };

    Match match(contestant_named(first_), contestant_named(second_), options_);
    const std::span<const Game> starts =
        openings_path_ ? match.given_openings() : std::span<const Game>(&options_.start, 1);
    with_starts = !share_usual_start(starts);
    if (log_path_) log.emplace(*log_path_);
    progress.emplace("match");
    try {
      match.play();
    } catch (...) {
      progress.reset();
      if (const MatchReport so_far = match.report(); so_far.statistics.total.games() > 0) print_report(so_far, starts);
      throw;
    }
    progress.reset();
    print_report(match.report(), starts);
    return Exit::done;
  }

 private:
  void read_starts() {
    const Engine engine(players_.engine());
    options_.start = positions_.only_game(engine);
    if (!openings_path_) return;
    Position board = options_.start.position();
    board.set_side(Side::black);  // --side is for the file's positions.
    if (!is_usual_start(board)) throw Error("--openings gives the starts: leave out --position, --file and --moves");
    file_ = positions_.games_in(engine, *openings_path_);
    options_.openings = [this, next = file_.begin()]() mutable {
      return next == file_.end() ? std::nullopt : std::optional(std::move(*next++));
    };
  }

  void print_report(const MatchReport& played, std::span<const Game> starts) const {
    const MatchStatistics& statistics = played.statistics;
    if (statistics.independent_pairs < statistics.pairs) {
      note(fmt::format(
          "openings repeat, or lead into each other, so the {} pairs of games count as {} in the margin and the Elo",
          statistics.pairs, statistics.independent_pairs));
    }
    if (json_) {
      return openings_path_ ? print_json(match_as_json(played))
                            : print_about(options_.start.position(), match_as_json(played));
    }
    std::string source = fmt::format("seed {}", options_.seed);
    if (openings_path_) source = "openings from " + (*openings_path_ == "-" ? "standard input" : *openings_path_);
    print(fmt::format("first   {}\nsecond  {}\n{}{} games on {}, {}\n\n{}", first_, second_,
                      played.complete() ? "" : fmt::format("cut short after {} of ", statistics.total.games()),
                      played.planned_games, describe_boards(starts), source, as_text(statistics)));
  }

  PlayerFlags players_;
  MatchOptions options_{.opening_plies_name = "--opening-plies", .stop = interrupted, .on_note = note};
  std::string first_, second_;
  std::optional<std::string> openings_path_, log_path_;
  std::vector<Game> file_;
};

}  // namespace

std::unique_ptr<Command> make_match() { return std::make_unique<MatchCommand>(); }

}  // namespace othorro::cli
