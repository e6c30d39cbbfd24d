#include "commands/saved_game.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "flags/playing.hpp"
#include "othorro/line_reader.hpp"
#include "othorro/notation.hpp"
#include "othorro/reader.hpp"
#include "render/drawing.hpp"
#include "terminal/files.hpp"

namespace othorro::cli {
namespace {

constexpr std::string_view torus_label = "% torus: ";
constexpr std::string_view flat_label = "% flat: ";
constexpr std::string_view person_label = "% you: ";

bool holds_something_else(const std::string& path) {
  if (path == "-" || !std::filesystem::is_regular_file(path)) return false;
  InputFile file(path);
  const std::optional<std::string> first = LineReader(file.stream()).next();
  return first && !first->starts_with(torus_label) && !first->starts_with(flat_label);
}

}  // namespace

void save_game(const std::string& path, const SavedGame& saved) {
  if (holds_something_else(path))
    throw Error(path + " exists and is not a game that was saved here: choose another name");
  const Position& start = saved.game.start();
  write_file(path, fmt::format("{}{}\n{}{}\n{}\n", start.topology() == Topology::flat ? flat_label : torus_label,
                               to_string(start), person_label, side_name(saved.person), to_string(saved.game.moves())));
}

SavedGame load_game(const Engine& engine, const std::string& path, const SavedGame& current) {
  InputFile file(path);
  LineReader lines(file.stream());
  Position start = current.game.start();
  Side person = current.person;
  std::string text;
  try {
    while (const std::optional<std::string> line = lines.next()) {
      const auto after = [&](std::string_view label) { return line->substr(label.size()); };
      if (line->starts_with(torus_label)) start = parse_position(after(torus_label), Topology::torus).position;
      if (line->starts_with(flat_label)) start = parse_position(after(flat_label), Topology::flat).position;
      if (line->starts_with(person_label)) person = parse_side(after(person_label)).value_or(person);
      (text += *line) += '\n';
      if (text.size() > max_line_bytes) throw Error("it is longer than the limit of 1 MiB");
    }
  } catch (const Error& error) {
    throw Error(fmt::format("{} is not a saved game: {}", file.name(), error.what()));
  }
  return {replay(engine, start, text, file.name()), person};
}

}  // namespace othorro::cli
