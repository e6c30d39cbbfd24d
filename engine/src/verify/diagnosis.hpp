// Names the known mistakes that account for another program's answers.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "verify/expected.hpp"
#include "verify/scorecard.hpp"
#include "verify/variant.hpp"

namespace othorro::verify {

Explanation explanation_of(Mistake mistake);

class Diagnosis {
 public:
  /// Keeps the first few hundred right and wrong answers of each kind.
  void add(const Comparison& comparison);

  /// For each kind of question with a wrong answer, the fewest mistakes that give all the kept answers, the right ones
  /// too. `repeats_moves` tells whether the program has ever listed a move twice.
  [[nodiscard]] std::vector<Explanation> explain(const MoveLister& listing, bool repeats_moves,
                                                 const StopCheck& stop) const;

  struct Testimony {
    Question question;
    std::size_t digest;  // Of the answer, which on a large board takes megabytes.
  };

  struct Evidence {
    std::vector<Testimony> wrong, right;
  };

 private:
  [[nodiscard]] Mistakes suspects(Check check, Mistakes known) const;

  std::map<Check, Evidence, MoreBasic> evidence_;
};

}  // namespace othorro::verify
