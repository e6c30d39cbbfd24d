// How values pass between JavaScript and the library. src/engine/protocol.ts has their types.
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

}  // namespace othorro::page
