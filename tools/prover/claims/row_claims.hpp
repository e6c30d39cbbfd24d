// The claims about the rows layout.
#pragma once

#include "bitboard/rows/row_flips.hpp"
#include "bitboard/rows/row_rules.hpp"
#include "claims/claim.hpp"

namespace othorro::OTHORRO_ISA {

template <int Stride, Topology Geometry>
class RowClaims {
 public:
  explicit RowClaims(const Inputs& inputs)
      : board_(inputs.board),
        unspecified_(inputs.unspecified),
        size_(board_.size),
        boards_{pack(board_.mover), pack(board_.other)} {}

  Claims about_moves() {
    Rows found = pack({}), moves = pack({}), threats = pack({});
    const Rows open = pack(board_.open);
    const auto open_in = [&](int row) { return open[row]; };
    RowRules<Stride, Geometry>::legal_moves(size_, boards_.mover, boards_.other, open_in, found);
    RowRules<Stride, Geometry>::legal_moves(size_, boards_.mover, boards_.other, open_in, moves, threats);
    claim_rows("RowRules::legal_moves", Meaning::moves, {&found}, legal_moves(board_));
    claim_rows("RowRules::legal_moves beside the threats", Meaning::moves, {&moves}, legal_moves(board_));
    claim_rows("the threats from RowRules::legal_moves", Meaning::squares, {&threats}, legal_moves(board_.passed()));
    return std::move(claims_);
  }

  Claims about_flips(Square square) {
    const Lanes index = Layout::all(Bits<Stride>::index_of(square));
    Move move;
    Flips::trace(size_, index, move);
    const Lines lines =
        Flips::flips(size_, Flips::gather(size_, boards_.mover, move), Flips::gather(size_, boards_.other, move), move);
    const Flipped flipped = read_lines(lines, square);
    claims_.push_back({"RowFlips::flips", Meaning::flips, flipped.squares, flips(board_, square)});
    claims_.push_back(none_of("RowFlips::flips outside the board", flipped.outside));

    Wires number = count_columns(flipped.once_each, 0, Stride);
    number.resize(Stride);
    claims_.push_back({"RowFlips::count", Meaning::number, first_lane(Flips::count(size_, lines, move)), number});

    claims_.push_back({"RowFlips::Lines::merged", Meaning::number, first_lane(lines.merged()), flipped.merged});

    Wires gained = flipped.squares;
    gained[board_.index(square)] = yes;
    Boards apart{pack({}), pack({})}, in_place = boards_;
    Flips::play(size_, boards_, index, apart);
    Flips::play(size_, in_place, index, in_place);
    for (const Boards* after : {&apart, &in_place}) {
      claim_rows("RowFlips::play", Meaning::discs, {&after->other, &after->mover}, discs_after(board_, gained));
    }

    // The next move's masks may be anything, which covers every square at once.
    const Move next{anything(), anything(), pack({}), pack({}), pack({})};
    const Lines seen = Flips::gains_seen_from(size_, lines, move, next);
    const Lines gathered = Flips::gather(size_, pack(gained), next);
    for (const auto line : {&Lines::row, &Lines::column, &Lines::diagonal, &Lines::anti_diagonal}) {
      claims_.push_back(
          {"RowFlips::gains_seen_from", Meaning::number, first_lane(seen.*line), first_lane(gathered.*line)});
    }
    return std::move(claims_);
  }

 private:
  using Layout = RowLanes<Stride>;
  using Flips = RowFlips<Stride, Geometry>;
  using Move = typename Flips::Move;
  using Lines = typename Flips::Lines;
  using Lanes = typename Layout::Lanes;
  using Rows = typename Layout::Rows;
  using Boards = typename Layout::Boards;

  /// What the four lines through a move hold.
  struct Flipped {
    Wires squares;
    Wires outside;
    /// The lines, less any square that an earlier line has.
    std::array<Wires, 4> once_each;
    /// The lines, laid over each other.
    Wires merged;
  };

  [[nodiscard]] Lanes anything() const {
    Wires bits(Stride);
    for (Bit& bit : bits) bit = unspecified_();
    return to_vector<Lanes>(bits);
  }

  /// The rows for which there are no squares are unspecified.
  [[nodiscard]] Rows pack(std::span<const Bit> squares) const {
    Rows rows;
    for (std::size_t row = 0; row < Stride; ++row) {
      rows[row] = row * size_ < squares.size() ? to_vector<Lanes>(squares.subspan(row * size_, size_)) : anything();
    }
    return rows;
  }

  void claim_rows(const std::string& subject, Meaning meaning, std::initializer_list<const Rows*> sets,
                  const Wires& expected) {
    Wires squares, outside;
    for (const Rows* rows : sets) {
      for (int row = 0; row < size_; ++row) {
        const Wires bits = first_lane((*rows)[row]);
        squares.insert(squares.end(), bits.begin(), bits.begin() + size_);
        outside.insert(outside.end(), bits.begin() + size_, bits.end());
      }
    }
    claims_.push_back({subject, meaning, squares, expected});
    claims_.push_back(none_of(subject + " outside the board", outside));
  }

  [[nodiscard]] Flipped read_lines(const Lines& lines, Square move) const {
    Flipped flipped{
        Wires(board_.area()),
        {},
        {first_lane(lines.row), first_lane(lines.column), first_lane(lines.diagonal), first_lane(lines.anti_diagonal)},
        Wires(Stride)};
    for (int line = 0; line < 4; ++line) {
      Wires& bits = flipped.once_each[line];
      flipped.outside.insert(flipped.outside.end(), bits.begin() + size_, bits.end());
      for (int bit = 0; bit < size_; ++bit) {
        const int right = bit - move.column;
        const std::array<Square, 4> places{
            {{move.row, bit}, {bit, move.column}, {move.row + right, bit}, {move.row - right, bit}}};
        Bit& square = flipped.squares[board_.index(places[line])];
        flipped.merged[bit] = flipped.merged[bit] | bits[bit];
        const Bit is_new = bits[bit] & ~square;
        square = square | bits[bit];
        bits[bit] = is_new;
      }
    }
    return flipped;
  }

  /// The bits in some columns of the lines. They are added in the kernel's order, a byte at a time and then in halves,
  /// because a SAT solver can hardly tell that two orders of addition agree.
  static Wires count_columns(const std::array<Wires, 4>& lines, int first, int columns) {
    const int half = columns / 2;
    if (columns > 8) return sum(count_columns(lines, first, half), count_columns(lines, first + half, half));
    Wires total;
    for (const Wires& line : lines) total = sum(total, count(std::span(line).subspan(first, columns)));
    return total;
  }

  const BoardFormula& board_;
  const std::function<Bit()>& unspecified_;
  int size_;
  Boards boards_;
  Claims claims_;
};

template <Topology Geometry, int Stride = 16>
Claims row_claims_for(const Inputs& inputs) {
  if constexpr (Stride < max_size) {
    if (inputs.board.size > Stride) return row_claims_for<Geometry, 2 * Stride>(inputs);
  }
  RowClaims<Stride, Geometry> claims(inputs);
  return inputs.move ? claims.about_flips(*inputs.move) : claims.about_moves();
}

Claims row_claims(const Inputs& inputs) {
  forget_vectors();
  return inputs.board.topology == Topology::flat ? row_claims_for<Topology::flat>(inputs)
                                                 : row_claims_for<Topology::torus>(inputs);
}

}  // namespace othorro::OTHORRO_ISA
