// The claims about the word layout.
#pragma once

#include "bitboard/word/word_flips.hpp"
#include "claims/claim.hpp"

namespace othorro::OTHORRO_ISA {

template <int N, Topology Geometry>
class WordClaims {
 public:
  explicit WordClaims(const Inputs& inputs) : board_(inputs.board), unspecified_(inputs.unspecified) {}

  Claims about_moves() {
    const Words moves = WordRules<N, Geometry>::legal_moves(pack(board_.mover), pack(board_.other), pack(board_.open));
    claim_whole_word("WordRules::legal_moves", Meaning::moves, moves, {}, legal_moves(board_));
    return std::move(claims_);
  }

  Claims about_flips(Square move) {
    const Wires flipped = flips(board_, move);
    const Words mover = pack(board_.mover), other = pack(board_.other);
    const Words found = Flips::at(mover, other, number(move));
    claim_whole_word("WordFlips::at", Meaning::flips, found, {}, flipped);
    claim_play(move, unpack(found, {}).first);

    // The endgame works in a move's View, where on a torus the bits outside the board may be anything.
    const typename Flips::View view(mover, other, number(move));
    claim_squares("WordFlips::View::mover", view.mover, origin(move), board_.mover);
    claim_squares("WordFlips::View::other", view.other, origin(move), board_.other);
    const Words own = wraps ? pack(board_.mover, move, true) : view.mover;
    const Words opposing = wraps ? pack(board_.other, move, true) : view.other;
    claim_whole_word("WordFlips::in_view", Meaning::flips, Flips::in_view(own, opposing, view.square), origin(move),
                     flipped);
    if constexpr (wraps) {
      claim_whole_word("WordFlips::in_view<false>", Meaning::flips,
                       Flips::template in_view<false>(own, opposing, view.square), move, flipped, is_only_gap(move));
    }
    claim_translations(move);
    return std::move(claims_);
  }

 private:
  using Flips = WordFlips<N, Geometry>;
  static constexpr bool wraps = Geometry == Topology::torus;

  static Words number(Square square) { return broadcast(Bits<8>::index_of(square)); }
  /// The square that is bit 0 in the view of a move.
  static Square origin(Square move) { return wraps ? move : Square{}; }

  /// The square that a bit stands for, when bit 0 is `first`; none outside the board.
  [[nodiscard]] std::optional<int> square_of(int bit, Square first) const {
    const auto [row, column] = Bits<8>::square_at(bit);
    if (row >= board_.size || column >= board_.size) return std::nullopt;
    return board_.index(first.row + row, first.column + column);
  }

  [[nodiscard]] Words pack(const Wires& squares, Square first = {}, bool anything_outside = false) const {
    Wires bits(64);
    for (int bit = 0; bit < 64; ++bit) {
      const std::optional<int> at = square_of(bit, first);
      bits[bit] = at ? squares[*at] : anything_outside ? unspecified_() : no;
    }
    return to_vector<Words>(bits);
  }

  /// The squares, and the bits outside the board.
  [[nodiscard]] std::pair<Wires, Wires> unpack(Words word, Square first) const {
    const Wires bits = first_lane(word);
    Wires squares(board_.area()), outside;
    for (int bit = 0; bit < 64; ++bit) {
      const std::optional<int> at = square_of(bit, first);
      (at ? squares[*at] : outside.emplace_back()) = bits[bit];
    }
    return {squares, outside};
  }

  void claim_squares(const std::string& subject, Words word, Square first, const Wires& expected) {
    claims_.push_back({subject, Meaning::squares, unpack(word, first).first, expected});
  }

  void claim_whole_word(const std::string& subject, Meaning meaning, Words word, Square first, const Wires& expected,
                        Bit given = yes) {
    const auto [squares, outside] = unpack(word, first);
    claims_.push_back({subject, meaning, squares, expected, given});
    claims_.push_back(none_of(subject + " outside the board", outside));
  }

  /// Claims that WordFlips::play, by which both expand() and play_moves() make children, gives the right board.
  void claim_play(Square move, const Wires& flipped) {
    const auto after = Flips::play({pack(board_.mover), pack(board_.other)}, number(move));
    auto [discs, outside] = unpack(after.other, {});
    const auto [opposing, also_outside] = unpack(after.mover, {});
    discs.insert(discs.end(), opposing.begin(), opposing.end());
    outside.insert(outside.end(), also_outside.begin(), also_outside.end());
    claims_.push_back({"WordFlips::play", Meaning::discs, discs, discs_after(board_, move, flipped)});
    claims_.push_back(none_of("WordFlips::play outside the board", outside));
  }

  [[nodiscard]] Bit is_only_gap(Square move) const {
    Wires gaps(board_.area());
    for (int at = 0; at < board_.area(); ++at) gaps[at] = ~(board_.mover[at] | board_.other[at]);
    gaps[board_.index(move)] = no;
    return ~any_of(gaps);
  }

  /// The solver carries a move and its flips from the view of that move to the view of another.
  void claim_translations(Square move) {
    using Carry = Translation<N, Geometry>;
    Wires carried = board_.mover;
    carried[board_.index(move)] = yes;
    const Words word = pack(carried, origin(move));
    for (int at = 0; at < board_.area(); ++at) {
      const Square next = board_.square(at);
      claim_squares("Translation::between", Carry::between(number(next), number(move))(word), origin(next), carried);
      claim_squares("Translation::back", Carry::between(number(move), number(next)).back()(word), origin(next),
                    carried);
    }
  }

  const BoardFormula& board_;
  const std::function<Bit()>& unspecified_;
  Claims claims_;
};

template <int N, Topology Geometry>
Claims word_claims_for(const Inputs& inputs) {
  if constexpr (N < 8) {
    if (inputs.board.size > N) return word_claims_for<N + 1, Geometry>(inputs);
  }
  WordClaims<N, Geometry> claims(inputs);
  return inputs.move ? claims.about_flips(*inputs.move) : claims.about_moves();
}

Claims word_claims(const Inputs& inputs) {
  forget_vectors();
  return inputs.board.topology == Topology::flat ? word_claims_for<8, Topology::flat>(inputs)
                                                 : word_claims_for<min_size, Topology::torus>(inputs);
}

}  // namespace othorro::OTHORRO_ISA
