// Names the known mistakes that account for another program's answers.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "check/judge/expected.hpp"
#include "check/questions/scorecard.hpp"
#include "check/questions/variant.hpp"

namespace othorro::verify {

Explanation explanation_of(Mistake mistake);

class Diagnosis {
 public:
  /// Keeps the first few hundred right and wrong answers of each kind.
  void add(const CheckedAnswer& checked);

  /// The fewest mistakes that give all the kept answers of every kind, the right ones too; nothing if none do.
  /// `repeats_moves` tells whether the program has ever listed a move twice.
  [[nodiscard]] std::optional<std::vector<Explanation>> explain(const MoveLister& listing, bool repeats_moves,
                                                                const StopCheck& stop) const;

  struct Testimony {
    Question question;
    std::size_t digest;  // Of the answer, which on a large board takes megabytes.
  };

  struct Evidence {
    std::vector<Testimony> wrong, right;
  };

 private:
  /// Adds to the mistakes of `shared` those that each kind of question needs to explain its answers, if any do.
  [[nodiscard]] std::optional<Mistakes> complete(const Variant& shared, const MoveLister& listing,
                                                 const StopCheck& stop) const;

  std::map<Check, Evidence, MoreBasic> evidence_;
};

}  // namespace othorro::verify
