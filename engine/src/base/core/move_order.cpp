#include "othorro/move_order.hpp"

#include <algorithm>
#include <array>

#include "base/core/printable.hpp"
#include "othorro/error.hpp"
#include "othorro/number.hpp"
#include "othorro/words.hpp"

namespace othorro {
namespace {

/// Indexed by MoveOrder::Kind, of which the last has a seed.
constexpr std::array<std::string_view, 7> order_names{"list",       "reverse", "best-first", "worst-first",
                                                      "evaluation", "killer",  "history"};

}  // namespace

std::string to_string(MoveOrder order) {
  return order.kind == MoveOrder::random ? "random:" + std::to_string(order.seed)
                                         : std::string(order_names.at(order.kind));
}

MoveOrder parse_move_order(std::string_view text) {
  constexpr std::string_view seeded = "random:";
  const std::string name = text::lower(text::trimmed(text));
  if (name.starts_with(seeded)) {
    if (const auto seed = number_in<std::uint64_t>(name.substr(seeded.size()))) return {MoveOrder::random, *seed};
  }
  const auto* const found = std::find(order_names.begin(), order_names.end(), name);
  if (found == order_names.end()) {
    throw Error(
        "an order must be one of list, reverse, best-first, worst-first, evaluation, killer, history and "
        "random:SEED, not '" +
        printable(text, 40) + "'");
  }
  return static_cast<MoveOrder::Kind>(found - order_names.begin());
}

}  // namespace othorro
