// Times another program's minmax and alpha-beta, for a comparison.
#pragma once

#include <string>

#include "othorro/search.hpp"

namespace othorro {

/// /bin/sh runs `command`, which is asked `minmax` and `alphabeta` as docs/judge.md says, and runs it again after an
/// answer that came too late. Its start-up is not timed. A crash or nonsense is an Error.
OtherSearch searches_of_program(const std::string& command, const StopCheck& stop = {});

}  // namespace othorro
