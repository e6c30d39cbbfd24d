// The table of perft: the distinct positions of one ply, each with the number of lines of play that reach it.
//
// Positions are stored whole, so a hit is never false. They stay in the order of their arrival, which keeps siblings
// together, and a hash index finds them. Threads add to the set without locks.
#pragma once

#include <atomic>
#include <span>

#include "base/runtime/atomic_access.hpp"
#include "base/runtime/pages.hpp"
#include "bitboard/board.hpp"
#include "othorro/perft.hpp"

namespace othorro {

template <int Stride>
struct Weighted {
  Board<Stride> board;
  std::uint64_t weight;
};

template <int Stride>
class PositionSet {
 public:
  /// A position, and its share of an index that is at most two thirds full.
  static constexpr std::size_t bytes_each = sizeof(Weighted<Stride>) + 12;
  /// How many slots a writer reserves at a time.
  static constexpr std::size_t block = Stride == 8 ? 64 : 4;

  explicit PositionSet(std::size_t capacity)
      : items_(make_pages<Weighted<Stride>>(capacity)),
        slot_count_(capacity + capacity / 2),
        slots_(make_pages<std::uint64_t>(slot_count_)) {}

  /// The slots taken so far. The caller keeps this within the capacity.
  [[nodiscard]] std::size_t size() const { return size_.load(std::memory_order_relaxed); }

  /// The slots that were reserved but not used have weight 0.
  [[nodiscard]] std::span<const Weighted<Stride>> items() const { return {items_.get(), size()}; }

  /// Frees the index. Nothing can be added afterwards.
  void close() { slots_.reset(); }

  /// Adds positions to the set. Each thread needs its own.
  class Writer {
   public:
    explicit Writer(PositionSet& set) : set_(set) {}

    /// Starts the memory access that add() will need.
    void prefetch(Word hash) const { __builtin_prefetch(&set_.slots_[scale_hash(hash, set_.slot_count_)], 1); }

    void add(const Weighted<Stride>& item, Word hash) {
      const std::uint64_t tag = hash << place_bits | 1ULL << 63;
      for (std::size_t at = scale_hash(hash, set_.slot_count_);; at = at + 1 < set_.slot_count_ ? at + 1 : 0) {
        std::uint64_t& slot = set_.slots_[at];
        std::uint64_t seen = load_acquire(slot);
        if (seen == 0) {
          if (next_ == end_) end_ = (next_ = set_.size_.fetch_add(block)) + block;
          set_.items_[next_] = item;
          __builtin_prefetch(&set_.items_[next_] + 16, 1);  // An atomic operation waits for every store before it.
          if (compare_and_swap<std::uint64_t>(slot, seen, tag | next_)) return void(++next_);
          set_.items_[next_].weight = 0;  // Another thread took the slot first.
        }
        if ((seen ^ tag) >> place_bits != 0) continue;
        Weighted<Stride>& known = set_.items_[seen & low_bits(place_bits)];
        if (known.board != item.board) continue;
        const std::uint64_t before = fetch_and_add(known.weight, item.weight);
        return void(add_counts(before, item.weight));  // Throws if that wrapped.
      }
    }

   private:
    PositionSet& set_;
    std::size_t next_ = 0;
    std::size_t end_ = 0;
  };

 private:
  /// An entry of the hash index is 0 if free. Otherwise its low bits index `items_`, and the rest are bits of the hash.
  static constexpr int place_bits = 40;

  Pages<Weighted<Stride>> items_;
  std::size_t slot_count_;
  Pages<std::uint64_t> slots_;
  std::atomic<std::size_t> size_ = 0;
};

}  // namespace othorro
