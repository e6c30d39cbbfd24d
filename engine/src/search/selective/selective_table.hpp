// The selective search's transposition table, which lasts from move to move. None of its bounds is proved, so it is
// kept apart from the solver's.
#pragma once

#include <limits>
#include <memory>

#include "search/table/transposition_table.hpp"

namespace othorro {

/// It serves one thread, and takes no memory before its first search.
template <int Stride>
class SelectiveTable {
 public:
  explicit SelectiveTable(std::size_t bytes) : bytes_(bytes) {}

  /// Starts a new age, so that the entries of earlier searches are the first to be replaced.
  void begin_search() {
    age_ = (age_ + 1) % ages;
    if (age_ == 0)
      table_ = std::make_unique<TranspositionTable<Stride>>(std::numeric_limits<double>::max(), bytes_, false);
  }

  /// For its caller, a record's draft is the depth of the search.
  [[nodiscard]] std::optional<Record> find(const Board<Stride>& board, Word hash) const {
    std::optional<Record> record = table_->find(board, hash);
    if (record) record->draft %= depths;
    return record;
  }

  void store(const Board<Stride>& board, Word hash, Record record, Pacer& pacer) {
    if (table_->crowded()) table_->grow(pacer);
    record.draft += age_ * depths;
    table_->store(board, hash, record);
  }

 private:
  static constexpr int depths = 128;
  static constexpr int ages = 65536 / depths;

  std::size_t bytes_;
  int age_ = ages - 1;
  std::unique_ptr<TranspositionTable<Stride>> table_;
};

}  // namespace othorro
