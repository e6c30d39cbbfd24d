// Tells the formats apart, by their first bytes or their first line.
#include "othorro/records.hpp"

#include <algorithm>
#include <deque>
#include <istream>

#include "othorro/limits.hpp"
#include "records/formats.hpp"
#include "text/parser.hpp"

namespace othorro {
namespace {

using text::Cursor;
using text::Entry;
using text::Kind;
using text::Line;

/// Gives back the bytes that were looked at, and then the rest of a stream.
class Rewound : public std::streambuf {
 public:
  Rewound(std::string taken, std::streambuf& rest) : buffer_(std::move(taken)), rest_(rest) { offer(); }

 private:
  void offer() { setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size()); }

  int_type underflow() override {
    constexpr std::streamsize most = 1 << 16;
    if (rest_.sgetc() == traits_type::eof()) return traits_type::eof();
    buffer_.resize(std::clamp<std::streamsize>(rest_.in_avail(), 1, most));
    buffer_.resize(rest_.sgetn(buffer_.data(), buffer_.size()));
    offer();
    return traits_type::to_int_type(buffer_[0]);
  }

  std::string buffer_;
  std::streambuf& rest_;
};

/// The first line of one of the library's own files: "othorro-unit 1".
bool opens_own_file(const Line& line) { return line.text.starts_with("othorro-"); }

bool opens_game(const Line& line) {
  return records::GgfReader::opens(line) || records::opens_pgn(line) || records::is_fen(line) || opens_own_file(line);
}

bool is_move_list(const Entry& entry) {
  return (entry.kind == Kind::words || entry.kind == Kind::row) && text::leading_moves(entry.line).count > 0;
}

/// What a person should know of a position's text.
std::vector<std::string> notes_on(const text::Reading& reading) {
  std::vector<std::string> notes;
  if (reading.alphabet.has_numbers()) notes.emplace_back("0 is read as empty, 1 as Black, and 2 or -1 as White");
  if (reading.alphabet.has_zero_for_white() && reading.parsed.position.count(Cell::empty) == 0) {
    notes.emplace_back("0 is read as a white disc, so the board is full; write '-' for an empty square");
  }
  if (reading.fields.starts_with(';')) {
    const text::LeadingMoves found = text::leading_moves({0, reading.fields.substr(1)});
    const std::vector<std::string_view> words = text::split(reading.fields, " ;");
    const bool is_count = words.size() > 1 && text::is_number(words[1]);  // ";D1 4"
    if (!is_count && found.count > (found.is_whole ? 0 : 1)) {
      notes.emplace_back("the moves after the ';' are not played; with a space for the ';', they are");
    }
  } else if (text::leading_moves({0, reading.fields}).count > 0) {
    notes.emplace_back("the move after the side is not played, since other fields follow it");
  }
  return notes;
}

}  // namespace

class RecordReader::Source {
 public:
  Source(const Engine& engine, std::istream& input, const RecordOptions& options)
      : engine_(engine), input_(input.rdbuf()), options_(options) {}

  std::optional<GameRecord> next() {
    if (!parser_ && !wthor_) choose_format();
    if (wthor_) return wthor_->read(engine_, *input_.rdbuf());
    if (ggf_.has_more()) return ggf_.read(engine_, lines());
    skip_own_lines();
    if (std::optional<GameRecord> saved = read_saved()) return saved;

    const Entry& first = lines()[0];
    if (first.is_unreadable()) return read_position();
    if (records::GgfReader::opens(first.line)) return ggf_.read(engine_, lines());
    const bool has_tag = records::opens_pgn(first.with_comment());
    const bool has_moves = !has_tag && is_move_list(first);
    if (!has_tag && !has_moves && !records::is_fen(first.line)) return read_position();
    if (parser_->is_at_drawing()) {
      std::optional<GameRecord> record = read_position();
      if (record && has_moves)
        record->notes.emplace_back("moves above a board are taken for its title, and not played");
      return record;
    }
    if (has_tag) return records::read_pgn(engine_, lines());
    if (has_moves) return read_move_list();
    const Line line = lines().take().line;
    const Position position = records::read_fen(Cursor(line), options_.topology);
    return records::make_record(position, {position, {}}, line.number);
  }

 private:
  text::Lookahead& lines() { return parser_->lines(); }

  void choose_format() {
    std::streambuf& input = *input_.rdbuf();
    if (records::WthorReader::may_start_with(input.sgetc())) {
      std::string header(records::WthorReader::header_bytes, '\0');
      header.resize(input.sgetn(header.data(), header.size()));
      if (records::WthorReader::is_header(header)) {
        wthor_ = std::make_unique<records::WthorReader>(header);
        return;
      }
      rewound_ = std::make_unique<Rewound>(header, input);
      input_.rdbuf(rewound_.get());
    }
    parser_ = std::make_unique<text::Parser>(input_, options_.topology, opens_game);
  }

  /// A work unit's positions come between lines of a name and a value, of which only the topology matters.
  void skip_own_lines() {
    for (;; lines().drop(1)) {
      const Entry& entry = lines()[0];
      in_own_file_ = !entry.is_unreadable() && (in_own_file_ || opens_own_file(entry.line));
      if (!in_own_file_ || entry.kind == Kind::one_line) return;
      const std::vector<std::string_view> words = text::split(entry.line.text, " ");
      if (words.size() != 2 || !text::has_prose(words[0])) return;
      if (words[0] == "topology") parser_->set_topology(words[1] == "flat" ? Topology::flat : Topology::torus);
      if (words[0] != "checksum") continue;
      parser_->set_topology(options_.topology);
      in_own_file_ = false;
    }
  }

  /// A comment such as "% flat: BOARD X" heads a saved game if moves or the rest of a header follow it.
  std::optional<GameRecord> read_saved() {
    for (Line& comment : lines().take_settings()) settings_.push_back(std::move(comment));
    while (!settings_.empty()) {
      const Line first = std::move(settings_.front());
      settings_.pop_front();
      if (!records::opens_saved_game(first)) continue;
      std::vector<Line> header;
      for (; !settings_.empty() && !records::opens_saved_game(settings_.front()); settings_.pop_front()) {
        header.push_back(settings_.front());
      }
      if (!records::is_saved_header(first, header)) continue;
      const std::vector<Line> moves = settings_.empty() ? take_saved_moves() : std::vector<Line>();
      SavedGame saved{Position(min_size)};
      bool has_header = false;
      for (const Line& line : header) has_header = records::read_saved_setting(line, saved) || has_header;
      if (!has_header && moves.empty()) continue;

      const Position start = records::saved_start(first);
      GameRecord record = records::make_record(start, text::play_lines(engine_, start, moves), first.number);
      if (options_.topology == Topology::flat && start.topology() == Topology::torus) {
        record.notes.emplace_back("the game was saved on a torus, and stays on one");
      }
      return record;
    }
    return std::nullopt;
  }

  /// Up to a gap, after which moves are another game.
  std::vector<Line> take_saved_moves() {
    std::vector<Line> moves;
    constexpr std::size_t most_lines = 2 * max_size * max_size;
    const auto is_pass = [](const Line& line) { return text::lower(text::trimmed(line.text)) == "pass"; };
    while ((moves.empty() || !lines()[0].after_gap) && (is_move_list(lines()[0]) || is_pass(lines()[0].line)) &&
           moves.size() < most_lines) {
      moves.push_back(lines().take().line);
    }
    return moves;
  }

  /// A game is a line, unless its moves are numbered.
  GameRecord read_move_list() {
    const bool numbered = text::trimmed(lines()[0].line.text).starts_with("1.");
    const std::vector<Line> moves =
        numbered ? records::take_move_text(lines(), false) : std::vector{lines().take().with_comment()};
    std::optional<Position> start;
    try {
      start = Position::start(options_.size, options_.topology);
    } catch (const Error& error) {
      Cursor(moves.front()).fail(error.what());
    }
    start->set_side(options_.side.value_or(Side::black));
    return records::make_record(*start, text::play_lines(engine_, *start, moves), moves.front().number);
  }

  std::optional<GameRecord> read_position() {
    std::optional<text::Reading> reading = parser_->next();
    if (!reading) return std::nullopt;
    Position& start = reading->parsed.position;
    if (!reading->parsed.has_side) start.set_side(options_.side.value_or(Side::black));
    const Replay replay = reading->moves ? text::play_lines(engine_, start, {&*reading->moves, 1}) : Replay{start, {}};
    GameRecord record = records::make_record(start, replay, reading->parsed.line);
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
  std::unique_ptr<records::WthorReader> wthor_;
  std::unique_ptr<text::Parser> parser_;
  records::GgfReader ggf_;
  std::deque<Line> settings_;
  bool in_own_file_ = false;
};

RecordReader::RecordReader(const Engine& engine, std::istream& input, const RecordOptions& options)
    : source_(std::make_unique<Source>(engine, input, options)) {}

RecordReader::~RecordReader() = default;

std::optional<GameRecord> RecordReader::next() { return source_->next(); }

}  // namespace othorro
