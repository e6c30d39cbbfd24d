// Minmax or plain alpha-beta, in another order of moves or under an observer.
#pragma once

#include "search/alpha_beta.hpp"

namespace othorro {

template <int Stride>
class HookedSearch final : public Searcher {
 public:
  HookedSearch(Evaluator<Stride> evaluator, const Position& position, const SearchOptions& options)
      : hooks_(options),
        search_(std::move(evaluator), position, options, options.algorithm != Algorithm::minmax, &hooks_) {}

  SearchResult search(int depth) override {
    SearchResult result = static_cast<Searcher&>(search_).search(depth);
    // A root with no move to try never reaches alpha-beta.
    if (!result.best_move) hooks_.enter({}, {});
    hooks_.leave(result.value);
    hooks_.complete(result);
    return result;
  }

 private:
  SearchHooks hooks_;
  AlphaBeta<Stride> search_;
};

}  // namespace othorro
