// The smaller questions that an answer is made from, so that a wrong one can be followed down to its cause.
#pragma once

#include <optional>
#include <vector>

#include "check/judge/expected.hpp"

namespace othorro::verify {

struct Subquestion {
  Question question;
  /// The move that leads to its position, if that is one ply on.
  std::optional<Move> move{};
};

/// The parts come most basic first. Each is of a more basic kind than `question`, or less deep.
std::vector<Subquestion> parts_of(const Question& question, const MoveLister& listing);

}  // namespace othorro::verify
