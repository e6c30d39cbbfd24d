// Asks Z3 whether a formula can be true.
#pragma once

#include <chrono>
#include <memory>
#include <set>
#include <string>

#include "logic/circuit.hpp"

namespace z3 {
class context;
}

namespace othorro::prover {

struct Decision {
  enum class Kind : std::uint8_t { never, sometimes, unknown };

  Kind kind = Kind::unknown;
  /// For `sometimes`: the formula is true when exactly these variables are.
  Wires true_variables{};
  /// For `unknown`: Z3's words.
  std::string reason{};
};

class Decider {
 public:
  /// The time is for each formula.
  explicit Decider(std::chrono::duration<double> timeout);
  ~Decider();

  Decision decide(Bit formula);

 private:
  unsigned milliseconds_;
  std::unique_ptr<z3::context> context_;
  /// A cache of the shapes of formulas that are never true. It hits often, since a board's lines give similar formulas.
  std::set<std::vector<std::uint32_t>> never_;
};

}  // namespace othorro::prover
