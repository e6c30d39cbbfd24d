// What perft, search, compare, solve and work say alike about an engine and its results.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "othorro/engine.hpp"
#include "render/json.hpp"
#include "report/phrases.hpp"
#include "report/results.hpp"

namespace othorro::cli {

/// "avx2 kernel" or "reference backend".
std::string describe_kernel(const Engine& engine);
/// "no table", or how large it may be.
std::string describe_table(const Engine& engine);
/// "avx2 kernel, 2 threads, no table".
/// Without `threads`, it names the most that the engine may use.
std::string describe_counting(const Engine& engine, std::optional<int> threads = {});
/// For a count whose last plies were made on tori of that size or more.
std::string describe_smaller_board(int size);
/// Adds the same facts as keys.
Json& add_counting(Json& json, const Engine& engine, int threads);

/// "the score is from -4 to +36", or "the score is -4".
std::string describe_bounds(int lower, int upper);

/// "1.5x", "12x" or "0.25x".
std::string format_ratio(double ratio);
/// A move, or "none".
std::string move_name(const std::optional<Move>& move);
/// The board with each move's value on its square, then the moves from best to worst.
std::string draw_values(const Position& position, const std::vector<MoveValue>& values);

}  // namespace othorro::cli
