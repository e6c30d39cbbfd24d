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
  /// For `sometimes`: it is true when these variables are, and no others.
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
  /// The shapes of the formulas that are never true. Those of a board's lines are much alike.
  std::set<std::vector<std::uint32_t>> never_;
};

}  // namespace othorro::prover
