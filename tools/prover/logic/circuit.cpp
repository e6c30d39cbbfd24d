#include "logic/circuit.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace othorro::prover {

void Circuit::clear() {
  const std::size_t last_size = nodes_.size();
  nodes_.assign(1, {no, no});
  gates_.assign(std::bit_ceil(2 * last_size + 1024), 0);  // The next circuit is usually much like the last.
}

Bit Circuit::variable() {
  nodes_.push_back({no, no});
  return {static_cast<std::uint32_t>(2 * (nodes_.size() - 1))};
}

Bit Circuit::gate(Bit left, Bit right) {
  if (std::max(left.node(), right.node()) >= nodes_.size()) throw std::logic_error("a formula has no value");
  if (2 * nodes_.size() > gates_.size()) {
    gates_.assign(std::bit_ceil(4 * nodes_.size()), 0);
    for (std::uint32_t node = 1; node < nodes_.size(); ++node) {
      if (nodes_[node].is_gate()) slot_of(nodes_[node].left, nodes_[node].right) = node;
    }
  }
  std::uint32_t& slot = slot_of(left, right);
  if (slot == 0) {
    slot = nodes_.size();
    // The operands are not sorted, so that a gate's shape does not depend on where on the board its variables lie.
    nodes_.push_back({left, right});
  }
  return {2 * slot};
}

std::uint32_t& Circuit::slot_of(Bit left, Bit right) {
  const std::uint64_t low = std::min(left.literal, right.literal), high = std::max(left.literal, right.literal);
  for (std::size_t at = (high << 32 | low) * 0x9e3779b97f4a7c15 >> 36;; ++at) {
    std::uint32_t& slot = gates_[at & (gates_.size() - 1)];
    const Node& node = nodes_[slot];
    if (slot == 0 || (node.left == left && node.right == right) || (node.left == right && node.right == left)) {
      return slot;
    }
  }
}

Circuit::Values Circuit::evaluate(std::span<const Bit> true_variables) const {
  Values values{std::vector<bool>(nodes_.size())};
  for (const Bit variable : true_variables) values.of_node[variable.node()] = true;
  for (std::size_t node = 1; node < nodes_.size(); ++node) {
    if (nodes_[node].is_gate()) values.of_node[node] = values(nodes_[node].left) && values(nodes_[node].right);
  }
  return values;
}

Circuit& circuit() {
  thread_local Circuit own;
  return own;
}

Bit operator&(Bit a, Bit b) {
  if (a == no || b == no || a == ~b) return no;
  if (a == yes || a == b) return b;
  return b == yes ? a : circuit().gate(a, b);
}

Bit operator|(Bit a, Bit b) { return ~(~a & ~b); }

Bit operator^(Bit a, Bit b) {
  // The kernels clear bits with a ^ (a & c). Z3 is many times quicker on a & ~c.
  if (!a.is_constant() && !b.is_negated()) {
    const auto [left, right] = circuit().nodes().at(b.node());
    if (a == left) return a & ~right;
    if (a == right) return a & ~left;
  }
  return (a & ~b) | (~a & b);
}

Bit any_of(std::span<const Bit> bits) {
  Bit any = no;
  for (const Bit bit : bits) any = any | bit;
  return any;
}

Wires sum(std::span<const Bit> a, std::span<const Bit> b, Bit carry) {
  Wires total(std::max(a.size(), b.size()) + 1);
  for (std::size_t digit = 0; digit < total.size(); ++digit) {
    const Bit x = digit < a.size() ? a[digit] : no, y = digit < b.size() ? b[digit] : no;
    total[digit] = x ^ y ^ carry;
    carry = (x & y) | (carry & (x | y));
  }
  return total;
}

Wires count(std::span<const Bit> bits) {
  if (bits.size() <= 1) return {bits.begin(), bits.end()};
  return sum(count(bits.first(bits.size() / 2)), count(bits.subspan(bits.size() / 2)));
}

Wires to_wires(std::uint64_t number, int digits) {
  Wires wires(digits);
  for (int digit = 0; digit < digits; ++digit) wires[digit] = constant((number >> digit & 1) != 0);
  return wires;
}

std::uint64_t to_number(std::span<const Bit> digits) {
  std::uint64_t number = 0;
  for (std::size_t digit = 0; digit < digits.size(); ++digit) {
    if (!digits[digit].is_constant()) throw std::logic_error("a number that must be a constant depends on the board");
    if (digits[digit] == yes) number |= std::uint64_t{1} << digit;
  }
  return number;
}

}  // namespace othorro::prover
