// Minmax or plain alpha-beta, in another order of moves or under an observer.
#pragma once

#include "search/alpha_beta.hpp"

namespace othorro {

template <int Stride>
class GuidedSearch final : public Searcher {
 public:
  GuidedSearch(typename TreeSearch<Stride>::KernelsPointer kernels, const Position& position,
               const SearchOptions& options)
      : guide_(options),
        search_(std::move(kernels), position, options, options.algorithm != Algorithm::minmax, &guide_) {}

  SearchResult search(int depth) override {
    SearchResult result = static_cast<Searcher&>(search_).search(depth);
    // A root with no move to try never reaches alpha-beta.
    if (!result.best_move) guide_.enter({}, {});
    guide_.leave(result.value);
    guide_.complete(result);
    return result;
  }

 private:
  Guide guide_;
  AlphaBeta<Stride> search_;
};

}  // namespace othorro
