#include "targets.hpp"

#include <optional>
#include <sstream>
#include <string>

#include "check/judge/protocol.hpp"
#include "jobs/units/format.hpp"
#include "jobs/units/sealed_text.hpp"
#include "othorro/gtp.hpp"
#include "othorro/notation.hpp"
#include "othorro/perft_suite.hpp"
#include "othorro/proof.hpp"
#include "othorro/reader.hpp"
#include "othorro/records.hpp"
#include "othorro/saved_game.hpp"
#include "play/nboard/commands.hpp"

namespace othorro::fuzz {
namespace {

/// The first byte chooses: a digit is about that size, and a capital letter a flat board.
Position take_start(std::string_view& bytes) {
  const int byte = take_byte(bytes);
  if (byte >= 'A' && byte <= 'Z') return Position::start(2 * (byte - 'A' + 1), Topology::flat);
  return Position::start(std::clamp(byte - '0', min_size, max_size));
}

void read_job_file(const std::string& text) {
  if (jobs::Unit unit; accepts([&] { unit = jobs::parse_unit(text); })) {
    std::string lines;
    for (const WeightedPosition& entry : unit.positions) lines += jobs::position_line(entry);
    const Topology topology = unit.positions.empty() ? Topology::torus : unit.positions.front().position.topology();
    const bool is_solve = unit.part.job.plan.kind == jobs::Kind::solve;
    const jobs::Unit again = jobs::parse_unit(is_solve ? jobs::format_unit(unit.part, unit.to_prove)
                                                       : jobs::format_unit(unit.part, topology, lines));
    require(
        again.part == unit.part && again.positions.size() == unit.positions.size() && again.to_prove == unit.to_prove,
        "a unit reads back");
    require(jobs::parse_unit_part(text) == unit.part, "a unit's header reads the same alone");
  }
  if (jobs::Result result; accepts([&] { result = jobs::parse_result(text); })) {
    const jobs::Result again = jobs::parse_result(jobs::format_result(result));
    require(again.part == result.part && again.leaves == result.leaves && again.claims == result.claims,
            "a result reads back");
  }
  if (std::optional<jobs::Outline> outline; accepts([&] { outline = jobs::parse_outline(text); })) {
    const jobs::Outline again = jobs::parse_outline(jobs::format_outline(*outline));
    require(again.part == outline->part && again.root == outline->root && again.steps == outline->steps,
            "an outline reads back");
  }
}

}  // namespace

void positions(std::string_view bytes) {
  for (const Topology topology : {Topology::torus, Topology::flat}) {
    std::istringstream stream{std::string(bytes)};
    PositionReader reader(stream, topology);
    for (std::size_t calls = 0;; ++calls) {
      require(calls <= bytes.size(), "the reader moves on");
      std::optional<ParsedPosition> parsed;
      if (!accepts([&] { parsed = reader.next(); })) continue;
      if (!parsed) break;
      require(parse_position(to_string(parsed->position), topology).position == parsed->position,
              "a position reads back");
    }
  }
  accepts([&] { parse_position(bytes); });
}

void moves(std::string_view bytes) {
  const Position start = take_start(bytes);
  accepts([&] { parse_move(bytes, start); });
  if (std::vector<Move> list; accepts([&] { list = parse_moves(bytes, start); })) {
    require(parse_moves(to_string(list), start) == list, "a move list reads back");
  }
  const Engine engine;
  if (Replay game{start, {}}; accepts([&] { game = play_moves(engine, start, bytes); })) {
    require(play_moves(engine, start, to_string(game.moves)).position == game.position, "a game replays");
  }
}

void records(std::string_view bytes) {
  const Engine engine;
  std::istringstream stream{std::string(bytes)};
  RecordReader reader(engine, stream);
  for (std::size_t calls = 0;; ++calls) {
    require(calls <= bytes.size(), "the reader moves on");
    std::optional<GameRecord> record;
    if (!accepts([&] { record = reader.next(); })) continue;
    if (!record) break;
    std::istringstream file(to_string(SavedGame{record->start, record->moves}));
    const GameRecord again = RecordReader(engine, file).next().value();
    require(again.moves == record->moves && again.position == record->position, "a game that is saved reads back");
  }
}

void saved(std::string_view bytes) {
  const Engine engine;
  const auto read = [&](const std::string& text) {
    std::istringstream stream(text);
    return read_saved_game(engine, stream, {Position::start(4)});
  };
  std::optional<SavedGame> game;
  if (!accepts([&] { game = read(std::string(bytes)); })) return;
  for (const char* kind : {"gtp:", "nboard:"}) {
    require(!game->opponent.value_or("").starts_with(kind), "a saved game names no command");
  }
  require(to_string(read(to_string(*game))) == to_string(*game), "a saved game reads back");
}

void units(std::string_view bytes) {
  const std::string text(bytes);
  read_job_file(text);
  // No fuzzer guesses a checksum, and the lines are only read behind a good one.
  jobs::Checksum checksum;
  checksum.add(text);
  read_job_file(text + "checksum " + checksum.text() + '\n');
}

void proofs(std::string_view bytes) {
  Engine engine;
  std::istringstream stream{std::string(bytes)};
  ProofReport report;
  if (!accepts([&] { report = check_proof(engine, stream, {.leaves = 0}); })) return;
  if (report.fault) return void(accepts([&] { throw Error(report.fault->reason); }));
  constexpr int quick_empties = 8;
  if (report.leaves > 0 || report.position.value().count(Cell::empty) > quick_empties) return;
  const int score = engine.solve(*report.position).score;
  require(report.lower <= score && score <= report.upper, "a valid proof without leaves is true");
}

void gtp(std::string_view bytes) {
  GtpServer server(Game(take_start(bytes)), make_player("random:1"));
  std::istringstream stream{std::string(bytes)};
  for (std::string line; !server.finished() && std::getline(stream, line);) {
    const Game before = server.game();
    const std::string reply = server.reply(line);
    require(reply.empty() || reply.find("\n\n") == reply.size() - 2, "a reply ends at its only blank line");
    if (reply.starts_with('=')) continue;
    require(reply.empty() || reply.starts_with('?'), "a reply is a success or a failure");
    require(server.game().position() == before.position() && server.game().moves() == before.moves(),
            "a failure changes nothing");
  }
}

void nboard(std::string_view bytes) {
  const auto check = [](const std::string& line) {
    require(std::ranges::all_of(line, [](unsigned char byte) { return byte >= ' '; }), "a reply is one line of text");
  };
  const auto is_called_off = [] { return true; };  // So every search is short.
  othorro::nboard::Commands commands(check, {.engine = {.threads = 1, .hash_mib = 1}}, is_called_off);
  std::istringstream stream{std::string(bytes)};
  for (std::string line; std::getline(stream, line);) commands.obey(line);
}

void answers(std::string_view bytes) {
  const Position position(std::clamp(take_byte(bytes) - '0', min_size, max_size));
  for (const Check check : {Check::moves, Check::minmax}) {
    std::optional<verify::Reply> reply;
    if (!accepts([&] { reply = verify::parse_reply({position, check}, bytes); }) || !reply) continue;
    if (const std::string& how = reply->answer.text; reply->answer.is_breakdown) {
      require(std::all_of(how.begin(), how.end(), [](unsigned char byte) { return byte >= ' '; }),
              "a breakdown is text");
      continue;
    }
    std::string line = check == Check::moves ? "" : reply->answer.text;
    for (const auto& [move, after] : reply->answer.children) {
      line += std::to_string(move.row) + ',' + std::to_string(move.column) + '=' + board_string(*after) + ' ';
    }
    require(verify::parse_reply({position, check}, line).value().answer == reply->answer, "an answer reads back");
  }
  for (const Check check : {Check::start, Check::cell, Check::greedy, Check::winner, Check::minmax_for}) {
    accepts([&] { verify::parse_reply({position, check}, bytes); });
  }
  verify::parse_announcement(bytes);
  if (std::vector<ExpectedCount> counts; accepts([&] { counts = parse_perft_fields(bytes); })) {
    std::string fields;
    for (const auto& [depth, leaves] : counts) fields += ";D" + std::to_string(depth) + ' ' + std::to_string(leaves);
    require(parse_perft_fields(fields) == counts, "a suite's fields read back");
  }
}

}  // namespace othorro::fuzz
