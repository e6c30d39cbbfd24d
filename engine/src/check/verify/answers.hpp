// The answers of the bitboards and of the reference.
#pragma once

#include "check/questions/question.hpp"

namespace othorro::verify {

/// The answer's text has all that both backends must agree on, and notes any contradiction in the engine's own results.
Answer ask_engine(const EngineOptions& options, const Question& question, const StopCheck& stop = {});
/// The same for the bitboards. An exception, such as for an illegal move in their best line, becomes a wrong answer.
Answer ask_kernels(Isa isa, const Question& question, const StopCheck& stop = {});

}  // namespace othorro::verify
