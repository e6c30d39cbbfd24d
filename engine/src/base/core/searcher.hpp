// The interface that both backends offer for searching one position to ever greater depths.
#pragma once

#include "othorro/limits.hpp"
#include "othorro/search.hpp"

namespace othorro {

using Score = int;
inline constexpr Score infinity = max_evaluation + 2;

class Searcher {
 public:
  virtual ~Searcher() = default;

  /// Each call must go deeper than the last. `nodes` counts those of all the calls.
  virtual SearchResult search(int depth) = 0;
};

}  // namespace othorro
