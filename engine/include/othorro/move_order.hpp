// The orders in which plain alpha-beta can try moves.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace othorro {

/// An order is fixed on entering a node, with ties in list order, so both backends visit the same nodes. A cutoff is a
/// move whose value reaches beta, even if it is the last one; a pass is none.
struct MoveOrder {
  enum Kind : std::uint8_t {
    list,
    reverse,
    /// These two go by each move's true value at the depth that is left, and so show the most and the least that
    /// pruning can gain.
    best_first,
    worst_first,
    /// The move whose board is best for the mover by the evaluation comes first. Those evaluations are not nodes.
    evaluation,
    /// The move that last caused a cutoff at this ply comes first, if it is legal.
    killer,
    /// Squares go by their sum of depth², over the cutoffs that they have caused for this side so far.
    history,
    /// A shuffle that depends on the seed and the position alone.
    random
  };

  constexpr MoveOrder(Kind chosen = list, std::uint64_t random_seed = 0) : kind(chosen), seed(random_seed) {}

  [[nodiscard]] constexpr bool goes_by_value() const { return kind == best_first || kind == worst_first; }
  friend bool operator==(const MoveOrder&, const MoveOrder&) = default;

  Kind kind;
  std::uint64_t seed;
};

/// Such as "list", "best-first" or "random:7".
std::string to_string(MoveOrder order);
/// Reads such a name in any letter case. Any other text is an Error that lists the names.
MoveOrder parse_move_order(std::string_view text);

}  // namespace othorro
