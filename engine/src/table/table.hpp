// The transposition table of the ordered search and the solver.
//
// It stores whole boards, so a hit is never false. It serves one shape and one way of scoring.
#pragma once

#include <algorithm>
#include <atomic>
#include <optional>

#include "bitboard/board.hpp"
#include "runtime/pacer.hpp"
#include "runtime/pages.hpp"

namespace othorro {

/// What is known of a board: lower <= value <= upper, at one draft.
struct Record {
  std::int32_t lower;
  std::int32_t upper;
  /// Says which search the bounds are for. It is above 0, and greater for more work.
  std::uint16_t draft;
  /// The square that last caused a cutoff or was best, or no_move.
  std::uint16_t move;

  static constexpr std::uint16_t no_move = 0xffff;
};

template <int Stride>
class Table {
 public:
  /// Room for up to `entries` positions, within `bytes`. With no room, nothing is ever found.
  Table(double entries, std::size_t bytes, bool shared_by_threads)
      : capacity_(bucket_count(entries, bytes)),
        count_(std::min(capacity_, (std::size_t{1} << 19) / sizeof(Bucket))),
        buckets_(capacity_ == 0 ? nullptr : make_pages<Bucket>(capacity_)),
        shared_(shared_by_threads) {}

  /// Whether it keeps within `bytes`, and a new table with those arguments would be no larger.
  [[nodiscard]] bool suits(double entries, std::size_t bytes) const {
    return bucket_count(entries, bytes) <= capacity_ && capacity_ * sizeof(Bucket) <= bytes;
  }

  /// Touching memory for the first time is slow, so the table starts small. This says that it is time to grow.
  [[nodiscard]] bool crowded() const {
    return count_ < capacity_ && sampled_.load(std::memory_order_relaxed) * sample_rate > count_;
  }

  /// No other thread may use the table meanwhile. If the pacer throws, entries are lost but none is wrong.
  void grow(Pacer& pacer) {
    std::size_t at = std::exchange(count_, std::min(capacity_, 4 * count_));
    sampled_ = 0;
    while (at-- > 0) {  // An entry can only move up.
      pacer.advance(1);
      for (const Entry& entry : std::exchange(buckets_[at], {}).entries) {
        if (entry.record.draft != 0) store(entry.board, entry.board.hash(), entry.record);
      }
    }
  }

  void prefetch(Word hash) const { __builtin_prefetch(buckets_.get() + scale_hash(hash, count_)); }

  [[nodiscard]] std::optional<Record> find(const Board<Stride>& board, Word hash) const {
    if (count_ == 0) return std::nullopt;
    const Lock lock(*this, hash);
    for (const Entry& entry : lock.bucket.entries) {
      if (entry.board == board && entry.record.draft != 0) return entry.record;
    }
    return std::nullopt;
  }

  /// The first entry of a bucket keeps the most work, and the second the latest.
  void store(const Board<Stride>& board, Word hash, const Record& record) {
    if (count_ == 0) return;
    const Lock lock(*this, hash);
    auto& [deepest, latest] = lock.bucket.entries;
    if (deepest.board == board) return update(deepest.record, record);
    if (latest.board == board) return update(latest.record, record);
    if (hash % sample_rate == 0) sampled_.fetch_add(1, std::memory_order_relaxed);
    const bool deeper = record.draft >= deepest.record.draft;
    if (deeper) set(latest, deepest.board, deepest.record);
    set(deeper ? deepest : latest, board, record);
  }

 private:
  struct Entry {
    Board<Stride> board;
    Record record;
    bool locked;  ///< The first entry's stands for the bucket.
  };

  /// One cache line, for boards up to 8x8.
  struct Bucket {
    std::array<Entry, 2> entries;
  };

  class Lock {
   public:
    Lock(const Table& table, Word hash) : bucket(table.buckets_[scale_hash(hash, table.count_)]), held_(table.shared_) {
      while (held_ && flag().exchange(true, std::memory_order_acquire)) {
      }
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
      if (held_) flag().store(false, std::memory_order_release);
    }

    Bucket& bucket;

   private:
    [[nodiscard]] std::atomic_ref<bool> flag() const { return std::atomic_ref(bucket.entries[0].locked); }

    bool held_;
  };

  /// One new entry in so many is counted, so that threads seldom share the counter.
  static constexpr std::size_t sample_rate = 16;

  static std::size_t bucket_count(double entries, std::size_t bytes) {
    return std::min(static_cast<std::size_t>(std::clamp(entries / 2, 64.0, 1e15)), bytes / sizeof(Bucket));
  }

  static void set(Entry& entry, const Board<Stride>& board, const Record& record) {
    entry.board = board;
    entry.record = record;
  }

  static void update(Record& known, const Record& found) {
    if (found.draft < known.draft) return;
    const bool same = found.draft == known.draft;
    known = {same ? std::max(known.lower, found.lower) : found.lower,
             same ? std::min(known.upper, found.upper) : found.upper, found.draft,
             found.move == Record::no_move ? known.move : found.move};
  }

  std::size_t capacity_;
  std::size_t count_;  ///< The buckets in use.
  Pages<Bucket> buckets_;
  bool shared_;
  alignas(64) std::atomic<std::size_t> sampled_ = 0;
};

}  // namespace othorro
