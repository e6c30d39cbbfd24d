// Tells the formats apart, by their first bytes or their first line.
#include "othorro/records.hpp"

#include <algorithm>
#include <istream>

#include "formats/records/formats.hpp"
#include "formats/text/json.hpp"
#include "formats/text/one_line.hpp"
#include "formats/text/parser.hpp"

namespace othorro {

using namespace records;

namespace {

/// Gives back the bytes that were looked at, and then the rest of a stream.
class Rewound : public std::streambuf {
 public:
  Rewound(std::string taken, std::streambuf& rest) : taken_(std::move(taken)), rest_(rest) {
    setg(taken_.data(), taken_.data(), taken_.data() + taken_.size());
  }

 private:
  int_type underflow() override { return rest_.sgetc(); }
  int_type uflow() override { return rest_.sbumpc(); }

  std::string taken_;
  std::streambuf& rest_;
};

/// The first line of one of the library's own files: "othorro-unit 1".
bool opens_own_file(const Line& line) { return line.text.starts_with("othorro-"); }

/// What a person should know of a position's text.
std::vector<std::string> notes_on(const Reading& reading) {
  std::vector<std::string> notes;
  if (reading.alphabet.has_numbers()) notes.emplace_back("0 is read as empty, 1 as Black, and 2 or -1 as White");
  if (reading.alphabet.has_zero_for_white() && reading.parsed.position.count(Cell::empty) == 0) {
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
      : engine_(engine), input_(input.rdbuf()), options_(options) {}

  std::optional<GameRecord> next() {
    players = {};
    if (!parser_ && !wthor_) choose_format();
    if (wthor_) return wthor_->read(engine_, *input_.rdbuf(), players);
    skip_own_lines();
    if (std::optional<GameRecord> saved = read_saved(engine_, lines(), options_, players)) return saved;
    while (is_at_remark()) lines().drop(1);

    const Entry& first = lines()[0];
    if (first.is_unreadable()) return read_position();
    if (opens_ggf(first.cursor())) return read_ggf(engine_, lines(), players);
    if (first.taken > 0) return read_pgn(engine_, lines(), options_, players);
    const bool is_pgn = opens_pgn(first);
    const bool has_moves = !is_pgn && first.has_moves();
    if (!is_pgn && !has_moves && !is_fen(first.line)) return read_position();
    if (is_at_title(is_pgn)) {
      std::optional<GameRecord> record = read_position();
      if (record && has_moves) record->notes.emplace_back("moves above a board are its title, and are not played");
      return record;
    }
    if (is_pgn || has_moves) return read_pgn(engine_, lines(), options_, players);
    const Line line = lines().take().line;
    const Position position = read_fen(Cursor(line), options_.topology);
    GameRecord record = make_record(position, {position, {}}, line.number);
    record.fields = line.text.substr(std::min(line.text.find(';'), line.text.size()));
    return record;
  }

  PlayerNames players;

 private:
  Lookahead& lines() { return parser_->lines(); }

  /// A comment of PGN or JSON, and not a title or a row of a spreadsheet whose first cell is empty.
  bool is_at_remark() {
    const Entry& first = lines()[0];
    if (Cursor start = first.cursor(); !start.skip().take(";") && !start.take("//")) return false;
    const bool may_be_read = first.has_moves() || has_board_inside(first.line) || parser_->title_length(0);
    return !may_be_read || opens_tag(lines()[1].whole);
  }

  /// Whether the next line is above a grid or a list that is neither in a comment nor after a whole game of PGN.
  bool is_at_title(bool is_pgn) {
    const std::optional<std::size_t> length = parser_->title_length(0);
    for (std::size_t i = 0; i < length.value_or(0); ++i) {
      if (open_brackets(lines()[i].whole) > 0 || (is_pgn && lines()[i].has_moves())) return false;
    }
    return length.has_value();
  }

  void choose_format() {
    std::streambuf& input = *input_.rdbuf();
    if (WthorReader::may_start_with(input.sgetc())) {
      std::string header(WthorReader::header_bytes, '\0');
      header.resize(input.sgetn(header.data(), header.size()));
      if (WthorReader::is_header(header)) {
        wthor_ = std::make_unique<WthorReader>(header);
        return;
      }
      rewound_ = std::make_unique<Rewound>(header, input);
      input_.rdbuf(rewound_.get());
    }
    parser_ = std::make_unique<Parser>(input_, options_.topology, opens_game);
  }

  /// A work unit's positions come between lines of a name and a value, of which only the topology matters.
  void skip_own_lines() {
    for (;; lines().drop(1)) {
      const Entry& entry = lines()[0];
      in_own_file_ = !entry.is_unreadable() && (in_own_file_ || opens_own_file(entry.line));
      if (!in_own_file_ || entry.kind == Kind::one_line) return;
      const std::vector<std::string_view> words = split(entry.line.text, " ");
      if (words.size() != 2 || !has_prose(words[0])) return;
      if (words[0] == "topology") parser_->set_topology(words[1] == "flat" ? Topology::flat : Topology::torus);
      if (words[0] != "checksum") continue;
      parser_->set_topology(options_.topology);
      in_own_file_ = false;
    }
  }

  std::optional<GameRecord> read_position() {
    std::optional<Reading> reading = parser_->next();
    if (!reading) return std::nullopt;
    Position& start = reading->parsed.position;
    if (!reading->parsed.has_side) start.set_side(options_.side.value_or(Side::black));
    const Replay replay = reading->moves ? play_text(engine_, start, *reading->moves) : Replay{start, {}};
    GameRecord record = make_record(start, replay, reading->parsed.line);
    record.has_side = reading->parsed.has_side || options_.side;
    record.fields = reading->fields;
    record.notes = notes_on(*reading);
    return record;
  }

  const Engine& engine_;
  std::unique_ptr<Rewound> rewound_;
  std::istream input_;
  RecordOptions options_;
  /// The first bytes choose one of these two.
  std::unique_ptr<WthorReader> wthor_;
  std::unique_ptr<Parser> parser_;
  bool in_own_file_ = false;
};

RecordReader::RecordReader(const Engine& engine, std::istream& input, const RecordOptions& options)
    : source_(std::make_unique<Source>(engine, input, options)) {}

RecordReader::~RecordReader() = default;

std::optional<GameRecord> RecordReader::next() { return source_->next(); }

const PlayerNames& RecordReader::players() const { return source_->players; }

}  // namespace othorro
