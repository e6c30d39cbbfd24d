// Marks a solution of the specification, question by question.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "othorro/verify.hpp"

namespace othorro {

enum class Mark : std::uint8_t {
  right,
  wrong,    ///< The function has a fault of its own, which may be a crash or a timeout.
  follows,  ///< Its answers are wrong only because it calls a wrong function.
  missing
};

/// "right", "wrong", "follows" or "missing".
std::string to_string(Mark mark);

struct MarkedQuestion {
  Exercise exercise{};
  Mark mark = Mark::missing;
  std::uint64_t answers = 0;
  /// One of the wrong answers. For Mark::wrong, the expected answer takes the solution's earlier functions to be right.
  std::optional<Mismatch> mismatch{};
  /// Whether an answer took longer than the timeout. The function may then be right, but slow.
  bool timed_out = false;
};

struct Grade {
  /// One for each of marked_exercises(); none after a failure.
  std::vector<MarkedQuestion> questions{};
  /// The known mistakes that would give all the solution's answers, if any would.
  std::vector<Explanation> explanations{};
  /// Why the solution did not load. This is often the compiler's own message, and may have several lines.
  std::optional<std::string> failure{};
  /// What a teacher should know beside the marks, such as that an alpha-beta misses cutoffs.
  std::vector<std::string> remarks{};
  /// Whether the solution used up its total time. The marks are then for the questions so far, and it does not pass.
  bool is_cut_short = false;

  [[nodiscard]] bool passed() const;
};

inline constexpr std::chrono::seconds default_grading_time{120};

/// All the questions of the specification but the second, which only prints.
std::vector<Exercise> marked_exercises();

/// `command` starts one of Othorro's adapters on a solution. /bin/sh runs it, and runs it again after a crash or a
/// timeout. If a helper such as `opposant` is wrong, its name is appended to the command, and the adapter replaces it.
/// It gets the positions of verify_program, until its answers have taken `total_time`. The options `isas`, `threads`
/// and `on_progress` are ignored.
Grade grade_solution(const std::string& command, const VerifyOptions& options = {},
                     std::chrono::duration<double> total_time = default_grading_time);

}  // namespace othorro
