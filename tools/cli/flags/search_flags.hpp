// The flags that say how search, compare and tree do their searching.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "flags/command.hpp"
#include "othorro/search.hpp"

namespace othorro::cli {

void declare_algorithm(Flags& flags, std::optional<Algorithm>& algorithm, const std::vector<Algorithm>& choices,
                       std::string_view help);
/// A list, such as minmax,alpha-beta.
void declare_algorithms(Flags& flags, std::vector<Algorithm>& algorithms);
void declare_order(Flags& flags, std::optional<MoveOrder>& order);
/// `take` is given the learned evaluation or a weighted sum.
void declare_eval(Flags& flags, const std::function<void(const AnyEvaluation&)>& take);
void declare_eval(Flags& flags, SearchOptions& options);

/// An order implies plain alpha-beta, and beside another algorithm it is an Error.
void apply_order(const std::optional<MoveOrder>& order, SearchOptions& options);

}  // namespace othorro::cli
