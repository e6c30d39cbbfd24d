// Makes a question that gets a wrong answer as small as it can be.
#pragma once

#include <functional>
#include <tuple>
#include <vector>

#include "check/questions/question.hpp"

namespace othorro::verify {

/// On smaller boards a square's neighbours coincide, and a picture explains little.
inline constexpr int smallest_clear_size = 4;

/// Orders questions by how hard they are to follow by hand.
inline std::tuple<bool, int, int> bulk(const Question& question) {
  return {question.position.size() < smallest_clear_size, question.depth, question.position.size()};
}

/// Tries a lower depth, the positions one move on, a smaller board of one of `sizes`, and fewer discs and walls, and
/// keeps each change after which the answer is still wrong. The last question that `is_wrong` says so of is the
/// smallest.
void shrink(Question question, const std::vector<int>& sizes, const std::function<bool(const Question&)>& is_wrong);

}  // namespace othorro::verify
