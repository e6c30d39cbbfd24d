// The flags that several commands take. Each command declares those that mean something for it.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "flags/command.hpp"
#include "othorro/engine.hpp"

namespace othorro::cli {

void declare_whole_board(Flags& flags, bool& whole_board);
void declare_json(Flags& flags, bool& json);
void declare_backend(Flags& flags, EngineOptions& options);
Flag& declare_isa(Flags& flags, EngineOptions& options);
/// --isa for a command that also takes `all`. The value `auto` leaves the list empty.
void declare_isas(Flags& flags, std::vector<Isa>& isas);
void declare_hash(Flags& flags, EngineOptions& options);
/// Also makes available_cores() the default.
void declare_threads(Flags& flags, int& threads);
/// --backend, --isa, --threads and --hash.
void declare_engine(Flags& flags, EngineOptions& options);
/// For a command that always uses one thread: it takes --threads, so that scripts may pass it to any command.
void declare_one_thread(Flags& flags);

void declare_algorithm(Flags& flags, std::optional<Algorithm>& algorithm, const std::vector<Algorithm>& choices,
                       std::string_view help);
/// A list, such as minmax,alpha-beta.
void declare_algorithms(Flags& flags, std::vector<Algorithm>& algorithms);
void declare_order(Flags& flags, std::optional<MoveOrder>& order);
/// The same flag, with a list.
void declare_orders(Flags& flags, std::vector<MoveOrder>& orders);
/// `take` is given the learned evaluation or a weighted sum.
void declare_eval(Flags& flags, const std::function<void(const AnyEvaluation&)>& take);
void declare_eval(Flags& flags, SearchOptions& options);

/// An order implies plain alpha-beta, and beside another algorithm it is an Error.
void apply_order(const std::optional<MoveOrder>& order, SearchOptions& options);

}  // namespace othorro::cli
