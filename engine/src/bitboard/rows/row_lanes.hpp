// The layout for boards above 8x8: a vector for each row, and a lane for each position.
//
//              lane 0       lane 1       lane 2
//   rows[0]  | row 0 of A | row 0 of B | row 0 of C | ...
//   rows[1]  | row 1 of A | row 1 of B | row 1 of C | ...
//
// A step up or down is then the next vector, and a step sideways is a shift within each lane.
#pragma once

#include "bitboard/simd/vectors.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride>
struct RowLanes {
  using Row = std::conditional_t<Stride == 16, std::uint16_t, std::conditional_t<Stride == 32, std::uint32_t, Word>>;
  using Lanes = typename VectorOf<Row>::Type;
  using Rows = std::array<Lanes, Stride>;

  /// The positions in a vector.
  static constexpr int width = sizeof(Words) / sizeof(Row);
  static_assert(width <= max_lanes<Stride>);

  /// The two sides of a position in each lane.
  struct Boards {
    Rows mover;
    Rows other;
  };

  OTHORRO_INLINE static Lanes all(Word row) { return Lanes{} + static_cast<Row>(row); }

  /// Reading lanes one by one is quicker from memory than from a register.
  OTHORRO_INLINE static std::array<Row, width> to_array(Lanes x) {
    std::array<Row, width> rows;
    store(rows.data(), x);
    return rows;
  }

  /// `value` in the lanes where `test` is not 0, and 0 in the others.
  OTHORRO_INLINE static Lanes where_any(Lanes test, Lanes value) {
    if constexpr (Stride == 64) {
      return value ^ where_zero(test, value);
    } else {
      return where_nonzero(test, value);
    }
  }

  /// 2^exponent, without the shift by a vector that only AVX-512 has for 16 bits.
  OTHORRO_INLINE static Lanes power_of_two(Lanes exponent) {
    Lanes power = 1 + (exponent & 1);
#pragma GCC unroll 5
    for (int by = 2; by < Stride; by *= 2) power ^= where_any(exponent & all(by), power ^ power << by);
    return power;
  }

  /// Sets the first `size` rows. The others stay unspecified, as they are everywhere in this layout.
  template <class RowAt>
  OTHORRO_INLINE static void fill(int size, Rows& rows, const RowAt& row_at) {
    assert(size > Stride / 2 && size <= Stride);
    int row = 0;
    do {
      rows[row] = row_at(row);
    } while (++row < size);
  }

  /// The number of bits in row_at(0) to row_at(size - 1).
  template <class RowAt>
  OTHORRO_INLINE static Lanes count(int size, const RowAt& row_at) {
    constexpr int rows_in_a_byte = 16;  // So many rows cannot overflow the count of a byte.
    Lanes total{};
    for (int first = 0; first < size; first += rows_in_a_byte) {
      Words bytes{};
      for (int row = first; row < std::min(first + rows_in_a_byte, size); ++row) {
        bytes += count_in_bytes(Words(row_at(row)));
      }
#pragma GCC unroll 3
      for (int half = 8; half < Stride; half *= 2) {
        const Word low_halves = ~Word{0} / ((Word{1} << half) + 1);
        bytes = (bytes & low_halves) + (bytes >> half & low_halves);
      }
      total += Lanes(bytes);
    }
    return total;
  }

  [[gnu::noinline]] static Lanes count(int size, const Rows& rows) {
    return count(size, [&](int row) { return rows[row]; });
  }

  /// Adds weight * difference to a number for each lane.
  OTHORRO_INLINE static void add_weighted(std::int64_t* sums, Lanes difference, int weight) {
    std::array<std::make_signed_t<Row>, width> terms;
    store(terms.data(), difference);
    for (int lane = 0; lane < width; ++lane) sums[lane] += static_cast<int>(terms[lane]) * weight;
  }

  /// These put the same row, or the same bitboard, in every lane.
  OTHORRO_INLINE static Lanes row_of(const Bits<Stride>& bits, int row) {
    return all(load<Row>(address_of_row(&bits, row)));
  }
  OTHORRO_INLINE static void spread(int size, const Bits<Stride>& bits, Rows& rows) {
    fill(size, rows, [&](int row) { return row_of(bits, row); });
  }

  /// Puts *bits_of(lane) in each lane.
  template <class BitsOf>
  OTHORRO_INLINE static void gather(int size, const BitsOf& bits_of, Rows& rows) {
    std::array<const Bits<Stride>*, width> sources;
    for (int lane = 0; lane < width; ++lane) sources[lane] = bits_of(lane);
    gather_from(size, sources, rows);
  }

  /// Writes each lane to bits[lane].
  [[gnu::noinline]] static void scatter(int size, const Rows& rows, Bits<Stride>* bits) {
    for (int first = 0; first < Stride; first += piece_rows) {
      Tile tile{};
      if (first < size) {
#pragma GCC unroll 8
        for (int at = 0; at < piece_rows; ++at) tile[at] = first + at < size ? rows[first + at] : Lanes{};
        transpose(tile);
      }
#pragma GCC unroll 8
      for (int at = 0; at < piece_rows; ++at) {
        store_pieces(Words(tile[at]),
                     [&](int piece) -> void* { return &bits[piece * piece_rows + at].words[first * Stride / 64]; });
      }
    }
  }

 private:
  /// A piece is 16 bytes of a vector. It holds this many rows of one position, or one row of this many positions.
  static constexpr int piece_rows = 16 / sizeof(Row);
  using Tile = std::array<Lanes, piece_rows>;

  OTHORRO_INLINE static const void* address_of_row(const Bits<Stride>* bits, int row) {
    return reinterpret_cast<const char*>(bits) + row * sizeof(Row);
  }

  [[gnu::noinline]] static void gather_from(int size, const std::array<const Bits<Stride>*, width>& sources,
                                            Rows& rows) {
    for (int first = 0; first < size; first += piece_rows) {
      Tile tile;
#pragma GCC unroll 8
      for (int at = 0; at < piece_rows; ++at) {
        tile[at] =
            Lanes(load_pieces([&](int piece) { return address_of_row(sources[piece * piece_rows + at], first); }));
      }
      transpose(tile);
#pragma GCC unroll 8
      for (int at = 0; at < piece_rows; ++at) rows[first + at] = tile[at];
    }
  }

  /// Within each piece, takes lanes from `a` and `b` in turn: from their first halves, or from their second.
  template <int Half, std::size_t... Lane>
  OTHORRO_INLINE static Lanes interleave(Lanes a, Lanes b, std::index_sequence<Lane...>) {
    return __builtin_shufflevector(
        a, b, (Lane % 2 * width + Lane / piece_rows * piece_rows + (Half * piece_rows + Lane % piece_rows) / 2)...);
  }

  /// Within each piece, swaps lane i of tile[j] with lane j of tile[i], by perfect shuffles.
  OTHORRO_INLINE static void transpose(Tile& tile) {
#pragma GCC unroll 3
    for (int round = 1; round < piece_rows; round *= 2) {
      const Tile before = tile;
#pragma GCC unroll 4
      for (int at = 0; at < piece_rows / 2; ++at) {
        tile[2 * at] = interleave<0>(before[at], before[at + piece_rows / 2], std::make_index_sequence<width>());
        tile[2 * at + 1] = interleave<1>(before[at], before[at + piece_rows / 2], std::make_index_sequence<width>());
      }
    }
  }
};

}  // namespace othorro::OTHORRO_ISA
