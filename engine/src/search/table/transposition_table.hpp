// The transposition table of the ordered search and the solver.
//
// It stores whole boards, so a hit is never false. It serves one shape and one way of scoring.
//
// Each bucket is a sequence lock: a writer makes its version odd, writes, and makes it even again. A reader takes no
// lock and never waits. If the version was odd or has changed meanwhile, it reports a miss.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "base/runtime/atomic_access.hpp"
#include "base/runtime/pacer.hpp"
#include "base/runtime/pages.hpp"
#include "bitboard/board.hpp"

namespace othorro {

/// What is known of a board: lower <= value <= upper, at one draft.
struct Record {
  std::int32_t lower;
  std::int32_t upper;
  /// The depth of the search that found the bounds, in a unit that the caller chooses. 0 marks an unused entry.
  std::uint16_t draft;
  /// The move that last caused a cutoff or was best, or no_move. The search chooses how to number them.
  std::uint16_t move;

  static constexpr std::uint16_t no_move = 0xffff;
};

template <int Stride>
class TranspositionTable {
 public:
  /// Room for up to `entries` positions, within `bytes`. With no room, nothing is ever found.
  TranspositionTable(double entries, std::size_t bytes, bool shared_by_threads)
      : most_bytes_(bytes),
        capacity_(bucket_count(entries, bytes)),
        count_(capacity_ * sizeof(Bucket) <= 4 * first_bytes ? capacity_ : first_bytes / sizeof(Bucket)),
        first_buckets_(count_),
        pages_(capacity_ > count_ ? make_pages<Bucket>(capacity_) : nullptr),
        buckets_(first_buckets_.data()),
        shared_(shared_by_threads) {}

  /// Raises the table's limit to `entries` positions, within its bytes, and keeps its contents. No other thread may use
  /// the table meanwhile.
  void reserve(double entries) {
    const std::size_t capacity = bucket_count(entries, most_bytes_);
    if (capacity <= capacity_) return;
    Pages<Bucket> pages = make_pages<Bucket>(capacity);
    if (buckets_ == pages_.get()) {
      std::copy_n(buckets_, count_, pages.get());
      buckets_ = pages.get();
    }
    pages_ = std::move(pages);
    capacity_ = capacity;
  }

  [[nodiscard]] std::size_t bytes_in_use() const { return count_ * sizeof(Bucket); }

  /// Whether it is time to grow.
  [[nodiscard]] bool crowded() const {
    return count_ < capacity_ && sampled_.load(std::memory_order_relaxed) * sample_rate > count_;
  }

  /// No other thread may use the table meanwhile. If the pacer throws, entries are lost but none is wrong.
  [[gnu::noinline]] void grow(Pacer& pacer) {
    Bucket* const old = std::exchange(buckets_, pages_.get());
    std::size_t at = std::exchange(count_, std::min(capacity_, (old == buckets_ ? 4 : 32) * count_));
    sampled_ = 0;
    while (at-- > 0) {  // Backwards, since growing in place only moves entries to later buckets.
      pacer.advance(1);
      for (const Entry& entry : std::exchange(old[at], {}).entries) {
        if (entry.record().draft != 0) store(entry.board, entry.board.hash(), entry.record());
      }
    }
  }

  void prefetch(Word hash) const { __builtin_prefetch(buckets_ + scale_hash(hash, count_)); }

  [[nodiscard]] std::optional<Record> find(const Board<Stride>& board, Word hash) const {
    if (count_ == 0) return std::nullopt;
    const Bucket& bucket = buckets_[scale_hash(hash, count_)];
    const std::uint32_t version = load_acquire(bucket.entries[0].version);
    for (const Entry& entry : bucket.entries) {
      if (!entry.holds(board)) continue;
      const Record record = entry.record();
      const bool is_whole = version % 2 == 0 && load_acquire(bucket.entries[0].version) == version;
      if (is_whole && record.draft != 0) return record;
    }
    return std::nullopt;
  }

  /// The first entry of a bucket keeps the record with the greatest draft, and the second keeps the latest.
  void store(const Board<Stride>& board, Word hash, const Record& record) {
    if (count_ == 0) return;
    auto& [deepest, latest] = buckets_[scale_hash(hash, count_)].entries;
    if (shared_) begin_writing(deepest.version);
    if (deepest.holds(board)) {
      deepest.update(record);
    } else if (latest.holds(board)) {
      latest.update(record);
    } else {
      if (hash % sample_rate == 0) sampled_.fetch_add(1, std::memory_order_relaxed);
      const bool deeper = record.draft >= deepest.record().draft;
      if (deeper) latest.set(deepest.board, deepest.record());
      (deeper ? deepest : latest).set(board, record);
    }
    if (shared_) store_release(deepest.version, load_acquire(deepest.version) + 1);
  }

 private:
  /// It is read and written a word at a time, atomically, since a reader may meet a writer.
  struct Entry {
    using Packed = std::array<std::uint32_t, 3>;

    Board<Stride> board;
    Packed packed_record;
    std::uint32_t version;  ///< The bucket's sequence lock. Only that of its first entry is used.

    [[nodiscard]] bool holds(const Board<Stride>& wanted) const {
      for (int at = 0; at < Bits<Stride>::word_count; ++at) {
        if (((load_acquire(board.mover.words[at]) ^ wanted.mover.words[at]) |
             (load_acquire(board.other.words[at]) ^ wanted.other.words[at])) != 0) {
          return false;
        }
      }
      return true;
    }

    [[nodiscard]] Record record() const {
      const Packed packed{load_acquire(packed_record[0]), load_acquire(packed_record[1]),
                          load_acquire(packed_record[2])};
      return __builtin_bit_cast(Record, packed);  // Emscripten 3.1 has no std::bit_cast.
    }

    void set(const Record& record) {
      const auto packed = __builtin_bit_cast(Packed, record);
      for (std::size_t at = 0; at < packed.size(); ++at) store_release(packed_record[at], packed[at]);
    }

    void set(const Board<Stride>& new_board, const Record& record) {
      for (int at = 0; at < Bits<Stride>::word_count; ++at) {
        store_release(board.mover.words[at], new_board.mover.words[at]);
        store_release(board.other.words[at], new_board.other.words[at]);
      }
      set(record);
    }

    void update(const Record& found) {
      const Record known = record();
      if (found.draft < known.draft) return;
      const bool same = found.draft == known.draft;
      set({same ? std::max(known.lower, found.lower) : found.lower,
           same ? std::min(known.upper, found.upper) : found.upper, found.draft,
           found.move == Record::no_move ? known.move : found.move});
    }
  };

  /// One cache line, for boards up to 8x8.
  struct alignas(Stride == 8 ? 64 : 8) Bucket {
    std::array<Entry, 2> entries;
  };

  /// Touching a page for the first time costs as much as a hundred nodes. So the table starts with this many bytes on
  /// the heap, and moves to mapped pages as it grows. A table of up to four times this size stays on the heap.
  static constexpr std::size_t first_bytes = std::size_t{16} << 10;

  /// One new entry in so many is counted, so that threads seldom share the counter.
  static constexpr std::size_t sample_rate = 16;

  /// Over half of `bytes` is rounded up to all, so that a table and the copy that reserve() makes fit together.
  static std::size_t bucket_count(double entries, std::size_t bytes) {
    const std::size_t most = bytes / sizeof(Bucket);
    const double wanted = std::max(entries / 2, 64.0);
    return wanted > static_cast<double>(most) / 2 ? most : static_cast<std::size_t>(wanted);
  }

  static void begin_writing(std::uint32_t& version) {
    std::uint32_t even = 0;
    do {
      even = load_acquire(version) & ~1U;
    } while (!compare_and_swap(version, even, even + 1));
  }

  std::size_t most_bytes_;
  std::size_t capacity_;
  std::size_t count_;  ///< The buckets in use.
  std::vector<Bucket> first_buckets_;
  Pages<Bucket> pages_;
  Bucket* buckets_;
  bool shared_;
  alignas(64) std::atomic<std::size_t> sampled_ = 0;
};

}  // namespace othorro
