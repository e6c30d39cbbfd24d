// The kernels for boards above 8x8: each row of one position is a lane of 16, 32 or 64 bits.
//
// The size is known only at run time. A board is one vector, or a few blocks of rows.
#pragma once

#include "bitboard/simd/vectors.hpp"
#include "bitboard/sliced/slicer.hpp"

namespace othorro::OTHORRO_ISA {

template <class Lane, int Bytes>
struct VectorOf {
  typedef Lane Type __attribute__((vector_size(Bytes)));  // NOLINT(modernize-use-using): GCC drops it from an alias.
};

template <int Stride>
class RowKernels final : public Kernels<Stride> {
 public:
  explicit RowKernels(const Shape<Stride>& shape) : Kernels<Stride>(shape), size_(shape.size) {
    for (int row = 0; row < 2 * Stride; ++row) {
      diagonal_[row] = static_cast<Row>(Word{1} << (row % size_));
      anti_diagonal_[row] = static_cast<Row>(Word{1} << (size_ - 1 - row % size_));
    }
  }

  [[nodiscard]] Bits<Stride> legal_moves(const Board<Stride>& board) const override {
    return legal_moves(twice(board.mover), twice(board.other));
  }

  int expand(const Board<Stride>& board, Bits<Stride>& moves, int wanted, Detail detail, const Nodes<Stride>& nodes,
             int at) const override {
    const int count = std::min(wanted, moves.count());
    for (int child = at; child < at + count; ++child) {
      play(board, Bits<Stride>::square_at(moves.take_first()), nodes.mover[child], nodes.other[child]);
      if (detail == Detail::boards) continue;

      const Twice mover = twice(nodes.mover[child]);
      const Twice other = twice(nodes.other[child]);
      nodes.moves[child] = legal_moves(mover, other);
      nodes.value[child] = nodes.moves[child].count();
      if (detail == Detail::evaluation) {
        nodes.value[child] +=
            nodes.mover[child].count() - nodes.other[child].count() - legal_moves(other, mover).count();
      }
    }
    return count;
  }

  void evaluate_move(const Nodes<Stride>& nodes, int count, int square) const override {
    for (int at = 0; at < count; ++at) {
      auto move = Bits<Stride>::only(square);
      expand(nodes.board(at), move, 1, Detail::evaluation, nodes, at);
    }
  }

  [[nodiscard]] std::unique_ptr<Slicer<Stride>> make_slicer() const override {
    return std::unique_ptr<Slicer<Stride>>(new_slicer());
  }

 private:
  using Row = std::conditional_t<Stride == 16, std::uint16_t, std::conditional_t<Stride == 32, std::uint32_t, Word>>;
  static constexpr int block_bytes = std::min(sizeof(Words), sizeof(Bits<Stride>));
  static constexpr int block_rows = block_bytes / sizeof(Row);
  using Block = typename VectorOf<Row, block_bytes>::Type;
  using BlockWords = typename VectorOf<Word, block_bytes>::Type;

  /// Up to 12x12, a size that is known when compiling keeps most of a line in registers.
  template <int N = 9>
  [[nodiscard]] Slicer<Stride>* new_slicer() const {
    if constexpr (Stride > 16 || N > 12) {
      return new BitSlicer<Stride, any_size>(this->shape());
    } else {
      return size_ == N ? new BitSlicer<Stride, N>(this->shape()) : new_slicer<N + 1>();
    }
  }

  /// The rows of a board and then the same rows again, so that a load from any row wraps round the torus.
  using Twice = std::array<Row, 2 * Stride>;

  OTHORRO_INLINE Twice twice(const Bits<Stride>& bits) const {
    Twice rows;
    for (int row = 0; has_row(row); row += block_rows) store(&rows[row], block(bits, row));
    for (int row = 0; has_row(row); row += block_rows) store(&rows[size_ + row], block(bits, row));
    return rows;
  }

  /// Tells the compiler when a board is a single block.
  OTHORRO_INLINE bool has_row(int row) const { return row == 0 || (block_rows < Stride && row < size_); }

  OTHORRO_INLINE static Block block(const Bits<Stride>& bits, int row) {
    return load<Block>(&bits.words[row * Stride / 64]);
  }
  OTHORRO_INLINE static void set_block(Bits<Stride>& bits, int row, Block rows) {
    store(&bits.words[row * Stride / 64], rows);
  }

  /// What each square of a block sees `step` squares away in each of the eight directions. Bits outside the board are
  /// unspecified.
  OTHORRO_INLINE std::array<Block, 8> neighbours(const Twice& rows, int row, int step) const {
    const int back = size_ - step;
    const Block level = load<Block>(&rows[row]);
    const Block down = load<Block>(&rows[row + step]);
    const Block up = load<Block>(&rows[row + back]);
    return {down,
            up,
            level >> step | level << back,
            level << step | level >> back,
            down >> step | down << back,
            down << step | down >> back,
            up >> step | up << back,
            up << step | up >> back};
  }

  /// Follows the runs of opposing discs out from every empty square at once, until none is left.
  [[nodiscard]] Bits<Stride> legal_moves(const Twice& mover, const Twice& other) const {
    Bits<Stride> moves{};
    for (int row = 0; has_row(row); row += block_rows) {
      const Block empty = block(this->shape().open, row) & ~(load<Block>(&mover[row]) | load<Block>(&other[row]));
      std::array<Block, 8> runs = neighbours(other, row, 1);
      Block running{};
      for (Block& run : runs) running |= run &= empty;

      Block found{};
      for (int step = 2; step < size_ && any(BlockWords(running & ~found)); ++step) {
        const std::array<Block, 8> ends = neighbours(mover, row, step);
        const std::array<Block, 8> more = neighbours(other, row, step);
        running = Block{};
#pragma GCC unroll 8
        for (int direction = 0; direction < 8; ++direction) {
          found |= runs[direction] & ends[direction];
          running |= runs[direction] &= more[direction];
        }
      }
      set_block(moves, row, found | running);  // A run that is still going has come all the way round: a ring.
    }
    return moves;
  }

  /// The union of a block's rows.
  OTHORRO_INLINE static Word merge_rows(Block rows) {
    const auto words = BlockWords(rows);
    Word merged = 0;
    for (int lane = 0; lane < block_bytes / 8; ++lane) merged |= words[lane];
    for (int half = 32; half >= Stride; half /= 2) merged |= merged >> half;
    return merged & low_bits(Stride);
  }

  OTHORRO_INLINE int wrap(int row) const { return row < 0 ? row + size_ : row; }

  OTHORRO_INLINE Word rotate(Word line, int by) const {
    return (line >> (by & 63) | line << ((size_ - by) & 63)) & low_bits(size_);
  }

  /// The flips of a move at bit `at` of one line. This is WordRules::flips_on_line for a line of adjacent bits.
  OTHORRO_INLINE Row flips_on_line(Word mover, Word other, int at) const {
    const Word line = low_bits(size_) - 1;
    const Word ends = rotate(mover, at);
    const Word opposing = rotate(other, at);
    const Word below = (ends - 1) & ~ends & line;
    const Word above = ~(~Word{0} >> std::countl_zero(ends | 1)) & line;
    const Word flips = ((below & ~opposing) == 0 ? below : 0) | ((above & ~opposing) == 0 ? above : 0);
    return static_cast<Row>(rotate(flips, size_ - at));
  }

  /// A line through a move, other than its row, gathered into one word for each side.
  struct Line {
    Block mover{};
    Block other{};
  };

  OTHORRO_INLINE Row flips_on_line(const Line& line, int at) const {
    return flips_on_line(merge_rows(line.mover), merge_rows(line.other), at);
  }

  // A diagonal has one square in each column, so masking the rows and merging them gives it as a word; masking copies
  // of that word puts it back. The column is first spread over the rows, and then read as the main diagonal.
  void play(const Board<Stride>& board, Square move, Bits<Stride>& next_mover, Bits<Stride>& next_other) const {
    const Row* diagonal = &diagonal_[wrap(move.column - move.row)];
    const Row* anti_diagonal = &anti_diagonal_[wrap(size_ - 1 - move.column - move.row)];
    const auto column = static_cast<Row>(Word{1} << move.column);

    Line falling, rising, upright;
    for (int row = 0; has_row(row); row += block_rows) {
      const Block mover = block(board.mover, row);
      const Block other = block(board.other, row);
      falling.mover |= mover & load<Block>(diagonal + row);
      falling.other |= other & load<Block>(diagonal + row);
      rising.mover |= mover & load<Block>(anti_diagonal + row);
      rising.other |= other & load<Block>(anti_diagonal + row);
      upright.mover |= -(mover >> move.column & 1) & load<Block>(&diagonal_[row]);
      upright.other |= -(other >> move.column & 1) & load<Block>(&diagonal_[row]);
    }
    const Row on_falling = flips_on_line(falling, move.column);
    const Row on_rising = flips_on_line(rising, move.column);
    const Row on_upright = flips_on_line(upright, move.row);
    const Row on_row = flips_on_line(board.mover.row(move.row), board.other.row(move.row), move.column) | column;

    if (block_rows < Stride) next_mover = next_other = Bits<Stride>{};
    for (int row = 0; has_row(row); row += block_rows) {
      const Block own_bit = load<Block>(&diagonal_[row]);
      const Block changed =
          (load<Block>(diagonal + row) & on_falling) | (load<Block>(anti_diagonal + row) & on_rising) |
          (Block((own_bit & on_upright) != 0) & column) | (Block(own_bit == diagonal_[move.row]) & on_row);
      set_block(next_mover, row, block(board.other, row) & ~changed);
      set_block(next_other, row, (block(board.mover, row) | changed) & block(this->shape().open, row));
    }
  }

  int size_;
  Twice diagonal_;
  Twice anti_diagonal_;
};

}  // namespace othorro::OTHORRO_ISA
