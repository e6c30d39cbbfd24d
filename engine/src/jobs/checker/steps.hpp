// Checks that each step of a proof follows by negamax. It uses the reference's rules, and a symmetry of its own.
#pragma once

#include "jobs/checker/proof_text.hpp"

namespace othorro::proof {

/// The first line that contradicts another, or does not follow from those of its children.
std::optional<ProofFault> check_steps(const std::vector<Line>& lines, const StopCheck& stop);

/// "at least -12", "at most +3".
std::string at_least(int score);
std::string at_most(int score);

}  // namespace othorro::proof
