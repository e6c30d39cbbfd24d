// What the page asks of the engine, and how values pass between JavaScript and the library. src/engine/protocol.ts
// describes each request, its news and its result.
#pragma once

#include <emscripten/val.h>

#include <string>

#include "othorro/engine.hpp"
#include "othorro/game.hpp"
#include "report/json.hpp"

namespace othorro::page {

using emscripten::val;

/// The hash table is small, because a browser commits all its memory at once.
inline constexpr EngineOptions page_engine{.hash_mib = 32};

val json_to_script(const Json& json);

std::string text_in(const val& object, const char* key);
int number_in(const val& object, const char* key);

/// The game of a request: its `start` and its `moves`. The page draws no board above 16x16, so that is an Error.
Game game_in(const val& request);
Json game_as_json(const Position& start, const std::vector<Move>& moves);
/// The request's `evaluate`, which is a function, or else its `weights`.
AnyEvaluation evaluation_in(const val& request);

/// Passes a result of the work so far to the request's `tell`.
void tell(const val& request, const Json& news);

// The requests that games.cpp answers.
Json answer_start(const val& request);
Json answer_replay(const val& request);
Json answer_read(const val& request);
Json answer_choose(const val& request);
Json answer_match(const val& request);

// The requests that analysis.cpp answers.
Json answer_values(const val& request);
Json answer_annotate(const val& request);
Json answer_tree(const val& request);
Json answer_race(const val& request);
Json answer_perft(const val& request);

}  // namespace othorro::page
