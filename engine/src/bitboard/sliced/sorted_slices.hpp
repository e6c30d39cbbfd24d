// Sorts packed boards into slices by their numbers of moves: a bucket sort, in which a full bucket is used at once.
//
// A slice is a column for each word of a board, so that it can be transposed where it lies, and one for a tag:
//
//                 board 0   board 1   ...
//   column 0      mover     mover             On 9x9 to 11x11 each side has two columns.
//   column 1      other     other
//   column 2      tag       tag
#pragma once

#include "bitboard/sliced/sliced_numbers.hpp"

namespace othorro::OTHORRO_ISA {

/// A word for each position of a plane.
struct alignas(64) SliceColumn {
  std::array<Words, 64> matrix;
  /// Room for the boards that overflow a slice, which also keeps the columns in different sets of the cache.
  std::array<Word, 64 + 8> overflow;

  [[nodiscard]] OTHORRO_INLINE Word* words() { return reinterpret_cast<Word*>(this); }
};

/// Each function calls use(slice, count) for every slice that is ready. `use` may overwrite the slice's boards.
class SortedSlices {
 public:
  explicit SortedSlices(int columns) : columns_(columns), store_(new SliceColumn[(buckets + 1) * columns]) {}

  /// Adds one board, whose words are contiguous.
  template <class Use>
  OTHORRO_INLINE void add(const Word* board, int move_count, const Use& use) {
    const int bucket = move_count & (buckets - 1);
    const int place = counts_[bucket]++;
    for (int column = 0; column < columns_; ++column) slice(bucket)[column].words()[place] = board[column];
    use_if_full(bucket, use);
  }

  /// Adds the `chosen` boards of a slice that has `Columns` columns. It fills one bucket at a time, since writing to
  /// each board's bucket in turn would make every load wait for the address of the last store.
  template <int Columns, class Use>
  OTHORRO_INLINE void add(SliceColumn* from, Plane chosen, const SlicedNumber& move_counts, const Use& use) {
    assert(Columns == columns_);
    for (int bucket = 0; any(chosen); ++bucket) {
      const Plane members = chosen & move_counts.with_remainder<bucket_digits>(bucket);
      if (!any(members)) continue;
      chosen ^= members;
      SliceColumn* const to = slice(bucket);
      for (int lane = 0; lane < lanes; ++lane) {
        std::size_t place = counts_[bucket];
        for (Word left = members[lane]; left != 0; left &= left - 1, ++place) {
          const std::size_t at = std::size_t{lanes} * __builtin_ctzll(left) + lane;
#pragma GCC unroll 9
          for (int column = 0; column < Columns; ++column) to[column].words()[place] = from[column].words()[at];
        }
        counts_[bucket] = static_cast<int>(place);
        use_if_full(bucket, use);
      }
    }
  }

  /// Uses what is left, in as few slices as it can: the buckets are joined in order.
  template <class Use>
  OTHORRO_INLINE void flush(const Use& use) {
    for (int bucket = 0; bucket < buckets; ++bucket) {
      for (int done = 0, count = std::exchange(counts_[bucket], 0); done < count;) {
        const int part = std::min(count - done, plane_width - counts_[joined]);
        append(bucket, done, part, joined);
        done += part;
        use_if_full(joined, use);
      }
    }
    if (counts_[joined] > 0) use(slice(joined), std::exchange(counts_[joined], 0));
  }

 private:
  /// The bucket is the number of moves modulo 32. Positions that are close in the tree differ by fewer moves.
  static constexpr int bucket_digits = 5;
  static constexpr int buckets = 1 << bucket_digits;
  static constexpr int joined = buckets;

  OTHORRO_INLINE SliceColumn* slice(int bucket) { return &store_[bucket * columns_]; }

  [[gnu::noinline]] void append(int from, int first, int count, int to) {
    for (int column = 0; column < columns_; ++column) {
      std::copy_n(slice(from)[column].words() + first, count, slice(to)[column].words() + counts_[to]);
    }
    counts_[to] += count;
  }

  template <class Use>
  OTHORRO_INLINE void use_if_full(int bucket, const Use& use) {
    if (counts_[bucket] < plane_width) return;
    use(slice(bucket), plane_width);
    append(bucket, plane_width, std::exchange(counts_[bucket], 0) - plane_width, bucket);
  }

  int columns_;
  std::unique_ptr<SliceColumn[]> store_;
  std::array<int, buckets + 1> counts_{};
};

}  // namespace othorro::OTHORRO_ISA
