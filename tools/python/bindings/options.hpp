// The library's options, from Python's arguments.
#pragma once

#include "bindings/long_call.hpp"
#include "othorro/engine.hpp"

namespace othorro::python {

/// The backend, the instruction set, the threads, and the MiB of the table.
using RawEngine = std::tuple<std::string, std::optional<std::string>, int, std::optional<std::size_t>>;

/// An evaluation: nothing for the default, the text of --eval, a function of one position, or a function of many.
/// evaluation.py makes the two functions, and says what they take.
using RawEvaluation = std::tuple<std::optional<std::string>, Function, Function>;
/// The algorithm, the order of the moves, and the evaluation.
using RawSearch = std::tuple<std::optional<std::string>, std::string, RawEvaluation>;

EngineOptions engine_options(const RawEngine& raw);
Algorithm algorithm_named(const std::string& name);
/// They borrow the functions of `raw`, and any thread may call them.
SearchOptions search_options(const RawSearch& raw);
Gil gil_for(const SearchOptions& search, int threads);

}  // namespace othorro::python
