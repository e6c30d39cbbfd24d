#include "flags/position_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "othorro/perft_suite.hpp"
#include "report/phrases.hpp"
#include "terminal/files.hpp"
#include "terminal/output.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

bool has_perft_counts(std::string_view fields) {
  if (fields.find(';') == std::string_view::npos) return false;
  try {
    return !parse_perft_fields(fields).empty();
  } catch (const Error&) {
    return false;
  }
}

Game as_game(const Engine& engine, const GameRecord& record) {
  Game game(record.start);
  for (const Move move : record.moves) game.play(engine, move);
  return game;
}

}  // namespace

void PositionFlags::declare(Flags& flags) {
  flags.number("--size N", size_, min_size, max_size,
               "The start position on NxN (default: 8), or only those of a --file");
  flags.toggle("--flat", flat_, "Classic Othello: a board with edges");
  flags.toggle("--torus", torus_, "A torus, even if the position's text says that its board is flat");
  flags.text("--position TEXT", text_, "One position: a line, a grid, a list of lists or JSON");
  flags.text("--file PATH", path_, "Positions or games from a file; - is standard input").use = Use::input;
  flags.add("--side black|white", "Who moves, where the text does not say", [this](const std::string& word) {
    side_ = parse_side(word);
    if (!side_) throw Error(fmt::format("--side must be black or white, not '{:.40}'", word));
  });
  flags.text("--moves TEXT", moves_, "Play these moves first");
  flags.number("--ply N", ply_, 0, 2 * max_size * max_size, "Take only the first N plies of a game, passes included");
}

void PositionFlags::declare_sizes(Flags& flags) {
  flags.add("--sizes LIST", "The start of each of these sizes, such as 4-16,32",
            [this](const std::string& text) { sizes_ = parse_ranges("--sizes", "size", text, min_size, max_size); });
}

RecordOptions PositionFlags::record_options() const {
  if (flat_ && torus_) throw Error("give --flat or --torus, not both");
  RecordOptions options{.size = size_.value_or(RecordOptions().size), .side = side_};
  if (flat_ || torus_) options.topology = flat_ ? Topology::flat : Topology::torus;
  return options;
}

void PositionFlags::note_once(const std::string& where, const std::string& message) const {
  if (noted_.insert(message).second) note(where + message);
}

/// Checks a record against the flags, tells what was assumed in reading it, and keeps its players.
void PositionFlags::settle(const GameRecord& record, const std::string& source) const {
  const int size = record.start.size();
  if (size_ && *size_ != size) throw Error(fmt::format("the position is {0}x{0}, but --size is {1}", size, *size_));
  for (const std::string& message : record.notes) note_once(fmt::format("{}: {}: ", source, record.place), message);
  if (!record.has_side) note_once("", "no side to move is given, so Black moves; --side chooses");
  players_ = record.players;
}

Position PositionFlags::after_moves(const Engine& engine, const GameRecord& record) const {
  return moves_on() ? game_after_moves(engine, record).position() : record.position;
}

/// --ply cuts the record's game, from which --moves then go on; or if it has none, the game of --moves.
Game PositionFlags::game_after_moves(const Engine& engine, const GameRecord& record) const {
  Game game = as_game(engine, record);
  const auto cut_at_ply = [&] {
    if (ply_ > game.moves().size())
      throw Error(fmt::format("--ply is {}, but the game has only {}", *ply_, game.moves().size()));
    if (ply_) game.rewind(engine, *ply_);
  };
  if (!record.moves.empty()) cut_at_ply();
  const Replay more = within("--moves", [&] { return play_moves(engine, game.position(), moves_); });
  for (const Move move : more.moves) game.play(engine, move);
  if (record.moves.empty()) cut_at_ply();
  return game;
}

GameRecord PositionFlags::start_of(int size) const {
  Position start = Position::start(size, record_options().topology.value_or(Topology::torus));
  start.set_side(side_.value_or(Side::black));
  return {start, {}, start};
}

/// A comment in --moves may give the board, as the header of a saved game does.
GameRecord PositionFlags::start_of_moves(const Engine& engine) const {
  const RecordOptions options = record_options();
  if (moves_.find('%') == std::string::npos) return start_of(options.size);
  std::optional<GameRecord> record;
  try {
    record = parse_record(engine, moves_, options);
  } catch (const Error&) {
    return start_of(options.size);  // Playing the moves reports the fault, if they have one.
  }
  settle(*record, "--moves");
  return {record->start, {}, record->start};
}

Exit PositionFlags::for_each_in_file(const Engine& engine, const std::string& path, bool picks_size,
                                     const Visit& visit) const {
  constexpr std::uint64_t most_shown = 10;  // A file of another kind has an error on every line.
  InputFile file(path);
  RecordReader reader(engine, file.stream(), record_options());
  std::uint64_t errors = 0, of_other_sizes = 0;
  std::optional<Exit> worst;
  for (number_ = 1;; ++number_) {
    throw_if_interrupted();
    Exit status = Exit::bad_input;
    try {
      const std::optional<GameRecord> record = reader.next();
      if (!record) break;
      if (picks_size && size_.value_or(record->start.size()) != record->start.size()) {
        ++of_other_sizes;
        continue;
      }
      status = within(record->place, [&] {
        settle(*record, file.name());
        return visit(*record);
      });
    } catch (const Error& error) {
      if (++errors <= most_shown) note(fmt::format("{}: {}", file.name(), error.what()));
    }
    worst = std::max(worst.value_or(status), status);
  }
  number_ = 1;
  if (errors > most_shown) note(fmt::format("{}: and {}", file.name(), counted(errors - most_shown, "more error")));
  if (!worst && of_other_sizes > 0)
    throw Error(fmt::format("--size is {0}, but {1} holds no position of {0}x{0}", *size_, file.name()));
  if (!worst) throw Error(file.name() + " holds no position");
  if (of_other_sizes > 0)
    note(fmt::format("{}: --size leaves out {}", file.name(), counted(of_other_sizes, "position")));
  return *worst;
}

Exit PositionFlags::for_each_size(const Visit& visit) const {
  if (size_ || text_ || path_) throw Error("--sizes gives the positions: leave out --size, --position and --file");
  std::vector<int> sizes = sizes_;
  const auto has_no_start = [&](int size) { return flat_ && (size % 2 != 0 || size > max_flat_size); };
  if (std::erase_if(sizes, has_no_start) > 0) {
    if (sizes.empty()) throw Error("--sizes: a flat start needs an even size, up to 62");
    note("a flat start needs an even size up to 62, so the other sizes are left out");
  }
  Exit worst = Exit::done;
  for (const int size : sizes) worst = std::max(worst, visit(start_of(size)));
  return worst;
}

Exit PositionFlags::for_each_record(const Engine& engine, bool uses_fields, const Visit& visit) const {
  const auto note_and_visit = [&](const GameRecord& record) {
    if (!uses_fields && has_perft_counts(record.fields)) {
      note_once("", "counts such as ';D1 4' are ignored here; perft --check compares them");
    }
    return visit(record);
  };
  const RecordOptions options = record_options();
  if (has_sizes()) return for_each_size(visit);
  if (text_ && path_) throw Error("give --position or --file, not both");
  if (path_) return for_each_in_file(engine, *path_, true, note_and_visit);
  if (!text_) return visit(start_of_moves(engine));
  const GameRecord record = within("--position", [&] { return parse_record(engine, *text_, options); });
  settle(record, "--position");
  return note_and_visit(record);
}

Exit PositionFlags::for_each(const Engine& engine, const std::function<Exit(const Position&)>& visit) const {
  return for_each_record(engine, false, [&](const GameRecord& record) { return visit(after_moves(engine, record)); });
}

Exit PositionFlags::for_each_with_fields(const Engine& engine,
                                         const std::function<Exit(const Position&, std::string_view)>& visit) const {
  return for_each_record(engine, true,
                         [&](const GameRecord& record) { return visit(after_moves(engine, record), record.fields); });
}

Exit PositionFlags::for_each_game(const Engine& engine, const std::function<Exit(const Game&)>& visit) const {
  return for_each_record(engine, false,
                         [&](const GameRecord& record) { return visit(game_after_moves(engine, record)); });
}

Game PositionFlags::only_game(const Engine& engine) const {
  std::optional<GameRecord> found;
  const Exit status = for_each_record(engine, false, [&](const GameRecord& record) {
    // Not an Error, which would be taken for one bad line.
    if (found) throw std::invalid_argument("--file holds several positions, and this command takes one");
    found = record;
    return Exit::done;
  });
  if (status != Exit::done || !found) throw Error("this command needs a file of one good position");
  return game_after_moves(engine, *found);
}

std::vector<Game> PositionFlags::games_in(const Engine& engine, const std::string& path) const {
  std::vector<Game> games;
  const Exit status = for_each_in_file(engine, path, false, [&](const GameRecord& record) {
    games.push_back(as_game(engine, record));
    return Exit::done;
  });
  if (status != Exit::done) throw Error("no game is used unless all of the file can be read");
  return games;
}

}  // namespace othorro::cli
