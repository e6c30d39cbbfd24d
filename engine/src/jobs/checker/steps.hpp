// Reads a proof's lines, and checks that each step follows by negamax. It uses the reference's rules, and a symmetry of
// its own.
#pragma once

#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "othorro/proof.hpp"

namespace othorro::proof {

/// lower <= score <= upper, for the side to move.
struct Bounds {
  int lower;
  int upper;
};

struct Line {
  std::uint64_t number;
  Position position;
  Bounds bounds;
  bool is_leaf;
};

struct Text {
  /// Up to the fault, if there is one.
  std::vector<Line> lines;
  /// A line that cannot be read, or a missing end.
  std::optional<ProofFault> fault;
  /// The last line gives another number of claims. A step that lacks one says better which is missing.
  std::optional<ProofFault> miscount;
};

/// Text whose first line is not that of a proof is an Error.
Text read(std::istream& input, const StopCheck& stop);

/// All the lines of a proof, by position. Each check returns the reason for a fault, if it finds one.
class Claims {
 public:
  /// Finds a line that cannot be true beside the earlier ones about its position.
  std::optional<std::string> add(const Line& line);
  /// Once all lines are added: finds a step, or any line about a finished game, that does not follow.
  std::optional<std::string> check(const Line& line);
  /// Finds a leaf that the lines of its own children contradict. That can save a long solve.
  [[nodiscard]] std::optional<std::string> check_against_children(const Line& leaf) const;

  /// Once all lines are checked: for each line that `first` may rest on, by number, how many steps below it that lies.
  [[nodiscard]] std::map<std::uint64_t, int> distances_from(const Line& first) const;

 private:
  struct Entry {
    Bounds bounds;
    std::vector<std::uint64_t> lines{};
    std::vector<const Entry*> children{};
  };

  struct Known {
    Bounds bounds;
    const Entry* entry = nullptr;  ///< Null if the bounds come from the rules alone.
  };

  [[nodiscard]] Known find(const Position& position) const;

  std::map<std::string, Entry> entries_;
};

/// "at least -12", "at most +3".
std::string at_least(int score);
std::string at_most(int score);

}  // namespace othorro::proof
