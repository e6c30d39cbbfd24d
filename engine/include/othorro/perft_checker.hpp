// Checks another program's perft, and divides down to the board where it goes wrong.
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
  /// From the position that was checked, with the passes.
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
  /// After a failure, the deepest wrong count so far.
  std::optional<PerftFault> fault{};
  /// Why the check was cut short, in one line: a crash, a hang, nonsense, or "?". The program is then of no more use.
  std::optional<std::string> failure{};

  [[nodiscard]] bool agree() const { return !fault && !failure; }
};

class PerftChecker {
 public:
  /// Starts `command` once with /bin/sh. Of the options, it takes the timeout and the stop check.
  explicit PerftChecker(const std::string& command, const VerifyOptions& options = {});
  ~PerftChecker();

  /// `engine` gives the right counts.
  PerftVerdict check(const Engine& engine, const Position& position, int depth);

  /// The wrong move or flip behind a fault, if the program also answers `moves`. With `shrink`, it is on as small a
  /// board as is found, of a size that the program has been asked about; if `moves` does not show it, it is then the
  /// wrong count. A program that cannot take that question is started again, and is not asked it twice.
  std::optional<Mismatch> narrow_down(const PerftFault& fault, bool shrink);

 private:
  std::string command_;
  VerifyOptions options_;
  std::unique_ptr<verify::Program> program_;
  std::set<int> sizes_;
  bool answers_moves_ = true;
};

}  // namespace othorro
