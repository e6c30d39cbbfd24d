// The flags that several commands take. Each command declares those that mean something for it.
#pragma once

#include "flags/command.hpp"
#include "othorro/engine.hpp"

namespace othorro::cli {

void declare_whole_board(Flags& flags, bool& whole_board);
void declare_json(Flags& flags, bool& json);
void declare_backend(Flags& flags, EngineOptions& options);
Flag& declare_isa(Flags& flags, EngineOptions& options);
/// The same flag, which may also be `all`. With `auto` there is none.
void declare_isas(Flags& flags, std::vector<Isa>& isas);
void declare_hash(Flags& flags, EngineOptions& options);
/// Also makes available_cores() the default.
void declare_threads(Flags& flags, int& threads);
/// All four of those.
void declare_engine(Flags& flags, EngineOptions& options);
/// For a command that always uses one thread: it takes --threads, so that scripts may pass it to any command.
void declare_one_thread(Flags& flags);

}  // namespace othorro::cli
