// What a plain search calls at each node, on either backend. It puts each node's moves in SearchOptions::order, and
// tells SearchOptions::observer what is visited.
#pragma once

#include <functional>
#include <vector>

#include "othorro/search.hpp"

namespace othorro {

class SearchHooks {
 public:
  explicit SearchHooks(const SearchOptions& options) : order_(options.order), observer_(options.observer) {}

  static bool are_wanted(const SearchOptions& options) {
    return options.order != MoveOrder::list || options.observer != nullptr;
  }

  /// `turns` come in list order. `true_value` gives what one is worth to the side that plays it, by a search that these
  /// hooks do not see and whose nodes are not counted.
  void arrange(std::vector<Move>& turns, const std::function<int(Move)>& true_value);

  /// The window and the value are for the side to move at the root.
  void enter(const std::vector<Move>& turns, const SearchWindow& window) const {
    if (observer_ != nullptr) observer_->enter(turns, window);
  }
  void leave(int value) const {
    if (observer_ != nullptr) observer_->leave(value);
  }

  /// Gives a result the time spent on true values so far, and puts its moves back in list order.
  void complete(SearchResult& result) const;

 private:
  MoveOrder order_;
  SearchObserver* observer_;
  double ordering_seconds_ = 0;
};

}  // namespace othorro
