#include "flags/shared_flags.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "terminal/files.hpp"
#include "terminal/output.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

/// The cores that this process may use, which under a job scheduler are not all of the machine's.
int available_cores() {
#ifdef CPU_COUNT
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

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

void declare_json(Flags& flags, bool& json) { flags.toggle("--json", json, "Print one JSON object a line"); }

void declare_backend(Flags& flags, EngineOptions& options) {
  flags.choice("--backend", options.backend, {{"bitboard", Backend::bitboard}, {"reference", Backend::reference}},
               "The fast engine (default), or the plain one");
}

Flag& declare_isa(Flags& flags, EngineOptions& options) {
  return flags.choice(
      "--isa", options.isa,
      {{"auto", std::nullopt}, {"portable", Isa::portable}, {"avx2", Isa::avx2}, {"avx512", Isa::avx512}},
      "The kernels (default: the best that the CPU has)");
}

void declare_hash(Flags& flags, EngineOptions& options) {
  constexpr std::uint64_t largest = std::uint64_t{1} << 30;
  flags.number("--hash MIB", options.hash_mib, 0, largest, "The most that the table may take; 0 is no table");
}

void declare_threads(Flags& flags, int& threads) {
  threads = std::clamp(available_cores(), 1, max_threads);
  flags.number("--threads N", threads, 1, max_threads, "Threads to use (default: all cores)");
}

void declare_engine(Flags& flags, EngineOptions& options) {
  declare_backend(flags, options);
  declare_isa(flags, options);
  declare_threads(flags, options.threads);
  declare_hash(flags, options);
}

void declare_one_thread(Flags& flags) {
  flags.add("--threads N", "No effect: one thread is used, so that node counts repeat",
            [](const std::string& text) { parse_number("--threads", text, 1, max_threads); });
}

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
