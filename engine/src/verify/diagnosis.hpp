// Names the known mistakes that account for another program's answers.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <vector>

#include "verify/tally.hpp"
#include "verify/variant.hpp"

namespace othorro::verify {

class Diagnosis {
 public:
  /// Keeps the first few hundred right and wrong answers of each kind.
  void add(const Comparison& comparison);

  /// For each kind of question with a wrong answer, the fewest mistakes that give all the kept answers, the right ones
  /// too. `list_length` asks the program how many moves it lists; it is empty if the program repeats none.
  [[nodiscard]] std::vector<Explanation> explain(const std::function<int(const Position&)>& list_length,
                                                 const StopCheck& stop) const;

  struct Testimony {
    Question question;
    std::size_t digest;  // Of the answer, which on a large board takes megabytes.
  };

  struct Evidence {
    std::vector<Testimony> wrong, right;
  };

 private:
  std::map<Check, Evidence> evidence_;
};

}  // namespace othorro::verify
