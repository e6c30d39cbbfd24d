#include "api/batch/bitboards.hpp"

#include "base/core/cell_bytes.hpp"
#include "base/core/random.hpp"
#include "bitboard/isa/dispatch.hpp"
#include "bitboard/turns.hpp"

namespace othorro {
namespace {

/// Two bytes for each of eight squares.
using EightPairs = Word __attribute__((vector_size(16)));

/// Bit i of an entry's number goes to byte 2i, which leaves the odd bytes for another bitboard.
constexpr auto bits_as_even_bytes = [] {
  std::array<std::array<Word, 2>, 256> table{};
  for (unsigned bits = 0; bits < 256; ++bits) {
    for (int bit = 0; bit < 8; ++bit) table[bits][bit / 4] |= Word{bits >> bit & 1} << (bit % 4 * 16);
  }
  return table;
}();

template <int Stride>
EightPairs spread_to_even_bytes(const Bits<Stride>& bits, int byte) {
  EightPairs pairs;
  std::memcpy(&pairs, &bits_as_even_bytes[byte_of(bits.words.data(), byte)], sizeof pairs);
  return pairs;
}

template <int Stride>
class BatchBitboards final : public Batch::Bitboards {
 public:
  BatchBitboards(Isa isa, const Shape<Stride>& shape, std::size_t count)
      : isa_(isa), kernels_(make_kernels(isa, shape)), shape_(shape), boards_(count), next_(count), turns_(count) {
    for (int action = 0; action < shape.size * shape.size; ++action) {
      squares_.push_back(Bits<Stride>::index_of({action / shape.size, action % shape.size}));
    }
  }

  [[nodiscard]] bool has_shape_of(const Position& position) const override {
    return position.size() == shape_.size && Shape<Stride>(position) == shape_;
  }

  [[nodiscard]] Position position(std::size_t board, Side side) const override {
    return shape_.to_position(boards_.board(board), side);
  }

  [[nodiscard]] std::vector<Square> legal_moves(std::size_t board) const override {
    return list_squares(boards_.moves[board]);
  }

  [[nodiscard]] int final_score(std::size_t board) const override { return shape_.final_score(boards_.board(board)); }

  void write_legal_actions(std::span<const Status> statuses, std::uint8_t* masks) const override {
    with_size([statuses, masks, moves = boards_.moves](auto size) mutable {
      for (const Status status : statuses) {
        write_squares(size, Stride, masks,
                      [bits = moves++](int byte) { return spread_byte(bits->words.data(), byte); });
        masks += size * size;
        *masks++ = status == Status::pass ? 1 : 0;
      }
    });
  }

  void write_discs(std::uint8_t* discs) const override {
    with_size([discs, movers = boards_.mover, others = boards_.other, count = turns_.size()](auto size) {
      for (std::size_t at = 0; at < count; ++at) {
        write_squares(size, Stride, discs + at * 2 * size * size, [mover = movers + at, other = others + at](int byte) {
          return spread_to_even_bytes(*mover, byte) | spread_to_even_bytes(*other, byte) << 8;
        });
      }
    });
  }

  void write_random_actions(std::uint64_t seed, std::span<int> actions) const override {
    Random salts(Random(seed).next());
    for (std::size_t at = 0; at < actions.size(); ++at) {
      std::uint64_t hash = salts.next();
      const Board<Stride> board = boards_.board(at);
      for (int word = 0; word < Bits<Stride>::word_count; ++word) {
        hash = Random(hash ^ (board.mover.words[word] | board.other.words[word])).next();
      }
      const Bits<Stride>& moves = boards_.moves[at];
      actions[at] = shape_.size * shape_.size;
      if (!moves.any()) continue;
      const auto [row, column] =
          Bits<Stride>::square_at(moves.nth(static_cast<int>((hash >> 32) * moves.count() >> 32)));
      actions[at] = row * shape_.size + column;
    }
  }

  [[nodiscard]] std::unique_ptr<Bitboards> select(std::span<const std::size_t> boards) const override {
    auto chosen = std::make_unique<BatchBitboards>(isa_, shape_, boards.size());
    for (std::size_t at = 0; at < boards.size(); ++at) {
      chosen->boards_.set_board(at, boards_.board(boards[at]));
      chosen->boards_.moves[at] = boards_.moves[boards[at]];
    }
    return chosen;
  }

  Status set(std::span<const std::size_t> boards, const Position& position) override {
    const Board<Stride> board = to_board<Stride>(position);
    const Bits<Stride> moves = kernels_->legal_moves(board);
    for (const std::size_t at : boards) boards_.set_board(at, board), boards_.moves[at] = moves;
    return moves.any() ? Status::play : status_with_no_move(board);
  }

  std::optional<std::size_t> play(std::span<const int> actions, std::span<Side> sides,
                                  std::span<Status> statuses) override {
    const int count = static_cast<int>(actions.size());
    for (int at = 0; at < count; ++at) {
      const auto action = static_cast<std::size_t>(actions[at]);
      const bool is_move = action < squares_.size() && boards_.moves[at].has(squares_[action]);
      const bool may_pass = statuses[at] == Status::over || (statuses[at] == Status::pass && action == squares_.size());
      if (!is_move && !may_pass) return at;
      turns_[at] = {at, is_move ? squares_[action] : pass_index};
    }

    play_turns(*kernels_, boards_, std::span<const NodeMove>(turns_), next_);
    kernels_->describe(next_, count, Detail::moves);
    for (int at = 0; at < count; ++at) {
      if (statuses[at] == Status::over) {
        next_.set_board(at, boards_.board(at));  // It has not passed, and neither side has a move.
        continue;
      }
      sides[at] = opponent(sides[at]);
      statuses[at] = next_.value[at] > 0 ? Status::play : status_with_no_move(next_.board(at));
    }
    std::swap(boards_, next_);
    return std::nullopt;
  }

 private:
  /// Calls work(size), with a constant for the usual board, so that its loops unroll.
  template <class Work>
  void with_size(Work work) const {
    Stride == 8 && shape_.size == 8 ? work(std::integral_constant<int, 8>()) : work(shape_.size);
  }

  [[nodiscard]] Status status_with_no_move(const Board<Stride>& board) const {
    return kernels_->legal_moves(board.passed()).any() ? Status::pass : Status::over;
  }

  Isa isa_;
  std::unique_ptr<const Kernels<Stride>> kernels_;
  Shape<Stride> shape_;
  /// With their legal moves.
  NodeArray<Stride> boards_;
  NodeArray<Stride> next_;
  std::vector<NodeMove> turns_;
  /// For each action but the pass.
  std::vector<int> squares_;
};

}  // namespace

std::unique_ptr<Batch::Bitboards> Batch::Bitboards::make(Isa isa, const Position& position, std::size_t count) {
  return with_shape(position, [&]<int Stride>(const Shape<Stride>& shape) -> std::unique_ptr<Bitboards> {
    return std::make_unique<BatchBitboards<Stride>>(isa, shape, count);
  });
}

}  // namespace othorro
