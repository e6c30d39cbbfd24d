// Boolean formulas, as an and-inverter graph with constant folding and structural hashing.
//
// Most bits of a kernel are constants or copies, and two formulas that are built alike are the same Bit. So most of
// what is claimed never reaches the solver.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace othorro::prover {

/// A node of this thread's circuit, or its negation. Bit{} is false.
struct Bit {
  std::uint32_t literal;  ///< Twice the node's number, plus 1 if it is negated.

  [[nodiscard]] constexpr std::uint32_t node() const { return literal / 2; }
  [[nodiscard]] constexpr bool is_negated() const { return literal % 2 != 0; }
  [[nodiscard]] constexpr bool is_constant() const { return literal < 2; }

  /// Whether they are the same formula. Others may be equivalent too.
  friend constexpr bool operator==(Bit, Bit) = default;
};

inline constexpr Bit no{0};
inline constexpr Bit yes{1};

constexpr Bit constant(bool value) { return value ? yes : no; }

class Circuit {
 public:
  /// The AND of two earlier nodes. Node 0 is false, and any other whose operands are both `no` is a variable.
  struct Node {
    Bit left;
    Bit right;

    [[nodiscard]] bool is_gate() const { return left != no; }
  };

  /// A value for each node.
  struct Values {
    std::vector<bool> of_node;

    bool operator()(Bit bit) const { return of_node[bit.node()] != bit.is_negated(); }
  };

  Circuit() { clear(); }

  /// Empties the circuit, which invalidates every Bit but the constants.
  void clear();
  Bit variable();
  /// The AND of two formulas, neither of which may be a constant.
  Bit gate(Bit left, Bit right);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  /// Evaluates every node. The variables that are not listed are false.
  [[nodiscard]] Values evaluate(std::span<const Bit> true_variables) const;

 private:
  std::uint32_t& slot_of(Bit left, Bit right);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> gates_;  ///< A hash table of node numbers, in which 0 is a free slot.
};

/// This thread's circuit.
Circuit& circuit();

constexpr Bit operator~(Bit a) { return {a.literal ^ 1}; }
Bit operator&(Bit a, Bit b);
Bit operator|(Bit a, Bit b);
Bit operator^(Bit a, Bit b);

/// A set with a bit for each member, or a number with its least digit first.
using Wires = std::vector<Bit>;

Bit any_of(std::span<const Bit> bits);
/// Adds two numbers. The sum has one digit more than the longer of them.
Wires sum(std::span<const Bit> a, std::span<const Bit> b, Bit carry = no);
/// The number of `bits` that are true.
Wires count(std::span<const Bit> bits);

/// The lowest `digits` digits of a number.
Wires to_wires(std::uint64_t number, int digits);
/// The digits must be constants.
std::uint64_t to_number(std::span<const Bit> digits);

}  // namespace othorro::prover
