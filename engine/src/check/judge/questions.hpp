// What another program is asked. It may be a hundred times slower than the reference.
#pragma once

#include <vector>

#include "check/questions/question.hpp"
#include "check/questions/samples.hpp"

namespace othorro::verify {

Samples program_samples(const VerifyOptions& options);

/// The first question is Check::moves. The program may not answer all the other kinds.
std::vector<Question> program_questions(const Sample& sample);

}  // namespace othorro::verify
