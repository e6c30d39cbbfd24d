// Checks the bitboards, or another program, against the reference.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "othorro/isa.hpp"
#include "othorro/position.hpp"
#include "othorro/stop.hpp"

namespace othorro {

/// A kind of question. `moves` covers the legal moves and the boards that they lead to.
enum class Check : std::uint8_t {
  moves,
  evaluation,
  perft,
  minmax,
  alpha_beta,
  ordered,
  solve,
  // Only for another program that says it answers them.
  start,
  opponent,
  cell,
  copy,
  mobility,
  material,
  greedy,
  combat,
  winner,
  minmax_for,
  alpha_beta_for,
  place,
  greedy_with,
  combat_with,
  minmax_with,
  alpha_beta_with,
  // Only grade_solution asks these two halves of `moves`.
  list,
  play
};

/// Its name in docs/verify.md or docs/judge.md, such as "moves" or "alpha-beta".
std::string to_string(Check check);

struct VerifyOptions {
  /// By default every size, or 2 to 12 for another program.
  std::vector<int> sizes{};
  /// For each size. By default fewer on larger boards, and every 3x3 board besides.
  std::optional<int> positions{};
  /// The report depends on the seed, and not on the number of threads.
  std::uint64_t seed = 1;
  StopCheck stop{};
  /// Told the share of the work that is done, from 0 to 1. It is called from any thread, but from one at a time.
  std::function<void(double)> on_progress{};

  /// For the bitboards. By default all that the CPU has.
  std::vector<Isa> isas{};
  /// Flat boards alone. By default tori, and for the bitboards also walls and flat boards.
  bool flat = false;
  /// For the bitboards.
  int threads = 1;
  /// For another program: the time allowed for each answer.
  std::chrono::duration<double> timeout{10};
};

/// What the reference, or what was checked, says about a position.
struct Finding {
  /// Such as "c1 d2", "304" or "value 3, move c1".
  std::string text{};
  /// The board after Mismatch::move, unless that move is said to be illegal; or the board that a question asks for.
  std::optional<Position> board{};
};

/// A wrong answer that was followed down to a wrong part of it.
struct TrailStep {
  /// The line that asks it.
  std::string question{};
  /// The move that leads to the wrong part, if that is one ply on.
  std::optional<Move> move{};
};

/// A wrong answer, on as small a position as could be found. A structured binding unpacks its first eight members;
/// `player` and `trail` go by name.
struct Mismatch {
  Position position;
  Check check = Check::moves;
  /// For perft and the searches.
  int depth = 0;
  /// Who is wrong: an instruction set, or "the program".
  std::string culprit{};
  /// For Check::moves: the first move that the two differ on.
  std::optional<Square> move{};
  Finding expected{};
  Finding actual{};
  /// The line that asks another program this again.
  std::string question{};
  /// For a search that names a player: whose value it is.
  std::optional<Side> player{};
  /// The larger wrong answers that led to this one before it was shrunk, the largest first.
  std::vector<TrailStep> trail{};

  // For structured bindings, with std::tuple_size and std::tuple_element below.
  template <std::size_t Index>
  [[nodiscard]] auto& get() {
    return std::get<Index>(std::tie(position, check, depth, culprit, move, expected, actual, question));
  }
  template <std::size_t Index>
  [[nodiscard]] const auto& get() const {
    return std::get<Index>(std::tie(position, check, depth, culprit, move, expected, actual, question));
  }
};

/// A numbered question of the specification.
struct Exercise {
  int number = 0;
  /// Such as "joue_coup".
  std::string function{};
};

/// A known mistake, or another reading of the specification.
struct Explanation {
  std::string name{};
  std::string detail{};
  /// The specification does not rule it out.
  bool left_open = false;
};

struct CheckCount {
  Check check = Check::moves;
  std::uint64_t answers = 0;
  std::uint64_t wrong = 0;
  std::uint64_t skipped = 0;
  /// The greatest depth on any size, and the greatest that every size reached. For the solver, empty squares.
  int deepest = 0;
  int depth_on_every_size = 0;
};

struct VerifyReport {
  std::vector<int> sizes{};
  /// The positions that got an answer, and those that got a wrong one.
  std::uint64_t positions = 0;
  std::uint64_t mismatches = 0;
  std::vector<CheckCount> checks{};
  std::optional<Mismatch> first{};
  /// What accounts for another program's answers, if anything known does.
  std::vector<Explanation> explanations{};
  /// Why the run was cut short or proves nothing, in one line: an exception, a crash, a hang, nonsense, or no answer
  /// but "?".
  std::optional<std::string> failure{};
  /// For another program: those that none of its answers covers.
  std::vector<Exercise> unchecked{};

  [[nodiscard]] bool passed() const { return mismatches == 0 && !failure; }
};

/// The kernels run in forked processes, so that a crash or a hang of theirs is a mismatch. Other threads may
/// be at work meanwhile.
VerifyReport verify_bitboards(const VerifyOptions& options = {});
/// Starts `command` once with /bin/sh and asks it questions, a line each. docs/judge.md has the protocol.
VerifyReport verify_program(const std::string& command, const VerifyOptions& options = {});

}  // namespace othorro

template <>
struct std::tuple_size<othorro::Mismatch> : std::integral_constant<std::size_t, 8> {};

template <std::size_t Index>
struct std::tuple_element<Index, othorro::Mismatch>
    : std::remove_reference<decltype(std::declval<othorro::Mismatch&>().get<Index>())> {};
