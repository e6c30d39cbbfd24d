// Checks the bitboards, or another program, against the reference.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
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
  // These are asked only of another program, and only if it announces that it answers them.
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

/// The check's name in docs/verify.md or docs/judge.md, such as "moves" or "alpha-beta".
std::string to_string(Check check);

struct VerifyOptions {
  /// By default every size, or 2 to 12 for another program.
  std::vector<int> sizes{};
  /// The number of positions of each size. By default larger boards get fewer, and every 3x3 board is checked too.
  std::optional<int> positions{};
  /// The report depends on the seed, and not on the number of threads.
  std::uint64_t seed = 1;
  StopCheck stop{};
  /// Receives the share of the work that is done, from 0 to 1. Any thread may call it, but only one at a time.
  std::function<void(double)> on_progress{};

  /// The instruction sets whose kernels are checked. By default, all that the CPU has.
  std::vector<Isa> isas{};
  /// Checks only flat boards. Otherwise another program gets tori, and the bitboards also get walls and flat boards.
  bool flat = false;
  /// The threads that check the bitboards. Another program is asked one question at a time.
  int threads = 1;
  /// The time that another program has for each answer.
  std::chrono::duration<double> timeout{10};
};

/// One side of a Mismatch: the reference's answer, or the wrong one.
struct Finding {
  /// Such as "c1 d2", "304" or "value 3, move c1".
  std::string text{};
  /// The board that the question asks for, or the one after Mismatch::move if this answer lists that move.
  std::optional<Position> board{};
};

/// A wrong answer that was traced to a smaller one, as a search's value is to that of one of its moves.
struct TrailStep {
  /// The question, as a line of the protocol.
  std::string question{};
  /// The move that leads to the smaller question's position, if that is one ply later.
  std::optional<Move> move{};
};

/// A wrong answer, on as small a position as could be found.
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
  /// Whether the specification allows this reading too.
  bool left_open = false;
};

struct CheckCount {
  Check check = Check::moves;
  std::uint64_t answers = 0;
  std::uint64_t wrong = 0;
  std::uint64_t skipped = 0;
  /// The greatest depth on any size, and the greatest that every size reached. For the solver they count empty squares.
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
  /// The known mistakes that would give another program's answers, if any would.
  std::vector<Explanation> explanations{};
  /// Why the run was cut short or proves nothing, in one line: an exception, a crash, a hang, nonsense, or no answer
  /// but "?".
  std::optional<std::string> failure{};
  /// For another program: the questions of the specification that none of its answers covers.
  std::vector<Exercise> unchecked{};
  /// For another program: what its answers show that is no wrong answer, or that no Explanation names.
  std::vector<std::string> remarks{};

  [[nodiscard]] bool passed() const { return mismatches == 0 && !failure; }
};

/// Checks the bitboards on threads of this process. A kernel that crashes or hangs takes its caller with it.
VerifyReport verify_bitboards(const VerifyOptions& options = {});
/// The same check, with the kernels in worker processes, so that a crash or a hang is reported as a mismatch. /bin/sh
/// runs `command` for each worker, which must reply to each line of its input with the line from answer_as_worker.
VerifyReport verify_in_workers(const std::string& command, const VerifyOptions& options = {});
/// A worker's reply to one request, which holds many questions. `before_question` lets the worker limit the time and
/// memory of each. One that passes a limit replies with "!" and the reason instead, such as "!did not end", and exits.
std::string answer_as_worker(std::string_view request, const std::function<void(const Position&)>& before_question);

/// Checks another program. /bin/sh runs `command` once, and it is asked one question a line, as docs/judge.md says.
VerifyReport verify_program(const std::string& command, const VerifyOptions& options = {});

}  // namespace othorro
