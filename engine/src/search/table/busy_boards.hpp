// How threads share one tree: a simplified ABDADA.
//
// They all search the same root, through the same table, and mark the boards that they are at work on. A thread that
// meets a marked child leaves it for last, by when its result is usually in the table.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>

#include "bitboard/bits.hpp"

namespace othorro {

/// The marks are a hint only: a collision costs time, never the result.
class BusyBoards {
 public:
  /// Marks a board as busy for the lifetime of this object. If `busy` is null, it does nothing.
  class Mark {
   public:
    Mark(BusyBoards* busy, Word hash) : slot_(busy == nullptr ? nullptr : &busy->slots_[hash % size]) {
      if (slot_ != nullptr) slot_->store(hash, std::memory_order_relaxed);
    }
    Mark(const Mark&) = delete;
    Mark& operator=(const Mark&) = delete;
    ~Mark() {
      if (slot_ != nullptr) slot_->store(0, std::memory_order_relaxed);
    }

   private:
    std::atomic<Word>* slot_;
  };

  [[nodiscard]] bool has(Word hash) const { return slots_[hash % size].load(std::memory_order_relaxed) == hash; }

  /// Moves busy children from `next` to the end of the list, until the next one is free. Those from `postponed` on have
  /// been moved already, and are not moved twice. Returns where they now start.
  template <class Child, class HashOf>
  Child* postpone_busy(Child* next, Child* postponed, Child* end, const HashOf& hash_of) const {
    for (; next < postponed && has(hash_of(*next)); --postponed) std::rotate(next, next + 1, end);
    return postponed;
  }

 private:
  static constexpr std::size_t size = 4096;
  std::array<std::atomic<Word>, size> slots_{};
};

}  // namespace othorro
