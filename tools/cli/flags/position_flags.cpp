#include "flags/position_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "othorro/perft_suite.hpp"
#include "terminal/files.hpp"
#include "terminal/output.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

/// Runs `work`, and says `where` in front of any Error.
template <class Work>
auto within(std::string_view where, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", where, error.what()));
  }
}

/// Reports the first faults of a file, and counts the rest: a file of another kind has one on every line.
class Faults {
 public:
  explicit Faults(std::string file) : file_(std::move(file)) {}

  void add(const Error& error) {
    if (++count_ <= most_shown) note(fmt::format("{}: {}", file_, error.what()));
  }

  void finish() const {
    if (count_ <= most_shown) return;
    note(fmt::format("{}: and {} more error{}", file_, count_ - most_shown, count_ == most_shown + 1 ? "" : "s"));
  }

 private:
  static constexpr std::uint64_t most_shown = 10;

  std::string file_;
  std::uint64_t count_ = 0;
};

/// Whether one of the fields is a count of a perft suite: ";D3 56".
bool has_perft_counts(std::string_view fields) {
  for (std::size_t start = 0, end = 0; start < fields.size(); start = end + 1) {
    end = std::min(fields.find(';', start), fields.size());
    try {
      if (!parse_perft_fields(fields.substr(start, end - start)).empty()) return true;
    } catch (const Error&) {
      continue;  // A field of another kind.
    }
  }
  return false;
}

Game as_game(const Engine& engine, const GameRecord& record) {
  Game game(record.start);
  for (const Move move : record.moves) game.play(engine, move);
  return game;
}

}  // namespace

void PositionFlags::declare_board(Flags& flags) {
  flags.number("--size N", size_, min_size, max_size, "The start position on NxN (default: 8)");
  flags.toggle("--flat", flat_, "Classic Othello: a board with edges");
}

void PositionFlags::declare(Flags& flags) {
  declare_board(flags);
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
  return {.topology = topology(), .size = size_.value_or(RecordOptions().size), .side = side_};
}

void PositionFlags::note_once(const std::string& where, const std::string& message) const {
  if (noted_.insert(message).second) note(where + message);
}

/// Checks a record against the flags, and tells what was assumed in reading it.
void PositionFlags::settle(const GameRecord& record, const std::string& source) const {
  const int size = record.start.size();
  if (size_ && *size_ != size) throw Error(fmt::format("the position is {0}x{0}, but --size is {1}", size, *size_));
  for (const std::string& message : record.notes) note_once(fmt::format("{}: {}: ", source, record.place), message);
  if (!record.has_side) note_once("", "no side to move is given, so Black moves; --side chooses");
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
  Position start = Position::start(size, topology());
  start.set_side(side_.value_or(Side::black));
  return {start, {}, start};
}

/// That of --position, or else the start.
GameRecord PositionFlags::given_record(const Engine& engine) const {
  if (!text_) return start_of(record_options().size);
  GameRecord record = within("--position", [&] {
    std::istringstream input(*text_);
    RecordReader reader(engine, input, record_options());
    const std::optional<GameRecord> first = reader.next();
    if (!first) throw Error("line 1, column 1: expected a position, but the text holds none");
    players_ = reader.players();
    if (const std::optional<GameRecord> second = reader.next()) {
      throw Error(second->place + ", column 1: expected one position, but a second starts here");
    }
    return *first;
  });
  settle(record, "--position");
  return record;
}

Exit PositionFlags::for_each_in_file(const Engine& engine, const std::string& path, const Visit& visit) const {
  InputFile file(path);
  RecordReader reader(engine, file.stream(), record_options());
  Faults faults(file.name());
  std::optional<Exit> worst;
  for (number_ = 1;; ++number_) {
    throw_if_interrupted();
    Exit status = Exit::bad_input;
    try {
      const std::optional<GameRecord> record = reader.next();
      if (!record) break;
      players_ = reader.players();
      status = within(record->place, [&] {
        settle(*record, file.name());
        return visit(*record);
      });
    } catch (const Error& error) {
      faults.add(error);
    }
    worst = std::max(worst.value_or(status), status);
  }
  number_ = 1;
  faults.finish();
  if (!worst) throw Error(file.name() + " holds no position");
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

Exit PositionFlags::for_each_record(const Engine& engine, const Visit& visit) const {
  if (has_sizes()) return for_each_size(visit);
  if (text_ && path_) throw Error("give --position or --file, not both");
  return path_ ? for_each_in_file(engine, *path_, visit) : visit(given_record(engine));
}

Exit PositionFlags::for_each_without_fields(const Engine& engine, const Visit& visit) const {
  return for_each_record(engine, [&](const GameRecord& record) {
    if (!record.fields.empty() && has_perft_counts(record.fields)) {
      note_once("", "counts such as ';D1 4' are ignored here; perft --check compares them");
    }
    return visit(record);
  });
}

Exit PositionFlags::for_each(const Engine& engine, const std::function<Exit(const Position&)>& visit) const {
  return for_each_without_fields(engine, [&](const GameRecord& record) { return visit(after_moves(engine, record)); });
}

Exit PositionFlags::for_each_with_fields(const Engine& engine,
                                         const std::function<Exit(const Position&, std::string_view)>& visit) const {
  return for_each_record(engine,
                         [&](const GameRecord& record) { return visit(after_moves(engine, record), record.fields); });
}

Exit PositionFlags::for_each_game(const Engine& engine, const std::function<Exit(const Game&)>& visit) const {
  return for_each_without_fields(engine,
                                 [&](const GameRecord& record) { return visit(game_after_moves(engine, record)); });
}

GameRecord PositionFlags::only_record(const Engine& engine) const {
  std::optional<GameRecord> found;
  const Exit status = for_each_without_fields(engine, [&](const GameRecord& record) {
    // Not an Error, which would be taken for one bad line.
    if (found) throw std::invalid_argument("--file holds several positions, and this command takes one");
    found = record;
    return Exit::done;
  });
  if (status != Exit::done) throw Error("this command needs a file of one good position");
  return *found;
}

Position PositionFlags::only(const Engine& engine) const { return after_moves(engine, only_record(engine)); }

Game PositionFlags::only_game(const Engine& engine) const { return game_after_moves(engine, only_record(engine)); }

std::vector<Game> PositionFlags::games_in(const Engine& engine, const std::string& path) const {
  std::vector<Game> games;
  const Exit status = for_each_in_file(engine, path, [&](const GameRecord& record) {
    games.push_back(as_game(engine, record));
    return Exit::done;
  });
  if (status != Exit::done) throw Error("no game is used unless all of the file can be read");
  return games;
}

}  // namespace othorro::cli
