// Tells the formats apart, by their first bytes or their first line.
#include "othorro/records.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "formats/records/formats.hpp"
#include "formats/text/notations.hpp"

namespace othorro {

using namespace records;

namespace {

/// The first line of one of the library's own files: "othorro-unit 1".
bool opens_own_file(const Line& line) { return line.text.starts_with("othorro-"); }

std::string on_board(Topology topology) { return topology == Topology::flat ? "the flat board" : "a torus"; }

/// What was assumed or left aside in reading a position.
std::vector<std::string> notes_on(const Reading& reading) {
  std::vector<std::string> notes;
  if (reading.alphabet.has_numbers()) notes.emplace_back("0 is read as empty, 1 as Black, and 2 or -1 as White");
  if (reading.alphabet.symbol_of(Side::white) == "0" && reading.parsed.position.count(Cell::empty) == 0) {
    notes.emplace_back("0 is read as a white disc, so the board is full; write '-' for an empty square");
  }
  if (reading.fields.starts_with(';')) {
    const LeadingMoves found = leading_moves({0, reading.fields.substr(1)});
    const std::vector<std::string_view> words = split(reading.fields, " ;");
    const bool is_count = words.size() > 1 && is_number(words[1]);  // ";D1 4"
    if (!is_count && found.count > (found.is_whole ? 0 : 1)) {
      notes.emplace_back("the moves after the ';' are not played; with a space for the ';', they are");
    }
  } else if (leading_moves({0, reading.fields}).count > 0) {
    notes.emplace_back("the move after the side is not played, since other fields follow it");
  }
  return notes;
}

}  // namespace

bool records::opens_game(const Line& line) {
  return opens_ggf(Cursor(line)) || opens_tag(line) || is_fen(line) || opens_own_file(line);
}

class RecordReader::Source {
 public:
  Source(const Engine& engine, std::istream& input, const RecordOptions& options)
      : engine_(engine), input_(input), options_(options), parser_(input, opens_game) {}

  std::optional<GameRecord> next() {
    if (!std::exchange(has_started_, true) && WthorReader::may_start_with(input_.rdbuf()->sgetc()))
      wthor_.emplace(*input_.rdbuf());
    std::optional<GameRecord> record = wthor_ ? wthor_->read(engine_) : read_text();
    if (!record) return std::nullopt;
    if (const Topology own = record->start.topology(); options_.topology.value_or(own) != own) {
      record->notes.push_back("it was recorded on " + on_board(own) + ", and stays there");
    }
    players = record->players;
    return record;
  }

  PlayerNames players;

 private:
  Lookahead& lines() { return parser_.lines(); }

  std::optional<GameRecord> read_text() {
    skip_own_lines();
    if (std::optional<GameRecord> saved = read_saved(engine_, lines())) return saved;
    for (;; lines().drop(1)) {
      table_.take_header(parser_);
      if (std::optional<Reading> row = table_.take_row(lines(), options_.size, false)) return record_of(std::move(row));
      if (!is_at_remark()) break;
    }

    const Entry& first = lines()[0];
    if (first.is_unreadable()) return record_of(parser_.next());
    if (opens_ggf(first.cursor())) return read_ggf(engine_, lines());
    if (first.taken > 0) return read_pgn(engine_, lines(), options_);
    const bool is_pgn = opens_pgn(first);
    const bool has_moves = !is_pgn && first.has_moves();
    if ((is_pgn || has_moves) && !is_at_title(is_pgn)) return read_pgn(engine_, lines(), options_);
    const bool may_be_row = first.kind == Kind::words && !has_board_inside(first.line) && !parser_.title_length(0);
    std::optional<Reading> row = table_.take_row(lines(), options_.size, may_be_row);
    std::optional<GameRecord> record = record_of(row ? std::move(row) : parser_.next());
    if (record && has_moves) record->notes.emplace_back("moves above a board are its title, and are not played");
    return record;
  }

  /// Whether the next line is a comment that starts with ';' or "//". A title or a table's row may start so too.
  bool is_at_remark() {
    const Entry& first = lines()[0];
    if (Cursor start = first.cursor(); !start.skip().take(";") && !start.take("//")) return false;
    const bool may_be_read = first.has_moves() || has_board_inside(first.line) || parser_.title_length(0);
    return !may_be_read || opens_tag(lines()[1].whole);
  }

  /// Whether the next line is the title of a grid or a list that is neither in a PGN comment nor after a whole game.
  bool is_at_title(bool is_pgn) {
    const std::optional<std::size_t> length = parser_.title_length(0);
    for (std::size_t i = 0; i < length.value_or(0); ++i) {
      if (open_brackets(lines()[i].whole) > 0 || (is_pgn && lines()[i].has_moves())) return false;
    }
    return length.has_value();
  }

  /// The positions of a work unit or a proof come between lines of a name and a value. Only the topology matters here.
  void skip_own_lines() {
    for (;; lines().drop(1)) {
      const Entry& entry = lines()[0];
      if (opens_own_file(entry.line)) own_topology_ = Topology::torus;
      if (!own_topology_ || entry.is_unreadable() || entry.kind == Kind::one_line) return;
      const std::vector<std::string_view> words = split(entry.line.text, " ");
      if (words.size() != 2 || !has_prose(words[0])) return;
      if (words[0] == "topology") own_topology_ = topology_named(words[1]);
      if (words[0] == "checksum") own_topology_.reset();
    }
  }

  /// Puts a position on its board, and plays the moves that follow it.
  std::optional<GameRecord> record_of(std::optional<Reading> reading) {
    if (!reading) return std::nullopt;
    const std::optional<Topology> stated = reading->stated_topology();
    const Topology topology =
        own_topology_.value_or(options_.topology.value_or(stated.value_or(options_.default_topology)));
    reading->put_on(topology);
    Position& start = reading->parsed.position;
    if (!reading->parsed.has_side) start.set_side(options_.side.value_or(Side::black));
    const Replay replay = reading->moves ? play_text(engine_, start, *reading->moves) : Replay{start, {}};
    GameRecord record = make_record(start, replay, reading->parsed.line);
    record.has_side = reading->parsed.has_side || options_.side || (reading->is_start && reading->moves);
    record.fields = reading->fields;
    record.notes = notes_on(*reading);
    if (stated && stated != topology) {
      record.notes.push_back("the text is for " + on_board(*stated) + ", but it is read on " + on_board(topology) +
                             ", as asked");
    }
    return record;
  }

  const Engine& engine_;
  std::istream& input_;
  RecordOptions options_;
  Parser parser_;
  Table table_;
  std::optional<WthorReader> wthor_;      // It reads instead of the parser, if the first byte is binary.
  std::optional<Topology> own_topology_;  // Set within a work unit or a proof.
  bool has_started_ = false;
};

RecordReader::RecordReader(const Engine& engine, std::istream& input, const RecordOptions& options)
    : source_(std::make_unique<Source>(engine, input, options)) {}

RecordReader::~RecordReader() = default;

std::optional<GameRecord> RecordReader::next() { return source_->next(); }

const PlayerNames& RecordReader::players() const { return source_->players; }

GameRecord parse_record(const Engine& engine, std::string_view text, const RecordOptions& options) {
  std::istringstream input{std::string(text)};
  RecordReader reader(engine, input, options);
  const std::optional<GameRecord> first = reader.next();
  if (!first) throw Error("line 1, column 1: expected a position, but the text holds none");
  if (const std::optional<GameRecord> second = reader.next()) {
    throw Error(second->place + ", column 1: expected one position, but a second starts here");
  }
  return *first;
}

}  // namespace othorro
