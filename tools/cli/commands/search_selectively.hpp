// othorro search --selective.
#pragma once

#include <optional>

#include "othorro/engine.hpp"
#include "render/json.hpp"

namespace othorro::cli {

/// Refuses the flags of `search` that the selective search cannot obey.
void check_selective(const SearchOptions& options);

struct SelectiveRequest {
  std::optional<int> depth;
  std::optional<double> seconds;
  bool all_moves;
  bool json;
  /// What the JSON says of the position.
  Json keys;
};

void search_selectively(Engine& engine, const Position& position, const SelectiveRequest& request);

}  // namespace othorro::cli
