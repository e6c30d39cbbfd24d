// The claims about the sliced layout, for one position of a batch in which no line is skipped.
#pragma once

#include <stdexcept>

#include "bitboard/sliced/sliced_rules.hpp"
#include "claims/claim.hpp"
#include "claims/crop_claims.hpp"

namespace othorro::OTHORRO_ISA {

template <Topology Geometry>
class SlicedClaims {
 public:
  /// Whatever an earlier batch left in the cells is unspecified.
  explicit SlicedClaims(const Inputs& inputs)
      : board_(inputs.board), unspecified_(inputs.unspecified), rules_(board_.size) {
    for (int at = 0; at < board_.area(); ++at) {
      const auto [row, column] = board_.square(at);
      rules_.open_square(row, column, to_mask(board_.open[at]));
      cell(at) = {{to_plane(board_.mover[at]), to_plane(board_.other[at])},
                  {stale(), stale()},
                  stale(),
                  stale(),
                  {stale(), stale(), stale(), stale()},
                  stale()};
    }
    rules_.start();
    if (rules_.area() != board_.area()) throw std::logic_error("the batch skips rows");
  }

  Claims about_moves() {
    const Wires moves = legal_moves(board_);
    claims_.push_back({"SlicedRules::find_moves", Meaning::moves, found_afresh<1>(), moves});
    const Wires threats = legal_moves(board_.passed());
    Wires outside_movers = found_afresh<2>(), others(outside_movers.begin() + board_.area(), outside_movers.end());
    outside_movers.resize(board_.area());
    Wires not_movers(board_.area()), expected_others(board_.area());
    for (int at = 0; at < board_.area(); ++at) {
      not_movers[at] = ~(board_.mover[at] | moves[at]);
      expected_others[at] = board_.other[at] | threats[at];
    }
    claims_.push_back({"what is not the mover's territory", Meaning::squares, outside_movers, not_movers});
    claims_.push_back({"the other side's territory", Meaning::squares, others, expected_others});
    rules_.start();
    rules_.start_rounds();
    claims_.push_back({"SlicedRules::start_rounds", Meaning::moves, read(&SlicedCell::untried), moves});
    claim_rounds(board_.area(), discs_after(board_, Wires(board_.area())));  // A pass.
    return std::move(claims_);
  }

  Claims about_flips(Square move) {
    rules_.start_rounds();
    claim_rounds(board_.index(move), discs_after(board_, move, flips(board_, move)));
    return std::move(claims_);
  }

 private:
  using Rules = SlicedRules<Geometry, Mask>;

  [[nodiscard]] Plane stale() const { return to_plane(unspecified_()); }

  SlicedCell& cell(int at) { return rules_.cell(at / board_.size, at % board_.size); }

  template <class Field>
  Wires read(const Field& field) {
    Wires bits(board_.area());
    for (int at = 0; at < board_.area(); ++at) bits[at] = first_position(std::invoke(field, cell(at)));
    return bits;
  }

  Wires written_by(void (Rules::*function)(Plane*), int sides) {
    std::vector<Plane> planes(sides * board_.area());
    for (Plane& plane : planes) plane = stale();
    (rules_.*function)(planes.data());
    Wires bits(planes.size());
    std::transform(planes.begin(), planes.end(), bits.begin(), first_position);
    return bits;
  }

  template <int Sides>
  Wires found_afresh() {
    for (int at = 0; at < board_.area(); ++at) cell(at).move = cell(at).threat = Plane{};
    return written_by(&Rules::template find_moves<Sides>, Sides);
  }

  /// What every round of a batch starts from.
  Wires parent_planes() {
    Wires bits;
    for (int at = 0; at < board_.area(); ++at) {
      bits.insert(bits.end(), {first_position(cell(at).parent.mover), first_position(cell(at).parent.other)});
      for (const Plane plane : cell(at).capturable) bits.push_back(first_position(plane));
    }
    return bits;
  }

  void claim_rounds(int first, const Wires& discs) {
    claim_round<1>(first, discs);
    claim_round<2>(first, discs);
  }

  /// A round in which `first` is the first untried square, if it is on the board, and any later ones are untried too.
  template <int Sides>
  void claim_round(int first, const Wires& discs) {
    Wires later(board_.area());
    for (int at = 0; at < board_.area(); ++at) {
      if (at > first) later[at] = unspecified_();
      cell(at).untried = to_plane(at == first ? yes : later[at]);
      cell(at).child = {stale(), stale()};
      cell(at).move = stale();
      cell(at).threat = stale();
    }
    Wires changes = parent_planes();
    const Bit has_moved = first_position(rules_.take_moves());
    const Wires replies = written_by(&Rules::template play_taken<Sides>, Sides);

    Wires child = read([](const SlicedCell& each) { return each.child.other; });
    for (const Bit bit : read([](const SlicedCell& each) { return each.child.mover; })) child.push_back(bit);
    claims_.push_back({"SlicedRules::play_taken", Meaning::discs, child, discs});
    claims_.push_back({"SlicedRules::take_moves", Meaning::number, {has_moved}, {constant(first < board_.area())}});
    claims_.push_back({"the moves left untried", Meaning::squares, read(&SlicedCell::untried), later});

    claims_.push_back({"the replies from play_taken", Meaning::squares, replies, found_afresh<Sides>()});

    const Wires parent = parent_planes();
    std::transform(changes.begin(), changes.end(), parent.begin(), changes.begin(), std::bit_xor());
    claims_.push_back(none_of("whether a round changes the parent", changes));
  }

  const BoardFormula& board_;
  const std::function<Bit()>& unspecified_;
  Rules rules_;
  Claims claims_;
};

template <Topology Geometry>
Claims sliced_claims_for(const Inputs& inputs) {
  SlicedClaims<Geometry> claims(inputs);
  return inputs.move ? claims.about_flips(*inputs.move) : claims.about_moves();
}

Claims sliced_claims(const Inputs& inputs) {
  Claims claims = inputs.board.topology == Topology::flat ? sliced_claims_for<Topology::flat>(inputs)
                                                          : sliced_claims_for<Topology::torus>(inputs);
  for (Claim& claim : crop_claims(inputs)) claims.push_back(std::move(claim));
  return claims;
}

}  // namespace othorro::OTHORRO_ISA
