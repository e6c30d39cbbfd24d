// Checks that each step of a proof follows by negamax. It uses the reference's rules, and a symmetry of its own.
#pragma once

#include <map>
#include <string>

#include "jobs/checker/proof_text.hpp"

namespace othorro::proof {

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
