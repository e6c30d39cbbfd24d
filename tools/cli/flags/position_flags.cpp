#include "flags/position_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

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

}  // namespace

void PositionFlags::declare_board(Flags& flags) {
  flags.number("--size N", size_, min_size, max_size, "The start position on NxN (default: 8)");
  flags.toggle("--flat", flat_, "Classic Othello: a board with edges");
}

void PositionFlags::declare(Flags& flags) {
  declare_board(flags);
  flags.text("--position TEXT", text_, "One position: a line, a grid or an OCaml value");
  flags.text("--file PATH", path_, "Positions from a file; - is standard input");
  flags.add("--side black|white", "Who moves, where the text does not say", [this](const std::string& word) {
    side_ = parse_side(word);
    if (!side_) throw Error(fmt::format("--side must be black or white, not '{:.40}'", word));
  });
  flags.text("--moves TEXT", moves_, "Play these moves first");
}

Position PositionFlags::settle(ParsedPosition parsed) const {
  const int size = parsed.position.size();
  if (size_ && *size_ != size) throw Error(fmt::format("the position is {0}x{0}, but --size is {1}", size, *size_));
  if (!parsed.has_side) {
    parsed.position.set_side(side_.value_or(Side::black));
    if (!side_ && !side_noted_) note("no side to move is given, so Black moves; --side chooses");
    side_noted_ = true;
  }
  return parsed.position;
}

Position PositionFlags::after_moves(const Engine& engine, const Position& start) const {
  if (moves_.empty()) return start;
  return within("--moves", [&] { return play_moves(engine, start, moves_).position; });
}

Exit PositionFlags::for_each_in_file(const std::function<Exit(const Position&)>& visit) const {
  InputFile file(*path_);
  PositionReader reader(file.stream(), topology());
  std::optional<Exit> worst;
  for (;;) {
    throw_if_interrupted();
    Exit status = Exit::bad_input;
    try {
      const std::optional<ParsedPosition> parsed = reader.next();
      if (!parsed) break;
      status = within(fmt::format("line {}", parsed->line), [&] { return visit(settle(*parsed)); });
    } catch (const Error& error) {
      note(fmt::format("{}: {}", file.name(), error.what()));
    }
    worst = std::max(worst.value_or(status), status);
  }
  if (!worst) throw Error(file.name() + " holds no position");
  return *worst;
}

Exit PositionFlags::for_each_start(const std::function<Exit(const Position&)>& visit) const {
  if (text_ && path_) throw Error("give --position or --file, not both");
  if (path_) return for_each_in_file(visit);
  if (text_) return visit(settle(within("--position", [&] { return parse_position(*text_, topology()); })));
  constexpr int default_size = 8;
  Position start = Position::start(size_.value_or(default_size), topology());
  start.set_side(side_.value_or(Side::black));
  return visit(start);
}

Exit PositionFlags::for_each(const Engine& engine, const std::function<Exit(const Position&)>& visit) const {
  return for_each_start([&](const Position& start) { return visit(after_moves(engine, start)); });
}

Position PositionFlags::only_start() const {
  std::optional<Position> found;
  const Exit status = for_each_start([&](const Position& start) {
    // Not an Error, which would be taken for one bad line.
    if (found) throw std::invalid_argument("--file holds several positions, and this command takes one");
    found = start;
    return Exit::done;
  });
  if (status != Exit::done) throw Error("this command needs a file of one good position");
  return *found;
}

Position PositionFlags::only(const Engine& engine) const { return after_moves(engine, only_start()); }

}  // namespace othorro::cli
