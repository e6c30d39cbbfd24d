// A search of one position, which either backend can offer.
#pragma once

#include "othorro/search.hpp"

namespace othorro {

class Searcher {
 public:
  virtual ~Searcher() = default;

  /// Each call must go deeper than the last. `nodes` counts those of all the calls.
  virtual SearchResult search(int depth) = 0;
};

}  // namespace othorro
