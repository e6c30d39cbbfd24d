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
  wrong,    ///< It has a fault of its own, which may be a crash or a hang.
  follows,  ///< Its answers are wrong only because a function that it calls is.
  missing
};

/// "right", "wrong", "follows" or "missing".
std::string to_string(Mark mark);

struct MarkedQuestion {
  Exercise exercise{};
  Mark mark = Mark::missing;
  std::uint64_t answers = 0;
  /// One of its wrong answers. For a fault of its own, what is expected follows from the solution's earlier functions.
  std::optional<Mismatch> mismatch{};
  /// Whether an answer took longer than the timeout. The function may then be right, but slow.
  bool timed_out = false;
};

struct Grade {
  /// One for each of marked_exercises(); none after a failure.
  std::vector<MarkedQuestion> questions{};
  /// The known mistakes that account for all its answers, if some do.
  std::vector<Explanation> explanations{};
  /// Why it did not load: often a compiler's message, of several lines, and as the compiler wrote it.
  std::optional<std::string> failure{};

  [[nodiscard]] bool passed() const;
};

/// All the questions of the specification but the second, which only prints.
std::vector<Exercise> marked_exercises();

/// `command` starts one of the shipped adapters on a solution, and is run by /bin/sh: again after a crash or a hang,
/// and perhaps with the names of functions for the adapter to mend added to it. Of the options, it takes the sizes, the
/// positions, the seed, the timeout and the stop check. It does not go through every 3x3 board.
Grade grade_solution(const std::string& command, const VerifyOptions& options = {});

}  // namespace othorro
