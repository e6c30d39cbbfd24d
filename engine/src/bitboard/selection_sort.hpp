// Selection sort, one step at a time. A search often stops after a move or two, and never needs the rest in order.
#pragma once

#include <type_traits>

namespace othorro {

enum class Select : bool { least, greatest };

/// Moves the least or the greatest key of [first, end) to the front, without a branch. A key may be a vector, and then
/// each lane is sorted by itself. The function is static, so that each instruction set compiles its own copy.
template <Select Wanted, class Key>
[[gnu::always_inline]] static inline void bring_forward(Key* first, Key* end) {
  Key held = *first;
  for (Key* rival = first + 1; rival < end; ++rival) {
    const Key key = *rival;
    const Key least = key < held ? key : held;
    // For integers, GCC would turn a second comparison into a branch that it cannot predict.
    const Key greatest = std::is_integral_v<Key> ? key ^ held ^ least : key < held ? held : key;
    held = Wanted == Select::least ? least : greatest;
    *rival = Wanted == Select::least ? greatest : least;
  }
  *first = held;
}

}  // namespace othorro
