// What the page asks of the engine. src/engine/protocol.ts describes each request, its news and its result.
#pragma once

#include "bindings/values.hpp"

namespace othorro::page {

// games.cpp
Json answer_start(const val& request);
Json answer_replay(const val& request);
Json answer_read(const val& request);
Json answer_choose(const val& request);
Json answer_match(const val& request);

// analysis.cpp
Json answer_values(const val& request);
Json answer_annotate(const val& request);
Json answer_tree(const val& request);
Json answer_race(const val& request);
Json answer_perft(const val& request);

}  // namespace othorro::page
