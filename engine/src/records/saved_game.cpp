#include "othorro/saved_game.hpp"

#include <algorithm>

#include "othorro/limits.hpp"
#include "othorro/notation.hpp"
#include "othorro/number.hpp"
#include "records/formats.hpp"
#include "text/one_line.hpp"

namespace othorro {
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
    return text::is_letter(c) || text::is_digit(c) || std::string_view(":.,=+-").find(c) != std::string_view::npos;
  };
  return !name.empty() && name.size() <= longest && !text::lower(name).starts_with("gtp") &&
         std::all_of(name.begin(), name.end(), fits);
}

}  // namespace

bool records::opens_saved_game(const text::Line& comment) {
  return comment.text.starts_with(torus_label) || comment.text.starts_with(flat_label);
}

bool records::is_saved_header(const text::Line& first, std::span<const text::Line> others) {
  const auto names_person = [](const text::Line& line) { return line.text.starts_with(person_label); };
  return text::is_one_line({first.number, first.text.substr(first.text.find(':') + 1)}) ||
         std::any_of(others.begin(), others.end(), names_person);
}

Position records::saved_start(const text::Line& comment) {
  text::Cursor cursor(comment);
  const bool flat = cursor.take(flat_label);
  cursor.take(torus_label);
  text::Line line = cursor.rest_as_line();
  line.text.resize(text::uncommented(line.text).size());
  return text::read_one_line(line, flat ? Topology::flat : Topology::torus).parsed.position;
}

bool records::read_saved_setting(const text::Line& comment, SavedGame& saved) {
  text::Cursor cursor(comment);
  if (cursor.take(person_label)) {
    saved.person = parse_side(text::trimmed(cursor.rest())).value_or(saved.person);
  } else if (cursor.take(opponent_label)) {
    if (const std::string_view name = text::trimmed(cursor.rest()); is_safe_player(name)) saved.opponent = name;
  } else if (cursor.take(format_label)) {
    const std::optional<int> format = number_in<int>(text::trimmed(cursor.rest()));
    if (format > saved_format) {
      cursor.fail("a later version saved this game: this one reads formats up to " + std::to_string(saved_format));
    }
    return format.has_value();
  } else {
    return false;
  }
  return true;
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
  std::vector<text::Line> lines;
  std::size_t bytes = 0;
  LineReader reader(input);
  while (const std::optional<std::string> raw = reader.next()) {
    bytes += raw->size() + 1;
    if (bytes > max_line_bytes) throw Error("it is no saved game: it is longer than the limit of 1 MiB");
    const text::Line& line = lines.emplace_back(text::Line{reader.line(), text::tidy(*raw)});
    if (records::opens_saved_game(line)) saved.start = records::saved_start(line);
    records::read_saved_setting(line, saved);
  }
  saved.moves = text::play_lines(engine, saved.start, lines).moves;
  return saved;
}

bool may_save_over(std::istream& input) {
  try {
    const std::optional<std::string> first = LineReader(input).next();
    return !first || records::opens_saved_game({1, *first});
  } catch (const Error&) {
    return false;
  }
}

}  // namespace othorro
