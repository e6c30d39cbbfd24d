// Checks another program's perft, and follows a wrong count down the tree to the board where it arises.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "othorro/engine.hpp"
#include "othorro/verify.hpp"

namespace othorro {

namespace verify {
class Program;
}

/// A board whose count is wrong while all its children's are right, so the fault is in its own moves or flips.
struct PerftFault {
  Position position;
  /// The moves, passes included, that lead here from the position that was checked.
  std::vector<Move> moves{};
  /// The depth that is left here, and the two counts at that depth.
  int depth = 0;
  std::uint64_t expected = 0;
  std::int64_t actual = 0;
  /// The line that asks the program this again.
  std::string question{};
};

struct PerftVerdict {
  /// The right count, and the program's if it gave one.
  std::uint64_t expected = 0;
  std::optional<std::int64_t> actual{};
  /// The time that each of the two counts took, without the program's start-up.
  double seconds = 0;
  std::optional<double> actual_seconds{};
  /// Where the count goes wrong. After a failure, this is only the deepest wrong count that had been found.
  std::optional<PerftFault> fault{};
  /// Why the check was cut short, in one line: a crash, a hang, nonsense, or "?". The program is then of no more use.
  std::optional<std::string> failure{};

  [[nodiscard]] bool agree() const { return !fault && !failure; }
};

class PerftChecker {
 public:
  /// Starts `command` once with /bin/sh. Only the options `timeout` and `stop` are used.
  explicit PerftChecker(const std::string& command, const VerifyOptions& options = {});
  ~PerftChecker();

  /// `engine` gives the right counts.
  PerftVerdict check(const Engine& engine, const Position& position, int depth);

  /// Asks the program `moves`, to find the wrong move or flip behind a fault. A program that breaks down on that
  /// question is restarted, and is not asked it again. `shrink` also looks for a smaller board, among the sizes checked
  /// so far; if `moves` shows nothing wrong, it shrinks the wrong count instead.
  std::optional<Mismatch> narrow_down(const PerftFault& fault, bool shrink);

 private:
  void warm_up(const Engine& engine, const Position& position);

  std::string command_;
  VerifyOptions options_;
  std::unique_ptr<verify::Program> program_;
  std::set<int> sizes_;
  bool answers_moves_ = true;
};

}  // namespace othorro
