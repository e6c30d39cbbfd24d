#include "play/nboard/commands.hpp"

#include <iomanip>
#include <locale>
#include <sstream>

#include "base/core/printable.hpp"
#include "base/runtime/pacer.hpp"
#include "othorro/reader.hpp"
#include "othorro/records.hpp"

namespace othorro::nboard {
namespace {

std::string two_places(double number) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << std::fixed << std::setprecision(2) << number;
  return text.str();
}

std::string in_discs(int value) { return two_places(static_cast<double>(value) / learned_per_disc); }

/// "14", or "22@86%" for a search to the end of the game. The GUI takes only a bare "100%" for an exact score.
std::string depth_of(const SelectiveResult& result) {
  return std::to_string(result.depth) + (result.reaches_end ? '@' + std::to_string(result.confidence) + '%' : "");
}

/// The protocol sets only a midgame depth. These give the numbers of empty squares at which a selective search to the
/// end, and an exact proof, take about as long as a midgame search of that depth.
constexpr int searched_to_end(int depth) { return depth + 8; }
constexpr int proved(int depth) { return std::max(depth, std::min(depth + 6, 24)); }

}  // namespace

Commands::Commands(NBoardServer::Send send, const NBoardOptions& options, StopCheck is_called_off)
    : send_(std::move(send)), options_(options), is_called_off_(std::move(is_called_off)), engine_(options.engine) {
  engine_.search_selectively(game_.position(), {.depth = 1});  // Refuses a backend that has none, before any command.
}

void Commands::obey(std::string_view line) {
  const auto [command, rest] = cut(line);
  try {
    if (command == "nboard") send_("set myname Othorro");
    if (command == "set") set(cut(rest).first, cut(rest).second);
    if (command == "move") play(rest);
    if (command == "go") go();
    if (command == "hint") hint(rest);
    if (command == "analyze") analyze();
    if (command == "ping") send_("pong " + printable(rest));
    if (command == "learn") send_("learned");  // There is no book.
  } catch (const Error& error) {
    send_("status " + printable(line, 30) + ": " + printable(error.what(), 400));
  }
}

void Commands::set(std::string_view name, std::string_view value) {
  if (name == "game") set_game(value);
  if (name != "depth") return;
  const std::optional<int> depth = number_in<int>(value, 1);
  if (!depth) throw Error("the depth must be a whole number from 1 up");
  depth_ = std::min(*depth, deepest);
  send_("set myname Othorro" + std::to_string(depth_));
}

void Commands::set_game(std::string_view ggf) {
  std::istringstream text{std::string(ggf)};
  const std::optional<GameRecord> record = RecordReader(engine_, text, {.topology = Topology::flat}).next();
  if (!record) throw Error("expected a game in GGF");
  if (!is_classic(record->start)) throw Error("the board must be the flat 8x8 one, with no walls");
  game_ = Game(record->start);
  for (const Move move : record->moves) game_.play(engine_, move);
  clocks_ = Clocks(ggf);
}

/// A forced pass may be left out.
void Commands::play(std::string_view move_with_fields) {
  const Move move = parse_move(cut(move_with_fields, "/ ").first, game_.position());
  Game game = game_;
  if (!move.is_pass() && engine_.status(game.position()) == Status::pass) game.play(engine_, Move::pass());
  game.play(engine_, move);
  game_ = std::move(game);
  clocks_.charge(opponent(game_.position().side()), move_with_fields);
}

void Commands::go() {
  const Position& position = game_.position();
  const std::optional<Seconds> allowance = clocks_.allowance(position.side(), position.count(Cell::empty));
  const Deadline deadline(std::min(allowance.value_or(Seconds::max()), options_.time.value_or(Seconds::max())));
  const SelectiveLine best = think({position, 1, true, deadline});
  send_("=== " + name_of(best.pv.empty() ? Move::pass() : best.pv.front()) + '/' + in_discs(best.value) + '/' +
        two_places(deadline.spent().count()));
}

void Commands::hint(std::string_view count) {
  const std::optional<int> lines = count.empty() ? 1 : number_in<int>(count, 1);
  if (!lines) throw Error("the number of moves must be a whole number from 1 up");
  send_("status Thinking");
  think({game_.position(), *lines, true});
  send_("status");
}

/// Goes from the last position to the first, so that each search finds the later positions in the hash tables. The GUI
/// plots these values as they come, so they are for Black, unlike those of `go` and `hint`.
void Commands::analyze() {
  send_("status Analysing");
  for (Game game = game_;; game.rewind(engine_, game.moves().size() - 1)) {
    const int for_mover = think({game.position(), 1, false}).value;
    const int for_black = game.position().side() == Side::black ? for_mover : -for_mover;
    if (is_called_off_()) break;
    send_("analysis " + std::to_string(game.moves().size()) + ' ' + in_discs(for_black));
    if (game.moves().empty()) break;
  }
  send_("status");
}

SelectiveLine Commands::think(const SearchRequest& request) {
  const Position& position = request.position;
  const int empties = position.count(Cell::empty);
  SelectiveResult found;
  const auto should_stop = [&] {
    return (options_.stop && options_.stop()) || (found.best_move && (is_called_off_() || request.deadline.passed()));
  };
  const auto take = [&](const SelectiveResult& result) {
    found = result;
    if (!request.is_shown) return;
    for (const SelectiveLine& line : result.lines) show(line, depth_of(result));
  };

  try {
    const int depth = empties <= searched_to_end(depth_) ? std::max(empties, 1) : depth_;
    found = engine_.search_selectively(
        position, {.depth = depth, .lines = request.lines, .stop = should_stop, .on_result = take});
    if (found.best_move && empties <= proved(depth_)) prove(request, should_stop, found);
  } catch (const Interrupted&) {
    throw_if_stopped(options_.stop);
  }
  if (request.is_shown) {
    send_("nodestats " + std::to_string(found.nodes) + ' ' + two_places(request.deadline.spent().count()));
  }
  return {found.value, found.pv};
}

/// Replaces the best line in `found` by the solver's, and then solves the other moves that are to be shown.
void Commands::prove(const SearchRequest& request, const StopCheck& stop, SelectiveResult& found) {
  const Solution best = engine_.solve(request.position, {.stop = stop, .any_best = true});
  found.value = learned_per_disc * best.score;
  found.pv = best.pv;
  found.nodes += best.nodes;
  if (!request.is_shown) return;
  show({found.value, found.pv}, "100%");

  for (int shown = 1; const SelectiveLine& line : found.lines) {
    const Move move = line.pv.front();
    if (move == best.best_move || ++shown > request.lines) continue;
    Solution reply = engine_.solve(engine_.play(request.position, move), {.stop = stop, .any_best = true});
    reply.pv.insert(reply.pv.begin(), move);
    found.nodes += reply.nodes;
    show({-learned_per_disc * reply.score, reply.pv}, "100%");
  }
}

void Commands::show(const SelectiveLine& line, const std::string& depth) {
  std::string moves;
  for (const Move move : line.pv) moves += name_of(move);
  send_("search " + moves + ' ' + in_discs(line.value) + " 0 " + depth);
}

}  // namespace othorro::nboard
