// Game files and matches.
#include <istream>

#include "bindings/module.hpp"
#include "bindings/options.hpp"
#include "othorro/notation.hpp"
#include "othorro/reader.hpp"
#include "othorro/records.hpp"
#include "report/contest.hpp"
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
  GameReader(nb::object read, int size, bool flat, const std::optional<std::string>& side)
      : buffer_(std::move(read)),
        reader_(engine_, stream_, {topology_if(flat), size, side ? std::optional(side_named(*side)) : std::nullopt}) {}

  /// None at the end. Otherwise the start, the moves, the last position, the place in the file, the notes, and the two
  /// players.
  nb::object next() {
    const std::optional<GameRecord> game = LongCall().run([this] { return reader_.next(); }, Gil::kept);
    if (!game) return nb::none();
    return nb::make_tuple(to_raw(game->start), to_string(game->moves), to_raw(game->position), game->place,
                          json_to_python(game->notes), json_to_python(reader_.players().black),
                          json_to_python(reader_.players().white));
  }

 private:
  Engine engine_;
  PythonBuffer buffer_;
  std::istream stream_{&buffer_};
  RecordReader reader_;
};

/// Asks a Python function, which takes a RawPosition and gives the name of a move.
class PythonPlayer final : public Player {
 public:
  PythonPlayer(std::string name, nb::handle function) : name_(std::move(name)), function_(function) {}

  [[nodiscard]] std::string name() const override { return name_; }

  Square choose(const Game& game, const ChooseOptions& /*options*/) override {
    const nb::gil_scoped_acquire gil;
    const Move move = parse_move(nb::cast<std::string>(function_(to_raw(game.position()))), game.position());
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
using RawGame = std::tuple<RawPosition, std::string>;

PlayerFactory factory_of(const RawPlayer& raw, const PlayerOptions& options) {
  const nb::handle player = std::get<1>(raw);
  if (nb::isinstance<nb::str>(player)) {
    return [text = nb::cast<std::string>(player), options] { return make_player(text, options); };
  }
  return [name = std::get<0>(raw), player] { return std::make_unique<PythonPlayer>(name, player); };
}

Game game_of(const Engine& engine, const RawGame& raw) {
  Game game(from_raw(std::get<0>(raw)));
  for (const Move move : parse_moves(std::get<1>(raw), game.start())) game.play(engine, move);
  return game;
}

std::vector<std::string> random_openings(const RawPosition& start, int count, int plies, std::uint64_t seed) {
  LongCall call;
  return call.run([&] {
    std::vector<std::string> lines;
    for (const Opening& opening : draw_openings(Engine(), from_raw(start), count, {plies, seed, call.stop()})) {
      lines.push_back(to_string(opening));
    }
    return lines;
  });
}

/// The JSON of the match, and the moves of each game.
nb::object play(const RawPlayer& first_player, const RawPlayer& second_player, const std::vector<RawGame>& raw_openings,
                bool may_repeat, const RawEngine& raw_engine, const Function& progress) {
  LongCall call(progress);
  const Engine engine(engine_options(raw_engine));
  const int threads = engine.options().threads;
  PlayerOptions each{.engine = engine.options()};
  each.engine.threads = 1;
  each.engine.hash_mib = each.engine.hash_mib.value_or(default_hash_mib) / (2 * threads);
  Contestant first(std::get<0>(first_player), factory_of(first_player, each));
  Contestant second(std::get<0>(second_player), factory_of(second_player, each));

  return json_to_python(call.run([&] {
    std::vector<Game> openings;
    openings.reserve(raw_openings.size());
    for (const RawGame& raw : raw_openings) openings.push_back(game_of(engine, raw));
    PairGroups groups(engine, may_repeat ? openings : std::span<const Game>(), call.stop());
    std::vector<std::string> games(2 * openings.size());
    const auto on_game = [&](const GameResult& result, const Game& game) {
      groups.follow(result, game);
      games[result.number - 1] = to_string(game.moves());
    };
    const auto on_progress = [&, on_share = call.on_share()](double played) {
      if (on_share) on_share(played / static_cast<double>(games.size()));
    };
    auto next = openings.begin();
    const OpeningSource source = [&] { return next == openings.end() ? std::nullopt : std::optional(*next++); };
    const std::vector<GameResult> results =
        play_match(engine, source, first.factory(), second.factory(), {threads, call.stop(), on_game, on_progress});
    Json json = match_as_json(grouped_statistics(results, groups), first, second, true);
    if (!may_repeat) json.merge(position_as_json(1, openings.at(0).start()));
    return Json::array().append(json).append(games);
  }));
}

}  // namespace

void bind_games(nb::module_& module) {
  nb::class_<GameReader>(module, "GameReader")
      .def(nb::init<nb::object, int, bool, std::optional<std::string>>())
      .def("next", &GameReader::next);
  module.def("check_player", [](const std::string& text, const RawPosition& start, const RawEngine& engine) {
    make_player(text, {.engine = engine_options(engine)})->check_board(from_raw(start));
  });
  module.def("random_openings", random_openings).def("play_match", play);
}

}  // namespace othorro::python
