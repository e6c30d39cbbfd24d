// The run behind verify_bitboards, open to any subject so that tests can feed it faulty ones.
#pragma once

#include <vector>

#include "check/questions/question.hpp"

namespace othorro::verify {

/// The subjects are asked from several threads at once.
VerifyReport compare_with_reference(const std::vector<Subject>& subjects, const VerifyOptions& options);

/// The same with one subject for each instruction set in `options`, whose answers come from `ask`.
VerifyReport compare_kernels(const VerifyOptions& options,
                             const std::function<Answers(Isa, const std::vector<Question>&)>& ask);

}  // namespace othorro::verify
