// The run behind verify_bitboards and verify_in_workers, which differ only in how they ask the kernels.
#pragma once

#include <functional>
#include <vector>

#include "check/questions/question.hpp"
#include "check/questions/samples.hpp"

namespace othorro::verify {

/// What the bitboards are asked about a position. Within each kind, the cheapest question comes first.
std::vector<Question> bitboard_questions(const Sample& sample);

/// Gives the answers of one instruction set's kernels. It takes many questions at once, since the kernels may be in
/// another process, and several threads may call it at the same time.
using AskKernels = std::function<Answers(Isa, const std::vector<Question>&)>;

VerifyReport compare_kernels(const VerifyOptions& options, const AskKernels& ask);

}  // namespace othorro::verify
