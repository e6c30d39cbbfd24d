// The answers of the bitboards and of the reference.
#pragma once

#include "check/questions/question.hpp"

namespace othorro::verify {

/// What an Engine with these options answers: all that must be equal on both backends, and whatever contradicts it.
Answer ask_engine(const EngineOptions& options, const Question& question, const StopCheck& stop = {});

}  // namespace othorro::verify
