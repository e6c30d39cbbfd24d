// What tools/prove prints, and its exit status.
#pragma once

#include <functional>

#include "proof.hpp"

namespace othorro::prover {

class Report {
 public:
  Report(bool json, std::function<void(std::string_view)> print) : json_(json), print_(std::move(print)) {}

  void add(const Theorem& theorem, const ProofResult& outcome);
  /// Draws each layout's first refutation. Returns 0 if all was proved, 1 if anything was refuted, and otherwise 2.
  [[nodiscard]] int finish() const;

 private:
  bool json_;
  std::function<void(std::string_view)> print_;
  int rows_ = 0;
  int proved_ = 0;
  std::vector<Mismatch> refutations_;
};

}  // namespace othorro::prover
