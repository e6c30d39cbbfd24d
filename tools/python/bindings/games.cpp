// Game files and matches.
#include <istream>
#include <utility>

#include "bindings/module.hpp"
#include "bindings/options.hpp"
#include "othorro/notation.hpp"
#include "othorro/reader.hpp"
#include "othorro/records.hpp"
#include "report/results.hpp"

namespace othorro::python {
namespace {

/// Reads from a Python function that gives the next bytes of a file, and none at its end.
class PythonBuffer final : public std::streambuf {
 public:
  explicit PythonBuffer(nb::object read) : read_(std::move(read)) {}

 private:
  int_type underflow() override {
    const auto bytes = nb::cast<nb::bytes>(read_());
    chunk_.assign(bytes.c_str(), bytes.size());
    setg(chunk_.data(), chunk_.data(), chunk_.data() + chunk_.size());
    return chunk_.empty() ? traits_type::eof() : traits_type::to_int_type(chunk_.front());
  }

  nb::object read_;
  std::string chunk_;
};

class GameReader {
 public:
  GameReader(nb::object read, int size, std::optional<bool> flat, const std::optional<std::string>& side)
      : buffer_(std::move(read)),
        reader_(engine_, stream_,
                {flat ? std::optional(topology_if(*flat)) : std::nullopt, size,
                 side ? std::optional(side_named(*side)) : std::nullopt}) {}

  /// None at the end. Otherwise the start, the moves, the last position, the place in the file, the notes, and the two
  /// players.
  nb::object next() {
    const std::optional<GameRecord> game = LongCall().run([this] { return reader_.next(); }, Gil::kept);
    if (!game) return nb::none();
    nb::list notes;
    for (const std::string& note : game->notes) notes.append(to_python(note));
    const auto name = [](const auto& player) { return player ? std::optional(to_python(*player)) : std::nullopt; };
    return nb::make_tuple(game->start, to_string(game->moves), game->position, game->place, notes,
                          name(game->players.black), name(game->players.white));
  }

 private:
  Engine engine_;
  PythonBuffer buffer_;
  std::istream stream_{&buffer_};
  RecordReader reader_;
};

/// Asks a Python function, which takes a Position and gives the name of a move.
class PythonPlayer final : public Player {
 public:
  PythonPlayer(std::string name, nb::handle function) : name_(std::move(name)), function_(function) {}

  [[nodiscard]] std::string name() const override { return name_; }

  Square choose(const Game& game, const ChooseOptions& /*options*/) override {
    const nb::gil_scoped_acquire gil;
    const Move move = parse_move(nb::cast<std::string>(function_(game.position())), game.position());
    if (move.is_pass()) throw Error("it may not pass: there is a move to play");
    return move.square();
  }

 private:
  std::string name_;
  nb::handle function_;
};

/// A name, and either the text of a PLAYER or a function.
using RawPlayer = std::tuple<std::string, nb::object>;
/// A start, and the moves from it.
using RawGame = std::tuple<Position, std::string>;
/// The start of the random openings, their seed, a function that gives a RawGame or None instead, the length of an
/// opening, and the number of games.
using RawOpenings = std::tuple<Position, std::uint64_t, Function, std::optional<int>, std::optional<int>>;

Contestant contestant_of(const RawPlayer& raw) {
  const std::string& name = std::get<0>(raw);
  const nb::handle player = std::get<1>(raw);
  if (nb::isinstance<nb::str>(player)) {
    return {name,
            [text = nb::cast<std::string>(player)](const PlayerOptions& share) { return make_player(text, share); }};
  }
  return {name, [name, player](const PlayerOptions&) { return std::make_unique<PythonPlayer>(name, player); }};
}

std::optional<Game> next_opening(nb::handle function) {
  const nb::gil_scoped_acquire gil;
  const auto raw = nb::cast<std::optional<RawGame>>(function());
  if (!raw) return std::nullopt;
  const Engine engine;
  Game game(std::get<0>(*raw));
  for (const Move move : parse_moves(std::get<1>(*raw), game.start())) game.play(engine, move);
  return game;
}

/// Gives the JSON of the match, and its games.
nb::object play(const RawPlayer& first, const RawPlayer& second, const RawOpenings& raw_openings,
                const RawEngine& engine, const Function& progress, nb::handle warn) {
  LongCall call(progress);
  const auto& [start, seed, given, plies, count] = raw_openings;
  MatchOptions options{.start = Game(start), .seed = seed, .opening_plies = plies, .games = count};
  if (given) options.openings = [function = nb::handle(*given)] { return next_opening(function); };
  options.players.engine = engine_options(engine);
  options.threads = std::exchange(options.players.engine.threads, 1);
  options.stop = call.stop();
  options.on_progress = call.on_share();
  options.on_note = [warn](const std::string& note) {
    const nb::gil_scoped_acquire gil;
    warn(note);
  };
  std::vector<RawGame> games;
  options.on_game = [&](const GameResult& result, const Game& game) {
    if (std::ssize(games) < result.number) games.resize(result.number, {game.start(), ""});
    games[result.number - 1] = {game.start(), to_string(game.moves())};
  };

  const Contestant first_side = contestant_of(first), second_side = contestant_of(second);
  Json json = match_as_json(call.run([&] {
    Match match(first_side, second_side, options);
    match.play();
    return match.report();
  }));
  if (!given) json.merge(position_as_json(1, options.start.position()));
  return nb::make_tuple(json_to_python(json), games);
}

}  // namespace

void bind_games(nb::module_& module) {
  nb::class_<GameReader>(module, "GameReader")
      .def(nb::init<nb::object, int, std::optional<bool>, std::optional<std::string>>())
      .def("next", &GameReader::next);
  module.def("check_player", [](const std::string& text, const Position& start, const RawEngine& engine) {
    make_player(text, {.engine = engine_options(engine)})->check_board(start);
  });
  module.def("play_match", play);
}

}  // namespace othorro::python
