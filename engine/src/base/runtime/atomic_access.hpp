// Atomic access to plain memory, such as a table that starts as zeroed pages. libc++ 14 has no std::atomic_ref.
#pragma once

#include <concepts>

namespace othorro {

template <std::integral T>
T load_acquire(const T& place) {
  return __atomic_load_n(&place, __ATOMIC_ACQUIRE);
}

template <std::integral T>
void store_release(T& place, T value) {
  __atomic_store_n(&place, value, __ATOMIC_RELEASE);
}

/// On failure, `expected` becomes what was found.
template <std::integral T>
bool compare_and_swap(T& place, T& expected, T value) {
  return __atomic_compare_exchange_n(&place, &expected, value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

/// Gives the value from before.
template <std::integral T>
T fetch_and_add(T& place, T amount) {
  return __atomic_fetch_add(&place, amount, __ATOMIC_RELAXED);
}

}  // namespace othorro
