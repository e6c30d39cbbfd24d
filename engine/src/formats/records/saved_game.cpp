#include "othorro/saved_game.hpp"

#include <algorithm>
#include <sstream>

#include "formats/records/formats.hpp"
#include "formats/text/notations.hpp"
#include "othorro/limits.hpp"
#include "othorro/notation.hpp"
#include "othorro/number.hpp"

namespace othorro {

using namespace records;

namespace {

constexpr int saved_format = 2;
constexpr std::string_view torus_label = "% torus: ";
constexpr std::string_view flat_label = "% flat: ";
constexpr std::string_view format_label = "% format: ";
constexpr std::string_view person_label = "% you: ";
constexpr std::string_view opponent_label = "% opponent: ";

/// Whether the name can only be one of the library's own players: it is no command, and no path.
bool is_safe_player(std::string_view name) {
  constexpr std::size_t longest = 200;
  const auto fits = [](char c) {
    return is_letter(c) || is_digit(c) || std::string_view(":.,=+-").find(c) != std::string_view::npos;
  };
  const bool runs_command = lower(name).starts_with("gtp") || lower(name).starts_with("nboard");
  return !name.empty() && name.size() <= longest && !runs_command && std::all_of(name.begin(), name.end(), fits);
}

bool opens_saved_game(const Line& comment) {
  return comment.text.starts_with(torus_label) || comment.text.starts_with(flat_label);
}

Position saved_start(const Line& comment) {
  Cursor cursor(comment);
  const bool flat = cursor.take(flat_label);
  cursor.take(torus_label);
  const Line line = cursor.excerpt(cursor.rest().find('%'));
  Reading reading = read_one_line(line);
  reading.put_on(flat ? Topology::flat : Topology::torus);
  return reading.parsed.position;
}

/// Whether a comment is another line of a header. If so, `saved` takes what it says.
bool read_saved_setting(const Line& comment, SavedGame& saved) {
  Cursor cursor(comment);
  if (cursor.take(person_label)) {
    saved.person = parse_side(trimmed(cursor.rest())).value_or(saved.person);
  } else if (cursor.take(opponent_label)) {
    if (const std::string_view name = trimmed(cursor.rest()); is_safe_player(name)) saved.opponent = name;
  } else if (cursor.take(format_label)) {
    const std::optional<int> format = number_in<int>(trimmed(cursor.rest()));
    if (format > saved_format) {
      cursor.fail("a later version saved this game: this one reads formats up to " + std::to_string(saved_format));
    }
    return format.has_value();
  } else {
    return false;
  }
  return true;
}

}  // namespace

/// "% flat: BOARD X" heads a game if moves or more of a header follow it, and "% flat: some openings" does not.
std::optional<GameRecord> records::read_saved(const Engine& engine, Lookahead& lines) {
  for (;;) {
    std::vector<Line>& comments = lines.settings();
    const auto first = std::find_if(comments.begin(), comments.end(), opens_saved_game);
    if (first == comments.end()) return std::nullopt;
    const std::vector header(first, std::find_if(first + 1, comments.end(), opens_saved_game));
    comments.erase(comments.begin(), first + std::ssize(header));
    const auto names_person = [](const Line& line) { return line.text.starts_with(person_label); };
    const bool has_board = is_one_line({0, header[0].text.substr(header[0].text.find(':') + 1)});
    const bool has_person = std::any_of(header.begin(), header.end(), names_person);
    if (!has_board && !has_person) continue;

    Line moves;  // Up to a gap, after which they are another game.
    for (const bool is_last = comments.empty(); is_last && moves.text.size() <= max_line_bytes;
         lines.take_into(moves)) {
      const bool is_pass = lower(trimmed(lines[0].line.text)) == "pass";
      if ((moves.number != 0 && lines[0].after_gap) || !(lines[0].has_moves() || is_pass)) break;
    }
    SavedGame saved{Position(min_size)};
    const auto is_setting = [&](const Line& line) { return read_saved_setting(line, saved); };
    if (std::count_if(header.begin(), header.end(), is_setting) == 0 && moves.number == 0) continue;

    const PlayerNames players =
        saved.person == Side::black ? PlayerNames{"you", saved.opponent} : PlayerNames{saved.opponent, "you"};
    const Position start = saved_start(header[0]);
    return make_record(start, play_text(engine, start, moves), header[0].number, has_person ? players : PlayerNames{});
  }
}

std::string to_string(const SavedGame& saved) {
  std::string text;
  const auto add = [&](std::string_view label, const std::string& value) { text.append(label).append(value) += '\n'; };
  add(saved.start.topology() == Topology::flat ? flat_label : torus_label, to_string(saved.start));
  add(format_label, std::to_string(saved_format));
  add(person_label, saved.person == Side::black ? "Black" : "White");
  if (saved.opponent && is_safe_player(*saved.opponent)) add(opponent_label, *saved.opponent);
  add("", to_string(saved.moves));
  return text;
}

SavedGame read_saved_game(const Engine& engine, std::istream& input, const SavedGame& current) {
  SavedGame saved = current;
  Line lines{1, ""};
  bool has_header = false;
  LineReader reader(input);
  while (const std::optional<std::string> raw = reader.next()) {
    if (lines.text.size() > max_line_bytes) throw Error("it is no saved game: it is longer than the limit of 1 MiB");
    const Line line{reader.line(), tidy(*raw)};
    lines.text += line.text + '\n';
    if (opens_saved_game(line)) saved.start = saved_start(line);
    has_header = has_header || opens_saved_game(line);
    read_saved_setting(line, saved);
  }
  // A bare list of moves goes on from the current start. Any other text without a header gives a start of its own.
  std::istringstream again(lines.text);
  Lookahead entries(again);
  const bool is_bare_list =
      !entries[0].label && !opens_tag(entries[0].whole) &&
      (entries[0].has_moves() || entries[0].kind == Kind::end || lower(entries[0].line.text).starts_with("pass"));
  if (has_header || is_bare_list) {
    saved.moves = play_text(engine, saved.start, lines).moves;
    return saved;
  }
  const GameRecord record =
      parse_record(engine, lines.text, {.size = current.start.size(), .default_topology = current.start.topology()});
  return {record.start, record.moves, saved.person, saved.opponent};
}

bool may_save_over(std::istream& input) {
  try {
    const std::optional<std::string> first = LineReader(input).next();
    return !first || opens_saved_game({1, *first});
  } catch (const Error&) {
    return false;
  }
}

}  // namespace othorro
